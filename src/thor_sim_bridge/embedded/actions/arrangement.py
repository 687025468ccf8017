"""Actions that set a scene up. They work from anywhere and never fail at random."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from thor_sim_bridge.embedded import changes, effects
from thor_sim_bridge.embedded.actions.registry import ActionError, Vector, action, is_vector
from thor_sim_bridge.embedded.actions.targets import existing
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.embedded.surfaces import receptacles_under, surface_y
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box, Point, axes, object_id_at, point_of, vector_of

_STATE_FIELDS = {
    "openable": "isOpen",
    "toggleable": "isToggled",
    "breakable": "isBroken",
    "canFillWithLiquid": "isFilledWithLiquid",
    "dirtyable": "isDirty",
    "cookable": "isCooked",
    "sliceable": "isSliced",
    "canBeUsedUp": "isUsedUp",
}
_SAME_PLACE_M = 0.002
_SAME_ANGLE = 2.0


@action("SetObjectPoses", lenient=True)
def _set_object_poses(state: State, *, object_poses: list[Mapping[str, Any]]) -> None:
    """Move objects by name. A repeated name makes a copy, and what moves gets a new id.

    Every pickupable or moveable object that is not listed is removed.
    """
    loose = [body for body in state.bodies.values() if body["pickupable"] or body["moveable"]]
    by_name = {body["name"]: body for body in loose if body.present}
    poses = [_read_pose(pose, by_name) for pose in object_poses]
    if not poses:
        raise ActionError("objectPoses was not defined or is empty.")
    arrivals, placed, unmoved = [], set(), set()
    for index, (body, position, rotation) in enumerate(poses):
        if body in placed:
            arrivals.append(_posed(body, f"{body['name']}_copy_{index}", position, rotation))
        elif body is not state.held and _is_at(body, position, rotation):
            unmoved.add(body)
        else:
            arrivals.append(_posed(body, body["name"], position, rotation))
        placed.add(body)
    leaving = [body for body in loose if body not in unmoved]
    stranded = [state.bodies[child] for body in leaving for child in body.child_ids]
    for body in leaving:
        state.remove(body)
    for body in arrivals:
        while body.id in state.bodies:
            body.id += "_copy"
        body.update(objectId=body.id)
        state.bodies[body.id] = body
    _settle(state, arrivals + [body for body in stranded if body in unmoved])


@action("PlaceObjectAtPoint")
def _place_at_point(
    state: State, *, object_id: str, position: Vector, force_kinematic: bool = False
) -> Vector:
    """Stand an object on a point. It keeps its id."""
    del force_kinematic
    body = existing(state, object_id)
    if not body.present or not (body["pickupable"] or body["moveable"]):
        raise ActionError(f"{body.id} is neither pickupable nor moveable.")
    if not state.blueprint.scene.bounds.holds(point_of(position)):
        raise ActionError("The target position is not in bounds of the scene!")
    state.release(body)
    state.stand(body, point_of(position))
    _settle(state, [body])
    return dict(body["position"])


@action("RemoveFromScene", "DisableObject")
def _remove(state: State, *, object_id: str) -> None:
    state.remove(existing(state, object_id))


@action("SetObjectStates", lenient=True)
def _set_states(state: State, *, _set_object_states: Mapping[str, Any]) -> None:
    """Set one state on every object of a type, or of any type if none is given."""
    # The leading underscore spells AI2-THOR's capitalised argument, SetObjectStates.
    wanted = _set_object_states
    ability, object_type = wanted.get("stateChange"), wanted.get("objectType")
    if not isinstance(ability, str) or ability not in _STATE_FIELDS:
        raise ActionError(f"stateChange must be one of {', '.join(_STATE_FIELDS)}.")
    field = _STATE_FIELDS[ability]
    value = bool(wanted.get(field))
    for body in list(state.bodies.values()):
        chosen = object_type in (None, body.type) and body.present and body[ability]
        if not chosen or body[field] == value:
            continue
        if field == "isOpen":
            changes.set_openness(state, body, float(value))
        elif field == "isToggled":
            changes.switch(state, body, on=value)
        elif field == "isFilledWithLiquid":
            changes.fill(state, body, "water" if value else None)
        elif field == "isSliced":
            changes.slice_up(state, body)
        elif field == "isBroken" and value:
            changes.smash(state, body)
        elif field == "isDirty" or value:  # Nothing can be repaired, uncooked or replenished.
            body.update(**{field: value})


@action("DisableTemperatureDecay")
def _disable_decay(state: State) -> None:
    state.options.temperature_decays = False


@action("EnableTemperatureDecay")
def _enable_decay(state: State) -> None:
    state.options.temperature_decays = True


@action("SetTemperatureDecayTime")
def _set_decay_time(state: State, *, decay_time: float) -> None:
    if decay_time < 0:
        raise ActionError("ArgumentOutOfRangeException: decayTime must be >= 0.")
    state.options.temperature_decay_s = decay_time


def _settle(state: State, bodies: list[Body]) -> None:
    """Find what each object now rests on, the largest first so that nesting comes out right."""
    bodies = sorted(dict.fromkeys(bodies), key=lambda body: -body.box.footprint)
    for body, receptacles in zip(bodies, receptacles_under(state, bodies), strict=True):
        for table in receptacles:
            # A pose from another AI2-THOR release can lie inside a table top. Physics lifts it out.
            flat = table.type in forms.TABLES or table.type == "CounterTop"
            if flat and 0.01 < (depth := surface_y(state, table) - body.box.y0) < 0.3:
                state.shift(body, 0.0, depth, 0.0)
        state.rest(body, receptacles)
    state.rearranged()
    effects.chill(state)


def _read_pose(pose: Mapping[str, Any], by_name: Mapping[str, Body]) -> tuple[Body, Point, Point]:
    name, position, rotation = (
        pose.get("objectName"),
        pose.get("position"),
        pose.get("rotation", {}),
    )
    if not (isinstance(name, str) and position and is_vector(position) and is_vector(rotation)):
        message = "Each of objectPoses needs an objectName, a position and a rotation."
        raise ActionError(message, "InvalidArgument")
    if name not in by_name:
        raise ActionError(f"No Pickupable or Moveable object of name {name} found in scene.")
    return by_name[name], point_of(position), point_of(rotation)


def _is_turned(body: Body, rotation: Point) -> bool:
    angles = zip(point_of(body["rotation"]), rotation, strict=True)
    return any(abs(math.remainder(old - new, 360)) > _SAME_ANGLE for old, new in angles)


def _is_at(body: Body, position: Point, rotation: Point) -> bool:
    return math.dist(body.position, position) < _SAME_PLACE_M and not _is_turned(body, rotation)


def _posed(body: Body, name: str, position: Point, rotation: Point) -> Body:
    """A new object like this one, at another pose and in no receptacle."""
    offset = [centre - pivot for centre, pivot in zip(body.box.centre, body.position, strict=True)]
    size = list(body.box.size)
    if _is_turned(body, rotation):
        pairs = list(zip(axes(*rotation), axes(*point_of(body["rotation"])), strict=True))
        turn = [[sum(new[i] * old[j] for new, old in pairs) for j in range(3)] for i in range(3)]
        offset = [a * offset[0] + b * offset[1] + c * offset[2] for a, b, c in turn]
        # Summing in squares keeps round things their size, where a sum would inflate the box.
        size = [math.hypot(a * size[0], b * size[1], c * size[2]) for a, b, c in turn]
    x, y, z = position
    box = Box.around((x + offset[0], y + offset[1], z + offset[2]), (size[0], size[1], size[2]))
    meta = {
        **body.meta,
        "name": name,
        "objectId": object_id_at(body.type, position),
        "position": vector_of(position),
        "rotation": vector_of(rotation),
        "axisAlignedBoundingBox": box.to_metadata(),
        "temperature": "RoomTemp",
        "isPickedUp": False,
        "parentReceptacles": None,
        "receptacleObjectIds": [] if body["receptacle"] else None,
    }
    return Body(meta, box)
