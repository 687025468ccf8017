"""The FF heuristic: a plan for the task in which nothing is ever undone."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Sequence

from pyplanner.htn.classical.task import ALWAYS, Formula, GroundState, Operator

_GOAL = -1


class Relaxation:
    """Rules from literals to literals. A disjunction is a literal with a rule for each option."""

    def __init__(self, operators: Sequence[Operator], goal: Formula) -> None:
        self._needs: list[Sequence[int]] = []
        self._gives: list[Sequence[int]] = []
        self._owners: list[Operator | None] = []
        self._users: dict[int, list[int]] = {}
        self._choices: dict[tuple[Formula, ...], int] = {}
        costs = [operator.cost for operator in operators if operator.cost]
        self._least = min(costs, default=1.0) / 10
        self._rule(self._conjuncts(goal), [_GOAL], None)
        for operator in operators:
            needs = self._conjuncts(operator.precondition)
            for condition, literals, _ in operator.effects:
                more = [] if condition is ALWAYS else self._conjuncts(condition)
                self._rule({*needs, *more}, literals, operator)
        self._weights = [self.weight(owner) if owner else 0.0 for owner in self._owners]
        self._counts = [len(needs) for needs in self._needs]
        self._unconditional = [rule for rule, count in enumerate(self._counts) if not count]
        self.size = len(self._needs)

    def weight(self, operator: Operator) -> float:
        """An operator's cost, raised from zero so that free actions still show progress."""
        return operator.cost or self._least

    def plan(self, state: GroundState) -> list[Operator] | None:
        """Find a relaxed plan, each operator after those it needs. None proves a dead end."""
        supporters = self._explore(state, _GOAL)
        if _GOAL not in supporters:
            return None
        rules, pending = set(), [_GOAL]
        while pending:
            rule = supporters[pending.pop()]
            if rule >= 0 and rule not in rules:
                rules.add(rule)
                pending += self._needs[rule]
        owners = (self._owners[rule] for rule in supporters.values() if rule in rules)
        return list(dict.fromkeys(owner for owner in owners if owner))

    def reachable(self, state: GroundState) -> GroundState:
        """Find every literal that some relaxed plan makes true."""
        return frozenset(self._explore(state, None))

    def _explore(self, state: GroundState, target: int | None) -> dict[int, int]:
        """Map each literal reached to its cheapest rule by additive cost, the cheapest first."""
        counts, costs = self._counts.copy(), self._weights.copy()
        users, gives, push = self._users, self._gives, heapq.heappush
        queue = [(0.0, -1, literal) for literal in state]
        queue += [(costs[r], r, literal) for r in self._unconditional for literal in gives[r]]
        heapq.heapify(queue)
        best = dict.fromkeys(state, 0.0)
        supporters: dict[int, int] = {}
        while queue:
            cost, supporter, literal = heapq.heappop(queue)
            if literal in supporters:
                continue
            supporters[literal] = supporter
            if literal == target:
                break
            for rule in users.get(literal, ()):
                costs[rule] += cost
                counts[rule] -= 1
                if not counts[rule]:
                    total = costs[rule]
                    for given in gives[rule]:
                        if total < best.get(given, math.inf):
                            best[given] = total
                            push(queue, (total, rule, given))
        return supporters

    def _rule(self, needs: Iterable[int], gives: Sequence[int], owner: Operator | None) -> None:
        own = tuple(needs)
        for literal in own:
            self._users.setdefault(literal, []).append(len(self._needs))
        self._needs.append(own)
        self._gives.append(gives)
        self._owners.append(owner)

    def _conjuncts(self, formula: Formula) -> list[int]:
        for choice in formula.choices:
            if choice not in self._choices:
                literal = self._choices[choice] = _GOAL - 1 - len(self._choices)
                for option in choice:
                    self._rule(self._conjuncts(option), [literal], None)
        return [*formula.literals, *(self._choices[choice] for choice in formula.choices)]
