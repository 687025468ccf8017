"""One accepted goal: its progress while it runs, and what its client is told of that."""

from __future__ import annotations

import dataclasses
import time
from typing import Any

from rclpy.task import Future

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.core.steps import StepRecord
from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError
from pyplanner_ros.convert.task import feedback_to_msg

FEEDBACK_PERIOD_S = 0.5
"""The `ros2` command acts on Ctrl-C only when feedback arrives (ros2/ros2cli#1063)."""

GRACE_S = 0.05
"""How long the loop may ignore a cancel or its time limit before the goal ends without it."""


class Task:
    """`report` may be called from the loop's thread; all else belongs to the node's."""

    def __init__(self, handle: Any, request: TaskRequest, timeout_s: float) -> None:
        self.handle = handle
        self.request = request
        self.deadline = Deadline(timeout_s)
        self.done = Future()
        """Ends with the `PlanTask.Result`."""
        self._progress = Progress(request.task_id, request.task, request.method)
        self._started = time.monotonic()
        self._fed_at = 0.0
        self._stopped_at: float | None = None

    @property
    def progress(self) -> Progress:
        return dataclasses.replace(self._progress, elapsed_s=time.monotonic() - self._started)

    def report(self, progress: Progress) -> None:
        """Take the loop's progress, and tell the client at once of a new phase or step."""
        if self.done.done() or progress.phase is Phase.DONE:
            return
        before, self._progress = self._progress, progress
        if (before.phase, before.step_index) != (progress.phase, progress.step_index):
            self._send_feedback()

    def repeat_feedback(self) -> None:
        if time.monotonic() - self._fed_at >= FEEDBACK_PERIOD_S:
            self._send_feedback()

    def _send_feedback(self) -> None:
        self._fed_at = time.monotonic()
        self.handle.publish_feedback(feedback_to_msg(self.progress))

    def overdue(self) -> PlannerError | None:
        """Why the loop should have returned by now, if it should."""
        try:
            self.deadline.check()
        except PlannerError as error:
            self._stopped_at = self._stopped_at or time.monotonic()
            if time.monotonic() - self._stopped_at >= GRACE_S:
                return error
        return None

    def cut_short(self, error: PlannerError, backend: str) -> TaskResult:
        """The result of a loop that gave none, from the last progress that it reported."""
        progress = self._progress
        steps = progress.steps[: progress.step_index]
        if progress.phase is Phase.EXECUTING:  # The robot may have begun the next one.
            current = progress.steps[progress.step_index : progress.step_index + 1]
            steps += tuple(StepRecord(r.step, False, error.code, error.message) for r in current)
        return dataclasses.replace(
            TaskResult.from_error(error, task_id=progress.task_id, backend=backend),
            goal=progress.goal,
            steps=steps,
            assumptions=progress.assumptions,
            decisions=progress.decisions,
            metrics=PlanMetrics(method=progress.method, replans=progress.replans),
        )
