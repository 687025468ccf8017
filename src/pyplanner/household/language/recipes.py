"""Recipes: ways of asking for something, and the plain commands that they stand for."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pyplanner.errors import invalid
from pyplanner.files import check_keys
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.sources import Entry, Source
from pyplanner.household.language.spelling import Speller
from pyplanner.household.language.syntax import Kind
from pyplanner.language.words import Cursor, Words

SLOT = "{thing}"
MAX_WORDINGS = 2000

_SLOT_WORD = "recipeslot"
_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_IGNORED = frozenset(("a", "an", "the", "some", "my", "your", "our", "me", "us", "this"))


@dataclass(frozen=True)
class Recipe:
    """`ways` are commands in English; the first whose things the scene has is used.

    A `need` ("I am thirsty") gives way to any command in the same request.
    """

    name: str
    ways: tuple[str, ...]
    approximates: str = ""
    need: bool = False
    where: str = ""


class Found(NamedTuple):
    name: str
    end: int
    slot: str


@dataclass
class _Node:
    after: dict[str, _Node] = field(default_factory=dict)
    name: str = ""


def _texts(value: object, key: str, where: str) -> tuple[str, ...]:
    items = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) and item.strip() for item in items):
        raise invalid(f"{where}: '{key}' must be a sentence or a list of sentences.")
    return tuple(map(str, items))


def _wordings(pattern: str, where: str) -> Iterator[str]:
    """Every sentence that "(make|brew) [fresh] coffee" stands for."""
    parts = _GROUP.split(pattern.replace(SLOT, f" {_SLOT_WORD} "))
    choices: list[list[str]] = []
    for at, part in enumerate(parts):
        if part is not None:
            choices.append([[part], part.split("|"), [*part.split("|"), ""]][at % 3])
    if any(mark in text for text in parts[::3] for mark in "()[]{}|"):
        raise invalid(f"{where}: {pattern!r} may use only (a|b), [optional] and {SLOT}, unnested.")
    for count, choice in enumerate(itertools.product(*choices)):
        if count == MAX_WORDINGS:
            raise invalid(f"{where}: {pattern!r} has more than {MAX_WORDINGS} wordings.")
        yield " ".join(choice)


class RecipeBook:
    """Matches wordings whatever their articles, politeness and verb form."""

    def __init__(self, sources: Sequence[Source], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._speller = Speller(lexicon)
        self._phrases = PhraseParser(lexicon)
        self._root = _Node()
        self.recipes: dict[str, Recipe] = {}
        for source in sources:
            for entry in source.entries("recipes"):
                self._add(entry)

    def _add(self, entry: Entry) -> None:
        where = entry.where
        value = entry.value if isinstance(entry.value, dict) else {"do": entry.value}
        record = check_keys(value, ("when", "do", "approximates", "need"), source=where)
        name = entry.key.lower()
        if ways := _texts(record.get("do"), "do", where):
            approximates = str(record.get("approximates") or "")
            self.recipes[name] = Recipe(name, ways, approximates, record.get("need") is True, where)
        elif name not in self.recipes:
            raise invalid(f"{where}: the recipe {entry.key!r} needs 'do', a command to run.")
        for pattern in (name, *_texts(record.get("when"), "when", where)):
            for wording in _wordings(pattern, where):
                self._insert(self._speller.normalise(wording, correct=False).words, name)

    def _insert(self, words: Words, name: str) -> None:
        self._lexicon.vocabulary.update(word for word in words if word != _SLOT_WORD)
        node = self._root
        for word in words:
            if word not in _IGNORED:
                node = node.after.get(word) or node.after.setdefault(word, _Node())
        if node is not self._root:
            node.name = name

    def matches(self, cursor: Cursor) -> list[Found]:
        """The recipes whose wording starts at the cursor, the longest first."""
        verb = self._lexicon.verbs.get((cursor.word,))
        found = list(self._walk(self._root, cursor.fork(), ""))
        if verb and verb.lemma[0] != cursor.word and verb.lemma[0] in self._root.after:
            found += self._walk(self._root.after[verb.lemma[0]], cursor.fork(1), "")
        elif cursor.word.endswith("ing"):
            for stem in (cursor.word[:-3], cursor.word[:-3] + "e"):
                if stem in self._root.after:
                    found += self._walk(self._root.after[stem], cursor.fork(1), "")
        return sorted(found, key=lambda match: (-match.end, bool(match.slot)))

    def _walk(self, node: _Node, cursor: Cursor, slot: str) -> Iterator[Found]:
        if node.name:
            yield Found(node.name, cursor.at, slot)
        if _SLOT_WORD in node.after:
            ahead = cursor.fork()
            phrase = self._phrases.parse(ahead)
            if phrase is not None and phrase.kind in (Kind.THING, Kind.PRONOUN):
                yield from self._walk(node.after[_SLOT_WORD], ahead, phrase.words)
        while cursor.word in _IGNORED:
            cursor.at += 1
        if cursor.word in node.after:
            yield from self._walk(node.after[cursor.word], cursor.fork(1), slot)
