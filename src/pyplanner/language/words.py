"""Splitting text into words, and looking up runs of words in a table."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

Words = tuple[str, ...]
V = TypeVar("V")

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]|\d+(?:\.\d+)?(?:st|nd|rd|th)?|[^\W\d_{_HAN}]+|[.,;!?&+]")
_MARKS = str.maketrans(
    {"'": "", "\u2019": "", "\u2018": "", "`": "", "\u3002": ".", "\u3001": ",", "\n": " "}
    | dict.fromkeys(":()\u2014", ",")
    | {"\u2192": " to "}
)
_HAS_HAN = re.compile(f"[{_HAN}]")


def split(text: str) -> Words:
    """Lower-case words and punctuation. Apostrophes vanish, and each Han character is a word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return tuple(_WORD.findall(text.lower().replace("->", " to ").translate(_MARKS)))


def join(words: Sequence[str]) -> str:
    """The words as a person would write them."""
    text = " ".join(words)
    return text.replace(" ", "") if is_chinese(text) else text.replace(" ,", ",")


def is_chinese(text: str) -> bool:
    """Whether the text has a Han character."""
    return _HAS_HAN.search(text) is not None


class Match(NamedTuple):
    """Where a table's entry ends in a sentence, and the entry."""

    end: int
    key: Words


class Table(Generic[V]):
    """Meanings of runs of words, found by longest match."""

    def __init__(self) -> None:
        self._meanings: dict[Words, V] = {}
        self._longest: dict[str, int] = {}

    def __setitem__(self, key: Words, meaning: V) -> None:
        self._meanings[key] = meaning
        self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))

    def __getitem__(self, key: Words) -> V:
        return self._meanings[key]

    def __contains__(self, key: Words) -> bool:
        return key in self._meanings

    def __iter__(self) -> Iterator[Words]:
        return iter(self._meanings)

    def get(self, key: Words) -> V | None:
        """The meaning of exactly these words."""
        return self._meanings.get(key)

    def offer(self, key: Words, meaning: V) -> None:
        """Add a derived form, unless the words already mean something."""
        if key not in self._meanings:
            self[key] = meaning

    def match(self, words: Words, at: int) -> Match | None:
        """The longest entry that starts at ``words[at]``."""
        if at < len(words):
            for end in range(min(len(words), at + self._longest.get(words[at], 0)), at, -1):
                if words[at:end] in self._meanings:
                    return Match(end, words[at:end])
        return None


class Cursor:
    """A position in a sentence."""

    def __init__(self, words: Words, at: int = 0) -> None:
        self.words = words
        self.at = at

    @property
    def done(self) -> bool:
        """Whether every word has been taken."""
        return self.at >= len(self.words)

    @property
    def word(self) -> str:
        """The next word, or "" at the end."""
        return "" if self.done else self.words[self.at]

    def fork(self, skip: int = 0) -> Cursor:
        """A copy to look ahead with."""
        return Cursor(self.words, self.at + skip)

    def length(self, table: Table[V]) -> int:
        """How many of the next words are an entry of the table; 0 if none."""
        found = table.match(self.words, self.at)
        return found.end - self.at if found else 0

    def peek(self, table: Table[V]) -> V | None:
        """The meaning of the next words."""
        found = table.match(self.words, self.at)
        return table[found.key] if found else None

    def take(self, table: Table[V]) -> V | None:
        """The meaning of the next words, moving past them."""
        found = table.match(self.words, self.at)
        if found is None:
            return None
        self.at = found.end
        return table[found.key]

    def since(self, start: int) -> str:
        """The words from ``start`` up to here."""
        return join(self.words[start : self.at])
