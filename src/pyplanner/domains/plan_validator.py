"""Checking a plan that someone else wrote, and repairing the travel that it lacks."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from pyplanner import htn
from pyplanner.core.domain import CheckedPlan
from pyplanner.core.protocols import Fault
from pyplanner.core.steps import Step
from pyplanner.core.task_state import TaskState
from pyplanner.deadline import Deadline
from pyplanner.domains.constraints import restricted
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.planner import problem_of
from pyplanner.domains.roles import Roles
from pyplanner.domains.steps import resolve, step_for
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Fact, Literal, State
from pyplanner.htn import conditions as c

_ROUTE_TIMEOUT_S = 2.0


@dataclasses.dataclass(frozen=True)
class PlanValidator:
    folder: DomainFolder
    roles: Roles
    task: TaskState
    deadline: Deadline

    def check(self, steps: Sequence[Step], *, repair: bool) -> CheckedPlan:
        """Run the steps in the model. With `repair`, the robot first goes where each must start."""
        if refused := CheckedPlan.too_long(steps):
            return refused
        model, checked = ObservedState(self.folder.model, self.task.world), CheckedPlan()
        facts = model.facts
        for index, written in enumerate(steps):
            self.deadline.check()
            label = f"{index + 1} ({str(written)[:200]})"
            try:
                action = resolve(written, self.folder.model, self.task.world)
            except PlannerError as error:
                checked.faults.append(Fault(error.code, f"Step {label}: {error}", written, index))
                continue
            step, unmet = step_for(action, written.reason), model.unmet(facts, action)
            for move in self._route(facts, unmet) if unmet and repair else ():
                facts = model.apply(facts, move)
                checked.steps.append(step_for(move, f"repair, before {step}"))
                checked.intended.append((index, checked.steps[-1]))
                checked.edits.append(f"Inserted {checked.steps[-1]} before step {label}.")
            if unmet := model.unmet(facts, action):
                message = f"Step {label}: It cannot start, because {model.complaint(unmet, facts)}."
                checked.faults.append(Fault(ErrorCode.PRECONDITION, message, written, index))
            else:
                checked.steps.append(step)
            checked.intended.append((index, step))
            facts = model.apply(facts, action)  # Later steps are judged as if this one had run.
        return checked

    def _route(self, facts: State, unmet: Sequence[Literal]) -> Sequence[Fact]:
        """Travel alone after which the literals hold, within the task's constraints; or nothing."""
        if any(literal.fact[0] not in self.roles.positions for literal in unmet):
            return ()
        constraints = self.task.constraints
        model = restricted(self.folder.model, constraints)
        travel = {name: model.actions[name] for name in model.actions if name in self.roles.travel}
        problem = problem_of(self.folder, self.task.world, c.And(tuple(unmet)))
        try:
            return htn.solve_classical(
                dataclasses.replace(model, actions=travel, tasks={}, methods=()),
                dataclasses.replace(problem, init=facts),
                deadline=self.deadline.within(_ROUTE_TIMEOUT_S),
                invariant=c.And(tuple(constraint.invariant for constraint in constraints)),
            )
        except PlannerError:
            self.deadline.check()
            return ()
