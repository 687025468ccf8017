"""Which kind of thing a description fits, and whether that is sure enough to act on."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pyplanner.language.encoder import Encoder
from pyplanner.language.words import split

if TYPE_CHECKING:
    from pyplanner.language.encoder import Vectors

# Calibrated by `benchmarks/descriptions.py`.
FLOOR = 0.5
"""A description that scores less than this fits nothing."""
MARGIN = 0.05
"""By how much the best must lead the next."""
ANY_OF = 0.85
"""Two kinds that both score this much are both right for "something to write with"."""
_SHARED_WORDS = 0.25
_STEM = 5
_EMPTY = frozenset(split("a an the my our your some something thing i we you that which is are"))


class Fit(NamedTuple):
    name: str
    score: float


class Matcher:
    """`descriptions` has, for each name, phrases that say what such a thing is, does or is like."""

    def __init__(self, descriptions: Mapping[str, Sequence[str]]) -> None:
        self._phrases = {name: [name, *phrases] for name, phrases in descriptions.items()}
        self._stems = {name: _stems(" ".join(all_)) for name, all_ in self._phrases.items()}
        self._vectors: dict[Encoder, Vectors] = {}

    @property
    def names(self) -> list[str]:
        return list(self._phrases)

    def mentions(self, name: str, word: str) -> bool:
        """Whether a word is used in describing that kind of thing."""
        return _stems(word) <= self._stems[name]

    def rank(self, description: str, encoder: Encoder) -> list[Fit]:
        """Every name, best first.

        A score is the likeness to the nearest phrase and to the name's phrases as a whole, in equal
        parts, and a little for shared words, the rarer the more.
        """
        import numpy as np

        if encoder not in self._vectors:
            phrases = [phrase for all_ in self._phrases.values() for phrase in all_]
            self._vectors[encoder] = encoder.encode_all(phrases)
        vectors, stems = self._vectors[encoder], _stems(description)
        said = " ".join(word for word in split(description) if word not in ("the", "a", "an", "my"))
        likeness = vectors @ encoder.encode(said)
        whole = sum(self._rarity.get(stem, 2.0) for stem in stems) or 1.0
        fits, start = [], 0
        for name, all_ in self._phrases.items():
            rows = slice(start, start := start + len(all_))
            overall = likeness[rows].sum() / np.linalg.norm(vectors[rows].sum(axis=0))
            shared = sum(self._rarity[stem] for stem in stems & self._stems[name]) / whole
            score = (likeness[rows].max() + overall) / 2 + _SHARED_WORDS * shared
            fits.append(Fit(name, float(score)))
        return sorted(fits, key=lambda fit: -fit.score)

    @cached_property
    def _rarity(self) -> dict[str, float]:
        counts = Counter(stem for stems in self._stems.values() for stem in stems)
        return {stem: math.log(1 + len(self._stems) / count) for stem, count in counts.items()}


def is_sure(fits: Sequence[Fit], *, any_will_do: bool = False) -> bool:
    """Whether the first of some ranked fits may be acted on without asking."""
    if not fits or fits[0].score < FLOOR:
        return False
    rival = fits[1].score if fits[1:] else 0.0
    return fits[0].score - rival >= MARGIN or (any_will_do and rival >= ANY_OF)


def _stems(text: str) -> frozenset[str]:
    words = (word for word in split(text) if word.isalpha() and word not in _EMPTY)
    return frozenset(
        (word.removesuffix("ing") if len(word) > _STEM else word).rstrip("se")[:_STEM]
        for word in words
    )
