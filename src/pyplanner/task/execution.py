"""Running steps, and believing only what is observed after each."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Sequence

from pyplanner.core.domain import Domain, Monitor
from pyplanner.core.protocols import Fault, Robot
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step, StepRecord
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.task.journal import Journal
from pyplanner.task.trust import unobserved_effects

_SAFE_ROUNDS = 4
_MAKING_SAFE = "Switching off what was left running before giving up."


@dataclasses.dataclass(frozen=True)
class Execution:
    """The acting side of one task."""

    journal: Journal
    robot: Robot
    domain: Domain
    monitor: Monitor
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
                self.deadline.check()
                step = self.domain.rebind(planned, journal.world)
                if objection := self.monitor.objection(step):
                    return Fault(ErrorCode.UNSAFE, objection, step, index)
                number = len(journal.attempted) + 1
                code, why = self._attempt(step)
                journal.left_behind = tuple(self.domain.left_behind(journal))
                if breach := self.monitor.breach():
                    journal.breached = True
                    raise PlannerError(ErrorCode.POSTCONDITION, f"Step {number} ({step}): {breach}")
                if code:
                    return Fault(code, f"Step {number} ({step}) failed: {why}", step, index)
                del journal.planned[0]
        finally:
            journal.planned = []
        return None

    def make_safe(self, *, everything: bool = False) -> None:
        """Try to switch off what the robot must not leave running, or `everything` that it ran."""
        journal = self.journal
        with contextlib.suppress(PlannerError):
            for _ in range(_SAFE_ROUNDS):
                steps = self.domain.safe_steps(journal, self.deadline, everything=everything)
                if not steps:
                    return
                if _MAKING_SAFE not in journal.decisions:
                    journal.decisions.append(_MAKING_SAFE)
                dataclasses.replace(self, max_steps=len(journal.attempted) + len(steps)).run(steps)

    def _attempt(self, step: Step) -> tuple[ErrorCode, str]:
        journal = self.journal
        before = journal.world
        contract = self.domain.contract(step, journal)
        if contract.unmet_precondition:
            return (
                ErrorCode.PRECONDITION,
                f"it cannot start, because {contract.unmet_precondition}.",
            )
        journal.began_in.append(before.sequence)
        try:
            task_id = journal.request.task_id
            report = self.robot.execute(step, task_id=task_id, deadline=self.deadline)
            if report.world.epoch != before.epoch:
                raise PlannerError(ErrorCode.EXECUTOR_LOST, "The scene was reset during the task.")
        except PlannerError as error:
            journal.attempted.append(StepRecord(step, False, error.code, error.message))
            journal.cut_short = True
            raise
        journal.observe(report.world)
        code, why = report.error_code, report.message
        if not code and (unmet := contract.unmet_effect(report.world)):
            code = ErrorCode.POSTCONDITION
            why = f"the robot reported success, but {unmet.rstrip('.')}."
        on_trust = unobserved_effects(before, report.world)
        seen = why if code else on_trust or contract.observation(report.world)
        journal.attempted.append(StepRecord(step, not code, code, seen))
        return code, why
