"""The `goal_checker` node."""

from __future__ import annotations

import uuid
from dataclasses import dataclass
from typing import Any

from pyplanner_msgs import msg as msgs

from pyplanner import library
from pyplanner.core.protocols import Tracker
from pyplanner.errors import PlannerError
from pyplanner_ros import qos
from pyplanner_ros.convert import records
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.lifecycle import ManagedNode
from pyplanner_ros.monitoring.diagnostics import Health, node_health, report_health
from pyplanner_ros.optional_subscription import OptionalSubscription
from pyplanner_ros.states import RecentStates


@dataclass
class _Watch:
    """One task. `unseen` is the first state that the tracker has not been given."""

    task_id: str
    unseen: StateId
    tracker: Tracker
    revision: int = -1
    wanted: StateId | None = None


class GoalCheckerNode(ManagedNode):
    """Judges the current task's goal from the true state alone. It never sees a plan.

    Subscribes to `task_goal`, `step_result` and `world_state`; publishes `goal_verdict`. Of a step
    it reads only which state followed it, and only from an executor that sends no updates.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("goal_checker", **options)
        self._boot_id = uuid.uuid4().hex
        self._domain = library.load_domain(self.values())
        self._watch: _Watch | None = None
        self._verdicts = self.create_publisher(msgs.GoalVerdict, "goal_verdict", qos.COMMANDS)
        self._states = RecentStates(self, "world_state", self._on_state)
        self.create_subscription(msgs.TaskGoal, "task_goal", self._on_goal, qos.COMMANDS)
        self._results = OptionalSubscription(
            self,
            lambda: self.create_subscription(
                msgs.StepResult, "step_result", self._on_result, qos.COMMANDS
            ),
        )
        report_health(self, self._health)
        self.autostart()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self._watch = None
        self._boot_id = uuid.uuid4().hex  # It misses states meanwhile, as if it had restarted.

    def _health(self) -> list[Health]:
        doing = f"Its latest task is {self._watch.task_id}." if self._watch else "Idle."
        doing = doing if self.active else "Not active."
        return [node_health(self, doing, {"skill_executor": "world_state"})]

    def _on_goal(self, msg: msgs.TaskGoal) -> None:
        cited = StateId.from_msg(msg.state)
        if not self.active:
            return
        if self._watch is None or self._watch.task_id != msg.task_id:
            self._watch = _Watch(msg.task_id, cited, self._domain.tracker())
            self._results.want(not cited.sends_updates)
        if msg.revision > self._watch.revision:
            try:
                self._watch.tracker.set_goal(records.goal_from_msg(msg.goal))
            except PlannerError as error:
                self.get_logger().error(f"Task {msg.task_id} has an unreadable goal: {error}")
                self._watch = None
                return
            self._watch.revision = msg.revision
        self._want(self._watch, cited)

    def _on_result(self, msg: msgs.StepResult) -> None:
        watch = self._watch
        if watch and msg.task_id == watch.task_id and msg.status == msgs.StepResult.ENDED:
            self._want(watch, StateId.from_msg(msg.state))

    def _on_state(self) -> None:
        """The planner asks for the verdicts that it needs. The others are for whoever listens."""
        watch, latest = self._watch, self._states.latest_id
        if watch and latest.sends_updates and self._verdicts.get_subscription_count() > 1:
            self._want(watch, latest)
        else:
            self._judge()

    def _want(self, watch: _Watch, cited: StateId) -> None:
        if cited.boot_id == watch.unseen.boot_id:
            watch.wanted = max(cited, watch.wanted or cited)
            self._judge()

    def _judge(self) -> None:
        """Answer for the wanted state once it has come, having passed through every earlier one."""
        watch = self._watch
        if watch is None:
            return
        for world in self._states.since(watch.unseen):
            if watch.wanted and watch.unseen.sequence > watch.wanted.sequence:
                break
            if not (watch.wanted or watch.unseen.sends_updates):
                return
            watch.tracker.observe(world)
            watch.unseen = watch.unseen._replace(sequence=world.sequence + 1)
        if watch.wanted is None or watch.unseen.sequence <= watch.wanted.sequence:
            return
        watch.wanted = None
        verdict = watch.tracker.verdict()
        self._verdicts.publish(
            msgs.GoalVerdict(
                task_id=watch.task_id,
                revision=watch.revision,
                checker_boot_id=self._boot_id,
                state=StateId(watch.unseen.boot_id, verdict.epoch, verdict.sequence).to_msg(),
                met=verdict.met,
                evidence=records.evidence_to_msg(verdict.evidence),
            )
        )
