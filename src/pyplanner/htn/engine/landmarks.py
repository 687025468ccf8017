"""Estimates how far a goal is, from the facts that every way to it passes through."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.space import Space
from pyplanner.htn.engine.universe import Bits
from pyplanner.htn.model import Action

_MAX_GOALS = 8
_MAX_LANDMARKS = 200


class Landmarks:
    """Regresses a small goal through the preconditions that all achievers of a fact share."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._needs: dict[Bits, Bits] = {}
        few = space.goal.true.bit_count() <= _MAX_GOALS
        self.facts = sorted(space.universe.facts_in(space.goal.true)) if few else []
        """The goals and their landmarks. None for a large goal."""
        for fact in self.facts:
            if len(self.facts) < _MAX_LANDMARKS and (earlier := self._shared_preconditions(fact)):
                self._needs[space.universe.bit(fact)] = sum(map(space.universe.bit, earlier))
                self.facts += (own for own in earlier if own not in self.facts)

    def wanted(self, state: Bits) -> Bits:
        """Give the goals that are false in `state`, and the false facts that they wait for."""
        found = pending = self._space.goal.true & ~state
        while pending and self._needs:
            bit = pending & -pending
            fresh = self._needs.get(bit, 0) & ~(state | found)
            found, pending = found | fresh, pending ^ bit | fresh
        return found

    def missing(self, state: Bits) -> int:
        """Count what is `wanted`, and the facts that hold against the goal."""
        return (self.wanted(state) | self._space.goal.false & state).bit_count()

    def achievers(self, fact: Fact) -> Iterator[tuple[Action, Mapping[str, str]]]:
        """Yield each action that may add `fact`, with the parameters that this fixes."""
        for action in self._space.domain.actions.values():
            self._space.ticker.tick()
            for effect in action.effects:
                local = {variable.name for variable in effect.variables}
                for literal in effect.literals:
                    binding = c.match_terms([literal.fact], [fact]) if literal.positive else None
                    if binding is not None:
                        yield action, {name: binding[name] for name in binding.keys() - local}

    def _shared_preconditions(self, fact: Fact) -> list[Fact]:
        ways = [
            {c.substitute(n.fact, binding) for n in c.top_literals(act.precondition) if n.positive}
            for act, binding in self.achievers(fact)
        ]
        fluents = self._space.domain.fluents
        shared = set.intersection(*ways) if ways else set()
        return sorted(f for f in shared if f[0] in fluents and not any(map(c.is_variable, f)))
