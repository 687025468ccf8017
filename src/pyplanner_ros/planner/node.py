"""The `planner` node."""

from __future__ import annotations

import os
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from rclpy.action import ActionServer, CancelResponse

from pyplanner import library
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.task.runner import TaskRunner
from pyplanner_ros import qos
from pyplanner_ros.convert import task as convert
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.monitoring.planner import PlannerMonitor
from pyplanner_ros.parameters import ConfiguredNode
from pyplanner_ros.peer import HEARTBEAT_S
from pyplanner_ros.planner.checker import TopicChecker
from pyplanner_ros.planner.robot import TopicRobot
from pyplanner_ros.planner.task import GRACE_S, Task
from pyplanner_ros.settings import API_KEY_VARIABLE, PlannerSettings
from pyplanner_ros.spinning import STOP_TIMEOUT_S
from pyplanner_ros.timers import steady_timer

_DELIVERY_S = 0.3  # For a last result to leave the process before it exits.
_SHUTDOWN = (ErrorCode.SHUTDOWN, "The planner is shutting down.")


class PlannerNode(ConfiguredNode):
    """Runs the task loop for each goal of the action `plan_task`, one at a time.

    Publishes `task_status`; `TopicRobot` and `TopicChecker` list the other topics. The loop runs on
    a thread of its own, and only the node's thread ends a goal, so each ends exactly once. Every
    goal is accepted, since a rejection could not say why. `status_listeners` are called on the
    node's thread with each `TaskStatus` message.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("planner", **options)
        self.status_listeners: list[Callable[[msgs.TaskStatus], object]] = []
        self._configured = self.values()
        self._settings = PlannerSettings.pick(self._configured)
        self._robot = TopicRobot(self)
        self._checker = TopicChecker(self, lambda: self._robot.state)
        self._runner = TaskRunner(
            self._robot,
            self._checker,
            self._configured,
            domain=library.load_domain(self._configured),
            methods=library.create,
            api_key=os.environ.get(API_KEY_VARIABLE, ""),
            camera=self._robot,
        )
        library.lookup(self._runner.configuration.task.method)  # A mistyped one stops it here.
        self._tasks: deque[Task] = deque()  # The first one runs; any others have preempted it.
        self._closing = False
        self._answered_at = 0.0
        self._status = self.create_publisher(msgs.TaskStatus, "task_status", qos.LATCHED)
        self._heartbeat = steady_timer(self, HEARTBEAT_S, self._publish_progress)
        self._watchdog = steady_timer(self, GRACE_S, self._end_if_overdue)
        self._monitor = PlannerMonitor(self)
        self._action = ActionServer(
            self,
            PlanTask,
            "plan_task",
            self._execute,
            cancel_callback=self._on_cancel,
            result_timeout=self._settings.result_timeout_s,
        )

    def close(self) -> None:
        """Abort every goal, and wait for the results to be sent: a client would wait for ever."""
        self._closing = True
        self.executor.create_task(self._cancel_all, *_SHUTDOWN)
        give_up = time.monotonic() + STOP_TIMEOUT_S
        while time.monotonic() < give_up and (
            self._tasks or time.monotonic() - self._answered_at < _DELIVERY_S
        ):
            time.sleep(GRACE_S)

    async def _execute(self, handle: Any) -> PlanTask.Result:
        task_id = convert.task_id_of(handle.goal_id)
        try:
            task = self._admit(handle, convert.request_from_msg(handle.request, task_id))
        except PlannerError as error:
            refusal = TaskResult.from_error(error, task_id=task_id, backend=self._robot.backend)
            result = convert.result_to_msg(refusal, StateId())
        else:
            result = await task.done
        self._answered_at = time.monotonic()
        if Outcome(result.outcome).ok:
            handle.succeed()
        elif result.outcome == Outcome.CANCELED and handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return result

    def _admit(self, handle: Any, request: TaskRequest) -> Task:
        """Start or queue a task. Raises if it is bad or ill-timed, leaving the active one alone."""
        request.validate()
        values = self.values()
        if self._closing:
            raise PlannerError(*_SHUTDOWN)
        if handle.is_cancel_requested:
            raise PlannerError(ErrorCode.CANCELED, "The task was canceled.")
        if self._tasks and not values["preempt"]:
            raise PlannerError(
                ErrorCode.BUSY,
                f"The robot is busy with task {self._tasks[0].request.task_id}. Wait for it or "
                "cancel it, or set the parameter preempt.",
            )
        if values != self._configured or values["safety_rules"]:  # That file may have been edited.
            self._runner.configure(values)
            self._configured, self._settings = values, PlannerSettings.pick(values)
        settings = self._runner.configuration.overridden(request.options).task
        task = Task(handle, request, request.timeout_s or settings.task_timeout_s)
        self._cancel_all(ErrorCode.PREEMPTED, f"Task {request.task_id} took this task's place.")
        self._tasks.append(task)
        if len(self._tasks) == 1:
            self._start(task)
        return task

    def _on_cancel(self, handle: Any) -> CancelResponse:
        for task in self._tasks:
            if task.handle is handle:
                task.deadline.cancel()
        return CancelResponse.ACCEPT

    def _cancel_all(self, code: ErrorCode, why: str) -> None:
        for task in self._tasks:
            task.deadline.cancel(code, why)

    def _start(self, task: Task) -> None:
        self._robot.begin(task.request.task_id, self._settings)
        self._checker.begin(self._settings)
        self._publish_progress()
        self._heartbeat.reset()
        self._watchdog.reset()
        self.get_logger().info(f"Task {task.request.task_id}: {task.request.task!r}")
        threading.Thread(target=self._run, args=(task,), name="task", daemon=True).start()

    def _run(self, task: Task) -> None:
        """The loop's thread."""
        executor = self.executor
        try:
            task.deadline.check()
            result = self._runner.run(task.request, deadline=task.deadline, on_progress=task.report)
            msg = convert.result_to_msg(result, self._robot.state)
        except Exception as error:
            if not isinstance(error, PlannerError):
                self.get_logger().error(traceback.format_exc())
                error = PlannerError(ErrorCode.INTERNAL, f"The planner failed: {error!r}")
            msg = self._cut_short(task, error)
        if not task.done.done():
            executor.create_task(self._finish, task, msg)

    def _cut_short(self, task: Task, error: PlannerError) -> PlanTask.Result:
        return convert.result_to_msg(task.cut_short(error, self._robot.backend), self._robot.state)

    def _end_if_overdue(self) -> None:
        """A loop that is stuck in someone else's code must not hold up its goal or the next."""
        if self._tasks and (error := self._tasks[0].overdue()):
            self._finish(self._tasks[0], self._cut_short(self._tasks[0], error))

    def _finish(self, task: Task, result: PlanTask.Result) -> None:
        if task.done.done():
            return
        result.backend = result.backend or self._robot.backend
        self._publish(convert.final_status_to_msg(task.progress, result))
        outcome = Outcome(result.outcome).name.lower()
        self.get_logger().info(f"Task {result.task_id}: {outcome}: {result.message!r}")
        self._answered_at = time.monotonic()
        self._tasks.popleft()
        task.done.set_result(result)
        if self._tasks:
            self._start(self._tasks[0])
        else:
            self._heartbeat.cancel()
            self._watchdog.cancel()

    def _publish_progress(self) -> None:
        if self._tasks:
            self._publish(convert.progress_to_msg(self._tasks[0].progress, self._robot.boot_id))
            self._tasks[0].repeat_feedback()

    def _publish(self, status: msgs.TaskStatus) -> None:
        self._status.publish(status)
        for listener in self.status_listeners:
            listener(status)
