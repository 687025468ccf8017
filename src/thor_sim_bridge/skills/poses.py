"""Choosing where to stand: AI2-THOR's interactable poses, the best first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from pyplanner.world import Vec3, WorldObject
from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.grid import CELL_M, Cell, cell_at

VISIBILITY_M = 1.5

_HEADINGS = [0, 90, 180, 270]
_HORIZONS = [-30, 0, 30, 60]
_CAMERA_ABOVE_AGENT_M = 0.675
_ARMS_LENGTH_M = 0.55
_DOOR_CLEARANCE_M = 0.35
_WIDEST_BERTH_M = 1.1
_AIM_INSET_M = 0.3
_HIGHEST_SURFACE_M = 1.0

# Costs are in metres of deviation from the ideal distance.
_COST_PER_METRE_WALKED = 0.25
_COST_PER_DEGREE_OFF_AXIS = 0.006
_COST_OF_POSTURE = 0.6

# Each query casts rays from every pose that it is given, and the first few cells usually do.
_FIRST_BATCH = 3
_BATCH_GROWTH = 4


class Pose(NamedTuple):
    cell: Cell
    yaw: float
    horizon: float
    standing: bool


class Purpose(Enum):
    VISIT = auto()
    """Stand at arm's length, clear of any door."""
    WORK = auto()
    """The same, but keep the present posture if that will do."""
    SIT = auto()
    """Crouch as close as possible."""


def ranked_poses(driver: Driver, obj: WorldObject, purpose: Purpose) -> Iterator[Pose]:
    """Poses from which an object is visible: the best of each cell, then each cell's runner-up.

    The simulator is asked lazily, a few cells at a time.
    """
    grid, agent = driver.grid, driver.world.agent
    costs = _cell_costs(driver, obj, purpose)
    cells = sorted(costs, key=costs.__getitem__)
    posture = {Purpose.VISIT: True, Purpose.WORK: agent.is_standing, Purpose.SIT: False}[purpose]
    runners_up: list[Pose] = []
    size = _FIRST_BATCH
    while cells:
        batch, cells, size = cells[:size], cells[size:], size * _BATCH_GROWTH
        found = driver.insist(
            "GetInteractablePoses",
            objectId=obj.object_id,
            positions=[grid.points[cell]._asdict() for cell in batch],
            rotations=_HEADINGS,
            horizons=_HORIZONS,
            standings=[False] if purpose is Purpose.SIT else [True, False],
        ).require(f"find where to stand for {obj.object_id}")
        views: dict[Cell, list[Pose]] = {cell: [] for cell in batch}
        for raw in found or ():
            cell = cell_at(raw["x"], raw["z"])
            if cell in views:
                views[cell].append(Pose(cell, raw["rotation"], raw["horizon"], raw["standing"]))
        best = []
        for cell, poses in views.items():
            poses.sort(key=_view_cost(obj, grid.points[cell], standing=posture))
            best += poses[:1]
            runners_up += poses[1:2]
        best.sort(key=lambda p: costs[p.cell] + _COST_OF_POSTURE * (p.standing != posture))
        yield from best
    yield from runners_up


def steps_in_room_of(driver: Driver, obj: WorldObject) -> dict[Cell, int]:
    """The steps to each cell of an object's room. Of a door's two rooms, the nearer one counts."""
    grid, world = driver.grid, driver.world
    start = grid.nearest(world.agent.position)
    if len(world.layout.rooms) < 2 or world.is_nearby(obj):
        return grid.routes(start).steps
    options = []
    for room in world.layout.rooms:
        if world.is_in_room(obj, room):
            steps = grid.routes(start, room.room_id).steps
            options.append({c: steps[c] for c in steps if c in grid.cells_in(room.room_id)})
    return min(options, key=lambda steps: min(steps.values(), default=math.inf))


def entries(driver: Driver, floor: WorldObject) -> Iterator[Cell]:
    """The cells of a room that can be walked to: the nearest first, but clear of its walls."""
    room, points = driver.world.layout.by_id[floor.object_id], driver.grid.points
    steps = steps_in_room_of(driver, floor)
    yield from (cell for cell in steps if room.edge_distance(points[cell]) >= _DOOR_CLEARANCE_M)
    yield from steps


def _cell_costs(driver: Driver, obj: WorldObject, purpose: Purpose) -> dict[Cell, float]:
    grid = driver.grid
    steps = steps_in_room_of(driver, obj)
    box = obj.axis_aligned_bounding_box
    centre = box.center if any(box.size) else obj.position
    span_x, span_z = box.size.x / 2 + VISIBILITY_M, box.size.z / 2 + VISIBILITY_M
    ideal = _ARMS_LENGTH_M
    if obj.openable and not obj.pickupable and obj.object_type != DOOR_TYPE:
        ideal = min(_WIDEST_BERTH_M, max(box.size.x, box.size.z) + _DOOR_CLEARANCE_M)
    costs = {}
    for cell, count in steps.items():
        point = grid.points[cell]
        if abs(point.x - centre.x) > span_x or abs(point.z - centre.z) > span_z:
            continue
        if (gap := obj.ground_distance(point)) > VISIBILITY_M:
            continue
        if gap < _DOOR_CLEARANCE_M and obj.object_type == DOOR_TYPE:
            continue
        if purpose is Purpose.SIT:
            costs[cell] = gap + point.ground_distance(centre) / 1000
        else:
            off_axis = abs(math.remainder(_bearing(point, _aim_point(obj, point)), 90))
            costs[cell] = (
                abs(gap - ideal)
                + _COST_PER_METRE_WALKED * count * CELL_M
                + _COST_PER_DEGREE_OFF_AXIS * off_axis
            )
    return costs


def _view_cost(obj: WorldObject, point: Vec3, *, standing: bool) -> Callable[[Pose], float]:
    """Ranks the views from one point: the wanted posture first, then the best centred."""
    aim = _aim_point(obj, point)
    bearing, distance = _bearing(point, aim), point.ground_distance(aim)
    dips = {
        upright: math.degrees(
            math.atan2(point.y + upright * _CAMERA_ABOVE_AGENT_M - aim.y, distance)
        )
        for upright in (True, False)
    }

    def cost(pose: Pose) -> float:
        miss = abs(math.remainder(pose.yaw - bearing, 360)) + abs(
            pose.horizon - dips[pose.standing]
        )
        return miss + 360 * (pose.standing != standing)

    return cost


def _aim_point(obj: WorldObject, viewer: Vec3) -> Vec3:
    """The middle of a small object, the near part of a large one, the top of a surface."""
    centre, size = obj.axis_aligned_bounding_box
    if not any(size):
        return obj.position
    height = centre.y + (size.y / 2 if obj.receptacle and not obj.openable else 0.0)
    if obj.receptacle:  # A bunk bed, or a desk with a hutch, takes things far below its top.
        height = min(height, centre.y - size.y / 2 + _HIGHEST_SURFACE_M)
    half_x, half_z = max(0.0, size.x / 2 - _AIM_INSET_M), max(0.0, size.z / 2 - _AIM_INSET_M)
    return Vec3(
        min(max(viewer.x, centre.x - half_x), centre.x + half_x),
        height,
        min(max(viewer.z, centre.z - half_z), centre.z + half_z),
    )


def _bearing(viewer: Vec3, point: Vec3) -> float:
    return math.degrees(math.atan2(point.x - viewer.x, point.z - viewer.z))
