"""Regular expressions whose symbols are words.

Spelt out letter by letter, the reader's patterns come to megabytes, and take seconds to compile.
So each word is written as two characters, its shape and its number, and matched in that form.
"""

from __future__ import annotations

import bisect
import functools
import itertools
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

# The shapes. A word has the first that fits it.
_SHAPES = {
    "n": r"@\S+",
    "m": r"[,.;?!]",
    "x": r".*[,.;?!].*",
    "d": r"\d+",
    **{
        shape: rf"[^aeiouy]*[aeiouy][a-z]*{ending}"  # "Going" has an ending, and "bring" has not.
        for shape, ending in zip("gesly", ("ing", "ed", "s", "ly", "y"), strict=True)
    },
    "w": r".*",
}
_SHAPE = re.compile("|".join(f"(?P<{shape}>{regex})" for shape, regex in _SHAPES.items()), re.S)
_FIRST_NUMBER = 0x10000  # Above this, `re` builds no bitmap for a set, which is slow.
_UNLISTED = _FIRST_NUMBER - 1

ANY_WORD, NAME, MARK, NUMERAL = "(?:[^mx].)", "(?:n.)", "(?:m.)", "(?:d.)"
ENDINGS = {"-ing": "(?:g.)", "-ed": "(?:e.)", "-s": "(?:s.)", "-ly": "(?:l.)", "-y": "(?:[ly].)"}


class Alphabet:
    """Numbers the words that patterns name. Words that are `listed` together share a range."""

    def __init__(self, listed: Iterable[str]) -> None:
        self._numbers: dict[str, int] = {}
        self._lock = threading.Lock()
        self._encoded = functools.lru_cache(maxsize=512)(self._encode)
        for word in listed:
            self._number(word)

    def word(self, word: str) -> str:
        """It matches whether or not it was taken for a name, unless it is written as one."""
        return f"(?:{'n' if word[0] == '@' else '.'}{chr(self._number(word))})"

    def any_of(self, words: Iterable[str]) -> str:
        numbers = enumerate(sorted({*map(self._number, words)}))
        runs = ([n for _, n in run] for _, run in itertools.groupby(numbers, lambda p: p[1] - p[0]))
        return f".[{''.join(chr(run[0]) + f'-{chr(run[-1])}' * (len(run) > 1) for run in runs)}]"

    def encode(self, line: str) -> tuple[str, list[int]]:
        """A line in two characters a word, and where each word begins and the last one ends."""
        return self._encoded(line, len(self._numbers))

    def _encode(self, line: str, _: int) -> tuple[str, list[int]]:
        words = line.split(" ")[:-1]
        pairs = (_shape(w) + chr(self._numbers.get(w.lstrip("@"), _UNLISTED)) for w in words)
        return "".join(pairs), [0, *itertools.accumulate(len(word) + 1 for word in words)]

    def _number(self, word: str) -> int:
        with self._lock:
            return self._numbers.setdefault(word.lstrip("@"), _FIRST_NUMBER + len(self._numbers))


@functools.lru_cache(maxsize=4096)
def _shape(word: str) -> str:
    found = _SHAPE.fullmatch(word)
    return str(found and found.lastgroup)


class Match:
    """As `re.Match`, in the line's own characters."""

    __slots__ = ("_found", "_offsets", "string")

    def __init__(self, found: re.Match[str], string: str, offsets: list[int]) -> None:
        self._found, self.string, self._offsets = found, string, offsets

    def __getitem__(self, group: int) -> str:
        """Nothing, for a group that took no part."""
        start, end = self._found.span(group)
        return self.string[self._offsets[start // 2] : self._offsets[end // 2]] if end > 0 else ""

    def groups(self) -> tuple[str, ...]:
        """What the groups that took part have kept."""
        return tuple(self[n] for n, kept in enumerate(self._found.groups(), 1) if kept is not None)

    def start(self, group: int = 0) -> int:
        return self._offsets[self._found.start(group) // 2]

    def end(self, group: int = 0) -> int:
        return self._offsets[self._found.end(group) // 2]


class Pattern:
    """As `re.Pattern`, for a `regex` in the terms of an alphabet."""

    def __init__(self, regex: str, alphabet: Alphabet) -> None:
        self.regex, self.encode = re.compile(f"(?<![a-z])(?:{regex})"), alphabet.encode

    def search(self, line: str, at: int = 0) -> Match | None:
        encoded, offsets = self.encode(line)
        found = self.regex.search(encoded, at and 2 * bisect.bisect_left(offsets, at))
        return Match(found, line, offsets) if found else None

    def match(self, line: str, at: int = 0) -> Match | None:
        encoded, offsets = self.encode(line)
        found = self.regex.match(encoded, at and 2 * bisect.bisect_left(offsets, at))
        return Match(found, line, offsets) if found else None

    def finditer(self, line: str, at: int = 0) -> Iterator[Match]:
        encoded, offsets = self.encode(line)
        for found in self.regex.finditer(encoded, at and 2 * bisect.bisect_left(offsets, at)):
            yield Match(found, line, offsets)

    def findall(self, line: str) -> list[str]:
        """What each match kept in its first group, or all of it if there is none."""
        return [found[min(1, self.regex.groups)] for found in self.finditer(line)]

    def split(self, line: str) -> list[str]:
        bounds = [at for found in self.finditer(line) for at in (found.start(), found.end())]
        return [line[a:b] for a, b in zip([0, *bounds[1::2]], [*bounds[::2], None], strict=True)]

    def sub(self, replacement: str | Callable[[Match], str], line: str) -> str:
        if not self.regex.search(self.encode(line)[0]):
            return line
        text, at = "", 0
        for found in self.finditer(line):
            text += line[at : found.start()]
            text += replacement if isinstance(replacement, str) else replacement(found)
            at = found.end()
        return text + line[at:]


def match_each(patterns: Sequence[Pattern], line: str) -> Iterator[tuple[int, Match]]:
    """The place in the list and the match of each pattern, of one alphabet, that opens a line."""
    encoded, offsets = patterns[0].encode(line)
    for at, pattern in enumerate(patterns):
        if found := pattern.regex.match(encoded):
            yield at, Match(found, line, offsets)
