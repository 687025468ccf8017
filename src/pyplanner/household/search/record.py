"""Where the robot has looked, kept from task to task."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Collection, Iterable

from pyplanner.world import WorldState, kinds

AROUND = "around"
"""Turn on the spot."""
WIDE = "wide"
"""Look over a place or, with none, go on to the next view."""
CLOSE = "close"
"""Look from everywhere, standing and crouching."""


class SearchRecord:
    """`done` holds the ids of the places that were searched, and `WIDE` and `CLOSE` for the floor.

    `passed_over` says why a place could not be searched in the present task.
    """

    def __init__(self) -> None:
        self.done: dict[str, float] = {}
        self.passed_over: dict[str, str] = {}
        self._last = WorldState()

    def resume(self, world: WorldState, max_age_s: float) -> None:
        """Start on a task. Forget what is too old, and all if the robot's own memory is new."""
        last, oldest = self._last, time.monotonic() - max_age_s
        same = (world.scene, world.epoch) == (last.scene, last.epoch)
        places = self.done.keys() - {WIDE, CLOSE}
        kept = same and world.sequence >= last.sequence and places <= world.by_id.keys()
        self.done = {key: when for key, when in self.done.items() if kept and when > oldest}
        self.passed_over = {}

    def mark(self, key: str, world: WorldState) -> None:
        self.done[key], self._last = time.monotonic(), world

    def account(self, world: WorldState) -> str:
        """The search so far, in words."""
        places = [key for key in self.done if key in world.by_id]
        parts = ["the whole floor"] if CLOSE in self.done else []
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
    names = (world.by_id[key].object_type if key in world.by_id else "Floor" for key in keys)
    counts = Counter(map(kinds.words, names)).most_common()
    return ", ".join(f"{name} x{count}" if count > 1 else name for name, count in counts)
