"""The executor's side of the topic contract, for any `Robot`. It holds no simulator code."""

from __future__ import annotations

import math
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pyplanner_msgs import msg as msgs
from pyplanner_msgs.msg import StepResult
from pyplanner_msgs.srv import CloseUp, ResetScene
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from pyplanner.core.protocols import Camera, Robot
from pyplanner.core.result import Phase
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert import cdr, records
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.convert.world import SENDS_UPDATES, StateId
from pyplanner_ros.executor.fact_services import FactServices
from pyplanner_ros.executor.fact_store import FactStore
from pyplanner_ros.executor.ledger import Admission, Ledger
from pyplanner_ros.executor.state_publisher import StatePublisher
from pyplanner_ros.executor.worker import Worker
from pyplanner_ros.peer import HEARTBEAT_S
from pyplanner_ros.settings import LinkSettings
from pyplanner_ros.timers import steady_timer

__all__ = ["StepServer"]

_UNLIMITED_S = 86_400.0  # For work that the robot's own watchdogs and the task's end bound.
_RESTARTED = "The executor restarted during the task, or there are two in this namespace."
_NO_TASK = "The executor stopped, because it lost the planner's heartbeat or the task had ended."
_INACTIVE = "The executor is not active. Its lifecycle manager must configure and activate it."


@dataclass
class _Job:
    """The robot's work for one step id. `answer` is what to say of it now, however often asked."""

    deadline: Deadline
    answer: StepResult


class StepServer:
    """Puts a `Robot` behind the topic contract, on a node that one thread spins.

    Subscribes to `step_goal`, `step_cancel` and `task_status`. Publishes `step_result`, and the
    states of `StatePublisher`. Offers `reset_scene`, and `close_up` if given a camera.
    `truth` gives the best state there is, where that is more than the robot knows. With `facts`,
    that store's state is the robot's, and `FactServices` can change it.

    The robot is only ever called from `worker`. Other code that moves it submits a job there, which
    ends with `states.publish`. `status_listeners` are called with each `TaskStatus` message.
    """

    def __init__(
        self,
        node: Any,
        robot: Robot,
        *,
        truth: Callable[[], WorldState] | None = None,
        camera: Camera | None = None,
        heartbeat_timeout_s: float = LinkSettings.heartbeat_timeout_s,
        facts: FactStore | None = None,
        active: bool = True,
    ) -> None:
        self._node, self._robot, self._camera = node, robot, camera
        self._ledger = Ledger(SENDS_UPDATES + uuid.uuid4().hex, patience_s=heartbeat_timeout_s)
        self._lifetime = Deadline(math.inf)
        self._task = self._lifetime
        self._job: _Job | None = None
        self._last_reset: tuple[str, Future] | None = None
        self.status_listeners: list[Callable[[msgs.TaskStatus], object]] = []
        self.diagnose: Callable[[], str] = lambda: ""
        """Called after each task's first `observe`. It says why facts are unknown, or raises."""
        self.worker = Worker(node.get_logger())
        self.states = StatePublisher(node, self._ledger.boot_id, truth, lambda: self.busy)
        self._results = node.create_publisher(StepResult, "step_result", qos.COMMANDS)
        node.create_subscription(msgs.TaskStatus, "task_status", self._on_status, qos.LATCHED)
        node.create_subscription(msgs.StepCancel, "step_cancel", self._on_cancel, qos.COMMANDS)
        cdr.subscribe(node, msgs.StepGoal, "step_goal", self._on_step, qos.COMMANDS)
        waiting = ReentrantCallbackGroup()  # Their callbacks await the worker.
        node.create_service(ResetScene, "reset_scene", self._on_reset, callback_group=waiting)
        if camera:
            node.create_service(CloseUp, "close_up", self._on_close_up, callback_group=waiting)
        self._timer = steady_timer(node, HEARTBEAT_S, self._tick)
        self.active = False
        self._facts = facts
        self._published: WorldState | None = None
        FactServices(node, self.states, facts, self._require_active)
        if facts:
            facts.listeners.append(lambda: self.active and self._publish(facts.state()))
        self.set_active(active)

    def set_active(self, active: bool) -> None:
        """While not active it refuses all work, as a lifecycle node must. A running task ends."""
        self.active = active
        if active:
            self.worker.submit(lambda: self._publish(self._robot.observe(self.deadline())))
        else:
            self._end_task(ErrorCode.INACTIVE, _INACTIVE)

    def tell(self, news: str) -> None:
        """Say how the running step fares. Clients get it as the feedback's `step.message`."""
        job = self._job
        if job and (answer := job.answer).status == StepResult.RUNNING:
            fill(answer, message=news)

    @property
    def busy(self) -> bool:
        """Whether a task has the robot."""
        return bool(self._ledger.task_id)

    def deadline(self, timeout_s: float = _UNLIMITED_S) -> Deadline:
        """A deadline for work outside any task, which `close` cancels."""
        return self._lifetime.within(timeout_s)

    def close(self) -> None:
        """Stop the running step, answer for it, and wait for the robot to be still."""
        cause = ErrorCode.SHUTDOWN, "The executor is shutting down."
        self._lifetime.cancel(*cause)
        self._cancel_work(*cause)
        self.worker.close()

    def _cancel_work(self, code: ErrorCode, why: str) -> None:
        self._task.cancel(code, why)
        if self._job:
            self._job.deadline.cancel(code, why)

    def _require_active(self) -> None:
        if not self.active:
            raise PlannerError(ErrorCode.INACTIVE, _INACTIVE)

    def _publish(
        self,
        world: WorldState,
        *,
        reset: bool = False,
        cite: Callable[[StateId], object] = lambda state: None,
    ) -> StateId:
        """A store may have changed since the robot read it. Each of its states goes out once."""
        if not self._facts:
            return self.states.publish(world, reset=reset, cite=cite)
        with self._facts.lock:
            if reset or self._published is not self._facts.state():
                self._published = self._facts.state()
                return self.states.publish(self._published, reset=reset, cite=cite)
            cite(self.states.latest)
            return self.states.latest

    def _on_status(self, msg: msgs.TaskStatus) -> None:
        self._check_planner()
        ledger, job = self._ledger, self._job
        if msg.phase == Phase.DONE:
            if ledger.serves(msg.task_id):
                self._end_task(ErrorCode.CANCELED, "The task has ended.")
        elif ledger.serves(msg.task_id) and msg.boot_id in ("", ledger.boot_id):
            ledger.heard()
            if not msg.boot_id and job and job.answer.step_id == StepResult.GREETING:
                self._say(job.answer)
        elif not self.active:
            self._refuse(msg.task_id, StepResult.GREETING, _INACTIVE, ErrorCode.INACTIVE)
        elif msg.boot_id:
            why = _NO_TASK if msg.boot_id == ledger.boot_id else _RESTARTED
            self._refuse(msg.task_id, StepResult.GREETING, why)
        elif msg.task_id:
            self._begin_task(msg.task_id)
        for listener in self.status_listeners:
            listener(msg)

    def _begin_task(self, task_id: str) -> None:
        self._end_task(ErrorCode.PREEMPTED, "Another task has begun.")
        self._ledger.begin(task_id)
        self._task = Deadline(_UNLIMITED_S)
        self._timer.reset()
        self._start(
            StepResult.GREETING,
            _UNLIMITED_S,
            lambda d: (self._robot.observe(d), 0, self.diagnose()),
        )

    def _end_task(self, code: ErrorCode, why: str) -> None:
        if self.busy:
            self._cancel_work(code, why)
            self._ledger.end()
            self._timer.cancel()
            self.states.catch_up()

    def _check_planner(self) -> None:
        if self._ledger.planner_is_silent:
            self._node.get_logger().warning(f"Task {self._ledger.task_id}: the planner is silent.")
            self._end_task(ErrorCode.EXECUTOR_LOST, _NO_TASK)

    def _tick(self) -> None:
        self._check_planner()
        self.states.catch_up()
        if self._job and self._job.answer.status == StepResult.RUNNING:
            self._say(self._job.answer)
        elif self._last_reset and not self._last_reset[1].done():
            self._say(self._answer(self._ledger.task_id, StepResult.GREETING))

    def _on_step(self, msg: msgs.StepGoal) -> None:
        self._check_planner()
        admission = self._ledger.admit(msg.task_id, msg.step_id, msg.boot_id)
        if admission is Admission.RUN:

            def execute(deadline: Deadline) -> tuple[WorldState, int, str]:
                step = records.step_from_msg(msg.step)
                report = self._robot.execute(step, task_id=msg.task_id, deadline=deadline)
                return report.world, report.error_code, report.message

            self._start(msg.step_id, msg.timeout_s if msg.timeout_s > 0 else _UNLIMITED_S, execute)
        elif not self.active:
            self._refuse(msg.task_id, msg.step_id, _INACTIVE, ErrorCode.INACTIVE)
        elif admission is not Admission.REPEAT:
            why = _RESTARTED if admission is Admission.WRONG_BOOT else _NO_TASK
            self._refuse(msg.task_id, msg.step_id, why)
        elif self._job and self._job.answer.step_id == msg.step_id:
            self._say(self._job.answer)

    def _on_cancel(self, msg: msgs.StepCancel) -> None:
        self._ledger.cancel(msg.task_id, msg.step_id)
        job = self._job
        if job and (job.answer.task_id, job.answer.step_id) == (msg.task_id, msg.step_id):
            job.deadline.cancel(ErrorCode.CANCELED, "The step was canceled.")

    def _start(
        self,
        step_id: int,
        timeout_s: float,
        work: Callable[[Deadline], tuple[WorldState, int, str]],
    ) -> None:
        """Acknowledge, have the worker do `work`, publish the state that it gives, and answer."""
        task_id = self._ledger.task_id
        if self._job:  # Only a planner that has given it up sends another.
            self._job.deadline.cancel(ErrorCode.CANCELED, "The step was canceled.")
        job = self._job = _Job(Deadline(timeout_s), self._answer(task_id, step_id))
        # Our own planner needs no word before the next heartbeat, and most steps end sooner.
        if self._results.get_subscription_count() > 1 or not self.states.updates_are_read:
            self._say(job.answer)

        def finish(status: int, **fields: Any) -> None:
            job.answer = self._answer(task_id, step_id, status=status, **fields)
            self._say(job.answer)

        def run() -> None:
            self._lifetime.check()
            job.deadline.check()
            world, code, message = work(job.deadline)
            said = {"error_code": int(code), "message": message}
            self._publish(world, cite=lambda at: finish(StepResult.ENDED, state=at, **said))

        def abort(error: PlannerError) -> None:
            finish(StepResult.ABORTED, error_code=int(error.code), message=error.message)

        self.worker.submit(run, abort)

    def _answer(self, task_id: str, step_id: int, **fields: Any) -> StepResult:
        """A plain message, in which a `StateId` does for its like-named message."""
        running = {"status": StepResult.RUNNING, "state": StateId(self._ledger.boot_id)}
        return cdr.plain(StepResult)(task_id=task_id, step_id=step_id, **running | fields)

    def _say(self, answer: StepResult) -> None:
        self._results.publish(cdr.encode(answer))

    def _refuse(
        self, task_id: str, step_id: int, why: str, code: ErrorCode = ErrorCode.EXECUTOR_LOST
    ) -> None:
        answer = self._answer(task_id, step_id, status=StepResult.ABORTED)
        self._say(records.error_to_msg(answer, PlannerError(code, why)))

    async def _on_reset(self, request: Any, response: Any) -> Any:
        self._check_planner()
        if self._last_reset and request.request_id and request.request_id == self._last_reset[0]:
            return await self._last_reset[1]
        if not self.active:
            return records.error_to_msg(response, PlannerError(ErrorCode.INACTIVE, _INACTIVE))
        if request.task_id and not self._ledger.serves(request.task_id):
            return records.error_to_msg(response, PlannerError(ErrorCode.EXECUTOR_LOST, _NO_TASK))
        if self.busy and not request.task_id:
            why = f"Task {self._ledger.task_id} is running. Cancel it or wait for it."
            return records.error_to_msg(response, PlannerError(ErrorCode.BUSY, why))
        deadline = self._task if self.busy else self.deadline()

        def reset() -> None:
            world = self._robot.reset(request.scene, deadline)
            response.state = self._publish(world, reset=True).to_msg()

        self._last_reset = (request.request_id, self._respond(reset, response))
        return await self._last_reset[1]

    async def _on_close_up(self, request: Any, response: Any) -> Any:
        def photograph() -> None:
            camera, deadline = self._camera, self.deadline()
            assert camera
            self._require_active()
            target = request.object_id
            image = camera.close_up(target, deadline) if target else camera.frame(deadline)
            response.image = records.image_to_msg(image)
            response.image.header.stamp = self._node.get_clock().now().to_msg()

        return await self._respond(photograph, response)

    def _respond(self, work: Callable[[], None], response: Any) -> Future:
        """Have the worker fill in a service's response. The future ends on the node's thread."""
        future, executor = Future(), self._node.executor
        self.worker.submit(work, lambda error: records.error_to_msg(response, error))
        self.worker.submit(lambda: executor.create_task(future.set_result, response))
        return future
