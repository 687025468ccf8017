"""How a domain's states and steps are put to a language model, and its steps read back."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Protocol

from pyplanner.core.step_syntax import StepSyntax
from pyplanner.core.steps import Step
from pyplanner.world import WorldObject, WorldState


class CameraView(Protocol):
    """The words for what a camera shows, kept the same throughout one task."""

    actions: Sequence[str]
    """The name of every action that may be chosen."""
    catalogue: str
    """Those that the system prompt does not explain, with their arguments."""

    def update(self, world: WorldState) -> None:
        """Take in the objects of a new state."""

    def label(self, obj: WorldObject) -> str:
        """A short name that tells an instance from the others of its type."""

    def in_reach(self, world: WorldState) -> tuple[str, str]:
        """What is within reach, and what is held."""

    def bind(self, step: Step, world: WorldState, check: Callable[[Step], None]) -> Step:
        """The step with the ids of objects in view, such that `check` does not raise."""

    def circumstances(self, world: WorldState) -> Hashable:
        """All that an action could have changed."""


class Vocabulary(Protocol):
    @property
    def prompts(self) -> Mapping[str, Any]:
        """The prompts that describe this robot: `system`, `judge_system` and `examples`."""

    @property
    def syntax(self) -> StepSyntax: ...

    def describe(self, world: WorldState) -> str:
        """A whole state."""

    def changes(self, before: WorldState, after: WorldState) -> str:
        """What is new in `after`, or nothing."""

    def name_of(self, obj: WorldObject) -> str:
        """What a step calls an object."""

    def types_named(self, phrase: str) -> Sequence[str]:
        """The types that an everyday name can mean, likeliest first."""

    def step_forms(self, world: WorldState) -> Sequence[str]:
        """Regular expressions, of which each step that can be written matches one."""

    def camera_view(self, target_object_id: str) -> CameraView | None:
        """A new one for each task, or None if the domain has no words for pictures."""
