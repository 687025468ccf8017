"""The words for a domain's objects, types, predicates and actions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.roles import Roles
from pyplanner.files import read_yaml
from pyplanner.world import WorldState

Words = tuple[str, ...]
_Name = TypeVar("_Name", str, Words)

_TOKEN = re.compile(r"\?[\w-]+|[^\W\d_]+(?:'t)?|\d+|[^\w\s\"'`#-]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 8
_LIST_ITEM = re.compile(r"(?:^|[.:;\n])\s*(\d{1,2})[.)] ")
_BETWEEN_NUMBERS = r"(?: ?(?:,|and|or|no(?! one)|wait|sorry|i mean))+ ?"


@cache
def _english_file() -> Mapping[str, Sequence[object]]:
    return dict(read_yaml(Path(__file__).parents[1] / "data" / "en.yaml"))


@cache
def english(kind: str) -> frozenset[Words]:
    """The phrases of one list in `data/en.yaml`."""
    return frozenset(split(str(phrase)) for phrase in _english_file()[kind])


@cache
def stems(kind: str) -> frozenset[str]:
    return frozenset(stem(phrase[0]) for phrase in english(kind) if len(phrase) == 1)


@cache
def _synonyms() -> dict[str, str]:
    rows = (split(" ".join(row)) for row in _english_file()["synonyms"] if isinstance(row, list))
    return {stem(word): stem(row[0]) for row in rows for word in row}


def sense(word: str) -> str:
    """One stem for all the forms of a word, and for its synonyms."""
    return _synonyms().get(stem(word), stem(word))


def split(text: str) -> Words:
    """Words, numbers and marks, such that "Box_01", "box1" and "box one" come out alike."""
    numbers = _english_file()["numbers"]
    tokens = _TOKEN.findall(_CAMEL.sub(" ", text.replace("’", "'")).lower())
    return tuple(
        str(numbers.index(token)) if token in numbers else re.sub(r"^0+(?=\d)", "", token)
        for token in tokens
    )


def stem(word: str) -> str:
    """Enough of a word that "scan", "scanned" and "scanning" agree."""
    root = re.sub(r"(?<=\w\w)i(?:es|ed)$", "y", word)
    root = re.sub(r"(?<=\w\w)(?:ing|ed|es|(?<!s)s)$", "", root) if len(root) > 3 else root
    return re.sub(r"(?<=\w)([^\W\d])\1$", r"\1", re.sub(r"(?<=\w\w)e$", "", root))


def is_locative(predicate: str, roles: Roles) -> bool:
    """Whether it says where something is for now."""
    words = map(stem, split(predicate))
    return predicate in roles.fluents and not stems("locatives").isdisjoint(words)


def declared(folder: DomainFolder) -> dict[str, str]:
    """Every name that `domain.yaml` can give words for, by its lower-case form."""
    model = folder.model
    names = (*folder.objects, *model.types, *model.predicates, *model.signatures)
    return {name.lower(): name for name in names}


class Names:
    """The names in force among one set of objects.

    `forms` are all the words for objects. The robot can be in `places`, and can move `things`.
    """

    def __init__(self, folder: DomainFolder, roles: Roles, world: WorldState) -> None:
        model = self.model = folder.model
        self.types_of = {obj.object_id: obj.object_type for obj in world.objects}
        self.members = ObservedState(model, world).members
        self._own = {
            str(key).lower(): folder.texts("words", key) for key in folder.section("words")
        }
        self._types = {"".join(map(stem, w)): t for t in model.types for w in self.wordings(t)}
        type_words = {word for name in model.types for word in split(name)}
        self._objects: dict[str, list[str]] = {}
        self.forms: dict[Words, list[str]] = {}
        guessed: dict[Words, list[str]] = {}
        for key, type_ in self.types_of.items():
            for words in self.wordings(key):
                _enter(self._objects, "".join(words), key)
                _enter(self.forms, words, key)
            for words in self._short_forms(split(key), type_, type_words):
                _enter(guessed, words, key)
        self.verbs = {
            name: [tuple(map(sense, words)) for words in self.wordings(name)]
            for name in (*model.predicates, *model.signatures)
        }
        self.optional = {sense(word) for word in type_words} | stems("copulas")
        self.known = {word for forms in self.verbs.values() for form in forms for word in form}
        self.known -= {sense(word) for word in type_words}
        for words, keys in guessed.items():
            joined = "".join(words)
            if stem(joined) not in self._types and sense(joined) not in stems("particles"):
                self.forms.setdefault(words, self._objects.setdefault(joined, keys))
        self._counted = {words[-2] for words in self.forms if words[1:] and words[-1].isdecimal()}
        located = [name for name in model.predicates if is_locative(name, roles)]
        carried = self._arguments([name for name in located if model.predicates[name][1:]], 0)
        self.things = [key for key in carried if not roles.is_agent(self.types_of[key])]
        self.places = set(self._arguments(roles.positions, -1)).difference(self.things)

    def _arguments(self, predicates: Iterable[str], at: int) -> list[str]:
        types = {self.model.predicates[name][at].type for name in predicates}
        fitting = {key for type_ in types for key in self.members(type_)}
        return [key for key in self.types_of if key in fitting]

    def numbered(self, text: str) -> str:
        """Each number joined to its noun: "boxes one and 2" becomes "box_1 and box_2"."""
        number = rf"(?:\d+|{'|'.join(map(str, _english_file()['numbers']))})\b"

        def joined(found: re.Match[str]) -> str:
            forms = (found[1].lower().removesuffix(ending) for ending in ("", "s", "es"))
            noun = next((form for form in forms if form in self._counted), "")
            items = _LIST_ITEM.findall(text, 0, found.start())
            if not noun or (items and text.startswith(f"{int(items[-1]) + 1}.", found.start(2))):
                return found[0]  # "1. Fetch the box 2. Scan it"
            return re.sub(rf"(?i)\b{number}", lambda one: f"{noun}_{split(one[0])[0]}", found[2])

        run = rf"\b([a-z]+) (?:number )?({number}(?:{_BETWEEN_NUMBERS}{number})*)"
        return re.sub(run, joined, text, flags=re.I)

    def wordings(self, name: str) -> list[Words]:
        return [split(text) for text in (name, *self._own.get(name.lower(), ()))]

    def _short_forms(self, words: Words, type_: str, type_words: set[str]) -> Iterator[Words]:
        """ "Location 2" for city_loc_2, "truck" for truck_0, "control" for wp_control."""
        own = tuple(word for word in words if word not in type_words)
        for kind in self.wordings(type_):
            yield from ((*kind, *own), (*own, *kind), (*kind, *words))
            if words and words[-1].isdecimal():
                yield (*kind, words[-1])
        if own and not own[0].isdecimal() and len(own[0]) > 2:
            yield own
        if words[1:] and words[-1].isdecimal() and len(words[0]) > 2:
            yield words[:-1]
        if words[1:] and len(words[0]) < 3 and len(words[1]) > 3:
            yield words[1:]

    def object_at(self, words: Words, at: int) -> tuple[int, list[str]]:
        """The length of the longest name of an object that starts here, and what it can mean."""
        for end in range(min(len(words), at + _LONGEST_NAME), at, -1):
            said = words[at:end]
            if keys := self._objects.get("".join(said)):
                return end - at, [key for key in keys if split(key) == said] or keys
        return 0, []

    def type_at(self, words: Words, at: int) -> tuple[int, str]:
        for end in range(min(len(words), at + _LONGEST_NAME), at, -1):
            if type_ := self._types.get("".join(map(stem, words[at:end]))):
                return end - at, type_
        return 0, ""


def _enter(index: dict[_Name, list[str]], name: _Name, key: str) -> None:
    if key not in index.setdefault(name, []):
        index[name].append(key)
