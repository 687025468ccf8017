"""Looking for what a task needs, for a domain whose robot may know only what it has seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pyplanner.core.reading import Reading
from pyplanner.core.steps import Step
from pyplanner.errors import PlannerError
from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class SearchSettings(Settings):
    search_order: str = setting(
        "likely",
        "Where to look next for something unseen: the best chance for the walk, or the nearest.",
        choices=("likely", "nearest"),
    )
    search_memory_s: float = setting(
        600.0, "How long later tasks take a place that was searched to hold nothing new.", minimum=0
    )


class MustSearchError(Exception):
    """Only a plan was asked for, and none can be made before these steps have run."""

    def __init__(self, steps: Sequence[Step]) -> None:
        super().__init__(steps)
        self.steps = steps


class GoalSource(Protocol):
    """Gives a task its goal, and gives it again when more has been seen."""

    reading: Reading
    put_off: bool
    """Whether the sentence cannot be read until more has been seen."""
    searched: set[str]
    """What the search has finished with, for the reader's `WorldState.searched`."""

    def begin(self, *, complete: bool = False) -> None:
        """Give the task its goal, or refuse it. If `complete`, nothing is left to be seen."""

    def revise(self, *, complete: bool = False, constraints_only: bool = False) -> None:
        """Read the sentence again with what has been seen since."""


@dataclass
class Search:
    """The search of a robot that knows its whole world, which is none. A domain may extend it."""

    understanding: GoalSource

    def __post_init__(self) -> None:
        self.settled = True
        """False while what is seen can still change the goal."""

    def understand(self) -> None:
        """Understand the task, and look for whatever its meaning depends on."""
        self.understanding.begin()

    def for_goal(self) -> None:
        """Find what the goal names. Raises `MISSING_OBJECT` once there is nowhere left to look."""

    def for_steps(self, steps: Sequence[Step]) -> None:
        """Find what a written plan names. What is not found is left to the plan's check."""

    def for_another_way(self, error: PlannerError) -> None:
        """Look until something new is in view that a plan might use, or else raise `error`."""
        raise error

    def caveat(self) -> str:
        """Where the robot could not look, in sentences, if the goal speaks of all of something."""
        return ""

    def restore(self) -> None:
        """Put back what the last look disturbed."""
