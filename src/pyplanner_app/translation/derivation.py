"""Derives a task network from a goal and a domain's methods, with no model.

Each goal gets the highest task that can bring it about. Goals that other tasks may undo go last.
The tasks are then run one after another, each keeping the goals reached before it. When one
cannot, the goals in its way move behind it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Domain, Fact, Literal, Problem, Simulator, State
from pyplanner.htn import conditions as c
from pyplanner.htn.engine.analysis import ANY
from pyplanner.htn.engine.program import compile_domain

_NODES_PER_TRY = 20_000
_TASKS_PER_GOAL = 200


@dataclass(frozen=True)
class _Step:
    goal: Literal
    task: Fact | None
    """None where the goal holds already and no task is about it."""
    state: State


def derive_tasks(
    domain: Domain, problem: Problem, *, deadline: Deadline, preferred: Collection[str] = ()
) -> tuple[Fact, ...]:
    """Find tasks that reach `problem`'s goal, trying the task names in `preferred` first.

    Raises NO_PLAN, with the goal at fault, if no order works; or the deadline's own error.
    """
    return _Derivation(domain, problem, deadline, preferred).run()


class _Derivation:
    def __init__(
        self, domain: Domain, problem: Problem, deadline: Deadline, preferred: Collection[str]
    ) -> None:
        self._domain, self._problem, self._deadline = domain, problem, deadline
        self._simulator = Simulator(domain, problem.objects)
        self._levels = _levels(domain)
        self._goals = list(dict.fromkeys(self._literals(problem.goal, {})))
        self._candidates = {goal: self._tasks_for(goal, preferred) for goal in self._goals}

    def run(self) -> tuple[Fact, ...]:
        order, done = self._by_fragility(), list[_Step]()
        tried: set[tuple[Literal, ...]] = set()
        while len(done) < len(order):
            goal, kept = order[len(done)], order[: len(done)]
            state = done[-1].state if done else self._problem.init
            if step := self._achieve(goal, kept, state):
                done.append(step)
                continue
            tried.add(tuple(order))
            fresh = (o for o in self._reorderings(order, len(done), state) if tuple(o) not in tried)
            order = next(fresh, [])
            if not order:
                message = (
                    f"No task reaches {goal} together with the other goals, in any order tried."
                )
                raise PlannerError(ErrorCode.NO_PLAN, message)
            while [step.goal for step in done] != order[: len(done)]:
                done.pop()
        return tuple(step.task for step in done if step.task)

    def _by_fragility(self) -> list[Literal]:
        """Sort the goals by how many of the tasks may undo them."""
        analysis = compile_domain(self._domain).analysis
        opposites = [Literal(goal.fact, not goal.positive) for goal in self._goals]
        threats: Counter[Fact] = Counter()
        for tasks in self._candidates.values():
            self._deadline.check()
            chances = analysis.last_chances(tasks[:1], opposites)
            threats.update(opposite.fact for opposite, chance in chances.items() if chance)
        return sorted(self._goals, key=lambda goal: threats[goal.fact])

    def _reorderings(self, order: list[Literal], at: int, state: State) -> Iterator[list[Literal]]:
        """Propose new orders, the likeliest first, for when the goal `at` cannot be reached."""
        goal, before, after = order[at], order[:at], order[at + 1 :]
        if step := self._achieve(goal, (), state):
            undone = [other for other in before if not self._simulator.holds(step.state, other)]
            conflicts = [other for other in undone if not self._achieve(goal, [other], state)]
            for moved in (conflicts, undone):
                yield [*(other for other in before if other not in moved), goal, *moved, *after]
        if self._candidates[goal]:
            yield [*before, *after, goal]
            yield [goal, *before, *after]

    def _achieve(self, goal: Literal, kept: Sequence[Literal], state: State) -> _Step | None:
        holds = self._simulator.holds(state, goal)
        for task in self._candidates[goal][: 1 if holds else None]:
            problem = replace(self._problem, init=state, tasks=(task,), goal=c.And((*kept, goal)))
            try:
                plan = htn.solve(
                    self._domain, problem, deadline=self._deadline, max_nodes=_NODES_PER_TRY
                )
            except (htn.UnsolvableError, htn.SearchLimitError):
                continue
            return _Step(goal, task, htn.replay(self._domain, problem, plan.actions))
        return _Step(goal, None, state) if holds else None

    def _literals(self, goal: c.Condition, binding: dict[str, str]) -> Iterator[Literal]:
        """Spell a goal out as literals. Of several alternatives, take the nearest to true."""
        for part in c.conjuncts(goal):
            if isinstance(part, Literal):
                yield Literal(c.substitute(part.fact, binding), part.positive)
            elif isinstance(part, c.Forall):
                for inner in self._simulator.bindings(part.variables, binding):
                    self._deadline.check()
                    yield from self._literals(part.body, dict(inner))
            else:
                yield from self._simulator.explain(self._problem.init, part, binding)

    def _tasks_for(self, goal: Literal, preferred: Collection[str]) -> list[Fact]:
        """List the ground tasks that may bring `goal` about, the most fitting first."""
        self._deadline.check()
        levels = self._levels
        outcomes = compile_domain(self._domain).analysis.outcomes
        ranked = []
        for name, parameters in self._domain.tasks.items():
            for outcome in sorted(outcomes[name], key=str):
                binding = _unify(outcome, goal)
                if binding is not None and all(
                    self._simulator.has_type(binding[p.name], p.type)
                    for p in parameters
                    if p.name in binding
                ):
                    free = [parameter for parameter in parameters if parameter.name not in binding]
                    rank = (outcome.fact.count(ANY), name not in preferred, len(free), levels[name])
                    ranked.append((rank, (name, *(p.name for p in parameters)), free, binding))
        tasks = (
            c.substitute(pattern, whole)
            for _, pattern, free, binding in sorted(ranked, key=lambda entry: entry[0])
            for whole in self._simulator.bindings(free, binding)
        )
        return list(dict.fromkeys(islice(tasks, _TASKS_PER_GOAL)))


def _unify(outcome: Literal, goal: Literal) -> dict[str, str] | None:
    if (outcome.fact[0], outcome.positive) != (goal.fact[0], goal.positive):
        return None
    binding: dict[str, str] = {}
    for term, value in zip(outcome.fact, goal.fact, strict=True):
        if term != ANY and value != (
            binding.setdefault(term, value) if c.is_variable(term) else term
        ):
            return None
    return binding


def _levels(domain: Domain) -> dict[str, int]:
    """Count the other tasks that can decompose into each task: none for a top-level one."""
    above: dict[str, set[str]] = {name: set() for name in domain.signatures}
    size = -1
    while size != (size := sum(map(len, above.values()))):
        for method in domain.methods:
            for subtask in method.subtasks:
                above[subtask[0]] |= {method.task[0], *above[method.task[0]]}
    return {name: len(callers - {name}) for name, callers in above.items()}
