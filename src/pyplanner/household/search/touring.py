"""Getting from room to room during a search, without breaking a rule."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from pyplanner.core.steps import Step
from pyplanner.household.model import step_for
from pyplanner.household.search.record import SearchRecord
from pyplanner.world import Room, WorldState
from pyplanner.world.walking import Spot, Walking

_REASON = "to look in another room"


class Touring:
    """The rooms and doors that one task's search may use. `allows` says whether steps may run."""

    def __init__(self, record: SearchRecord, allows: Callable[[Sequence[Step]], bool]) -> None:
        self._record, self._allows = record, allows
        self._barred: dict[str, str] = {}
        """Why a room cannot be entered, or a door opened."""

    def reconsider(self) -> None:
        """The rules have changed."""
        self._barred.clear()

    def bar(self, key: str, why: str) -> None:
        self._barred[key] = why

    def ways(self, world: WorldState) -> Walking:
        """The ways that are left. The rooms to which none leads are noted as passed over."""
        walking, free = Walking(world, self._barred), Walking(world)
        for room in world.layout.rooms:
            if math.isinf(walking.distance(walking.start, _inside(room))):
                way = free.way(free.start, _inside(room))
                keys = (key for door, beyond in way.doors for key in (door.door_id, beyond))
                reasons = (self._barred[key] for key in keys if key in self._barred)
                self._record.passed_over[room.room_id] = next(reasons, "no way leads there")
        return walking

    def towards(self, room: Room, walking: Walking) -> tuple[list[Step], str] | None:
        """The steps that open the next door on the way, if it is shut, and the room beyond it.

        None if a rule forbids that, which the next `ways` takes into account.
        """
        world = walking.world
        door, beyond = walking.way(walking.start, _inside(room)).doors[0]
        actions = ("navigate", "open") if world.is_shut(door) else ()
        opening = [step_for((action, door.door_id), world.by_id, _REASON) for action in actions]
        entering = step_for(("navigate", beyond), world.by_id, _REASON)
        for key, steps in ((beyond, [entering]), (door.door_id, opening)):
            if steps and not self._allows(steps):
                self.bar(key, "a rule forbids it")
                return None
        return opening, beyond


def _inside(room: Room) -> Spot:
    return Spot(room.room_id, room.centre)
