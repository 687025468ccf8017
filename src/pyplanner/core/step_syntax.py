"""How a domain's steps are written in words, for prompts and for reading a model's reply."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from pyplanner.core.steps import Step


class StepSyntax(Protocol):
    def action_named(self, words: str) -> str | None:
        """The action that these words name, whatever their case and separators, if any."""

    def make_step(self, action: str, names: Sequence[str]) -> Step:
        """Build a step from what `action_named` gave, or from an unknown action, which is kept.

        `names` are the arguments in order, and one that was left out is empty. A single name may
        be a phrase that holds several, as in "Mug in Sink".
        """

    def write(self, step: Step) -> str:
        """Write a step as the prompts ask for it."""
