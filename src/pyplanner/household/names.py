"""Matching the names that a model or a person writes to the types in a scene."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from pyplanner.world import kinds

TypeLookup = Callable[[str], Sequence[str]]
"""The types that an everyday name can mean, likeliest first."""


@dataclass(frozen=True)
class Match:
    """The types that a name fits. In a `tie` nothing speaks for one above the others."""

    types: tuple[str, ...] = ()
    tie: bool = False


def _words(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name.split("|")[0])
    return tuple(w for w in re.findall(r"[^\W\d_]+", spaced.lower()) if w not in ("the", "a", "an"))


def _within(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


def match_name(name: str, types: Collection[str], lexicon: TypeLookup) -> Match:
    """Try the exact name, its CamelCase form, the lexicon, a substring and a reverse substring.

    Substrings are of whole words, so `Pot` never becomes `Potato`. The name of a type that the
    scene lacks must share its last word, so `Desk` never becomes `DeskLamp`, nor the reverse.
    """
    if name in types:
        return Match((name,))
    words = _words(name)
    if not words:
        return Match()
    spelled = {known: _words(known) for known in types}
    for known, parts in spelled.items():
        if "".join(parts) == "".join(words):
            return Match((known,))
    if meant := tuple(known for known in lexicon(" ".join(words)) if known in types):
        return Match(meant)
    is_a_type = any(known.lower() == "".join(words) for known in kinds.all_kinds())
    for found in (
        [known for known, parts in spelled.items() if _within(words, parts)],
        [known for known, parts in spelled.items() if parts and _within(parts, words)],
    ):
        same_head = [known for known in found if spelled[known][-1] == words[-1]]
        if best := same_head or ([] if is_a_type else found):
            return Match(tuple(best), tie=len(best) > 1)
    return Match()
