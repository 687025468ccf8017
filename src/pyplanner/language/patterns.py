"""Patterns over words, in the notation of the tolerant reader's data files.

    (a|b) a choice     [a] may be left out    {name} a named set    _ any word    * any words
    ^ $ the two ends   x+ one or more         -ing any word so ending      # a numeral
    !x where x does not come next             !!x where it does            <x> kept, as $1, $2...

They match a *line*: lower-case words, each followed by one space, in which a thing's name is a
single word that starts with `@`.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyplanner.stopwatch import loading

_TOKEN = re.compile(r"\{\w+\}|[()\[\]<>|^$*!+]|[^\s()\[\]<>|^$*!+{}]+")
_COMMA = re.compile(r"(?<![ \[(|]),")  # One that follows no word is a word of the pattern.
_SIGNS = {"(": "(?:", "[": "(?:", "<": "(", "|": "|", "^": "^", "$": "$", "+": "+"}
_CLOSERS = {")": ")", "]": ")?", ">": ")"}
_WORD = r"[^ ,.;?!]+ "
_BUILT_IN = {
    "_": f"(?:{_WORD})",
    "*": f"(?:{_WORD})*?",
    "#": r"(?:\d+ )",
    "{name}": r"(?:@\S+ )",
    "{mark}": "(?:[,.;?!] )",
}


def line(words: Iterable[str]) -> str:
    return "".join(f"{word} " for word in words)


def spoken(text: str) -> str:
    """A line as a person would write it."""
    return re.sub(r" (?=[,.;?!])", "", text.replace("@", "").replace("_", " ")).strip()


class Patterns:
    """The `sets` and `rules` of some data files. A later file adds to the earlier ones' entries."""

    def __init__(self, *files: Mapping[str, Any]) -> None:
        self._sets: dict[str, list[str]] = {}
        self._rules: dict[str, list[tuple[str, str]]] = {}
        for file in files:
            for name, members in file.get("sets", {}).items():
                listed = _COMMA.split(members) if isinstance(members, str) else members
                self._sets.setdefault(name, []).extend(filter(None, map(str.strip, listed)))
            for stage, rules in file.get("rules", {}).items():
                self._rules.setdefault(stage, []).extend(rules.items())
        self.compile = functools.cache(self._compile)
        self.rewrite = functools.lru_cache(maxsize=256)(self._rewrite)

    def find(self, pattern: str, text: str) -> re.Match[str] | None:
        return self.compile(pattern).search(text)

    def match(self, pattern: str, text: str, at: int = 0) -> re.Match[str] | None:
        """As `find`, but only at one point of the line."""
        return self.compile(pattern).match(text, at)

    def rules(self, stage: str) -> Sequence[tuple[str, str]]:
        return self._rules.get(stage, ())

    def _rewrite(self, stage: str, text: str) -> str:
        """Apply each rule of a stage in turn, wherever it matches."""
        for pattern, replacement in self.rules(stage):
            text = self.compile(pattern).sub(functools.partial(filled, replacement), text)
        return text

    @loading()
    def _compile(self, pattern: str) -> re.Pattern[str]:
        return re.compile(rf"(?<![^ ])(?:{self._regex(pattern)})")

    def _regex(self, pattern: str) -> str:
        parts: list[str] = []
        depth, negated_at = 0, []
        for token in _TOKEN.findall(pattern):
            if token == "!":
                parts.append("(?!")
                negated_at.append(depth)
                continue
            depth += (token in ("(", "[", "<")) - (token in _CLOSERS)
            parts.append(_SIGNS.get(token) or _CLOSERS.get(token) or self._words(token))
            while negated_at[-1:] == [depth]:
                parts.append(")")
                negated_at.pop()
        return "".join(parts)

    def _words(self, token: str) -> str:
        if token in _BUILT_IN:
            return _BUILT_IN[token]
        if token.startswith("{"):
            members = sorted(self._sets[token[1:-1]], key=len, reverse=True)
            ways = [self._regex(member) for member in members if not member.isalpha()]
            if words := [member for member in members if member.isalpha()]:
                ways.append(f"@?{_any_of(words)} ")
            return f"(?:{'|'.join(ways) or '(?!)'})"
        if token.startswith("-") and token[1:]:  # An ending: "going" has it, and "bring" does not.
            return rf"(?:[^aeiouy @]*[aeiouy][a-z]*{token[1:]} )"
        # A word matches whether or not it was taken for a name.
        return f"@?{re.escape(token)} "


def _any_of(words: Iterable[str]) -> str:
    """Words grouped by their first letter, which matches several times faster than a list."""
    groups = itertools.groupby(sorted(set(words)), key=lambda word: word[0])
    ways = (f"{first}(?:{'|'.join(word[1:] for word in same)})" for first, same in groups)
    return f"(?:{'|'.join(ways)})"


def filled(replacement: str, found: re.Match[str]) -> str:
    """A rule's replacement, with what the match kept in place of $1, $2..."""
    return "".join(
        found[int(word[1:])] or "" if word.startswith("$") else f"{word} "
        for word in replacement.split()
    )
