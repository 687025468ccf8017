"""Acting on an object from wherever that works, nearby."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from pyplanner.world import WorldObject, WorldState
from thor_sim_bridge.skills.answers import ActionResult, Cause, unmet
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.grid import Cell
from thor_sim_bridge.skills.poses import Pose, Purpose, ranked_poses
from thor_sim_bridge.skills.travel import here, travel

REACH_M = 2.0
"""Within this horizontal distance of an object's box, a skill finds its own pose."""

MAX_POSES = 12
_MAX_PASSING_FAILURES = 3


def is_near(world: WorldState, obj: WorldObject) -> bool:
    """Whether the robot is at an object, or at what holds it or works together with it."""
    if not world.is_nearby(obj):
        return False
    if world.distance(obj) <= REACH_M:
        return True
    holders = [obj, *(holder for holder in world.ancestors(obj) if holder.object_type != "Floor")]
    partners = [
        *(world.tap_of(holder) or world.switch_of(holder) for holder in holders),
        *(world.by_id.get(burner) for burner in obj.controlled_objects),
        *(basin for basin in world.objects if basin.receptacle and world.tap_of(basin) is obj),
    ]
    return any(other and world.distance(other) <= REACH_M for other in (*holders, *partners))


def require_near(driver: Driver, obj: WorldObject) -> None:
    """`PRECONDITION` unless the robot could get at an object without another step."""
    world = driver.world
    if obj.gone:
        raise unmet(f"Only pieces of {obj.object_id} are left.")
    if obj.is_picked_up:
        return
    if not world.is_nearby(obj):
        raise unmet(f"{obj.object_id} is in another room. Navigate to it first.")
    if not is_near(world, obj):
        raise unmet(f"{obj.object_id} is {world.distance(obj):.1f} m away. Navigate to it first.")
    # Parents come from overlap, so a thing that is in plain view can still list a shut cabinet.
    if not obj.visible and (shut := world.shut_in(obj)) and not can_be_seen(driver, obj):
        raise unmet(f"{obj.object_id} is inside {shut[-1].object_id}, which is shut.")


def can_be_seen(driver: Driver, obj: WorldObject) -> bool:
    return next(ranked_poses(driver, obj, Purpose.WORK), None) is not None


def act_on(driver: Driver, obj: WorldObject, action: str, **arguments: Any) -> ActionResult:
    """Send an object action, from further poses while that may help."""
    return attempt(
        driver, obj, lambda _: driver.insist(action, objectId=obj.object_id, **arguments)
    )


def attempt(driver: Driver, obj: WorldObject, act: Callable[[int], ActionResult]) -> ActionResult:
    """Call `act` with the number of the try at each pose from which an object can be touched."""
    answer = ActionResult(Cause.LASTING, "There is no place to stand from which it is in view.")
    tries = passing = 0
    for arrival in _arrivals(driver, obj):
        if arrival.ok:
            answer = act(tries)
            tries += 1
            passing += answer.cause is Cause.PASSING
            if answer.final or passing == _MAX_PASSING_FAILURES:
                break
        elif not tries:
            answer = arrival
    return answer


def with_elbow_room(driver: Driver, action: str, **arguments: Any) -> ActionResult:
    """Let go of the held thing, facing another way if it touches something."""
    answer = driver.insist(action, **arguments)
    agent = driver.world.agent
    for turn in (0, 90, 270, 180):
        if answer.final:
            break
        pose = Pose(here(driver), (agent.rotation.y + turn) % 360, 0.0, agent.is_standing)
        if travel(driver, pose).ok:
            answer = driver.insist(action, **arguments)
    return answer


def _arrivals(driver: Driver, obj: WorldObject) -> Iterator[ActionResult]:
    """Move from pose to pose, starting with the present one if it will do."""
    obj = driver.now(obj)
    if obj.is_picked_up:
        yield ActionResult()
        return
    tried = []
    if obj.visible and obj.is_interactable:
        yield ActionResult()
        tried.append(here(driver))
    for pose in islice(spread(ranked_poses(driver, obj, Purpose.WORK), tried), MAX_POSES):
        arrival = travel(driver, pose)
        obj = driver.now(obj)
        if arrival.ok and not (obj.visible and obj.is_interactable):
            arrival = ActionResult(
                Cause.POSE, _glass(driver.world) if obj.visible else "It is hidden."
            )
        yield arrival


def _glass(world: WorldState) -> str:
    doors = [door for door in world.of_type("ShowerDoor") if door.openable and not door.is_open]
    door = min(doors, key=world.distance, default=None)
    return f"It is behind glass, and {door.object_id} is shut." if door else "It is behind glass."


def spread(poses: Iterable[Pose], tried: Iterable[Cell]) -> Iterator[Pose]:
    """Reorder poses so that those beside one that has failed come after all the others."""
    failed, later = list(tried), []
    for pose in poses:
        if any(abs(pose.cell[0] - i) + abs(pose.cell[1] - j) <= 1 for i, j in failed):
            later.append(pose)
        else:
            failed.append(pose.cell)
            yield pose
    yield from later
