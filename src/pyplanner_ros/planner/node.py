"""The `planner` node."""

from __future__ import annotations

import os
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from rclpy.action import CancelResponse

from pyplanner import library
from pyplanner.core.domain import Domain
from pyplanner.core.result import Progress
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.task.runner import TaskRunner
from pyplanner_ros import qos
from pyplanner_ros.convert import task as convert
from pyplanner_ros.lifecycle import ManagedNode
from pyplanner_ros.monitoring.planner import PlannerMonitor
from pyplanner_ros.peer import HEARTBEAT_S
from pyplanner_ros.planner.action_server import PlanTaskServer
from pyplanner_ros.planner.checker import TopicChecker
from pyplanner_ros.planner.queue import TaskQueue
from pyplanner_ros.planner.robot import TopicRobot
from pyplanner_ros.planner.task import GRACE_S, Task
from pyplanner_ros.planner.task_log import MOVING
from pyplanner_ros.settings import API_KEY_VARIABLE, PlannerSettings, may_have_bindings
from pyplanner_ros.spinning import STOP_TIMEOUT_S
from pyplanner_ros.timers import steady_timer

_DELIVERY_S = 0.3  # For a last result to leave the process before it exits.
_SHUTDOWN = (ErrorCode.SHUTDOWN, "The planner is shutting down.")


class PlannerNode(ManagedNode):
    """Runs the task loop for each goal of the action `plan_task`, one at a time.

    Publishes `task_status`; `TaskQueue`, `TopicRobot` and `TopicChecker` list the other names. The
    loop runs on a thread of its own, and only the node's thread ends a goal, so each ends exactly
    once. Every goal is accepted, since a rejection could not say why. `status_listeners` are called
    on the node's thread with each `TaskStatus` message.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("planner", **options)
        self.status_listeners: list[Callable[[msgs.TaskStatus], object]] = []
        self._configured = self.values()
        self._picked = self._configured, PlannerSettings.pick(self._configured)
        self._queue = TaskQueue(self, self._start, self._settings)
        domain = library.load_domain(self._configured)
        self._robot = TopicRobot(self, self._queue.unpaused, self._step_limits(domain))
        self._checker = TopicChecker(self, lambda: self._robot.state)
        self._runner = TaskRunner(
            self._robot,
            self._checker,
            self._configured,
            domain=domain,
            methods=library.create,
            api_key=os.environ.get(API_KEY_VARIABLE, ""),
            camera=self._robot,
        )
        library.lookup(self._runner.configuration.task.method)  # A mistyped one stops it here.
        self._closing = False
        self._answered_at = 0.0
        self._status = self.create_publisher(msgs.TaskStatus, "task_status", qos.LATCHED)
        self._heartbeat = steady_timer(self, HEARTBEAT_S, self._publish_progress)
        self._watchdog = steady_timer(self, GRACE_S, self._end_if_overdue)
        self._monitor = PlannerMonitor(self)
        self._action = PlanTaskServer(
            self, self._on_goal, self._on_cancel, self._settings().result_timeout_s
        )
        self.autostart()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if not active:
            self._queue.end_all(ErrorCode.SHUTDOWN, "The planner was deactivated.")

    def check_value(self, name: str, value: object) -> None:
        if name == "method":
            library.lookup(str(value))

    def close(self) -> None:
        """Abort every goal, and wait for the results to be sent: a client would wait for ever."""
        self._closing = True
        ending = self.executor.create_task(self._shut_down)
        give_up = time.monotonic() + STOP_TIMEOUT_S
        while time.monotonic() < give_up and (
            not ending.done()
            or self._queue.active
            or time.monotonic() - self._answered_at < _DELIVERY_S
        ):
            time.sleep(GRACE_S)

    def _step_limits(self, domain: Domain) -> dict[str, float]:
        if not may_have_bindings(self._configured):
            return {}
        from pyplanner_ros.bindings.check import read

        steps = read(domain, str(self._configured["robot_file"])).bindings.steps
        return {name: step.longest_s for name, step in steps.items()}

    def _shut_down(self) -> None:
        if self._queue.end_all(*_SHUTDOWN):
            self._answered_at = time.monotonic()

    def _settings(self) -> PlannerSettings:
        if (values := self.values()) != self._picked[0]:
            self._picked = values, PlannerSettings.pick(values)
        return self._picked[1]

    def _on_goal(self, handle: Any) -> None:
        """Queue a goal. One that is bad or ill-timed ends at once, and leaves the others alone."""
        task = Task(handle, self._action, self.get_logger(), self._robot.backend)
        try:
            task.request = convert.request_from_msg(handle.request, task.task_id)
            task.request.validate()
            if self._closing:
                raise PlannerError(*_SHUTDOWN)
            if not self.active:
                raise PlannerError(ErrorCode.INACTIVE, self.inactive_reason)
            self._runner.configuration.overridden(task.request.options)
            self._queue.add(task)
        except PlannerError as error:
            self._answered_at = time.monotonic()
            task.refuse(error)

    def _on_cancel(self, handle: Any) -> CancelResponse:
        self._queue.cancel(handle)
        return CancelResponse.ACCEPT

    def _start(self, task: Task) -> None:
        """Run a task with the parameters as they are now. Raises if they are of no use."""
        values, settings = self.values(), self._settings()
        if values != self._configured or values["safety_rules"]:  # That file may have been edited.
            self._runner.configure(values)
            self._configured = values
        limits = self._runner.configuration.overridden(task.request.options).task
        self._robot.begin(task.task_id, settings, task)
        self._checker.begin(settings)
        self._publish(convert.progress_to_msg(task.progress, ""))  # First: the executor must greet.
        task.begin(task.request.timeout_s or limits.task_timeout_s, limits.wind_down_s)
        self._heartbeat.reset()
        self._watchdog.reset()
        threading.Thread(target=self._run, args=(task,), name="task", daemon=True).start()

    def _run(self, task: Task) -> None:
        """The loop's thread."""
        executor = self.executor

        def report(progress: Progress) -> None:
            if progress.phase in MOVING:
                self._checker.confirm(task.deadline)
            task.report(progress)

        try:
            task.deadline.check()
            result = self._runner.run(task.request, deadline=task.deadline, on_progress=report)
            msg = convert.result_to_msg(result, self._robot.state)
            if result.world and result.world.unknown and not result.success:
                msg.message = f"{msg.message} {self._robot.diagnosis}".rstrip()
        except Exception as error:
            if not isinstance(error, PlannerError):
                self.get_logger().error(traceback.format_exc())
                error = PlannerError(ErrorCode.INTERNAL, f"The planner failed: {error!r}")
            msg = self._cut_short(task, error)
        if not task.done:
            executor.create_task(self._finish, task, msg)

    def _cut_short(self, task: Task, error: PlannerError) -> PlanTask.Result:
        return convert.result_to_msg(task.cut_short(error, self._robot.backend), self._robot.state)

    def _end_if_overdue(self) -> None:
        """A loop that is stuck in someone else's code must not hold up its goal or the next."""
        if (task := self._queue.active) and (error := task.overdue()):
            self._finish(task, self._cut_short(task, error))

    def _finish(self, task: Task, result: PlanTask.Result) -> None:
        if task.done:
            return
        result.backend = result.backend or self._robot.backend
        self._publish(convert.final_status_to_msg(task.progress, result))
        self._answered_at = time.monotonic()
        task.end(result)
        self._heartbeat.cancel()
        self._watchdog.cancel()
        self._queue.finished()

    def _publish_progress(self) -> None:
        if task := self._queue.active:
            self._publish(convert.progress_to_msg(task.progress, self._robot.boot_id))
            task.repeat_feedback()

    def _publish(self, status: msgs.TaskStatus) -> None:
        self._status.publish(status)
        for listener in self.status_listeners:
            listener(status)
