"""Splits an action into the plain literals, which are quick to ground, and the rest."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import itemgetter

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal
from pyplanner.htn.model import Action, Domain

_Maker = Callable[[Fact], Fact]
"""Picks a fact out of a row: a ground action, followed by its template's `constants`."""


class Template:
    """An action, less the positive preconditions that never change, which the join has tested."""

    def __init__(self, domain: Domain, action: Action) -> None:
        self._columns = {p.name: column for column, p in enumerate(action.parameters, 1)}
        self.constants: Fact = ()
        self.needs: list[tuple[_Maker, bool]] = []
        other: list[Condition] = []
        for part in c.conjuncts(action.precondition):
            if isinstance(part, Literal) and part.fact[0] in domain.fluents:
                self.needs.append((self._maker(part.fact), part.positive))
            elif not (isinstance(part, Literal) and part.positive and part.fact[0] != c.EQUALS):
                other.append(part)
        self.other_needs = c.And(tuple(other)) if other else None
        plain = [
            effect
            for effect in action.effects
            if effect.condition == c.TRUE and not effect.variables and effect.cost is None
        ]
        self.changes = [(self._maker(x.fact), x.positive) for e in plain for x in e.literals]
        self.other_effects = [effect for effect in action.effects if effect not in plain]
        self.duration = 1.0 if action.duration is None else action.duration

    def _maker(self, fact: Fact) -> _Maker:
        if len(fact) == 1:
            return lambda _: fact
        for term in fact:
            if term not in self._columns:
                self._columns[term] = len(self._columns) + 1
                self.constants += (term,)
        maker: _Maker = itemgetter(*(self._columns[term] for term in fact))
        return maker


@lru_cache(maxsize=8)
def templates(domain: Domain) -> Mapping[str, Template]:
    """Prepare each action of `domain`, once."""
    return {name: Template(domain, action) for name, action in domain.actions.items()}
