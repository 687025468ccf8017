"""Compiles conditions into closures that test a state or join over its facts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter
from pyplanner.htn.engine.universe import Lookup, Tables, Universe

Frame = list[str]
"""One slot for each variable and each constant of an action or method."""
Slots = Mapping[str, int]
Test = Callable[[Frame, Tables, Universe], bool]
Join = Callable[[Frame, Tables, Universe], Iterator[bool]]
"""Yields once for each solution, which it leaves in the frame."""
Maker = Callable[[Frame], Fact]
_Candidates = Callable[[Frame, Tables, Universe], Iterable[str]]


class QueryCompiler:
    """Compiles the conditions of one action or method, and lays out its frame."""

    def __init__(self, fluents: Mapping[str, int]) -> None:
        self.frame: Frame = []
        self._fluents = fluents
        self._constants: dict[str, int] = {}

    def declare(self, variables: Iterable[Parameter], outer: Slots) -> Slots:
        """Give each variable a new slot."""
        slots = dict(outer)
        for variable in variables:
            slots[variable.name] = len(self.frame)
            self.frame.append(variable.name)
        return slots

    def slot(self, term: str, slots: Slots) -> int:
        """Find a variable's slot, or the slot that holds a constant."""
        if term in slots:
            return slots[term]
        if term not in self._constants:
            self._constants[term] = len(self.frame)
            self.frame.append(term)
        return self._constants[term]

    def maker(self, fact: Fact, slots: Slots) -> Maker:
        """Compile the grounding of a fact or task."""
        if not any(term in slots for term in fact):
            return lambda _: fact
        maker: Maker = itemgetter(*(self.slot(term, slots) for term in fact))
        return maker

    def test(self, condition: Condition, slots: Slots) -> Test:
        """Compile a condition whose free variables are all bound."""
        match condition:
            case Literal():
                return self._literal(condition, slots)
            case c.OfType(term, type_, positive):
                slot = self.slot(term, slots)
                return lambda frame, _, universe: (
                    (frame[slot] in universe.members[type_]) is positive
                )
            case c.And():
                return _until(False, [self.test(part, slots) for part in c.conjuncts(condition)])
            case c.Or(parts):
                return _until(True, [self.test(part, slots) for part in parts])
            case c.Imply(premise, conclusion):
                return self.test(c.Or((c.negate(premise), conclusion)), slots)
            case c.Exists(variables, body):
                witnesses = self.join(variables, body, self.declare(variables, slots))
                return lambda frame, state, universe: any(witnesses(frame, state, universe))
            case c.Forall(variables, body):
                exceptions = self.join(variables, c.negate(body), self.declare(variables, slots))
                return lambda frame, state, universe: not any(exceptions(frame, state, universe))

    def join(self, variables: Sequence[Parameter], condition: Condition, slots: Slots) -> Join:
        """Compile the search for values of `variables` that meet `condition`.

        Solutions come in the order of the problem's objects, the first variable changing slowest.
        Each part of the condition is tested as soon as its variables are bound.
        """
        parts = {part: c.free_variables(part) for part in c.conjuncts(condition)}
        unbound = {variable.name for variable in variables}

        def take_ready() -> Test:
            ready = tuple(part for part, names in parts.items() if not names & unbound)
            for part in ready:
                del parts[part]
            return self.test(c.And(ready), slots)

        guard = take_ready()
        levels = []
        for variable in variables:
            candidates = self._candidates(variable, parts, unbound, slots)
            unbound.remove(variable.name)
            levels.append((slots[variable.name], candidates, take_ready()))
        return _nested_loops(guard, levels)

    def _literal(self, literal: Literal, slots: Slots) -> Test:
        fact, positive = literal.fact, literal.positive
        if fact[0] == c.EQUALS:
            left, right = self.slot(fact[1], slots), self.slot(fact[2], slots)
            return lambda frame, _state, _universe: (frame[left] == frame[right]) is positive
        make = self.maker(fact, slots)
        if fact[0] in self._fluents:
            table = self._fluents[fact[0]]
            return lambda frame, state, _: (make(frame) in state[table]) is positive
        return lambda frame, _, universe: (make(frame) in universe.facts) is positive

    def _candidates(
        self, variable: Parameter, parts: Iterable[Condition], unbound: set[str], slots: Slots
    ) -> _Candidates:
        """Draw a variable's values from the most bound fact that names it, or else its type."""
        facts = [
            part.fact
            for part in parts
            if isinstance(part, Literal) and part.positive and variable.name in part.fact
            if part.fact[0] != c.EQUALS
        ]
        if not facts:
            return lambda _frame, _state, universe: universe.members[variable.type]
        fact = max(facts, key=lambda fact: sum(term not in unbound for term in fact))
        columns = [column for column, term in enumerate(fact) if term not in unbound]
        lookup = Lookup(itemgetter(*columns), fact.index(variable.name), variable.type)
        key = itemgetter(*(self.slot(fact[column], slots) for column in columns))
        name = fact[0]
        if name in self._fluents:
            table = self._fluents[name]
            return lambda frame, state, universe: universe.select(lookup, state[table], key(frame))
        return lambda frame, _, universe: universe.select(lookup, universe.tables[name], key(frame))


def _until(verdict: bool, tests: Sequence[Test]) -> Test:
    """Run tests until one gives `verdict`: a conjunction for False, a disjunction for True."""
    if len(tests) == 1:
        return tests[0]

    def combined(frame: Frame, state: Tables, universe: Universe) -> bool:
        for test in tests:
            if test(frame, state, universe) is verdict:
                return verdict
        return not verdict

    return combined


def _nested_loops(guard: Test, levels: Sequence[tuple[int, _Candidates, Test]]) -> Join:
    def join(frame: Frame, state: Tables, universe: Universe) -> Iterator[bool]:
        if not guard(frame, state, universe):
            return
        if not levels:
            yield True
            return
        loops = [iter(levels[0][1](frame, state, universe))]
        while loops:
            depth = len(loops)
            slot, _, test = levels[depth - 1]
            for frame[slot] in loops[-1]:
                if not test(frame, state, universe):
                    continue
                if depth < len(levels):
                    loops.append(iter(levels[depth][1](frame, state, universe)))
                    break
                yield True
            else:
                loops.pop()
                universe.tick()

    return join
