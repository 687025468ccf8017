"""Running steps, and believing only what is observed after each."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Sequence

from pyplanner.core.protocols import Fault, Robot
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step, StepRecord
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.expectation import Expectation
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.household.history import left_running
from pyplanner.household.observation import observation
from pyplanner.household.planner import GoalPlanner
from pyplanner.household.slices import with_real_pieces
from pyplanner.task.guard import Guard
from pyplanner.task.journal import Journal


@dataclasses.dataclass(frozen=True)
class Execution:
    """The acting side of one task."""

    journal: Journal
    robot: Robot
    guard: Guard
    max_steps: int
    deadline: Deadline

    def run(self, steps: Sequence[Step], phase: Phase = Phase.EXECUTING) -> Fault | None:
        """Run steps until one goes wrong, and say which. Raises if the robot is lost or stopped."""
        journal = self.journal
        journal.planned = list(steps)
        try:
            for index, planned in enumerate(steps):
                self.deadline.check()
                if len(journal.attempted) >= self.max_steps:
                    message = f"The task was not done within {self.max_steps} steps."
                    raise PlannerError(ErrorCode.GOAL_NOT_MET, message)
                journal.announce(phase)
                step = with_real_pieces(planned, journal.world)
                if objection := self.guard.objection(step):
                    return Fault(ErrorCode.UNSAFE, objection, step, index)
                number = len(journal.attempted) + 1
                code, why = self._attempt(step)
                if code:
                    return Fault(code, f"Step {number} ({step}) failed: {why}", step, index)
                del journal.planned[0]
        finally:
            journal.planned = []
        return None

    def make_safe(self) -> None:
        """Before giving up, try to switch off the taps and the heat that the robot turned on."""
        journal = self.journal
        if running := left_running(journal.attempted, journal.world):
            journal.decisions.append("Switching off what was left running before giving up.")
            planner = GoalPlanner(GoalTracker(), journal.world, self.deadline, disturbed=running)
            with contextlib.suppress(PlannerError):
                steps = planner.plan().steps
                dataclasses.replace(self, max_steps=self.max_steps + len(steps)).run(steps)

    def _attempt(self, step: Step) -> tuple[ErrorCode, str]:
        journal = self.journal
        before = journal.world
        expectation = Expectation(step, before, journal.tracker.latches)
        if expectation.obstacle:
            return ErrorCode.PRECONDITION, f"it cannot start, because {expectation.obstacle}."
        try:
            task_id = journal.request.task_id
            report = self.robot.execute(step, task_id=task_id, deadline=self.deadline)
            if report.world.epoch != before.epoch:
                raise PlannerError(ErrorCode.EXECUTOR_LOST, "The scene was reset during the task.")
        except PlannerError as error:
            journal.attempted.append(StepRecord(step, False, error.code, error.message))
            raise
        journal.observe(report.world)
        code, why = report.error_code, report.message
        if not code and (unmet := expectation.unmet_effect(report.world)):
            code = ErrorCode.POSTCONDITION
            why = f"the robot reported success, but {unmet.rstrip('.')}."
        seen = why if code else observation(step, before, report.world)
        journal.attempted.append(StepRecord(step, not code, code, seen))
        return code, why
