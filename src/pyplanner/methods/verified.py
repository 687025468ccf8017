"""The `Verified` method: the HTN engine turns a goal into steps that are valid by design."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.household.history import disturbed, failed_actions
from pyplanner.household.model import ground_action
from pyplanner.household.planner import GoalPlanner
from pyplanner.household.skills import Skill
from pyplanner.htn import Fact, Problem
from pyplanner.world import WorldState

MAX_ATTEMPTS = 3


class Verified:
    """Plans from `Situation.goal`, and never calls a model itself.

    After a failure it plans around the step that failed. Only where no plan does without that
    step is it tried again, from another pose, and at most `MAX_ATTEMPTS` times in all.
    """

    name = "Verified"

    def __init__(self) -> None:
        self.problem: Problem | None = None
        """The HDDL problem behind the first plan."""

    def propose(self, situation: Situation) -> Proposal:
        failures = failed_actions(situation.history, situation.world)
        try:
            steps = self._plan(situation, set(failures))
        except PlannerError as error:
            if error.code is not ErrorCode.NO_PLAN or not failures:
                raise
            hopeless = {action for action, count in failures.items() if count >= MAX_ATTEMPTS}
            steps = self._plan(situation, hopeless)
            return Proposal(
                tuple(_from_another_pose(steps, failures, situation.world)),
                decision="No plan avoids the failed step, so it is tried from another pose.",
            )
        return Proposal(steps, decision="Planned around the failed step." if failures else "")

    def _plan(self, situation: Situation, avoid: set[Fact]) -> tuple[Step, ...]:
        world, tracker = situation.world, situation.tracker
        if tracker is None:
            tracker = GoalTracker(situation.goal)
            tracker.observe(world)
        solution = GoalPlanner(
            tracker,
            world,
            situation.deadline,
            avoid=avoid | situation.detour.avoid,
            clear=situation.detour.clear,
            disturbed=disturbed(situation.history, world),
        ).plan()
        if self.problem is None or not situation.failure:
            self.problem = solution.problem
        return solution.steps


def _from_another_pose(
    steps: Sequence[Step], failures: Counter[Fact], world: WorldState
) -> list[Step]:
    plan: list[Step] = []
    for step in steps:
        action = ground_action(step, world)
        attempt = failures[action] if action else 0
        name, key = (step.target, step.target_id) if step.target else (step.object, step.object_id)
        if attempt and key and step.action not in (Skill.FILL, Skill.DROP):
            reason = "to try from another pose"
            if plan and (plan[-1].action, plan[-1].object_id) == (Skill.NAVIGATE, key):
                plan.pop()
            plan.append(Step(Skill.NAVIGATE.value, name, "", key, "", {"attempt": attempt}, reason))
        if not (attempt and step.action == Skill.NAVIGATE):
            plan.append(step)
    return plan
