"""Patterns over words, in the notation of the tolerant reader's data files.

    (a|b) a choice     [a] may be left out    {name} a named set    _ any word    * any words
    ^ $ the two ends   x+ one or more         -ing -ed -s -ly -y an ending  # a numeral
    !x where x does not come next             !!x where it does            <x> kept, as $1, $2...

They match a *line*: lower-case words, each followed by one space, in which a thing's name is a
single word that starts with `@`. `x+` takes at most eight, unless `x` has a `_`.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyplanner.language import word_regex
from pyplanner.language.word_regex import Alphabet, Match, Pattern, match_each
from pyplanner.stopwatch import loading

_TOKEN = re.compile(r"\{\w+\}|[()\[\]<>|^$*!+]|[^\s()\[\]<>|^$*!+{}]+")
_COMMA = re.compile(r"(?<![ \[(|]),")  # One that follows no word is a word of the pattern.
_SIGNS = {"(": "(?:", "[": "(?:", "<": "(", "|": "|", "^": "^", "$": "$", "+": "+"}
_CLOSERS = {")": ")", "]": ")?", ">": ")"}
_A_FEW = "{1,8}"
"""A word can be in a set twice over, and each repeat of it then doubles the ways to match."""
_BUILT_IN = {
    "_": word_regex.ANY_WORD,
    "*": f"{word_regex.ANY_WORD}*?",
    "#": word_regex.NUMERAL,
    "{name}": word_regex.NAME,
    "{mark}": word_regex.MARK,
    **word_regex.ENDINGS,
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
        self._alphabet = Alphabet(_by_membership(self._sets.values()))
        self._set = functools.cache(self._any_member)
        self.compile = functools.cache(self._compile)
        self.rewrite = functools.lru_cache(maxsize=256)(self._rewrite)

    def find(self, pattern: str, text: str) -> Match | None:
        return self.compile(pattern).search(text)

    def match(self, pattern: str, text: str, at: int = 0) -> Match | None:
        """As `find`, but only at one point of the line."""
        return self.compile(pattern).match(text, at)

    def applying(self, stage: str, text: str) -> list[tuple[Match, str]]:
        """The rules of a stage that match at the start of a line, each with its replacement."""
        rules = self._rules.get(stage, ())
        matches = match_each([self.compile(pattern) for pattern, _ in rules], text)
        return [(found, _filled(rules[at][1], found)) for at, found in matches]

    def _rewrite(self, stage: str, text: str) -> str:
        """Apply each rule of a stage in turn, wherever it matches."""
        for pattern, replacement in self._rules.get(stage, ()):
            text = self.compile(pattern).sub(functools.partial(_filled, replacement), text)
        return text

    @loading()
    def _compile(self, pattern: str) -> Pattern:
        return Pattern(self._regex(pattern), self._alphabet)

    def _regex(self, pattern: str) -> str:
        parts: list[str] = []
        depth, negated_at = 0, []
        tokens, began = _TOKEN.findall(pattern), {0: 0}
        for at, token in enumerate(tokens):
            if token == "+" and "_" not in tokens[began[depth] : at]:
                parts.append(_A_FEW)
                continue
            began[depth] = at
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
        return self._set(token[1:-1]) if token.startswith("{") else self._alphabet.word(token)

    def _any_member(self, name: str) -> str:
        members = sorted(self._sets[name], key=len, reverse=True)
        ways = [self._regex(member) for member in members if not member.isalpha()]
        if words := [member for member in members if member.isalpha()]:
            ways.append(self._alphabet.any_of(words))
        return f"(?:{'|'.join(ways) or '(?!)'})"


def _by_membership(sets: Iterable[Sequence[str]]) -> list[str]:
    """The words of some sets, in an order that keeps those of the largest together."""
    memberships: dict[str, list[int]] = {}
    for rank, members in enumerate(sorted(sets, key=len, reverse=True)):
        for word in filter(str.isalpha, members):
            memberships.setdefault(word, []).append(rank)
    return sorted(memberships, key=memberships.__getitem__)


def _filled(replacement: str, found: Match) -> str:
    """A rule's replacement, with what the match kept in place of $1, $2..."""
    return "".join(
        found[int(word[1:])] if word.startswith("$") else f"{word} " for word in replacement.split()
    )
