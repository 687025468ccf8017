"""Estimates how far a goal is, from the facts that every way to it passes through."""

from __future__ import annotations

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.space import Space
from pyplanner.htn.engine.universe import Bits

_MAX_GOALS = 8
_MAX_LANDMARKS = 200


class Landmarks:
    """Regresses a small goal through the preconditions that all achievers of a fact share."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._needs: dict[Bits, Bits] = {}
        few = space.goal.true.bit_count() <= _MAX_GOALS
        pending = sorted(space.universe.facts_in(space.goal.true)) if few else []
        for fact in pending:
            bit = space.universe.bit(fact)
            if bit not in self._needs and len(self._needs) < _MAX_LANDMARKS:
                earlier = sorted(self._shared_preconditions(fact))
                if earlier:
                    self._needs[bit] = sum(map(space.universe.bit, earlier))
                    pending += earlier

    def missing(self, state: Bits) -> int:
        """Count the goals that are wrong in `state`, and the false facts that they wait for."""
        goal = self._space.goal
        if not self._needs:
            return goal.missing(state)
        found = pending = goal.true & ~state
        while pending:
            bit = pending & -pending
            fresh = self._needs.get(bit, 0) & ~(state | found)
            found, pending = found | fresh, pending ^ bit | fresh
        return (found | goal.false & state).bit_count()

    def _shared_preconditions(self, fact: Fact) -> set[Fact]:
        domain = self._space.domain
        ways = []
        for action in domain.actions.values():
            for literal in (literal for effect in action.effects for literal in effect.literals):
                binding = c.match_terms([literal.fact], [fact]) if literal.positive else None
                if binding is not None:
                    needs = (lit for lit in c.top_literals(action.precondition) if lit.positive)
                    ways.append({c.substitute(need.fact, binding) for need in needs})
        shared = set.intersection(*ways) if ways else set()
        return {f for f in shared if f[0] in domain.fluents and not any(map(c.is_variable, f))}
