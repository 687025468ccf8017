"""Where things rest: a free spot in a receptacle, and the receptacle under a given position."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np

from pyplanner.world import Vec3
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.sight import Floats, Mask
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box, Point

_SPOT_SPACING_M = 0.12
_MAX_SPOTS_ALONG = 13
_FRIDGE_SHELVES = (0.42, 0.58, 0.72)
# Bounding boxes overstate whatever lies at an angle, so a fit is judged with this allowance.
_FIT_SLACK = 1.5
_DOOR_THICKNESS_M = 0.08
_CUPBOARD_DEPTH_M = 0.5
_FLAT_M = 0.04
_ON_FLOOR_M = 0.12


def surface_y(state: State, receptacle: Body) -> float:
    """The height at which things rest in or on a receptacle."""
    if receptacle.type == "Floor":
        return state.floor.ground_y
    if (recorded := state.blueprint.surfaces.get(receptacle["name"])) is not None:
        return receptacle.box.y0 + recorded
    return forms.surface_y(receptacle.type, receptacle.box)


def interior(state: State, receptacle: Body) -> Box:
    """A receptacle's box. Some cupboards' boxes are only the door, and the room is behind it."""
    box = receptacle.box
    if receptacle.type != "Cabinet" or min(box.size[::2]) >= _DOOR_THICKNESS_M:
        return box
    x, _, z = box.centre
    dx, dz = (_CUPBOARD_DEPTH_M, 0.0) if box.size[0] < box.size[2] else (0.0, _CUPBOARD_DEPTH_M)
    if state.floor.distance(x + dx, z + dz) > state.floor.distance(x - dx, z - dz):
        return box._replace(x1=box.x1 + dx, z1=box.z1 + dz)
    return box._replace(x0=box.x0 - dx, z0=box.z0 - dz)


def find_spot(state: State, item: Body, receptacle: Body, *, forced: bool) -> Point | None:
    """Where to stand an item: the nearest free spot that the agent can see.

    Unforced, the item must fit and the spot must be in range and, for most receptacles, in the
    frame; None means that there is no such spot. Forced, there always is one.
    """
    x, _, z = receptacle.box.centre
    if receptacle.type in forms.HANGERS:
        return x, receptacle.box.y1 - item.box.size[1], z
    if receptacle.kind.single:
        return x, surface_y(state, receptacle), z
    if not forced and receptacle.kind.must_be_open and not _fits(item, interior(state, receptacle)):
        return None

    spots = _spots(state, item, receptacle)
    agent, lens = state.agent, state.options.lens
    eye = np.array(agent.eye)
    rays = spots + np.array([0.0, item.box.size[1] / 2, 0.0]) - eye
    distance = np.hypot(rays[:, 0], rays[:, 2])
    in_view = (distance <= lens.range_m) & lens.frames(rays, [(agent.yaw, agent.horizon)])[0]
    crowding, taken = _crowding(state, item, receptacle, spots)
    cost = distance + crowding + 10 * ~state.sight.clear(eye, rays) + 5 * ~in_view
    if not forced:
        usable = in_view | (receptacle.type in forms.LOADED_BLIND)
        cost[~usable | (taken & (receptacle.type not in forms.ROOMY))] = math.inf
    best = int(cost.argmin())
    x, y, z = spots[best].tolist()
    return (x, y, z) if cost[best] < math.inf else None


def receptacles_under(state: State, items: Sequence[Body]) -> list[list[Body]]:
    """For each item, the receptacle that its box rests in or on: the innermost, or none."""
    holders = [b for b in state.bodies.values() if b.meta["receptacle"] and b.present]
    holders = [body for body in holders if body.type != "Floor"]
    spaces = {holder: interior(state, holder) for holder in holders}
    near: list[list[Body]] = [[] for _ in items]
    if items and holders:
        centres = np.array([item.box.centre for item in items])[:, None]
        boxes = np.array(list(spaces.values()))
        margin = (0.12, 0.8, 0.12)
        close = ((boxes[:, :3] - margin <= centres) & (centres <= boxes[:, 3:] + margin)).all(2)
        for row, column in np.argwhere(close).tolist():
            near[row].append(holders[column])
    found = []
    for item, candidates in zip(items, near, strict=True):
        ranked = [(rank, b) for b in candidates if (rank := _support(item, b, spaces[b]))]
        if ranked:
            found.append([min(ranked, key=lambda pair: (pair[0], pair[1].box.footprint))[1]])
        else:
            low = item.box.y0 <= state.floor.ground_y + _ON_FLOOR_M
            found.append(state.floors_under(item.box.centre) if low else [])
    return found


def _support(item: Body, holder: Body, box: Box) -> int:
    """How surely the holder supports the item: 1 is surest, and 0 means not at all."""
    bottom, (x, y, z) = item.box.y0, item.box.centre
    if holder is item:
        return 0
    if holder.kind.single:
        hangs = holder.type in forms.HANGERS
        touches = box.y0 - 0.1 <= item.box.y1 if hangs else box.y0 - 0.05 <= bottom
        fitting = item.type in holder.kind.accepts
        return int(fitting and touches and bottom <= box.y1 + 0.05 and box.covers(x, z, 0.02))
    if holder.meta["pickupable"]:
        inset = -0.2 * min(box.size[0], box.size[2])
        smaller = item.box.footprint < box.footprint
        return int(smaller and box.y0 + 0.003 < bottom <= box.y1 and box.covers(x, z, inset))
    if holder.type in forms.HOLLOW:
        if not box.y0 - 0.08 <= bottom <= box.y1 + 0.03 or not box.covers(x, z, 0.12):
            return 0
        inside = y >= box.y0 - 0.03 and bottom <= box.y1 - 0.02 and box.covers(x, z)
        # A shelf's box can reach up through the table top above it.
        hovering = holder.type == "Shelf" and bottom > box.y0 + 0.1
        return 2 if inside and not hovering else 6
    if not box.covers(x, z, 0.03):
        return 0
    if holder.type == "Chair":
        return 5 if abs(bottom - forms.surface_y(holder.type, box)) < 0.15 else 0
    # The pivot counts too: a pose from another release can turn a knife's box through its table.
    if abs(bottom - box.y1) <= 0.06 or bottom < box.y1 <= item.position[1] + 0.03:
        return 3
    # Sofas, beds and desks with a hutch have their surface part way up the box.
    return 4 if box.y0 + _ON_FLOOR_M < bottom <= box.y1 + 0.12 else 0


def _fits(item: Body, space: Box) -> bool:
    pairs = zip(sorted(item.box.size), sorted(space.size), strict=True)
    return all(needed <= room * _FIT_SLACK for needed, room in pairs)


def _spots(state: State, item: Body, receptacle: Body) -> Floats:
    box, y = interior(state, receptacle), surface_y(state, receptacle)
    if receptacle.type == "Floor":
        spots = np.insert(state.floor.points, 1, y, axis=1)
        if room := state.blueprint.scene.layout.by_id.get(receptacle.id):
            near = (spot for spot in spots.tolist() if box.covers(spot[0], spot[2]))
            return np.array([s for s in near if room.contains(Vec3(*s))] or [room.centre])
        return spots
    levels = [y]
    if receptacle.type == "Fridge":
        levels = [box.y0 + share * box.size[1] for share in _FRIDGE_SHELVES]
    xs = _ticks(box.x0, box.x1, item.box.size[0])
    zs = _ticks(box.z0, box.z1, item.box.size[2])
    return np.array(list(itertools.product(xs, levels, zs)))


def _ticks(low: float, high: float, item_size: float) -> list[float]:
    play = max((high - low - item_size) / 2 - 0.04, 0.0)
    each_side = min(math.ceil(play / _SPOT_SPACING_M), _MAX_SPOTS_ALONG // 2)
    step = play / each_side if each_side else 0.0
    return [(low + high) / 2 + n * step for n in range(-each_side, each_side + 1)]


def _crowding(state: State, item: Body, receptacle: Body, spots: Floats) -> tuple[Floats, Mask]:
    """A cost for what is in the way at each spot, and whether a bulky object is right on it."""
    width, height, depth = item.box.size
    box, level = receptacle.box, float(spots[:, 1].min())
    centre, skipped = box.centre, {receptacle, *state.carried()}
    others = [
        body
        for body in state.bodies.values()
        # A basin is a hole in the surface above it.
        if body.box.y1 + (0.15 if body.type in forms.BASINS else -0.004) > level
        and body.box.x0 < box.x1
        and body.box.x1 > box.x0
        and body.box.z0 < box.z1
        and body.box.z1 > box.z0
        and body not in skipped
        and (body.meta["pickupable"] or not body.box.holds(centre))
    ]
    cost, taken = np.zeros(len(spots)), np.zeros(len(spots), dtype=bool)
    if others:
        boxes = np.array([body.box for body in others])[:, None]
        x, y, z = spots.T
        beside_x = np.maximum(boxes[..., 0] - x, x - boxes[..., 3])
        beside_z = np.maximum(boxes[..., 2] - z, z - boxes[..., 5])
        level_with = (boxes[..., 1] < y + height) & (boxes[..., 4] + 0.15 > y)
        cost += 2 * (level_with & (beside_x < width / 2) & (beside_z < depth / 2)).any(0)
        loose = np.array([b.meta["pickupable"] and b.box.size[1] > _FLAT_M for b in others])
        taken = (level_with & (beside_x < 0) & (beside_z < 0))[loose].any(0)
    if receptacle.type == "Floor":
        cost += 3 * (np.hypot(spots[:, 0] - state.agent.x, spots[:, 2] - state.agent.z) < 0.4)
    elif receptacle.id in state.blueprint.loose:
        # The box of an L-shaped counter or sofa takes in floor that the agent walks on.
        cost += [3 * state.floor.is_free(x, z) for x, _, z in spots.tolist()]
    return cost + 2 * taken, taken
