"""The `Robot` that runs each step as the ROS action or service to which it is bound."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyplanner.core.domain import Domain
from pyplanner.core.protocols import StepReport
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_ros.bindings.calls import make_callers
from pyplanner_ros.bindings.config import Bindings
from pyplanner_ros.bindings.knowledge import Knowledge
from pyplanner_ros.bindings.messages import Filler, Pose
from pyplanner_ros.bindings.variables import variables_of
from pyplanner_ros.convert.geometry import FRAME, point_to_msg


class ActionRobot:
    """A server's word only ends a step: `knowledge` says what came of it.

    `tell` is called with the text of each feedback.
    """

    def __init__(
        self, node: Any, domain: Domain, bindings: Bindings, knowledge: Knowledge, connect_s: float
    ) -> None:
        self.tell: Callable[[str], None] = lambda news: None
        self.callers = make_callers(node, list(bindings.steps.values()), connect_s)
        self._clock, self._domain = node.get_clock(), domain
        self._connect_s = connect_s
        self._bindings, self._knowledge = bindings, knowledge

    def observe(self, deadline: Deadline) -> WorldState:
        """A task starts from here, so what an earlier one left running has time to end first."""
        for caller in self.callers.values():
            caller.await_abandoned(deadline)
        return self._knowledge.observe(deadline, patience_s=self._connect_s)

    def diagnose(self) -> str:
        """Why facts are unknown, if any are. Raises `NO_EXECUTOR` if the whole robot is away."""
        callers, problems = self.callers.values(), self._knowledge.problems()
        if self._knowledge.is_blind and not any(caller.ready() for caller in callers):
            absent = dict.fromkeys(caller.absence() for caller in callers)
            why = " ".join(("The robot does not answer.", *absent, *problems))
            raise PlannerError(ErrorCode.NO_EXECUTOR, why)
        return " ".join(problems)

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        raise PlannerError(ErrorCode.UNKNOWN_SCENE, "A real robot's world cannot be reset.")

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        before = self._knowledge.observe(deadline)
        if not (caller := self.callers.get(step.action.lower())):
            why = f"no action or service is bound to {step.action}. Add it under 'steps'."
            return StepReport(before, ErrorCode.UNSUPPORTED, why)
        binding = caller.binding
        try:
            variables = variables_of(self._domain, step, before)
            stamp = self._clock.now().to_msg()
            filler = Filler(variables, lambda name: self._pose_named(name, before), stamp)
            goal = filler.fill(binding.blanks()[0], binding.goal)
        except PlannerError as error:
            why = f"the goal of {binding} cannot be filled: {error}"
            return StepReport(before, ErrorCode.UNSUPPORTED, why)
        why = caller.run(goal, variables, deadline, self.tell)
        world = self._knowledge.after(
            step, before, done=not why, settle_s=binding.settle_s, deadline=deadline
        )
        if why:
            return StepReport(world, ErrorCode.STEP_FAILED, why)
        return StepReport(world, message=" ".join(self._knowledge.problems()))

    def _pose_named(self, name: str, world: WorldState) -> Pose:
        """An object that has no pose of its own name takes its type's, or else its position."""
        poses, obj = self._bindings.poses, world.by_id.get(name)
        if obj and name.lower() not in poses and any(obj.position):
            at = point_to_msg(obj.position)
            return poses.get(obj.object_type.lower()) or Pose(at.x, at.y, at.z, frame=FRAME)
        return self._bindings.pose_named(name)
