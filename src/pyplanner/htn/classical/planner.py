"""Plans for a goal with actions alone, trying cheap guesses before the complete search."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from collections.abc import Set as AbstractSet

from pyplanner.deadline import Deadline
from pyplanner.htn import conditions as c
from pyplanner.htn.classical.grounding import Grounder
from pyplanner.htn.classical.relaxation import Relaxation
from pyplanner.htn.classical.relevance import Neighbourhoods
from pyplanner.htn.classical.search import Search
from pyplanner.htn.classical.task import ALWAYS, Operator
from pyplanner.htn.conditions import TRUE, Condition, Fact, Literal
from pyplanner.htn.engine.failure import UnsolvableError
from pyplanner.htn.engine.limits import Ticker, until_timeout
from pyplanner.htn.engine.universe import Members
from pyplanner.htn.model import Domain, Problem, all_objects
from pyplanner.htn.simulator import Simulator

_FEW_OBJECTS = 24
"""A world this small is ground whole."""
_WIDTHS = (1, 3, 12, 48)
_GOALS_AT_ONCE = 6
_RULES_PER_GUESS = 200_000
"""The work that a guess may take, in rules of the relaxation: some 0.2 s."""
_STATES_PER_GUESS = 30
"""What a guess gets however large its task is."""
_POLISH_RULES = 6000
"""The work that every plan gets to become cheaper."""
_WEIGHTS = (3.0, 1.5, 1.0)


def solve_classical(
    domain: Domain,
    problem: Problem,
    *,
    deadline: Deadline | None = None,
    forbidden: AbstractSet[Fact] = frozenset(),
    invariant: Condition = TRUE,
    optimize: bool = False,
) -> tuple[Fact, ...]:
    """Find ground actions, none `forbidden`, that reach the goal and keep `invariant` after each.

    With `optimize` it looks for cheaper plans until none is left or the deadline passes.
    Raises `UnsolvableError` only after a complete search, and else the deadline's own error.
    """

    def planner() -> _Planner:
        return _Planner(domain, problem, deadline, forbidden, invariant)

    simulator = Simulator(domain, problem.objects, tick=Ticker(deadline).tick)
    goals = list(simulator.ground_conjuncts(problem.goal))
    separable = all(isinstance(goal, Literal) for goal in goals)
    plan = None
    if len(goals) <= _GOALS_AT_ONCE or not separable:
        plan = planner().in_stages([problem.goal])
    if plan is None and separable and len(goals) > 1:
        plan = planner().in_stages(goals)
    best = [planner().whole() if plan is None else plan]
    if optimize:
        with until_timeout():
            planner().optimize(best)
    return best[-1]


def dead_actions(
    domain: Domain, problem: Problem, *, deadline: Deadline | None = None
) -> list[str]:
    """Name the actions that could not run from the initial state even if nothing were undone."""
    return _Planner(domain, problem, deadline, frozenset(), TRUE).dead_actions()


class _Planner:
    def __init__(
        self,
        domain: Domain,
        problem: Problem,
        deadline: Deadline | None,
        forbidden: AbstractSet[Fact],
        invariant: Condition,
    ) -> None:
        self._domain, self._problem = domain, problem
        self._forbidden, self._invariant = forbidden, invariant
        self._ticker = Ticker(deadline)
        self._objects = all_objects(domain, problem.objects)
        self._members = Members(domain, self._objects)
        self._world = Neighbourhoods(domain, self._members, problem.init)

    def in_stages(self, goals: Sequence[Condition]) -> tuple[Fact, ...] | None:
        """Reach `goals` in turn, each by a short search among the objects near it."""
        plan: list[Fact] = []
        reached: set[Condition] = set()
        for goal in goals:
            if (actions := self._guess(goal, reached, 1 / len(goals))) is None:
                return None
            plan += actions
            reached.add(goal)
        return tuple(plan)

    def whole(self) -> tuple[Fact, ...]:
        """Search completely."""
        grounder, search = self._search(self._objects, self._problem.goal)
        if (plan := search.find()) is not None:
            return _actions(_polished(search, plan))
        reachable = search.relaxation.reachable(search.task.start)
        simulator = Simulator(self._domain, self._objects, tick=self._ticker.tick)
        unreachable = (
            literal
            for goal in simulator.ground_conjuncts(self._problem.goal)
            if not grounder.formula(goal, {}).holds(reachable)
            for literal in simulator.explain(self._problem.init, goal)
            if not grounder.formula(literal, {}).holds(reachable)
        )
        raise UnsolvableError(None, tuple(dict.fromkeys(unreachable)))

    def optimize(self, plans: list[tuple[Fact, ...]]) -> None:
        """Append ever cheaper plans, until the last is the cheapest."""
        _, search = self._search(self._objects, self._problem.goal)
        operators = {operator.action: operator for operator in search.task.operators}
        bound = search.cost([operators[action] for action in plans[-1] if action in operators])
        weights = iter(_WEIGHTS)
        while (plan := search.find(weight=next(weights, 1.0), bound=bound)) is not None:
            plans.append(_actions(plan := search.shortened(plan)))
            bound = search.cost(plan)

    def dead_actions(self) -> list[str]:
        dead = list(self._domain.actions)
        for width in (*_WIDTHS, None):
            if dead:
                objects = self._world.around((), width) if width else self._objects
                grounder, _ = self._search(objects, TRUE)
                relaxation = Relaxation(grounder.operators, ALWAYS)
                reachable = relaxation.reachable(grounder.true_literals())
                alive = {o.action[0] for o in grounder.operators if o.precondition.holds(reachable)}
                dead = [name for name in dead if name not in alive]
        return dead

    def _guess(
        self, goal: Condition, reached: Collection[Condition], share: float
    ) -> tuple[Fact, ...] | None:
        """Reach `goal` without undoing any of `reached`, and move the world on."""
        named = (term for literal in c.literals_in(goal) for term in literal.fact[1:])
        seeds = [term for term in named if term in self._objects]
        few, tried = len(self._objects) <= _FEW_OBJECTS, 0
        for width in _WIDTHS:
            objects = self._objects if few else self._world.around(seeds, width)
            if 0 < len(objects) <= tried:
                continue
            tried = len(objects)
            grounder, search = self._search(objects, goal, reached)
            search.states_left = _STATES_PER_GUESS + _RULES_PER_GUESS / search.relaxation.size
            if (plan := search.find()) is not None:
                plan = _polished(search, plan, share)
                for literal in grounder.literals(search.changes(plan)):
                    self._world.set(literal.fact, true=literal.positive)
                return _actions(plan)
            if len(objects) == len(self._objects) or search.states_left < 0:
                break
        return None

    def _search(
        self, objects: Collection[str], goal: Condition, kept: Collection[Condition] = ()
    ) -> tuple[Grounder, Search]:
        world, tick = self._world, self._ticker.tick
        grounder = Grounder(self._domain, self._members, world.state, self._problem.values, tick)
        facts = world.facts(objects)
        task = grounder.task(objects, facts, goal, kept, self._invariant, self._forbidden)
        return grounder, Search(task, self._ticker.check)


def _polished(search: Search, plan: list[Operator], share: float = 1.0) -> list[Operator]:
    """Spend `share` of a small, fixed effort on a cheaper plan."""
    plan = search.shortened(plan)
    search.states_left = share * _POLISH_RULES / search.relaxation.size
    while (better := search.find(weight=1.0, bound=search.cost(plan))) is not None:
        plan = search.shortened(better)
    return plan


def _actions(plan: Sequence[Operator]) -> tuple[Fact, ...]:
    return tuple(operator.action for operator in plan)
