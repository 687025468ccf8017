"""Finds the ground actions that could run if no action ever deleted anything."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Fact
from pyplanner.htn.model import Action, Domain

_Binding = dict[str, str]
_Columns = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Lookup:
    """One positive precondition in a join."""

    index: dict[Fact, list[Fact]]
    key: Fact
    """Its terms that are known by now."""
    fresh: tuple[tuple[int, str, Collection[str]], ...]
    """The column, name and possible values of each variable that it binds."""
    repeats: bool


@dataclass(frozen=True, slots=True)
class _Join:
    action: Action
    lookups: Sequence[_Lookup]
    free: Mapping[str, Collection[str]]
    """The parameters that no positive precondition names."""


class Reachability:
    """A semi-naive join of each action's positive preconditions with the facts reached so far.

    Parameters take their values from `members`, by type.
    """

    def __init__(
        self, domain: Domain, members: Callable[[str], Collection[str]], tick: Callable[[], None]
    ) -> None:
        self._members, self._tick = members, tick
        self._indexes: dict[str, dict[_Columns, dict[Fact, list[Fact]]]] = {}
        self._whole: list[_Join] = []
        self._triggered: dict[str, list[tuple[_Columns, _Join]]] = {}
        for action in domain.actions.values():
            literals = c.top_literals(action.precondition)
            facts = [lit.fact for lit in literals if lit.positive and lit.fact[0] != c.EQUALS]
            self._whole.append(self._plan(action, facts, None))
            for fact in facts:
                if fact[0] in domain.fluents:
                    trigger = (_known(fact, ()), self._plan(action, facts, fact))
                    self._triggered.setdefault(fact[0], []).append(trigger)

    def explore(
        self, facts: Iterable[Fact], admit: Callable[[Fact, _Binding], Iterable[Fact]]
    ) -> None:
        """Offer each ground action to `admit` once. That returns the facts which it may add."""
        reached = dict.fromkeys(facts)
        for fact in reached:
            self._add(fact)
        seen: set[Fact] = set()
        pending: deque[Fact] = deque()

        def run(join: _Join, first: Sequence[Fact] | None) -> None:
            pattern = (join.action.name, *(p.name for p in join.action.parameters))
            for binding in self._matches(join, 0, {}, first):
                self._tick()
                if (action := c.substitute(pattern, binding)) not in seen:
                    seen.add(action)
                    for fact in admit(action, binding):
                        if fact not in reached:
                            reached[fact] = None
                            pending.append(fact)

        for join in self._whole:
            run(join, None)
        while pending:
            self._add(fact := pending.popleft())
            for columns, join in self._triggered.get(fact[0], ()):
                if tuple(fact[column] for column in columns) == join.lookups[0].key:
                    run(join, (fact,))

    def _add(self, fact: Fact) -> None:
        for columns, index in self._indexes.get(fact[0], {}).items():
            index.setdefault(tuple([fact[column] for column in columns]), []).append(fact)

    def _plan(self, action: Action, facts: Sequence[Fact], first: Fact | None) -> _Join:
        """Order the lookups so that each binds few variables, and hangs on those already bound."""
        free = {p.name: self._members(p.type) for p in action.parameters}
        bound: set[str] = set()
        lookups, remaining = list[_Lookup](), list(facts)

        def effort(fact: Fact) -> tuple[bool, bool, int]:
            unknown = len(fact) - len(_known(fact, bound))
            return unknown > 0, bound.isdisjoint(fact), unknown

        while remaining:
            fact = first if first and not lookups else min(remaining, key=effort)
            remaining.remove(fact)
            columns = _known(fact, bound)
            fresh = tuple((i, term, free[term]) for i, term in enumerate(fact) if i not in columns)
            names = {term for _, term, _ in fresh}
            index = self._indexes.setdefault(fact[0], {}).setdefault(columns, {})
            key = tuple(fact[column] for column in columns)
            lookups.append(_Lookup(index, key, fresh, len(names) < len(fresh)))
            bound |= names
        return _Join(action, lookups, {name: free[name] for name in free if name not in bound})

    def _matches(
        self, join: _Join, depth: int, binding: _Binding, first: Sequence[Fact] | None = None
    ) -> Iterator[_Binding]:
        if depth == len(join.lookups):
            for values in product(*join.free.values()):
                binding.update(zip(join.free, values, strict=True))
                yield binding
            return
        self._tick()
        lookup = join.lookups[depth]
        for fact in first or lookup.index.get(c.substitute(lookup.key, binding), ()):
            for column, name, allowed in lookup.fresh:
                if fact[column] not in allowed:
                    break
                binding[name] = fact[column]
            else:
                if not lookup.repeats or all(binding[n] == fact[i] for i, n, _ in lookup.fresh):
                    yield from self._matches(join, depth + 1, binding)


def _known(fact: Fact, bound: Collection[str]) -> _Columns:
    return tuple(i for i, term in enumerate(fact) if term in bound or not c.is_variable(term))
