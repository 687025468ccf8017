"""Conditions judged in an observed state, where a fact may be unknown: neither true nor false."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence, Set

from pyplanner import htn
from pyplanner.htn import Fact, Literal, State
from pyplanner.htn import conditions as c
from pyplanner.world import WorldState


def typed_objects(world: WorldState) -> dict[str, str]:
    return {obj.object_id: obj.object_type for obj in world.objects}


class ObservedState(htn.Simulator):
    """A simulator for which a condition holds only if it does whatever the unknown facts are."""

    def __init__(self, model: htn.Domain, world: WorldState) -> None:
        super().__init__(model, typed_objects(world))
        self.facts: State = world.facts - world.unknown
        self._unknown = world.unknown

    def is_unknown(self, fact: Fact, state: Set[Fact]) -> bool:
        return fact not in state and (fact in self._unknown or fact[:1] in self._unknown)

    def holds(
        self, state: Set[Fact], condition: htn.Condition, binding: Mapping[str, str] | None = None
    ) -> bool:
        if self._unknown and isinstance(condition, c.Imply):
            condition = c.Or((c.negate(condition.premise), condition.conclusion))
        if self._unknown and isinstance(condition, Literal):
            fact = c.substitute(condition.fact, binding or {})
            return not self.is_unknown(fact, state) and super().holds(state, condition, binding)
        return super().holds(state, condition, binding)

    def shows(self, condition: htn.Condition) -> bool:
        return self.holds(self.facts, condition)

    def complaint(self, unmet: Sequence[Literal], state: State | None = None) -> str:
        """Why literals do not hold: "(at box1 dock) is false and (busy r1) is true"."""
        state = self.facts if state is None else state
        return " and ".join(self._fault(literal, state) for literal in unmet[:3])

    def _fault(self, literal: Literal, state: State) -> str:
        name, *terms = literal.fact
        if name == "sortof":
            return f"{terms[0]} is not of the type {terms[1]}"
        if name in ("exists", "or"):
            return f"there is no {' with a '.join(terms) or 'alternative'}"
        value = "false" if literal.positive else "true"
        unknown = self.is_unknown(literal.fact, state)
        return f"{c.show(literal.fact)} is {'unknown' if unknown else value}"

    def witnesses(
        self, condition: htn.Condition, binding: Mapping[str, str] | None = None
    ) -> Iterator[Literal]:
        """The ground literals that make a true condition true."""
        binding = binding or {}
        match condition:
            case Literal():
                yield dataclasses.replace(condition, fact=c.substitute(condition.fact, binding))
                return
            case c.Imply(premise, conclusion):
                cases = [(c.negate(premise), binding), (conclusion, binding)]
            case c.And(parts) | c.Or(parts):
                cases = [(part, binding) for part in parts]
            case c.Forall(variables, body) | c.Exists(variables, body):
                cases = [(body, inner) for inner in self.bindings(variables, binding)]
            case _:
                return
        for part, inner in cases:
            if self.holds(self.facts, part, inner):
                yield from self.witnesses(part, inner)
                if not isinstance(condition, c.And | c.Forall):
                    return
