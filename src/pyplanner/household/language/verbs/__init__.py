"""What each of the lexicon's actions wants of the world. A verb reads a frame into a discourse."""

from __future__ import annotations

from collections.abc import Callable

from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import Frame
from pyplanner.household.language.lexicon import FACT_ACTION
from pyplanner.household.language.verbs import (
    attending,
    liquids,
    moving,
    stating,
    tidying,
    treating,
)

Meaning = Callable[[Discourse, Frame], None]

_MEANINGS: dict[str, Meaning] = {
    **attending.MEANINGS,
    **liquids.MEANINGS,
    **moving.MEANINGS,
    **stating.MEANINGS,
    **tidying.MEANINGS,
    **treating.MEANINGS,
}


def meaning_of(action: str) -> Meaning:
    return stating.make_true if action.startswith(FACT_ACTION) else _MEANINGS[action]
