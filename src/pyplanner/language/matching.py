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
FLOOR = 0.55
"""A description that scores less than this fits nothing."""
MARGIN = 0.05
"""By how much the best must lead the next."""
ANY_OF = 0.85
"""Two kinds that both score this much are both right for "something to write with"."""
_FEW_PHRASES = 4
_AKIN = 0.55
_SHARED_WORDS = 0.25
_UNKNOWN_RARITY = 2.0
_STEM = 5
_ARTICLES = ("the", "a", "an", "my")
_EMPTY = frozenset(split("a an the my our your some something thing i we you that which is are"))


class Fit(NamedTuple):
    name: str
    score: float


class Matcher:
    """`descriptions` has, for each name, phrases that say what such a thing is, does or is like."""

    def __init__(self, descriptions: Mapping[str, Sequence[str]]) -> None:
        self._phrases = {name: [name, *phrases] for name, phrases in descriptions.items()}
        self._stems = {name: _stems(" ".join(all_)) for name, all_ in self._phrases.items()}
        self._vectors: dict[Encoder, tuple[Vectors, Vectors]] = {}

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

        sizes = [len(all_) for all_ in self._phrases.values()]
        starts = np.cumsum([0, *sizes[:-1]])
        if encoder not in self._vectors:
            each = encoder.encode_all([one for all_ in self._phrases.values() for one in all_])
            sums = np.add.reduceat(each, starts)
            self._vectors[encoder] = each, sums / np.linalg.norm(sums, axis=1, keepdims=True)
        (each, overall), stems = self._vectors[encoder], _stems(description)
        said = encoder.encode(" ".join(w for w in split(description) if w not in _ARTICLES))
        likeness = (np.maximum.reduceat(each @ said, starts) + overall @ said) / 2
        whole = sum(self._rarity.get(stem, _UNKNOWN_RARITY) for stem in stems) or 1.0
        fits = [
            Fit(
                name,
                score + _SHARED_WORDS * sum(map(self._rarity.__getitem__, stems & own)) / whole,
            )
            for (name, own), score in zip(self._stems.items(), likeness.tolist(), strict=True)
        ]
        return sorted(fits, key=lambda fit: -fit.score)

    def differs(self, description: str, name: str, encoder: Encoder) -> bool:
        """Whether a kind with few phrases fits only by the words that lead up to the last.

        "Medicine for asthma" is very like "medicine for diabetes", and "asthma" is not.
        """
        phrases, last = self._phrases[name], split(description)[-1]
        if len(phrases) > _FEW_PHRASES or len(last) < _STEM or self.mentions(name, last):
            return False
        words = [*phrases, *(word for phrase in phrases for word in phrase.split())]
        return float((encoder.encode_all(words) @ encoder.encode(last)).max()) < _AKIN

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
