"""A ground planning task.

Literals are numbers: an even one says that a fact holds, and the next odd one that it does not.
So no condition needs negation, and a state is the set of those true literals that matter.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyplanner.htn.conditions import Fact

GroundState = frozenset[int]


class Formula(NamedTuple):
    """All of `literals`, and one alternative of each of `choices`."""

    literals: frozenset[int] = frozenset()
    choices: tuple[tuple[Formula, ...], ...] = ()

    def holds(self, state: GroundState) -> bool:
        return self.literals <= state and (
            not self.choices
            or all(any(option.holds(state) for option in choice) for choice in self.choices)
        )

    def mentioned(self) -> Iterator[int]:
        """Yield every literal, however deep it stands."""
        yield from self.literals
        for choice in self.choices:
            for option in choice:
                yield from option.mentioned()


ALWAYS = Formula()


class GroundEffect(NamedTuple):
    condition: Formula
    literals: Sequence[int]
    cost: float


@dataclass(slots=True, eq=False)
class Operator:
    """A ground action."""

    action: Fact
    precondition: Formula
    effects: Sequence[GroundEffect]
    cost: float
    """What it costs in any state. Its conditional effects may add to that."""

    def outcome(self, state: GroundState) -> tuple[set[int], float]:
        """Give the literals that it makes true, additions winning over deletions, and its cost."""
        made: set[int] = set()
        cost = self.cost
        for effect in self.effects:
            if effect.condition is ALWAYS or effect.condition.holds(state):
                made.update(effect.literals)
                cost += effect.cost
        return {literal for literal in made if not (literal & 1 and literal ^ 1 in made)}, cost


class Task:
    """The operators that can help to reach `goal`, over the literals that they and it read."""

    def __init__(
        self, operators: Sequence[Operator], true: GroundState, goal: Formula, invariant: Formula
    ) -> None:
        achievers: dict[int, list[Operator]] = {}
        for operator in operators:
            for effect in operator.effects:
                for literal in effect.literals:
                    achievers.setdefault(literal, []).append(operator)
        needed = {*goal.mentioned(), *invariant.mentioned()}
        pending, relevant = list(needed), set()
        while pending:
            for operator in achievers.get(pending.pop(), ()):
                if operator not in relevant:
                    relevant.add(operator)
                    read = set(operator.precondition.mentioned())
                    for effect in operator.effects:
                        if effect.condition is not ALWAYS:
                            read.update(n ^ i for n in effect.condition.mentioned() for i in (0, 1))
                    pending += read - needed
                    needed |= read
        self.operators = [operator for operator in operators if operator in relevant]
        self.literals = frozenset(needed)
        self.start = true & self.literals
        self.goal, self.invariant = goal, invariant
        self._watching: dict[int, list[int]] = {}
        for number, operator in enumerate(self.operators):
            # A literal that is false at first, or else a late one, is the likeliest to be false.
            literals = operator.precondition.literals
            watched = max(literals - self.start or literals, default=-1)
            self._watching.setdefault(watched, []).append(number)

    def applicable(self, state: GroundState) -> list[Operator]:
        """List the operators whose precondition holds, in order."""
        numbers = sorted(n for literal in (-1, *state) for n in self._watching.get(literal, ()))
        return [op for n in numbers if (op := self.operators[n]).precondition.holds(state)]

    def step(self, state: GroundState, operator: Operator) -> tuple[GroundState, float] | None:
        """Give the next state and the cost, or None if the precondition or the invariant fails."""
        if not operator.precondition.holds(state):
            return None
        made, cost = operator.outcome(state)
        after = state.difference([literal ^ 1 for literal in made]) | (made & self.literals)
        return (after, cost) if self.invariant.holds(after) else None
