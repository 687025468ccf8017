"""What every kind of label offers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from pyplanner.goals import Goal
from pyplanner.world import WorldState


class Scorer(Protocol):
    """Follows one episode through its true states, from the one before the first step."""

    def observe(self, world: WorldState) -> None: ...

    def unmet(self) -> list[str]:
        """What the label still lacks in the latest state, in words. Empty means success."""

    def share_met(self) -> float:
        """The share of the label's conditions that hold in the latest state."""


class Label(Protocol):
    """What a row's author counts as success."""

    @property
    def goal(self) -> Goal:
        """The same as goal conditions, or nothing if they cannot say it."""

    @property
    def types(self) -> tuple[str, ...]:
        """The object types that it is about."""

    def scorer(self) -> Scorer: ...

    def lacking(self, world: WorldState) -> list[str]:
        """The things that it needs and a scene does not have."""


def shortfall(needs: Mapping[str, tuple[int, int]]) -> list[str]:
    """Words for each name of which fewer are there than are needed; values are (there, needed)."""
    return [
        f"a second {name}" if there == 1 == needed - 1 else f"more of {name}" if there else name
        for name, (there, needed) in needs.items()
        if there < needed
    ]
