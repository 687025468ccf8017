"""The steps that take a plan from room to room.

The action model's `navigate` is about where the robot ends up. This adds the way there: a
`Navigate` into each room that is passed, and an `Open` for each shut door. So constraints and
safety rules see every room that a plan enters, and every door that it opens.
"""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Collection, Iterator, Sequence

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.model import action_name, step_for
from pyplanner.household.scene_text import room_name
from pyplanner.household.scope import walking_in
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState
from pyplanner.world.ids import whole_id
from pyplanner.world.walking import Spot, Walking, Way


def routed(steps: Sequence[Step], world: WorldState, avoid: Collection[Fact] = ()) -> list[Step]:
    """A plan with its ways. Raises `NO_PLAN`, which names the room, if one cannot be reached."""
    router = Router(world, avoid)
    return [each for step in steps for each in router.with_way(step)]


class Router:
    """Follows the robot, the doors and what is carried through a plan, one step after another."""

    def __init__(self, world: WorldState, avoid: Collection[Fact] = ()) -> None:
        self._world, self._avoid = world, avoid
        self._walking = walking_in(world, avoid)
        self._spot = self._walking.start
        self._held = world.held.object_id if world.held else ""
        self._put_in: dict[str, str] = {}
        self._left_at: dict[str, Spot] = {}

    def with_way(self, step: Step) -> list[Step]:
        """A step after those that must come before it. One that enters a room names the room."""
        if action_name(step) == "navigate":
            name = room_name(step.object_id, self._world)
            step = dataclasses.replace(step, object=name or step.object)
        return [*self._way_to(step), step]

    def is_off_route(self, step: Step) -> bool:
        """Whether a step that is to run now would pass a room or a shut door unannounced."""
        layout, here = self._world.layout, self._spot.room
        goal = self._object(step.target_id or step.object_id) if len(layout.rooms) > 1 else None
        if goal is None or any(spot.room == here for spot in self._spots(goal)):
            return False
        between = {here, goal.object_id}
        return all(set(d.rooms) != between or self._world.is_shut(d) for d in layout.doors)

    def _way_to(self, step: Step) -> list[Step]:
        """The steps that must come before this one, which then counts as done."""
        if len(self._world.layout.rooms) < 2:
            return []
        name, steps = action_name(step), []
        goal = self._object(step.target_id or step.object_id)
        if goal and (name or step.target_id):
            end, way = min(
                ((end, self._walking.way(self._spot, end)) for end in self._spots(goal)),
                key=lambda option: (option[0].room != self._spot.room, option[1].length_m),
            )
            if math.isinf(way.length_m):
                raise self._no_way(end.room)
            steps = list(self._steps_along(way))
            if steps and name == "navigate" and steps[-1].object_id == goal.object_id:
                steps.pop()
            elif steps and name not in ("", "navigate") and goal.object_id != end.room:
                steps.append(self._step("navigate", goal.object_id, step.reason))
            is_room = goal.object_id == end.room
            if way.doors or not is_room:
                self._spot = Spot(end.room, way.doors[-1][0].position) if is_room else end
        self._follow(name, step)
        return steps

    def _steps_along(self, way: Way) -> Iterator[Step]:
        layout = self._world.layout
        for door, room in way.doors:
            reason = f"to get into {layout.describe(layout.by_id[room])}"
            if self._world.is_shut(door):
                yield self._step("navigate", door.door_id, reason)
                yield self._step("open", door.door_id, reason)
                self._swing(door.door_id, is_open=True)
            yield self._step("navigate", room, reason)

    def _follow(self, name: str, step: Step) -> None:
        key = step.object_id
        if name == "grab":
            self._held = key
        elif name in ("place", "drop", "throw"):
            key, self._held = key or self._held, ""
            self._put_in[key], self._left_at[key] = step.target_id, self._spot
        elif name in ("open", "close") and any(d.door_id == key for d in self._world.layout.doors):
            self._swing(key, is_open=name == "open")

    def _swing(self, key: str, *, is_open: bool) -> None:
        objects = (
            dataclasses.replace(obj, is_open=is_open) if obj.object_id == key else obj
            for obj in self._world.objects
        )
        self._world = dataclasses.replace(self._world, objects=tuple(objects))
        self._walking = walking_in(self._world, self._avoid)

    def _object(self, key: str) -> WorldObject | None:
        """A piece that is still to be cut is where its whole is."""
        by_id = self._world.by_id
        if key in by_id or (whole := by_id.get(whole_id(key))) is None:
            return by_id.get(key)
        return dataclasses.replace(whole, object_id=key, is_picked_up=False)

    def _spots(self, obj: WorldObject, depth: int = 8) -> list[Spot]:
        """Where an object is by now. A door is in two rooms."""
        world, key = self._world, obj.object_id
        if key == self._held or (obj.object_type == "Floor" and key not in world.layout.by_id):
            return [self._spot]
        if key in self._put_in:
            holders = [self._object(self._put_in[key])]
        else:
            holders = [*world.parents(obj), world.by_id.get(whole_id(key))]
        for holder in holders:
            if holder and holder.pickupable and depth:
                return self._spots(holder, depth - 1)
        if key in self._left_at:
            return [self._left_at[key]]
        for door in world.layout.doors:
            if door.door_id == key:
                return [Spot(room, door.position) for room in door.rooms]
        return [self._walking.spot(obj)]

    def _step(self, action: str, key: str, reason: str) -> Step:
        step = step_for((action, key), self._world.by_id, reason)
        return dataclasses.replace(step, object=room_name(key, self._world) or step.object)

    def _no_way(self, room: str) -> PlannerError:
        layout = self._world.layout
        free = Walking(self._world).way(self._spot, Spot(room, self._spot.position))
        why = "every way there is blocked or locked"
        if free.doors:
            why = "every way there has been ruled out"
        message = f"The robot cannot reach {layout.describe(layout.by_id[room])}: {why}."
        return PlannerError(ErrorCode.NO_PLAN, message)
