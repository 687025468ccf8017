"""One task from sentence to verdict. Start reading at `Task.carry_out`."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable

from pyplanner.core.domain import SYMBOLIC
from pyplanner.core.protocols import Fault, GoalChecker, Judge, Proposal
from pyplanner.core.result import Phase, TaskResult
from pyplanner.core.search import MustSearchError, Search
from pyplanner.core.verdict import TRUSTED
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.goals import describe_goal
from pyplanner.task.execution import Execution
from pyplanner.task.journal import Journal
from pyplanner.task.planning import Planning
from pyplanner.task.trust import ON_TRUST, rests_on_trust


@dataclasses.dataclass(frozen=True)
class Task:
    journal: Journal
    planning: Planning
    execution: Execution
    search: Search
    checker: GoalChecker
    judge: Judge | None
    deadline: Deadline
    findings: Callable[[], str] = str

    def carry_out(self) -> TaskResult:
        journal, request = self.journal, self.journal.request
        if request.plan_only or request.has_own_world:
            return self._plan_only()
        failure: Fault | None = None
        idle = 0  # How many proposals in a row had no steps.
        try:
            self.search.understand()
            if journal.tracker.goal:
                self.checker.watch(request.task_id, journal.tracker.goal, self.deadline)
            while True:
                proposal = self._next_steps(failure)
                idle = 0 if proposal.steps else idle + 1
                failure = self.execution.run(proposal.steps)
                if not failure and (proposal.final or not proposal.steps or self._looks_done()):
                    if not journal.tracker.goal:
                        return self._unverified()
                    if not (failure := self._shortfall()):
                        return self._success()
                if failure:
                    self._allow_replan(failure, stalled=idle > 1)
        except PlannerError as error:
            return self._give_up(error, failure)

    def _plan_only(self) -> TaskResult:
        journal = self.journal
        message = "The plan passed its check and was not run."
        try:
            self.search.understand()
            journal.planned = list(self._next_steps(None).steps)
        except MustSearchError as search:
            journal.planned = list(search.steps)
            message = "The task begins with a search, and the rest depends on what that finds."
        return journal.result(Outcome.PLANNED, message)

    def _next_steps(self, failure: Fault | None) -> Proposal:
        """Checked steps. A robot that has not seen all that they need searches first."""
        while True:
            self.search.for_goal()
            if self.planning.needs_validation:
                self.search.restore()
            try:
                return self.planning.next_steps(failure)
            except PlannerError as error:
                if self.planning.needs_validation:
                    raise
                self.search.for_another_way(error)

    def _looks_done(self) -> bool:
        """Whether a step-by-step method can be stopped: the goal holds and nothing is ajar."""
        journal = self.journal
        return journal.tracker.verdict().met and not self.execution.domain.disturbed(journal)

    def _shortfall(self) -> Fault | None:
        """Ask the checker, and say what it did not observe."""
        journal = self.journal
        journal.announce(Phase.VERIFYING)
        verdict = self.checker.verdict(journal.world, self.deadline)
        journal.evidence = verdict.evidence
        if verdict.met:
            return None
        unmet = " and that ".join(item.condition for item in verdict.evidence if not item.holds)
        message = f"It was not observed that {unmet or 'all holds'}. {self.search.caveat()}"
        return Fault(ErrorCode.GOAL_NOT_MET, message.rstrip())

    def _allow_replan(self, failure: Fault, *, stalled: bool) -> None:
        """Count a replan, or raise if another would be pointless or over the limit."""
        journal, limit = self.journal, self.planning.settings.max_replans
        if journal.request.steps or stalled or not limit:
            raise PlannerError(failure.code, failure.message)
        if journal.metrics.replans >= limit:
            message = f"Gave up after {limit} replans. {failure.message}"
            raise PlannerError(ErrorCode.REPLANS_USED_UP, message)
        journal.metrics.replans += 1
        journal.decisions.append(f"Replanning. {failure.message}")

    def _give_up(self, error: PlannerError, failure: Fault | None) -> TaskResult:
        """End a task that cannot go on. The checker still has the last word if the robot moved."""
        if failure and error.code is ErrorCode.NO_PLAN:
            error = PlannerError(failure.code, f"{failure.message} No other way was found.")
        journal = self.journal
        if not journal.attempted or error.code in _ROBOT_IS_GONE:
            raise error
        try:
            if not self._interrupted:
                self.execution.make_safe()
                with contextlib.suppress(PlannerError):
                    self.search.restore()
                judged = journal.tracker.goal and self.search.settled and not journal.breached
                if judged and not self._shortfall():
                    journal.metrics.note(f"The goal holds although the plan ended early: {error}")
                    return self._success()
        finally:
            if self._interrupted and (wind_down_s := self.planning.settings.wind_down_s):
                closing = dataclasses.replace(self.execution, deadline=Deadline(wind_down_s))
                closing.make_safe(everything=True)
        raise error

    @property
    def _interrupted(self) -> bool:
        return self.deadline.canceled or self.deadline.expired

    def _success(self) -> TaskResult:
        goal = self.journal.tracker.goal
        if doubt := self._taken_on_trust():
            said = (dataclasses.replace(item, source=TRUSTED) for item in self.journal.evidence)
            self.journal.evidence = tuple(said)
            message = f"If the robot's word is good, {describe_goal(goal)}. But {doubt}."
            return self.journal.result(Outcome.UNVERIFIED, message)
        told = (f"Observed that {describe_goal(goal)}.", self.findings(), self.search.caveat())
        message = " ".join(filter(None, told))
        if asked := " and ".join(
            dict.fromkeys(repr(c.approximates) for c in goal if c.approximates)
        ):
            message += f" That is the nearest that this robot can come to {asked}."
        if self.journal.world.backend == SYMBOLIC:
            message += " The symbolic backend only applies the model, so this proves only the plan."
        outcome = Outcome.APPROXIMATE_SUCCESS if asked else Outcome.SUCCESS
        return self.journal.result(outcome, message)

    def _taken_on_trust(self) -> str:
        """What keeps a goal that is met from being proven, if anything does."""
        journal = self.journal
        for number, record in enumerate(journal.attempted, start=1):
            if record.message.startswith(ON_TRUST):
                return f"step {number} ({record.step}) was taken on trust"
        if rests_on_trust(self.execution.domain, journal.tracker.goal, journal.world):
            return "that is taken on trust, since nothing observes it"
        return ""

    def _unverified(self) -> TaskResult:
        journal = self.journal
        if self.judge:
            journal.announce(Phase.VERIFYING)
            try:
                with journal.timing():
                    journal.evidence = (self.judge(self.planning.situation()),)
            except PlannerError as error:
                self.deadline.check()
                journal.metrics.note(f"No model gave an opinion: {error}")
        return journal.result(Outcome.UNVERIFIED, "The steps ran, but there was no goal to check.")


_ROBOT_IS_GONE = (
    ErrorCode.NO_EXECUTOR,
    ErrorCode.EXECUTOR_LOST,
    ErrorCode.SIMULATOR_START,
    ErrorCode.SIMULATOR_CRASH,
    ErrorCode.NO_CHECKER,
    ErrorCode.SHUTDOWN,
)
