"""The objects and facts of one problem, numbered and indexed for joins."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from pyplanner.errors import invalid
from pyplanner.htn.conditions import ROOT_TYPE, Fact, Literal
from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.model import Domain, Problem, State, all_objects

Bits = int
"""A set of facts that actions can change, such as a search state: one bit for each.

Facts are numbered as they are met. Bit 0 is never set, and stands for all that have no number.
"""

_OBJECTS_PER_TICK = 8
_FACTS_PER_CHECK = 512


@dataclass(frozen=True, slots=True, eq=False)
class Lookup:
    """A way to find the facts of a predicate by `key`, among those whose columns have `types`."""

    predicate: str
    key: Callable[[Fact], object]
    types: tuple[tuple[int, str], ...]
    """Columns and their types. The first is the column whose values are listed."""


@lru_cache(maxsize=4096)
def lookup(predicate: str, columns: tuple[int, ...], types: tuple[tuple[int, str], ...]) -> Lookup:
    """Make a lookup by `columns`, of which there may be none. Equal ones share an index."""
    return Lookup(predicate, itemgetter(*columns) if columns else lambda _: (), types)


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
    """What compiled conditions read besides the state."""

    def __init__(self, domain: Domain, problem: Problem, ticker: Ticker) -> None:
        self.ticker = ticker
        objects = all_objects(domain, problem.objects)
        self._rank = {name: rank for rank, name in enumerate(objects)}.__getitem__
        self.members = Members(domain, objects)
        self.initial = problem.init
        self._fluents = domain.fluents
        self._tables: dict[str, list[Fact]] = {}
        for fact in problem.init:
            self._tables.setdefault(fact[0], []).append(fact)
        self.facts: list[Fact] = [()]
        """The facts that have a number."""
        for name, facts in self._tables.items():
            signature = domain.predicates.get(name)
            if signature is None or {*map(len, facts)} != {len(signature) + 1}:
                raise invalid(f"The initial '{name}' facts match no predicate of the domain.")
            if name in self._fluents:
                self.facts += facts
        self.numbers = {fact: number for number, fact in enumerate(self.facts)}
        self.start: Bits = (1 << len(self.facts)) - 2
        self._fixed: dict[Lookup, dict[object, list[str]]] = {}
        self._masks: dict[Lookup, dict[object, Bits]] = {}
        self._lookups: dict[str, list[Lookup]] = {}
        self._latest: dict[Lookup, tuple[Bits, Sequence[str]]] = {}

    def bit(self, fact: Fact) -> Bits:
        """Give the bit of `fact`, numbering it if it is new."""
        number = self.numbers.get(fact)
        if number is None:
            number = self.numbers[fact] = len(self.facts)
            self.facts.append(fact)
            self._tables.setdefault(fact[0], []).append(fact)
            for own in self._lookups.get(fact[0], ()):
                self._enter(own, (fact,), self._masks[own])
        return 1 << number

    def bits(self, literals: Iterable[Literal]) -> tuple[Bits, Bits]:
        """Give the facts that `literals` want true, and false, as far as actions change them."""
        wanted = [0, 0]
        for literal in literals:
            if literal.fact[0] in self._fluents:
                wanted[not literal.positive] |= self.bit(literal.fact)
        return wanted[0], wanted[1]

    def decode(self, state: Bits) -> State:
        """Spell a state out, the facts that never change included."""
        fixed = (fact for fact in self.initial if fact[0] not in self._fluents)
        return frozenset((*fixed, *self.facts_in(state)))

    def objects(self, type_: str) -> Collection[str]:
        """List the objects of a type, for a loop that the deadline must be able to end."""
        members = self.members[type_]
        self.ticker.tick(1 + len(members) // _OBJECTS_PER_TICK)
        return members

    def select_fixed(self, by: Lookup, key: object) -> Sequence[str]:
        """List the values under `key` among facts that never change, in the order of objects."""
        index = self._fixed.get(by)
        if index is None:
            self.ticker.check()
            groups: dict[object, set[str]] = {}
            column = by.types[0][0]
            for fact in self._typed(by, self._tables.get(by.predicate, ())):
                groups.setdefault(by.key(fact), set()).add(fact[column])
            index = self._fixed[by] = {k: sorted(v, key=self._rank) for k, v in groups.items()}
        values = index.get(key, ())
        self.ticker.tick(1 + len(values) // _OBJECTS_PER_TICK)
        return values

    def select(self, by: Lookup, key: object, state: Bits) -> Sequence[str]:
        """List the values under `key` among the facts of `state`, in the order of objects."""
        found = state & (self._masks.get(by) or self.masks(by)).get(key, 0)
        if not found:
            return ()
        column = by.types[0][0]
        if found.bit_count() == 1:
            return (self.facts[found.bit_length() - 1][column],)
        earlier, values = self._latest.get(by, (0, ()))
        if earlier != found:
            values = sorted({fact[column] for fact in self.facts_in(found)}, key=self._rank)
            self._latest[by] = found, values
        self.ticker.tick(1 + len(values) // _OBJECTS_PER_TICK)
        return values

    def masks(self, by: Lookup) -> Mapping[object, Bits]:
        """For each key, the facts numbered so far that `by` finds under it."""
        if by not in self._masks:
            masks, facts = dict[object, Bits](), self._tables.get(by.predicate, [])
            for start in range(0, len(facts), _FACTS_PER_CHECK):
                self.ticker.check()
                self._enter(by, facts[start : start + _FACTS_PER_CHECK], masks)
            self._masks[by] = masks
            self._lookups.setdefault(by.predicate, []).append(by)
        return self._masks[by]

    def _enter(self, by: Lookup, facts: Sequence[Fact], masks: dict[object, Bits]) -> None:
        for fact in self._typed(by, facts):
            key = by.key(fact)
            masks[key] = masks.get(key, 0) | 1 << self.numbers[fact]

    def _typed(self, by: Lookup, facts: Sequence[Fact]) -> Sequence[Fact]:
        for column, type_ in by.types:
            members = self.members[type_]
            facts = [fact for fact in facts if fact[column] in members]
        return facts

    def facts_in(self, bits: Bits) -> Iterator[Fact]:
        """Yield the facts whose bits are set."""
        digits = bin(bits)
        last, place = len(digits) - 1, digits.find("1")
        while place >= 0:
            yield self.facts[last - place]
            place = digits.find("1", place + 1)
