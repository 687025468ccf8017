"""One accepted goal: its progress while it runs, and what its client is told of that."""

from __future__ import annotations

import dataclasses
import time
from functools import cached_property
from typing import Any

from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from rclpy.task import Future

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult, with_aftermath
from pyplanner.core.steps import StepRecord
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner_ros.convert import task as convert
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.planner.action_server import PlanTaskServer
from pyplanner_ros.planner.robot import Audience
from pyplanner_ros.planner.task_log import log_info, news

FEEDBACK_PERIOD_S = 0.5
"""The `ros2` command acts on Ctrl-C only when feedback arrives (ros2/ros2cli#1063)."""

GRACE_S = 0.05
"""How long the loop may ignore a cancel or its time limit before the goal ends without it."""


class Task(Audience):
    """`report`, `tell` and `hold` are for the loop's thread; all else belongs to the node's.

    The goal is ACCEPTED while it waits. `begin` or `refuse` executes it, and it ends exactly once.
    """

    def __init__(self, handle: Any, server: PlanTaskServer, logger: Any, backend: str) -> None:
        self.handle, self._server = handle, server
        self.task_id = convert.task_id_of(handle.goal_id)
        self.request = TaskRequest(task_id=self.task_id)
        self.deadline = Deadline(0.0)
        self._logger, self._backend = logger, backend
        self._result = Future()
        self._progress = Progress(self.task_id, handle.request.task, handle.request.method)
        self._told = self._progress
        self._held = "queued"
        self._step_news = ""
        self._started = self.fed_at = self._wind_down_s = 0.0
        self._stopped_at: float | None = None

    @cached_property
    def summary(self) -> msgs.TaskRequest:
        goal_id, task = self.handle.goal_id, self.request.task
        return msgs.TaskRequest(task_id=self.task_id, goal_id=goal_id, task=task)

    @cached_property
    def as_sent(self) -> msgs.TaskRequest:
        sent = self.handle.request
        msg = msgs.TaskRequest(task_id=self.task_id, goal_id=self.handle.goal_id)
        return fill(msg, sent, sent.get_fields_and_field_types())

    @property
    def progress(self) -> Progress:
        elapsed_s = time.monotonic() - self._started if self._started else 0.0
        return dataclasses.replace(self._progress, elapsed_s=elapsed_s)

    @property
    def done(self) -> bool:
        return bool(self._result.done())

    def begin(self, timeout_s: float, wind_down_s: float) -> None:
        """Its turn has come, from which its time counts. A stop may take `wind_down_s`."""
        self._wind_down_s = wind_down_s
        self.deadline, self._started, self._held = Deadline(timeout_s), time.monotonic(), ""
        self._log(repr(self.request.task))
        self.handle.execute(self._execute)

    def refuse(self, error: PlannerError) -> None:
        """End a goal that has not begun."""
        refusal = TaskResult.from_error(error, task_id=self.task_id, backend=self._backend)
        self.end(convert.result_to_msg(refusal, StateId()))
        self.handle.execute(self._execute)

    def end(self, result: PlanTask.Result) -> None:
        self._log(f"{Outcome(result.outcome).name.lower()}: {result.message!r}")
        self._result.set_result(result)

    async def _execute(self, handle: Any) -> PlanTask.Result:
        result = await self._result
        if Outcome(result.outcome).ok:
            handle.succeed()
        elif result.outcome == Outcome.CANCELED and handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        self._server.remember(handle, result)
        return result

    def report(self, progress: Progress) -> None:
        """Take the loop's progress. A step is told of once it is on its way, to delay it less."""
        if self.done or progress.phase is Phase.DONE:
            return
        self.tell()
        self._progress = progress
        if progress.phase is not Phase.EXECUTING:
            self.tell()

    def tell(self) -> None:
        """Give the log and the client what is new."""
        before, now = self._told, self._progress
        if before is now:
            return
        self._told = now
        for line in news(before, now):
            self._log(" ".join(line.split()))
        if (before.phase, before.step_index) != (now.phase, now.step_index):
            self._step_news = ""
            self._send_feedback()

    def hold(self, paused: bool) -> None:
        self._held = "paused" if paused else ""
        self._send_feedback()

    def relay(self, step_news: str) -> None:
        if step_news != self._step_news and not self.done:
            self._step_news = step_news
            self._send_feedback()

    def repeat_feedback(self) -> None:
        if time.monotonic() - self.fed_at >= FEEDBACK_PERIOD_S:
            self._send_feedback()

    def _send_feedback(self) -> None:
        self.fed_at = time.monotonic()
        msg = convert.feedback_to_msg(self.progress)
        msg.phase, msg.step.message = self._held or msg.phase, self._step_news
        self.handle.publish_feedback(msg)

    def _log(self, text: str) -> None:
        log_info(self._logger, f"Task {self.task_id}: {text}")

    def overdue(self) -> PlannerError | None:
        """Why the loop should have returned by now, if it should."""
        try:
            self.deadline.check()
        except PlannerError as error:
            self._stopped_at = self._stopped_at or time.monotonic()
            wind_down_s = 0.0 if error.code is ErrorCode.SHUTDOWN else self._wind_down_s
            if time.monotonic() - self._stopped_at >= GRACE_S + wind_down_s:
                return error
        return None

    def cut_short(self, error: PlannerError, backend: str) -> TaskResult:
        """The result of a loop that gave none, from the last progress that it reported."""
        progress = self._progress
        steps = progress.steps[: progress.step_index]
        begun = None
        if progress.phase is Phase.EXECUTING and len(steps) < len(progress.steps):
            begun = progress.steps[len(steps)].step
            steps += (StepRecord(begun, False, error.code, error.message),)
        return dataclasses.replace(
            TaskResult.from_error(error, task_id=progress.task_id, backend=backend),
            message=with_aftermath(error.message, progress.left_behind, begun),
            goal=progress.goal,
            steps=steps,
            assumptions=progress.assumptions,
            decisions=progress.decisions,
            metrics=PlanMetrics(method=progress.method, replans=progress.replans),
        )
