"""The objects and unchanging facts of one problem, indexed for joins."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pyplanner.errors import invalid
from pyplanner.htn.conditions import ROOT_TYPE, Fact
from pyplanner.htn.model import Domain, Problem, State, all_objects

Tables = tuple[State, ...]
"""A search state: one set of facts for each predicate that can change.

Successive states share the sets that an action leaves alone, and with them their hashes.
"""

_MAX_INDEXES = 2048
_EMPTY: State = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class Lookup:
    """A way to read a table: the values in `column` of type `type`, by the `key` of their facts."""

    key: Callable[[Fact], object]
    column: int
    type: str


class Members(dict[str, dict[str, None]]):
    """The objects of each type, in order. A type is listed when it is first asked for."""

    def __init__(self, domain: Domain, objects: Mapping[str, str]) -> None:
        self._domain, self._objects = domain, objects
        self._declared = {own: name for name, own in objects.items()}
        for own, name in self._declared.items():
            if not domain.is_a(own, ROOT_TYPE):
                raise invalid(f"'{name}' has the type '{own}', which the domain does not declare.")

    def __missing__(self, type_: str) -> dict[str, None]:
        fitting = {own for own in self._declared if self._domain.is_a(own, type_)}
        self[type_] = {name: None for name, own in self._objects.items() if own in fitting}
        return self[type_]


class Universe:
    """What compiled conditions read besides the state. `tick` is called during long joins."""

    def __init__(
        self, domain: Domain, problem: Problem, fluents: Mapping[str, int], tick: Callable[[], None]
    ) -> None:
        self.tick = tick
        objects = all_objects(domain, problem.objects)
        self._rank = {name: rank for rank, name in enumerate(objects)}
        self.members = Members(domain, objects)
        grouped: dict[str, list[Fact]] = {}
        for fact in problem.init:
            grouped.setdefault(fact[0], []).append(fact)
        self.facts = problem.init
        self.tables = dict.fromkeys(domain.predicates, _EMPTY)
        for name, facts in grouped.items():
            if name not in self.tables or {*map(len, facts)} != {len(domain.predicates[name]) + 1}:
                raise invalid(f"The initial '{name}' facts match no predicate of the domain.")
            self.tables[name] = frozenset(facts)
        self.start: Tables = tuple(self.tables[name] for name in fluents)
        self._indexes: dict[tuple[Lookup, State], dict[object, list[str]]] = {}

    def select(self, lookup: Lookup, table: State, key: object) -> Sequence[str]:
        """List the values that `lookup` finds under `key`, in the problem's order of objects."""
        if not table:
            return ()
        index = self._indexes.get((lookup, table))
        if index is None:
            if len(self._indexes) >= _MAX_INDEXES:
                self._indexes.clear()
            members, column = self.members[lookup.type], lookup.column
            groups: dict[object, set[str]] = {}
            for fact in table:
                if fact[column] in members:
                    groups.setdefault(lookup.key(fact), set()).add(fact[column])
            index = {k: sorted(values, key=self._rank.__getitem__) for k, values in groups.items()}
            self._indexes[lookup, table] = index
        return index.get(key, ())
