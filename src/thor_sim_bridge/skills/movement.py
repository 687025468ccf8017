"""Skills of the body: Navigate, Find, Sit, LieOn and Wait."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import islice

from pyplanner.core.steps import Step
from pyplanner.world import Room, WorldObject
from pyplanner.world.ids import whole_id
from thor_sim_bridge.skills.answers import ActionResult, Cause, unmet
from thor_sim_bridge.skills.binding import object_of
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.poses import Pose, Purpose, entries, ranked_poses
from thor_sim_bridge.skills.reach import MAX_POSES, require_near, spread
from thor_sim_bridge.skills.travel import here, travel

_CLOSE_ENOUGH_M = 1.0


def navigate(driver: Driver, step: Step) -> None:
    """Go to where the object is visible, or to the shut container that hides it."""
    world = driver.world
    obj = object_of(step, world)
    if obj.gone:
        pieces = [o for o in world.objects if whole_id(o.object_id) == obj.object_id]
        if not pieces:
            raise unmet(f"Nothing is left of {obj.object_id}.")
        obj = min(pieces, key=world.distance)
    if obj.is_picked_up:
        return
    if len(world.layout.rooms) > 1 and (room := world.layout.by_id.get(obj.object_id)):
        _enter(driver, obj, room).require(f"get into {world.layout.describe(room)}")
        return
    passed_over = step.arguments.get("attempt", 0)
    shut = [] if obj.visible else world.shut_in(obj)
    # Of overlapping containers, the true one may be any, and one may hide another.
    for goal in shut[::-1] or [obj]:
        answer = _visit(driver, goal, passed_over)
        if answer.ok:
            return
    grid = driver.grid
    driver.forget_grid()
    if driver.grid.points.keys() != grid.points.keys():
        answer = _visit(driver, goal, passed_over)
    answer.require(f"get to {goal.object_id}")


def sit(driver: Driver, step: Step) -> None:
    """Crouch as close to the furniture as it can be seen from. AI2-THOR has nothing nearer."""
    seat = object_of(step, driver.world)
    if seat.is_picked_up:
        raise unmet(f"The robot is holding {seat.object_id}.")
    require_near(driver, seat)
    answer = _arrive(driver, seat, ranked_poses(driver, seat, Purpose.SIT))
    answer.require(f"crouch at {seat.object_id}")


def wait(driver: Driver, step: Step) -> None:
    driver.deadline.sleep(step.arguments.get("seconds", 0))
    driver.settle()


def _enter(driver: Driver, floor: WorldObject, room: Room) -> ActionResult:
    """Step into a room, clear of its door, and face its middle."""
    if driver.world.room == room:
        return ActionResult()
    answer = ActionResult(Cause.LASTING, "No way there is open.")
    for cell in islice(entries(driver, floor), MAX_POSES):
        x, _, z = driver.grid.points[cell]
        heading = math.degrees(math.atan2(room.centre.x - x, room.centre.z - z))
        answer = travel(driver, Pose(cell, round(heading / 90) % 4 * 90, 30.0, standing=True))
        if answer.ok:
            break
    return answer


def _visit(driver: Driver, goal: WorldObject, passed_over: int) -> ActionResult:
    world, goal = driver.world, driver.now(goal)
    poses: Iterable[Pose] = ranked_poses(driver, goal, Purpose.VISIT)
    if passed_over:
        start = here(driver)
        others = [pose for pose in spread(poses, ()) if pose.cell != start]
        # The present cell was one of the best. The list wraps, so that the last try is as good.
        first = (passed_over - 1) % len(others) if others else 0
        poses = others[first:] + others[:first] or ranked_poses(driver, goal, Purpose.VISIT)
    elif goal.is_interactable and world.is_nearby(goal) and world.distance(goal) <= _CLOSE_ENOUGH_M:
        return ActionResult()
    return _arrive(driver, goal, poses)


def _arrive(driver: Driver, goal: WorldObject, poses: Iterable[Pose]) -> ActionResult:
    answer = ActionResult(Cause.LASTING, "There is no place to stand from which it is in view.")
    for pose in islice(poses, MAX_POSES):
        answer = travel(driver, pose)
        if answer.ok and not driver.now(goal).visible:
            answer = ActionResult(Cause.POSE, "It is hidden.")
        if answer.ok:
            break
    return answer
