"""Fetching every pickupable object with the robot's own skills, none of them forced."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldObject, WorldState, kinds
from thor_sim_bridge.robot import SimRobot
from thor_sim_bridge.settings import RobotSettings

_DESTINATIONS_TRIED = 3
_TIME_LIMIT_S = 60.0
_VISIBILITY_M = 1.5


@dataclass
class Fetching:
    """How many objects were tried, and a line with the cause for each that was not delivered."""

    objects: int = 0
    misses: list[str] = field(default_factory=list)

    @property
    def delivered(self) -> int:
        return self.objects - len(self.misses)


def fetch_everything(names: Iterable[str], scene_dir: Path | None) -> Fetching:
    """From a fresh scene each time, take each object to another receptacle that allows it.

    An object goes back where it was only if no other receptacle allows it.
    """
    tally = Fetching()
    with SimRobot(RobotSettings(scene_dir=str(scene_dir or ""))) as robot:
        for name in names:
            for item in robot.reset(name, Deadline(_TIME_LIMIT_S)).objects:
                if item.pickupable:
                    tally.objects += 1
                    if cause := _fetch(robot, robot.reset(name, Deadline(_TIME_LIMIT_S)), item):
                        tally.misses.append(f"{name} {item.object_id}: {cause}")
    return tally


def _fetch(robot: SimRobot, world: WorldState, item: WorldObject) -> str:
    """Why the item could not be delivered, or nothing."""
    gap = min(map(item.ground_distance, robot.reachable_positions(Deadline(_TIME_LIMIT_S))))
    try:
        for container in reversed(world.shut_in(item)):
            _do(robot, "Navigate", container)
            _do(robot, "Open", container)
        _do(robot, "Navigate", item)
        _do(robot, "Grab", item)
    except PlannerError as error:
        if gap > _VISIBILITY_M:
            return f"it is {gap:.2f} m from the nearest point of the recorded grid"
        now = robot.truth().by_id[item.object_id]
        return "it is behind glass" if now.visible and not now.is_interactable else error.message

    cause = "no receptacle in the scene allows it"
    for place in _destinations(world, item)[:_DESTINATIONS_TRIED]:
        try:
            _do(robot, "Navigate", place)
            if place.openable and not place.is_open and kinds.kind(place.object_type).encloses:
                _do(robot, "Open", place)
            _do(robot, "Place", item, place)
        except PlannerError as error:
            cause = error.message
            continue
        after = robot.truth()
        arrived = place.object_id in after.by_id[item.object_id].parent_receptacles
        return "" if arrived and after.held is None else f"it is not in {place.object_id}"
    return cause


def _destinations(world: WorldState, item: WorldObject) -> list[WorldObject]:
    def has_room(place: WorldObject) -> bool:
        occupants = set(place.receptacle_object_ids) - {item.object_id}
        return not (kinds.kind(place.object_type).single and occupants)

    allowed = [
        place
        for place in world.objects
        if place.receptacle
        and not place.pickupable
        and kinds.fits(item.object_type, place.object_type)
        and has_room(place)
    ]
    return sorted(
        allowed,
        key=lambda p: (p.object_id in item.parent_receptacles, p.ground_distance(item.position)),
    )


def _do(robot: SimRobot, action: str, obj: WorldObject, target: WorldObject | None = None) -> None:
    step = Step(action, object_id=obj.object_id, target_id=target.object_id if target else "")
    report = robot.execute(step, task_id="fidelity", deadline=Deadline(_TIME_LIMIT_S))
    if report.error_code is not ErrorCode.NONE:
        raise PlannerError(report.error_code, report.message)
