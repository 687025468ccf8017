"""Best-first search of a ground task, guided by relaxed plans."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Sequence
from itertools import count

from pyplanner.htn.classical.relaxation import Relaxation
from pyplanner.htn.classical.task import GroundState, Operator, Task

_Trail = tuple[Operator, "_Trail"] | None
"""The operators so far, latest first."""
_Entry = tuple[float, float, int, GroundState, float, _Trail, Sequence[Operator]]
"""Two priorities and a tie-break; a state, its cost and its trail; the operators to apply to it."""
_BOOST = 100
_MAX_DROPPED = 12
_ROUNDING = 1e-9


class Search:
    """Searches one task, any number of times. `check` may end a search by raising."""

    def __init__(self, task: Task, check: Callable[[], None]) -> None:
        self.task = task
        self.relaxation = Relaxation(task.operators, task.goal)
        self.states_left = math.inf
        """How many more states may be evaluated. Without a limit, a search misses no plan."""
        self._check = check

    def find(
        self, *, weight: float | None = None, bound: float = math.inf
    ) -> list[Operator] | None:
        """Find a plan that costs less than `bound`: greedily, or with `weight` by weighted A*.

        Evaluation is lazy, and the relaxed plan's operators have a queue of their own. The greedy
        search also jumps to where running the relaxed plan leads, so a long way costs few
        evaluations.
        """
        task, ticket = self.task, count()
        queues: tuple[list[_Entry], list[_Entry]] = ([], [(0, 0, 0, task.start, 0.0, None, ())])
        costs: dict[GroundState, float] = {}
        credit, nearest = 0, math.inf
        while queues[0] or queues[1]:
            self._check()
            preferred = bool(queues[0]) and (credit > 0 or not queues[1])
            credit += -1 if preferred else 1
            _, _, _, state, cost, trail, operators = heapq.heappop(queues[not preferred])
            state, cost, trail = self._run(state, cost, trail, operators)
            known = costs.get(state)
            if cost >= bound - _ROUNDING or (known is not None and (not weight or known <= cost)):
                continue
            if task.goal.holds(state):
                return _unwound(trail)
            self.states_left -= 1
            if self.states_left < 0:
                return None
            costs[state] = cost
            if (relaxed := self.relaxation.plan(state)) is None:
                continue
            estimate = sum(map(self.relaxation.weight, relaxed))
            if estimate < nearest and not weight:
                nearest, credit = estimate, credit + _BOOST
            helpful = set(relaxed)
            if not weight:
                heapq.heappush(queues[0], (estimate, -1, next(ticket), state, cost, trail, relaxed))
            for operator in task.applicable(state):
                total = cost + operator.cost
                rank = total + weight * estimate if weight else estimate
                entry = (rank, total, next(ticket), state, cost, trail, (operator,))
                heapq.heappush(queues[operator not in helpful], entry)
        return None

    def cost(self, plan: Sequence[Operator]) -> float:
        return self._run(self.task.start, 0.0, None, plan)[1]

    def changes(self, plan: Sequence[Operator]) -> list[int]:
        """List the literals that `plan` makes true, in order, whether or not they matter here."""
        state, made = self.task.start, list[int]()
        for operator in plan:
            made += operator.outcome(state)[0]
            state = self._run(state, 0.0, None, [operator])[0]
        return made

    def shortened(self, plan: Sequence[Operator]) -> list[Operator]:
        """Drop each action that the goal can do without, and those that then cannot run."""
        kept, state, index = list(plan), self.task.start, 0
        while index < len(kept):
            self._check()
            if (rest := self._without(kept, index, state)) is not None:
                kept[index:] = rest
            else:
                state = self._run(state, 0.0, None, [kept[index]])[0]
                index += 1
        return kept

    def _without(
        self, plan: list[Operator], index: int, start: GroundState
    ) -> list[Operator] | None:
        """Give the rest of `plan` less its action at `index`, if that does as well."""
        state, cost, rest = start, 0.0, list[Operator]()
        for later in range(index + 1, len(plan)):
            if step := self.task.step(state, plan[later]):
                state, cost = step[0], cost + step[1]
                rest.append(plan[later])
            elif later - index - len(rest) > _MAX_DROPPED:
                return None
        solves = self.task.goal.holds(state)
        return rest if solves and cost <= self._run(start, 0.0, None, plan[index:])[1] else None

    def _run(
        self, state: GroundState, cost: float, trail: _Trail, operators: Sequence[Operator]
    ) -> tuple[GroundState, float, _Trail]:
        """Apply those of `operators` that can run when their turn comes."""
        for operator in operators:
            if step := self.task.step(state, operator):
                state, cost, trail = step[0], cost + step[1], (operator, trail)
        return state, cost, trail


def _unwound(trail: _Trail) -> list[Operator]:
    operators = []
    while trail is not None:
        operator, trail = trail
        operators.append(operator)
    return operators[::-1]
