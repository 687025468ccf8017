"""From a goal to steps, with the domain's own methods if it has any."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pyplanner import htn
from pyplanner.core.domain import Solution
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.domains.constraints import Constraint, restricted
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.observed import ObservedState, typed_objects
from pyplanner.domains.roles import Roles
from pyplanner.domains.steps import step_for
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Fact
from pyplanner.htn import conditions as c
from pyplanner.world import WorldState

_UNKNOWN_SHOWN = 5
_PREPARATIONS = 3


def problem_of(folder: DomainFolder, world: WorldState, goal: htn.Condition) -> htn.Problem:
    """The planning problem for a goal in an observed state."""
    objects = {k: t for k, t in typed_objects(world).items() if k not in folder.model.constants}
    facts = world.facts - world.unknown
    return dataclasses.replace(folder.problem, objects=objects, init=facts, goal=goal, tasks=None)


@dataclass(frozen=True)
class FormulaPlanner:
    """No plan uses a ground action in `avoid`, and no search takes longer than `timeout_s`."""

    folder: DomainFolder
    roles: Roles
    world: WorldState
    deadline: Deadline
    timeout_s: float
    avoid: Collection[Fact]

    def plan(self, stages: Sequence[htn.Condition], constraints: Sequence[Constraint]) -> Solution:
        """Raises `NO_PLAN`, `TIMEOUT`, or `UNSAFE` if only the constraints leave none."""
        for goal in stages:
            self._require_consistent(goal)
        try:
            return self._through(stages, constraints)
        except PlannerError as error:
            if error.code is not ErrorCode.NO_PLAN or not constraints:
                raise
        self._through(stages, ())
        alone = [one for one in constraints if constraints[1:] and self._blocks(one, stages)]
        words = " and ".join(map(str, alone or constraints))
        raise PlannerError(ErrorCode.UNSAFE, f"Every plan that was found would break {words}.")

    def _require_consistent(self, goal: htn.Condition) -> None:
        """A search would have to visit every state to learn that a thing has only one place."""
        literals = [part for part in c.conjuncts(goal) if isinstance(part, c.Literal)]
        for one, other in itertools.combinations(literals, 2):
            if self.roles.excludes(one, other):
                places = sum(fact[:-1] == one.fact[:-1] for fact in self.world.facts)
                if one.fact == other.fact or places < 2:
                    message = f"No plan exists: nothing achieves {one} together with {other}."
                    raise PlannerError(ErrorCode.NO_PLAN, message)

    def _blocks(self, constraint: Constraint, stages: Sequence[htn.Condition]) -> bool:
        try:
            self._through(stages, [constraint])
        except PlannerError as error:
            self.deadline.check()
            return error.code is ErrorCode.NO_PLAN
        return False

    def _through(
        self, stages: Sequence[htn.Condition], constraints: Sequence[Constraint]
    ) -> Solution:
        model = restricted(self.folder.model, constraints)
        first = problem_of(self.folder, self.world, stages[-1] if stages else c.TRUE)
        observed = ObservedState(self.folder.model, self.world)
        facts, steps = first.init, list[Step]()
        parts = [part for one in constraints for part in c.conjuncts(one.invariant)]
        for goal in stages:
            if observed.holds(facts, goal):
                continue
            problem = dataclasses.replace(first, init=facts, goal=goal)
            # A robot that is in the lab already may leave it. The monitor sees that it stays out.
            invariant = c.And(tuple(part for part in parts if observed.holds(facts, part)))
            planner, actions = self, self._solve(model, problem, invariant)
            # To the search an unknown fact is false. It may be seen before a later step needs it.
            while (
                actions and not steps and self.world.unknown and observed.unmet(facts, actions[0])
            ):
                planner = dataclasses.replace(planner, avoid=(*planner.avoid, actions[0]))
                actions = planner._solve(model, problem, invariant)
            reason = f"so that {_written(goal)[:200]}"
            for action in actions:
                facts = observed.apply(facts, action)
                steps.append(step_for(action, reason))
        return Solution(tuple(steps), first)

    def _solve(
        self, model: htn.Domain, problem: htn.Problem, invariant: htn.Condition
    ) -> Sequence[Fact]:
        wanted = _written(problem.goal)[:300]
        search = _StageSearch(
            model,
            self.folder,
            self.deadline.within(self.timeout_s),
            frozenset(self.avoid),
            invariant,
        )
        try:
            return search.solve(problem)
        except PlannerError as error:
            self.deadline.check()
            if error.code is ErrorCode.TIMEOUT:
                raise PlannerError(
                    ErrorCode.TIMEOUT,
                    f"The search for a plan for {wanted} ran out of time after {self.timeout_s:g} s"
                    ". A plan may still exist: raise planning_timeout_s.",
                ) from None
            named = "(" in error.message
            why = (
                error.message if named else f"No plan exists: nothing achieves {wanted} as a whole."
            )
            raise PlannerError(error.code, f"{why}{self._doubts()}") from None

    def _doubts(self) -> str:
        shown = ", ".join(map(c.show, sorted(self.world.unknown)[:_UNKNOWN_SHOWN]))
        return f" No plan relies on what is unknown: {shown}." * bool(shown)


@dataclass(frozen=True)
class _StageSearch:
    model: htn.Domain
    folder: DomainFolder
    deadline: Deadline
    avoid: frozenset[Fact]
    invariant: htn.Condition

    def solve(self, problem: htn.Problem, depth: int = _PREPARATIONS) -> Sequence[Fact]:
        """A task may need others before it, as loading needs driving there.

        So where none reaches the goal, the actions alone show what the last one needs, and tasks
        are found for that first. Every step still comes from the domain's methods.
        """
        model, deadline, avoid, invariant = self.model, self.deadline, self.avoid, self.invariant
        try:
            return htn.solve_goal(
                model,
                problem,
                deadline=deadline,
                forbidden=avoid,
                invariant=invariant,
                tasks_for=self.folder.tasks_for,
            )
        except PlannerError as error:
            if error.code is not ErrorCode.NO_PLAN or not model.tasks:
                raise
            advice = "If a task does that, name it under `tasks` in domain.yaml."
            failure = PlannerError(error.code, f"{error.message} {advice}")
        flat = dataclasses.replace(model, tasks={}, methods=())
        guide = htn.solve_classical(
            flat, problem, deadline=deadline, forbidden=avoid, invariant=invariant
        )
        simulator = htn.Simulator(model, problem.objects)
        needed = simulator.unmet(problem.init, guide[-1]) if guide and depth else ()
        try:
            first = (
                self.solve(dataclasses.replace(problem, goal=c.And(needed)), depth - 1)
                if needed
                else ()
            )
            facts = functools.reduce(simulator.apply, first, problem.init)
            if first:
                return (*first, *self.solve(dataclasses.replace(problem, init=facts), depth - 1))
        except PlannerError as error:
            if error.code is not ErrorCode.NO_PLAN:
                raise
        raise failure


def _written(goal: htn.Condition) -> str:
    return " and ".join(map(htn.write_condition, c.conjuncts(goal)))
