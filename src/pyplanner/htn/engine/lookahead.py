"""Finds what must hold now, because a later task needs it and no task before can achieve it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyplanner.htn.conditions import ROOT_TYPE, TRUE, Fact, Literal, is_variable
from pyplanner.htn.engine.analysis import ANY, Analysis
from pyplanner.htn.engine.universe import Bits, Lookup, Universe, lookup

_MAX_REMEMBERED = 20_000


class Demand(NamedTuple):
    """Facts that must be true, and facts that must be false."""

    true: Bits = 0
    false: Bits = 0

    def met(self, state: Bits) -> bool:
        return state & self.true == self.true and not state & self.false

    def missing(self, state: Bits) -> int:
        """Count the facts that are wrong in `state`."""
        return (self.true & ~state | self.false & state).bit_count()


_IMPOSSIBLE = Demand(true=1)
"""No state has bit 0."""


class Lookahead:
    """Carries a demand backwards over tasks. A task's arguments may be variables.

    With `strict`, a task that changes a predicate for things that it names is taken not to change
    it for others. That is usually what the domain means, but it may lose plans. Naming the only
    `predicates` that demands will hold saves work.
    """

    def __init__(
        self,
        analysis: Analysis,
        universe: Universe,
        *,
        strict: bool = False,
        predicates: Collection[str] | None = None,
    ) -> None:
        self._strict = strict
        self._predicates = analysis.domain.fluents if predicates is None else predicates
        self._analysis, self._universe = analysis, universe
        self._patterns: dict[Fact, list[tuple[bool, Lookup, Fact]]] = {}
        self._changes: dict[Fact, tuple[int, Bits, Bits]] = {}
        self._needs: dict[Fact, tuple[Bits, Bits]] = {}
        self._certain = {
            name
            for name, action in analysis.domain.actions.items()
            if all(effect.condition == TRUE and not effect.variables for effect in action.effects)
        }
        """The actions that make every change that they may make."""

    def before(self, task: Fact, later: Demand) -> Demand:
        """Give the part of `later` that `task` cannot bring about."""
        true, false = later
        if not (true or false):
            return later
        numbered, adds, deletes = self._changes.get(task, (0, 0, 0))
        if max(true.bit_length(), false.bit_length()) > numbered:
            if len(self._changes) > _MAX_REMEMBERED:
                self._changes.clear()
            _, adds, deletes = self._changes[task] = self._may_change(task)
        if not (true & adds or false & deletes):
            return later
        return Demand(true & ~adds, false & ~deletes)

    def starting(self, task: Fact, later: Demand) -> Demand:
        """Give what must hold where the ground `task` starts, if `later` must where it ends."""
        needs = self._needs.get(task)
        if needs is None:
            if len(self._needs) > _MAX_REMEMBERED:
                self._needs.clear()
            needs = self._needs[task] = self._universe.bits(self._analysis.needs_of(task))
        kept = self.before(task, later)
        if task[0] in self._certain and any(later):
            _, adds, deletes = self._changes[task]
            if kept.true & deletes or later.false & adds:
                return _IMPOSSIBLE
        return Demand(kept.true | needs[0], kept.false | needs[1]) if any(needs) else kept

    def _may_change(self, task: Fact) -> tuple[int, Bits, Bits]:
        universe = self._universe
        names = (parameter.name for parameter in self._analysis.domain.signatures[task[0]])
        binding = dict(zip(names, task[1:], strict=True))
        shape = (task[0], *(name for name, term in binding.items() if is_variable(term)))
        if shape not in self._patterns:
            self._patterns[shape] = self._lookups(task[0], shape[1:])
        changes = [0, 0]
        universe.ticker.tick(len(self._patterns[shape]) // 4)
        for positive, by, fact in self._patterns[shape]:
            key = by.key(tuple(map(binding.get, fact, fact)))
            changes[positive] |= universe.masks(by).get(key, 0)
        return len(universe.facts), changes[True], changes[False]

    def _lookups(self, name: str, unknown: Sequence[str]) -> list[tuple[bool, Lookup, Fact]]:
        found = []
        every = self._analysis.outcomes(self._universe.ticker.check)[name]
        outcomes = [outcome for outcome in every if outcome.fact[0] in self._predicates]
        self._universe.ticker.tick(len(outcomes))
        for outcome in _about_named_things(outcomes) if self._strict else outcomes:
            types = {
                column: ROOT_TYPE if term in unknown else term.removeprefix(ANY)
                for column, term in enumerate(outcome.fact)
                if term in unknown or term.startswith(ANY)
            }
            columns = tuple(i for i in range(1, len(outcome.fact)) if i not in types)
            by = lookup(outcome.fact[0], columns, tuple(types.items()))
            found.append((outcome.positive, by, outcome.fact))
        return found


def _about_named_things(outcomes: Collection[Literal]) -> list[Literal]:
    """Drop each outcome that leaves its first argument open, if others of its kind name it."""
    vague = {own for own in outcomes if own.fact[1:] and own.fact[1].startswith(ANY)}
    named = {(own.fact[0], own.positive) for own in outcomes if own not in vague}
    return [o for o in outcomes if o not in vague or (o.fact[0], o.positive) not in named]
