"""The `Verified` method: a planner turns a goal into steps that are valid by design."""

from __future__ import annotations

from pyplanner.core.domain import Solution
from pyplanner.core.protocols import Needs, Proposal, Situation
from pyplanner.core.steps import GroundAction, failed_actions
from pyplanner.errors import ErrorCode, PlannerError

MAX_ATTEMPTS = 3


class Verified:
    """Plans from `Situation.goal`, and never calls a model itself.

    After a failure it plans around the step that failed. Only where no plan does without that
    step is it tried again, and at most `MAX_ATTEMPTS` times in all.
    """

    name = "Verified"
    needs = Needs.GOAL

    def __init__(self) -> None:
        self.solution: Solution | None = None
        """The first plan, with the problem that it solves."""

    def propose(self, situation: Situation) -> Proposal:
        domain, world = situation.domain, situation.world
        failures = failed_actions(situation.history, lambda step: domain.ground_action(step, world))
        try:
            steps = self._plan(situation, set(failures)).steps
        except PlannerError as error:
            situation.deadline.check()
            if error.code not in (ErrorCode.NO_PLAN, ErrorCode.TIMEOUT) or not failures:
                raise
            hopeless = {action for action, count in failures.items() if count >= MAX_ATTEMPTS}
            return domain.vary(self._plan(situation, hopeless).steps, failures, world)
        return Proposal(steps, decision="Planned around the failed step." if failures else "")

    def _plan(self, situation: Situation, avoid: set[GroundAction]) -> Solution:
        solution = situation.domain.plan(situation, avoid | situation.detour.avoid)
        if self.solution is None or not situation.failure:
            self.solution = solution
        return solution
