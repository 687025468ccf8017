"""The `GoalChecker` protocol, with the goal checker's topics behind it."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pyplanner_msgs import msg as msgs

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Goal, Verdict
from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert import records
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.peer import Peer
from pyplanner_ros.settings import PlannerSettings


@dataclass
class _Session:
    """One task's dealings with the checker."""

    settings: PlannerSettings = field(default_factory=PlannerSettings)
    peer: Peer = field(default_factory=Peer)
    question: msgs.TaskGoal = field(default_factory=msgs.TaskGoal)
    verdict: msgs.GoalVerdict | None = None
    unconfirmed_since: float | None = None
    restarted: bool = False


class TopicChecker:
    """Whatever goal checker shares the planner's namespace. Call `begin` before each task.

    Publishes `task_goal` and subscribes to `goal_verdict`. `current` names the last state read.
    """

    def __init__(self, node: Any, current: Callable[[], StateId]) -> None:
        self._namespace = node.get_namespace()
        self._current = current
        self._session = _Session()
        self._goals = node.create_publisher(msgs.TaskGoal, "task_goal", qos.COMMANDS)
        node.create_subscription(msgs.GoalVerdict, "goal_verdict", self._on_verdict, qos.COMMANDS)

    def begin(self, settings: PlannerSettings) -> None:
        self._session = _Session(settings)

    def watch(self, task_id: str, goal: Goal, deadline: Deadline) -> None:
        """The checker answers while the task plans. Call `confirm` before the robot moves."""
        session = self._session
        deadline.check()
        session.question = msgs.TaskGoal(
            task_id=task_id,
            revision=session.question.revision + 1,
            goal=records.goal_to_msg(goal),
            state=self._current().to_msg(),
        )
        session.unconfirmed_since = time.monotonic()
        self._goals.publish(session.question)

    def confirm(self, deadline: Deadline) -> None:
        """Wait until the checker is known to watch the goal, if there is one."""
        session = self._session
        if asked_at := session.unconfirmed_since:
            self._ask(session, StateId.from_msg(session.question.state), deadline, asked_at)
            session.unconfirmed_since = None

    def verdict(self, world: WorldState, deadline: Deadline) -> Verdict:
        cited = StateId(self._current().boot_id, world.epoch, world.sequence)
        msg = self._ask(self._session, cited, deadline)
        evidence = records.evidence_from_msg(msg.evidence)
        return Verdict(msg.met, evidence, msg.state.epoch, msg.state.sequence)

    def _ask(
        self, session: _Session, cited: StateId, deadline: Deadline, asked_at: float | None = None
    ) -> msgs.GoalVerdict:
        question, settings = session.question, session.settings

        def ask() -> None:
            question.state = cited.to_msg()
            self._goals.publish(question)

        def answer() -> msgs.GoalVerdict | None:
            if session.restarted:
                why = (
                    "The goal checker restarted during the task and lost what it had seen, or "
                    "there are two in this namespace."
                )
                raise PlannerError(ErrorCode.NO_CHECKER, why)
            msg = session.verdict
            fresh = msg and StateId.from_msg(msg.state).reaches(cited)
            return msg if msg and fresh and msg.revision == question.revision else None

        patience_s = settings.heartbeat_timeout_s if session.verdict else settings.connect_timeout_s
        why = (
            f"No verdict came on goal_verdict in namespace {self._namespace} within "
            f"{patience_s:g} s. Is goal_checker active there, and does it get world_state?"
        )
        missing = PlannerError(ErrorCode.NO_CHECKER, why)
        return session.peer.wait(
            answer, deadline, patience_s=patience_s, missing=missing, ask=ask, asked_at=asked_at
        )

    def _on_verdict(self, msg: msgs.GoalVerdict) -> None:
        session = self._session
        if msg.task_id == session.question.task_id:
            if session.verdict and session.verdict.checker_boot_id != msg.checker_boot_id:
                session.restarted = True
            session.verdict = msg
            session.peer.wake()
