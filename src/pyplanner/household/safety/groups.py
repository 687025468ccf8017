"""Reading descriptions of objects, such as `electronics, material Metal, not Spoon`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from pyplanner.errors import invalid, suggestion
from pyplanner.safety.rules import Group
from pyplanner.world import kinds

_EVERYTHING = "anything"
_MAX_DEPTH = 32
# Materials that AI2-THOR reports, but that are not the usual one of any type.
_RARE_MATERIALS = ("Stone",)

Definition = tuple[Sequence[str], str]
"""A group's terms, and the file and line that they came from."""


def terms(value: object, where: str) -> list[str]:
    """The entries of a list, or of a text with commas or semicolons."""
    entries = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(entry, str) for entry in entries):
        raise invalid(f"{where}: expected words, or a list of them.")
    parts = (part for entry in entries for part in re.split("[,;]", str(entry)))
    return [" ".join(part.split()) for part in parts if part.strip()]


def plain(name: object) -> str:
    """A name without its letter case and separators."""
    return "".join(filter(str.isalnum, str(name))).lower()


def _spelled(word: str, known: Iterable[str], what: str, where: str) -> str:
    names = {plain(name): name for name in known}
    if plain(word) not in names:
        hint = suggestion(word, names.values())
        raise invalid(f"{where}: {word[:100]!r} is not a known {what}.{hint}")
    return names[plain(word)]


class Groups:
    """Resolves terms. A name may have several definitions; in a later one, it means the former."""

    def __init__(self, defined: Mapping[str, Sequence[Definition]], own_types: Iterable[str]):
        self._defined = defined
        self._types = {plain(name): name for name in (*kinds.all_kinds(), *own_types)}
        self._resolved: dict[tuple[str, int], Group] = {}

    def knows(self, name: str) -> bool:
        return plain(name) in self._types or plain(name) in self._defined

    def read(self, listed: Sequence[str], where: str, path: Sequence[str] = ()) -> Group:
        """The group that some terms describe. `path` holds the names that are being resolved."""
        denied = [term[4:] for term in listed if term.lower().startswith("not ")]
        found: dict[str, list[str]] = {"type": [], "material": [], "trait": [], "id": []}
        included = []
        everything = bool(denied) and len(denied) == len(listed)
        for term in listed:
            head, _, rest = term.partition(" ")
            head = head.lower()
            if head == "not" and rest:
                continue
            if head in ("material", "trait") and rest:
                found[head].append(_spelled(rest, _vocabulary(head), head, where))
            elif head == "id" and rest:
                found["id"].append(rest)
            elif "|" in term:
                found["id"].append(term)
            elif plain(term) == _EVERYTHING:
                everything = True
            elif plain(term) in self._defined:
                included.append(self._named(plain(term), where, path))
            else:
                known = (*self._types.values(), *self._defined)
                name = self._types.get(plain(term)) or _spelled(term, known, "type or group", where)
                found["type"] += [name, f"{name}Basin"]
        if len(listed) == len(included) == 1:
            return included[0]
        return Group(
            everything,
            frozenset(found["type"]),
            frozenset(found["material"]),
            tuple(found["trait"]),
            frozenset(found["id"]),
            tuple(included),
            (self.read(denied, where, path),) if denied else (),
        )

    def _named(self, name: str, where: str, path: Sequence[str]) -> Group:
        depth = path.count(name)
        if depth >= len(self._defined[name]) or (depth and path[-1] != name):
            raise invalid(f"{where}: the group {name!r} is defined by itself.")
        if len(path) > _MAX_DEPTH:
            raise invalid(f"{where}: groups are nested deeper than {_MAX_DEPTH} levels.")
        if (name, depth) not in self._resolved:
            listed, source = self._defined[name][-1 - depth]
            self._resolved[name, depth] = self.read(listed, source, (*path, name))
        return self._resolved[name, depth]


def _vocabulary(what: str) -> set[str]:
    known = kinds.all_kinds().values()
    if what == "trait":
        return {trait for kind in known for trait in kind.traits}
    return {*_RARE_MATERIALS, *(material for kind in known for material in kind.materials)}
