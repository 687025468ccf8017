"""A client's view of the planner's tasks, whoever sent them."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pyplanner_msgs import msg as msgs

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner_ros import qos
from pyplanner_ros.convert import task as convert
from pyplanner_ros.sent_goal import SentGoal


@dataclass(frozen=True)
class Status:
    """A task as `task_status` shows it, whoever sent it. `result` is set once it is done.

    `request` is what was asked, if this client has heard of that.
    """

    progress: Progress
    result: TaskResult | None = None
    request: TaskRequest | None = None


@dataclass(frozen=True)
class Queue:
    """The planner's goals, as `task_queue` shows them. Of those waiting, only id and text."""

    active: TaskRequest | None
    waiting: tuple[TaskRequest, ...]
    limit: int
    paused: bool


class TaskWatcher:
    """Subscribes to `task_status` and `task_queue`, and tells the client's own `goals` of both."""

    def __init__(self, node: Any, goals: Mapping[str, SentGoal]) -> None:
        self.on_status: list[Callable[[Status], object]] = []
        self.on_queue: list[Callable[[Queue], object]] = []
        self._goals = goals
        self._status: msgs.TaskStatus | None = None
        self._queue: msgs.TaskQueue | None = None
        self._queue_at = 0.0
        self._asked: deque[msgs.TaskRequest] = deque(maxlen=qos.EVERY_LATCHED.depth)
        node.create_subscription(msgs.TaskQueue, "task_queue", self._take_queue, qos.EVERY_LATCHED)
        node.create_subscription(msgs.TaskStatus, "task_status", self._take, qos.EVERY_LATCHED)

    @property
    def status(self) -> Status | None:
        return self._read_status(self._status) if self._status else None

    @property
    def queue(self) -> Queue | None:
        return _read_queue(self._queue) if self._queue else None

    @property
    def silent_s(self) -> float:
        """Since the planner last showed its queue. 0 if none ever has."""
        return time.monotonic() - self._queue_at if self._queue else 0.0

    def goal_id_of(self, task_id: str) -> Any:
        """The UUID of a task that runs or waits, or None."""
        listed = (self._queue.active, *self._queue.waiting) if self._queue and task_id else ()
        return next((task.goal_id for task in listed if task.task_id == task_id), None)

    def _take(self, msg: msgs.TaskStatus) -> None:
        self._status = msg
        if goal := self._goals.get(msg.task_id):
            goal.on_status(msg)
        if self.on_status:
            status = self._read_status(msg)
            for callback in self.on_status.copy():
                callback(status)

    def _take_queue(self, msg: msgs.TaskQueue) -> None:
        before, self._queue, self._queue_at = self._queue, msg, time.monotonic()
        if msg.active.task_id and (not before or before.active.task_id != msg.active.task_id):
            self._asked.appendleft(msg.active)
        for task in msg.waiting:
            if goal := self._goals.get(task.task_id):
                goal.on_queued()
        if self.on_queue and msg != before:
            queue = _read_queue(msg)
            for callback in self.on_queue.copy():
                callback(queue)

    def _read_status(self, msg: msgs.TaskStatus) -> Status:
        result = convert.result_from_msg(msg) if msg.phase == Phase.DONE else None
        asked = next((task for task in self._asked.copy() if task.task_id == msg.task_id), None)
        request = convert.request_from_msg(asked, msg.task_id) if asked else None
        return Status(convert.progress_from_msg(msg), result, request)


def _read_queue(msg: msgs.TaskQueue) -> Queue:
    active = convert.request_from_msg(msg.active, msg.active.task_id)
    waiting = tuple(TaskRequest(task.task, task_id=task.task_id) for task in msg.waiting)
    return Queue(active if active.task_id else None, waiting, msg.limit, msg.paused)
