"""Turns conditions into functions that test a state or join over its facts.

They work on a list of slots: a ground task's name and arguments, then constants and variables.
Generated source would run a little faster, but compiling it costs more than most searches.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter
from pyplanner.htn.engine.universe import Bits, Universe, lookup

Slots = list[Any]
Names = Mapping[str, int]
"""The slot of each variable that is bound."""
Getter = Callable[[Slots], Fact]
Test = Callable[[Slots, Bits, Universe], object]
Join = Callable[[Slots, Bits, Universe], Iterable[bool]]
"""Yields True each time that it has put a solution into the slots."""
_Values = Callable[[Slots, Bits, Universe], Collection[str]]
_Level = tuple[int, _Values, Test | None]
"""A variable's slot, the values to try, and what can be tested once it has one."""
ONCE = (True,)


class QueryCompiler:
    """Makes the functions for a task of `arity`. Their slots are ``[*task, *compiler.spare]``.

    With `reorder`, a join binds the most constrained variable first, not the one written first.
    With `named_first`, it tries the task's own arguments before other values.
    """

    def __init__(
        self,
        fluents: Collection[str],
        arity: int,
        *,
        reorder: bool = False,
        named_first: bool = False,
    ) -> None:
        self._fluents, self._arity = fluents, arity
        self._reorder, self._named_first = reorder, named_first
        self.spare: Slots = []
        self._constants: dict[str, int] = {}

    def fact(self, fact: Fact, names: Names) -> Getter:
        """Make the function that grounds a fact or task."""
        if len(fact) == 1:
            return itemgetter(self._slot(fact))
        return itemgetter(*[names.get(term) or self._constant(term) for term in fact])

    def test(self, parts: Iterable[Condition], names: Names) -> Test | None:
        """Make the test of a conjunction whose free variables are bound. None if it is empty."""
        fixed: list[tuple[Getter, bool]] = []
        changing: list[tuple[Getter, bool]] = []
        others: list[Test] = []
        for part in parts:
            if isinstance(part, Literal) and part.fact[0] != c.EQUALS:
                own = changing if part.fact[0] in self._fluents else fixed
                own.append((self.fact(part.fact, names), part.positive))
            else:
                others.append(self._test_other(part, names))
        if not (fixed or changing) and len(others) < 2:
            return others[0] if others else None

        def test(slots: Slots, state: Bits, universe: Universe) -> bool:
            for get, positive in fixed:
                if (get(slots) in universe.initial) != positive:
                    return False
            for get, positive in changing:
                if state >> universe.numbers.get(get(slots), 0) & 1 != positive:
                    return False
            for other in others:  # noqa: SIM110 (a generator here slows the whole search)
                if not other(slots, state, universe):
                    return False
            return True

        return test

    def _test_other(self, condition: Condition, names: Names) -> Test:
        match condition:
            case Literal(fact, positive):
                left, right = (names.get(term) or self._constant(term) for term in fact[1:])
                return lambda slots, _, __: (slots[left] == slots[right]) == positive
            case c.OfType(term, type_, positive):
                slot = names.get(term) or self._constant(term)
                return lambda slots, _, own: (slots[slot] in own.members[type_]) == positive
            case c.And():
                return self.test(c.conjuncts(condition), names) or (lambda *_: True)
            case c.Or(parts):
                return partial(_some, [self._test_other(c.And((part,)), names) for part in parts])
            case c.Imply(premise, conclusion):
                return self._test_other(c.Or((c.negate(premise), conclusion)), names)
            case c.Exists(variables, body) | c.Forall(variables, body):
                positive = isinstance(condition, c.Exists)
                join, _ = self.join(variables, body if positive else c.negate(body), names)
                return lambda slots, state, universe: any(join(slots, state, universe)) == positive

    def join(
        self, variables: Sequence[Parameter], condition: Condition, outer: Names
    ) -> tuple[Join, Names]:
        """Make the search for the values that meet `condition`.

        Values come in the order of the problem's objects. Each part of the condition is tested as
        soon as its variables are bound.
        """
        if not variables:
            return _join(self.test(c.conjuncts(condition), outer), ()), outer
        parts = {part: c.free_variables(part) for part in c.conjuncts(condition)}
        unbound = {variable.name: variable for variable in variables}
        names = {name: own for name, own in outer.items() if name not in unbound}

        def take_ready() -> Test | None:
            ready = [part for part, free in parts.items() if free.isdisjoint(unbound)]
            for part in ready:
                del parts[part]
            return self.test(ready, names)

        first, levels = take_ready(), []
        while unbound:
            options = list(unbound)[: None if self._reorder else 1]
            sources = {name: self._source(name, parts, unbound) for name in options}
            name = max(options, key=lambda name: sources[name][0])
            source = sources[name][1]
            values = self._values(unbound[name], source, unbound, names)
            if self._named_first:
                values = partial(_named_first, values, self._arity)
            del unbound[name]
            if source and source.fact.count(name) == 1 and parts[source].isdisjoint(unbound):
                del parts[source]
            names[name] = self._slot()
            levels.append((names[name], values, take_ready()))
        return _join(first, levels), names

    def _source(
        self, name: str, parts: Iterable[Condition], unbound: Collection[str]
    ) -> tuple[tuple[int, ...], Literal | None]:
        """Choose the literal that is likely to leave `name` the fewest values, with its rank."""
        best: tuple[tuple[int, ...], Literal | None] = ((), None)
        for part in parts:
            if isinstance(part, Literal) and part.positive and name in part.fact:
                known = sum(term not in unbound for term in part.fact[1:])
                equality = part.fact[0] == c.EQUALS
                rank = (equality, known, part.fact[0] in self._fluents, -len(part.fact))
                if rank > best[0] and (known or not equality):
                    best = rank, part
        return best

    def _values(
        self, variable: Parameter, source: Literal | None, unbound: Collection[str], names: Names
    ) -> _Values:
        type_ = variable.type
        if source is None:
            return lambda _, __, universe: universe.objects(type_)
        fact = source.fact
        columns = tuple(i for i, term in enumerate(fact) if i and term not in unbound)
        known = [names.get(fact[column]) or self._constant(fact[column]) for column in columns]
        key = itemgetter(*known or [self._slot(())])
        if fact[0] == c.EQUALS:
            return lambda slots, _, own: (key(slots),) if key(slots) in own.members[type_] else ()
        by = lookup(fact[0], columns, ((fact.index(variable.name), type_),))
        if fact[0] in self._fluents:
            return lambda slots, state, universe: universe.select(by, key(slots), state)
        return lambda slots, _, universe: universe.select_fixed(by, key(slots))

    def _slot(self, value: object = None) -> int:
        self.spare.append(value)
        return self._arity + len(self.spare)

    def _constant(self, name: str) -> int:
        if name not in self._constants:
            self._constants[name] = self._slot(name)
        return self._constants[name]


def compile_test(
    condition: Condition, fluents: Collection[str]
) -> Callable[[Bits, Universe], object] | None:
    """Make the test of a condition with no free variables. None if it is plainly true."""
    compiler = QueryCompiler(fluents, 0, reorder=True)
    test = compiler.test(c.conjuncts(condition), {})
    return None if test is None else partial(test, [None, *compiler.spare])


def _join(first: Test | None, levels: Sequence[_Level]) -> Join:
    def once(slots: Slots, state: Bits, universe: Universe) -> Iterable[bool]:
        return ONCE if first is None or first(slots, state, universe) else ()

    def backtrack(slots: Slots, state: Bits, universe: Universe) -> Iterator[bool]:
        if first is not None and not first(slots, state, universe):
            return
        untried = [iter(levels[0][1](slots, state, universe))]
        while depth := len(untried):
            slot, _, test = levels[depth - 1]
            for slots[slot] in untried[-1]:
                if test is None or test(slots, state, universe):
                    if depth < len(levels):
                        untried.append(iter(levels[depth][1](slots, state, universe)))
                        break
                    yield True
            else:
                untried.pop()

    return backtrack if levels else once


def _some(tests: Sequence[Test], slots: Slots, state: Bits, universe: Universe) -> bool:
    return any(test(slots, state, universe) for test in tests)


def _named_first(
    source: _Values, arity: int, slots: Slots, state: Bits, universe: Universe
) -> Collection[str]:
    values = source(slots, state, universe)
    named = [term for term in slots[1 : arity + 1] if term in values] if len(values) > 1 else ()
    return dict.fromkeys((*named, *values)) if named else values
