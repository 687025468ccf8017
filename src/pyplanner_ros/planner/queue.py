"""The goals that the planner has accepted, and the services that hold or end them."""

from __future__ import annotations

import heapq
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs
from std_srvs.srv import Trigger

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros import qos
from pyplanner_ros.peer import QUEUE_PERIOD_S
from pyplanner_ros.planner.task import Task
from pyplanner_ros.settings import PlannerSettings
from pyplanner_ros.timers import steady_timer

_SHORT = 20  # A longer queue is shown with the heartbeat only, or a burst would cost n squared.
_FED_AT_ONCE = 50  # Every client must read all feedback, so in a long queue the goals take turns.


class TaskQueue:
    """Publishes `task_queue`, and offers `pause`, `resume` and `stop`. For the node's thread.

    `start` is called with each task whose turn has come, and `finished` must follow. `unpaused` may
    be waited for on any thread.
    """

    def __init__(
        self, node: Any, start: Callable[[Task], None], settings: Callable[[], PlannerSettings]
    ) -> None:
        self.active: Task | None = None
        self.waiting: deque[Task] = deque()
        self.unpaused = threading.Event()
        self.unpaused.set()
        self._logger, self._start, self._settings = node.get_logger(), start, settings
        self._publisher = node.create_publisher(msgs.TaskQueue, "task_queue", qos.LATCHED)
        node.create_service(Trigger, "pause", self._on_pause)
        node.create_service(Trigger, "resume", self._on_resume)
        node.create_service(Trigger, "stop", self._on_stop)
        steady_timer(node, QUEUE_PERIOD_S, self._tick).reset()
        self._publish()

    def add(self, task: Task) -> None:
        """Start a task or let it wait. Raises `BUSY` if it may do neither."""
        settings = self._settings()
        if settings.policy == "preempt":
            self.end_all(ErrorCode.PREEMPTED, f"Task {task.task_id} took this task's place.")
        elif settings.policy == "reject" and (
            ahead := self.active or next(iter(self.waiting), None)
        ):
            raise PlannerError(
                ErrorCode.BUSY,
                f"The robot is busy with task {ahead.task_id}. Wait for it or cancel it, or set "
                "the parameter when_busy to queue or preempt.",
            )
        elif len(self.waiting) >= settings.queue_limit:
            raise PlannerError(
                ErrorCode.BUSY,
                f"The queue is full: {len(self.waiting)} tasks wait, and queue_limit is "
                f"{settings.queue_limit}.",
            )
        self.waiting.append(task)
        self._advance()
        if self.waiting and self.waiting[-1] is task:
            task.repeat_feedback()

    def finished(self) -> None:
        self.active = None
        self._advance()

    def cancel(self, handle: Any) -> None:
        """End one goal, whether it runs or waits."""
        if self.active and self.active.handle is handle:
            self.active.deadline.cancel()
        elif task := next((task for task in self.waiting if task.handle is handle), None):
            self.waiting.remove(task)
            task.refuse(PlannerError(ErrorCode.CANCELED, "The task was canceled while it waited."))
            self._changed()

    def end_all(self, code: ErrorCode, why: str) -> int:
        """End every goal, and return how many there were."""
        count = len(self.waiting) + bool(self.active)
        while self.waiting:
            self.waiting.popleft().refuse(PlannerError(code, why))
        if self.active:
            self.active.deadline.cancel(code, why)
        self._changed()
        return count

    def _advance(self) -> None:
        # A paused queue keeps its tasks waiting, so that their time limits do not run.
        while self.waiting and not self.active:
            if not self.unpaused.is_set() and self._settings().policy == "queue":
                break
            self.active = self.waiting.popleft()
            self._publish()
            try:
                self._start(self.active)
                return
            except PlannerError as error:
                self.active.refuse(error)
                self.active = None
        self._changed()

    def _changed(self) -> None:
        if len(self.waiting) <= _SHORT:
            self._publish()

    def _tick(self) -> None:
        self._publish()
        for task in heapq.nsmallest(_FED_AT_ONCE, self.waiting, key=lambda task: task.fed_at):
            task.repeat_feedback()

    def _publish(self) -> None:
        settings = self._settings()
        msg = msgs.TaskQueue(
            waiting=[task.summary for task in self.waiting],
            limit=settings.queue_limit if settings.policy == "queue" else 0,
            paused=not self.unpaused.is_set(),
        )
        if self.active:
            msg.active = self.active.as_sent
        self._publisher.publish(msg)

    def _on_pause(self, request: Any, response: Any) -> Any:
        self.unpaused.clear()
        self._publish()
        return self._answer("Paused. A step that has begun will end, and no other will start.")

    def _on_resume(self, request: Any, response: Any) -> Any:
        self.unpaused.set()
        self._advance()
        self._publish()
        return self._answer("Resumed.")

    def _on_stop(self, request: Any, response: Any) -> Any:
        count = self.end_all(ErrorCode.CANCELED, "The service stop ended every task.")
        still = "" if self.unpaused.is_set() else " The planner is still paused."
        return self._answer(f"Stopped {count} task{'s' * (count != 1)}.{still}")

    def _answer(self, message: str) -> Any:
        self._logger.info(message)
        return Trigger.Response(success=True, message=message)
