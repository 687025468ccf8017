"""Setting a scene up for a row, with actions that both simulators have."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner.goals import Condition, Goal, Predicate
from pyplanner.world import WorldObject

if TYPE_CHECKING:
    from pyplanner_app.evaluation.tasks.case import Layout
    from thor_sim_bridge import SimRobot

# For a state: the flag of what can have it, its own flag, and the actions that set and clear it.
_STATES = {
    Predicate.OPEN: ("openable", "is_open", "OpenObject", "CloseObject"),
    Predicate.SWITCHED_ON: ("toggleable", "is_toggled", "ToggleObjectOn", "ToggleObjectOff"),
    Predicate.CLEAN: ("dirtyable", "is_dirty", "DirtyObject", "CleanObject"),
    Predicate.FILLED: (
        "can_fill_with_liquid",
        "is_filled_with_liquid",
        "FillObjectWithLiquid",
        "EmptyLiquidFromObject",
    ),
}
STAGEABLE = (Predicate.IN, Predicate.HELD, *_STATES)
# With a failure rate, even a forced PutObject can fail at random.
_PUT_ATTEMPTS = 20


class Stagehand:
    """Arranges a freshly loaded scene. A refused action raises `INVALID_REQUEST`.

    Whatever is asked about a type that the scene lacks is passed over.
    """

    def __init__(self, robot: SimRobot, deadline: Deadline) -> None:
        self._robot = robot
        self._deadline = deadline

    def arrange(self, setup: Goal | Layout) -> None:
        if isinstance(setup, tuple):
            for condition in setup:
                self._bring_about(condition)
        else:
            self._lay_out(setup)
        self._robot.clear_path()

    def _try(self, action: str, **arguments: Any) -> str:
        """The simulator's complaint, or nothing."""
        event = self._robot.command(action, self._deadline, **arguments)
        return "" if event["lastActionSuccess"] else f"{action}: {event['errorMessage']}"

    def _do(self, action: str, **arguments: Any) -> None:
        if complaint := self._try(action, **arguments):
            raise invalid(f"The set-up was refused. {complaint}")

    def _set(
        self, state: Predicate, on: bool, chosen: Callable[[WorldObject], bool], liquid: str = ""
    ) -> None:
        """Set or clear a state's flag on every chosen object that can have it."""
        able, flag, setter, clearer = _STATES[state]
        extra = {"fillLiquid": liquid or "water"} if on and state is Predicate.FILLED else {}
        world = self._robot.truth()
        for obj in filter(chosen, world.objects):
            obj = (world.switch_of(obj) or obj) if state is Predicate.SWITCHED_ON else obj
            # Opening or closing blinds hangs AI2-THOR: github.com/allenai/ai2thor/issues/1213
            if getattr(obj, able) and getattr(obj, flag) != on and obj.object_type != "Blinds":
                action = setter if on else clearer
                self._do(action, objectId=obj.object_id, forceAction=True, **extra)

    def _bring_about(self, condition: Condition) -> None:
        """A state is set on every instance. Only as many things are moved as the count says."""
        thing = condition.subject
        assert thing is not None
        if condition.predicate in _STATES:
            on = condition.negated == (condition.predicate is Predicate.CLEAN)
            self._set(condition.predicate, on, thing.admits, condition.value)
            return
        world = self._robot.truth()
        portable = [obj for obj in thing.matches(world) if obj.pickupable]
        portable.sort(key=lambda obj: _preference(obj, thing.types))
        places = condition.target.matches(world) if condition.target else []
        places = [obj for obj in places if obj.receptacle]
        if condition.target:
            if not places:
                return
            types = condition.target.types
            places.sort(key=lambda obj: _preference(obj, types))
        for obj in portable[: None if thing.every else thing.count]:
            if world.shut_in(obj) or not any(world.is_in(obj, place) for place in places):
                self._move(obj, places)

    def _move(self, obj: WorldObject, places: list[WorldObject]) -> None:
        self._do("PickupObject", objectId=obj.object_id, forceAction=True)
        complaint = ""
        for attempt in range(_PUT_ATTEMPTS if places else 0):
            place = places[attempt % len(places)]
            forced = {"objectId": place.object_id, "forceAction": True}
            shut = place.openable and not place.is_open
            if shut:
                self._do("OpenObject", **forced)
            complaint = self._try("PutObject", **forced)
            if shut:
                self._do("CloseObject", **forced)
            if not complaint:
                return
        if complaint:
            raise invalid(f"The set-up was refused. {complaint}")

    def _lay_out(self, layout: Layout) -> None:
        if layout.poses:
            self._do("SetObjectPoses", objectPoses=self._object_poses(layout))
        for name, on in layout.toggles:
            self._set(Predicate.SWITCHED_ON, on, _of_type(name))
        if layout.dirty_and_empty:
            self._set(Predicate.CLEAN, True, lambda _: True)
            self._set(Predicate.FILLED, False, lambda _: True)
        if layout.position is not None:
            # Furniture has moved since the rows were made, so the pose may be off today's grid.
            cells = self._robot.reachable_positions(self._deadline)
            self._do(
                "TeleportFull",
                position=min(cells, key=layout.position.ground_distance)._asdict(),
                rotation={"x": 0.0, "y": layout.yaw, "z": 0.0},
                horizon=layout.horizon,
                standing=True,
                forceAction=True,
            )

    def _object_poses(self, layout: Layout) -> list[dict[str, Any]]:
        """Names have changed since 2.1.0, so each pose takes the nearest object of its type."""
        world = self._robot.truth()
        poses = []
        for name, position, rotation in layout.poses:
            loose = [obj for obj in world.of_type(name) if obj.pickupable or obj.moveable]
            if loose:
                obj = min(loose, key=lambda o: (o.is_used_up, math.dist(o.position, position)))
                poses.append((obj.name, position, rotation))
        # The action removes whatever can move and is not listed, furniture included.
        listed = {name for name, _, _ in layout.poses}
        furniture = (obj for obj in world.objects if obj.moveable and obj.object_type not in listed)
        poses += [(obj.name, obj.position, obj.rotation) for obj in furniture]
        return [
            {"objectName": name, "position": position._asdict(), "rotation": rotation._asdict()}
            for name, position, rotation in poses
        ]


def _of_type(name: str) -> Callable[[WorldObject], bool]:
    return lambda obj: obj.object_type == name


def _preference(obj: WorldObject, types: tuple[str, ...]) -> tuple[int, str]:
    return types.index(obj.object_type) if obj.object_type in types else 0, obj.object_id
