"""Where the robot has looked, kept from task to task."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Collection, Iterable

from pyplanner.world import WorldState, kinds

AROUND = "around"
"""Turn on the spot."""
ANEW = "anew"
"""Forget which views have been had, since things have moved, and turn on the spot."""
FURNITURE = "furniture"
"""In a house, go on to the next view of furniture that is unknown or likely."""
WIDE = "wide"
"""Look over a place, on the way into a room or, with neither, go on to the next view."""
CLOSE = "close"
"""Look from everywhere, standing and crouching."""


def floor_key(how: str, room: str) -> str:
    """What stands in a record for a look over the floor of one room of a house."""
    return f"{how} {room}"


class SearchRecord:
    """`done` holds the ids of the places that were searched, and `WIDE` and `CLOSE` for the floor.

    In a house, each room's floor has keys of its own. `passed_over` says why a place or a room
    could not be searched in the present task. While the record is `stale`, the robot still counts
    views as had that are out of date.
    """

    def __init__(self) -> None:
        self.done: dict[str, float] = {}
        self.passed_over: dict[str, str] = {}
        self.stale = False
        self._last = WorldState()

    def resume(self, world: WorldState, max_age_s: float) -> None:
        """Start on a task. Forget what is too old, and all if the robot's own memory is new."""
        last, oldest = self._last, time.monotonic() - max_age_s
        same = (world.scene, world.epoch) == (last.scene, last.epoch)
        if not same or world.sequence < last.sequence:
            self.done, self.stale, self._last = {}, False, world
        self.stale |= any(when <= oldest for when in self.done.values())
        self.done = {key: when for key, when in self.done.items() if when > oldest}
        self.passed_over = {}
        self.notice(world)

    def notice(self, world: WorldState) -> None:
        """A thing that has gone from where it was seen may be anywhere that was searched before."""
        if not self._last.by_id.keys() <= world.by_id.keys():
            self.done, self.stale = {}, True
        self._last = world

    def mark(self, key: str, world: WorldState) -> None:
        self.done[key], self._last = time.monotonic(), world

    def covers_floor(self, world: WorldState) -> bool:
        """Whether the robot has looked closely from everywhere."""
        keys = [floor_key(CLOSE, room.room_id) for room in world.layout.rooms]
        return CLOSE in self.done or (len(keys) > 1 and all(key in self.done for key in keys))

    def account(self, world: WorldState) -> str:
        """The search so far, in words."""
        places = [key for key in self.done if key in world.by_id]
        rooms = [room for room in world.layout.rooms if floor_key(CLOSE, room.room_id) in self.done]
        parts = [", ".join(map(world.layout.describe, rooms))] if rooms else []
        parts = ["the whole floor"] if self.covers_floor(world) else parts
        parts += [f"{len(places)} places ({_tally(places, world)})"] if places else []
        text = f"The robot has searched {' and '.join(parts) or 'nowhere'}."
        return f"{text} {self.omissions(self.passed_over, world)}".rstrip()

    def omissions(self, keys: Collection[str], world: WorldState) -> str:
        """Some of the places that were passed over, and why, in words."""
        reasons: dict[str, list[str]] = {}
        for key in keys:
            reasons.setdefault(self.passed_over[key], []).append(key)
        return " ".join(
            f"Not searched, because {why}: {_tally(places, world)}."
            for why, places in reasons.items()
        )


def _tally(keys: Iterable[str], world: WorldState) -> str:
    def words(key: str) -> str:
        if room := world.layout.by_id.get(key):
            return world.layout.describe(room)
        return kinds.words(world.by_id[key].object_type if key in world.by_id else "Floor")

    counts = Counter(map(words, keys)).most_common()
    return ", ".join(f"{name} x{count}" if count > 1 else name for name, count in counts)
