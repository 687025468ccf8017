"""A client's side of one `PlanTask` goal, which ends even if replies or the planner are lost."""

from __future__ import annotations

import contextlib
import time
import uuid
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from unique_identifier_msgs.msg import UUID

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.convert import task as convert
from pyplanner_ros.peer import QUEUE_PERIOD_S, RESEND_S, SERVICE_RESEND_S, Peer


def _goal_id(task_id: str) -> UUID:
    """A UUID from which the planner derives this task id, if it has the usual form."""
    data = uuid.uuid4().bytes
    with contextlib.suppress(ValueError):
        if len(start := bytes.fromhex(task_id)) == convert.TASK_ID_BYTES:
            data = start + data[len(start) :]
    return UUID(uuid=list(data))


class SentGoal:
    """The action client is only touched on the node's thread (ros2/rclpy#1123)."""

    def __init__(
        self,
        action: Any,
        executor: Any,
        request: TaskRequest,
        on_progress: Callable[[Progress], object] | None,
    ) -> None:
        self._action, self._executor = action, executor
        self._request, self._on_progress = request, on_progress
        self._goal_id = _goal_id(request.task_id)
        self.task_id = convert.task_id_of(self._goal_id)
        self._planner = Peer()
        self._handle: Any = None
        self._result: PlanTask.Result | None = None
        self._status: msgs.TaskStatus | None = None
        self._shown: msgs.TaskStatus | None = None
        self._status_at = 0.0
        self._canceled_at = 0.0

    def on_status(self, msg: msgs.TaskStatus) -> None:
        self._status_at, self._status = time.monotonic(), msg
        if self._handle or msg.phase == Phase.DONE:  # Until then the goal is sent again.
            self._planner.heard()
        self._planner.wake()

    def on_queued(self) -> None:
        """The planner lists the goal as waiting, which is its heartbeat until its turn."""
        if self._handle:
            self._planner.heard(next_in_s=QUEUE_PERIOD_S)

    def wait(self, deadline: Deadline, *, patience_s: float) -> PlanTask.Result | msgs.TaskStatus:
        """Send the goal, cancel it if `deadline` says so, and return its result."""
        goal = convert.request_to_msg(self._request)

        def send() -> None:
            # The server refuses a second goal with the same UUID, so a repeat cannot run twice.
            if self._handle is None:
                future = self._action.send_goal_async(goal, goal_uuid=self._goal_id)
                future.add_done_callback(self._on_response)

        why = (
            f"The planner was silent for {patience_s:g} s, so what became of task {self.task_id} "
            "is unknown. The executor stops by itself without it."
        )
        try:
            return self._planner.wait(
                lambda: self._poll(deadline),
                Deadline(float("inf")),
                patience_s=patience_s,
                missing=PlannerError(ErrorCode.NO_PLANNER, why),
                ask=lambda: self._executor.create_task(send),
                resend_s=SERVICE_RESEND_S,
            )
        except BaseException:
            self._executor.create_task(self._cancel)  # No one is left to watch the robot.
            raise

    def _poll(self, deadline: Deadline) -> PlanTask.Result | msgs.TaskStatus | None:
        status, now = self._status, time.monotonic()
        if self._result:
            return self._result
        if status and status.phase == Phase.DONE:
            # The last status holds the result too, which serves if the action's reply was lost.
            return status if now - self._status_at > RESEND_S else None
        if status is not self._shown and self._on_progress:
            self._shown = status
            self._on_progress(convert.progress_from_msg(status))
        stopped = deadline.canceled or deadline.expired
        if stopped and self._handle and now - self._canceled_at > RESEND_S:
            self._canceled_at = now
            self._executor.create_task(self._cancel)
        return None

    def _on_response(self, future: Any) -> None:
        handle = future.result()
        # A refusal only means that an earlier copy was accepted, and its handle serves as well.
        if self._handle is None:
            self._handle = handle
            handle.get_result_async().add_done_callback(self._on_result)
        self._planner.wake()

    def _on_result(self, future: Any) -> None:
        if future.result().status != GoalStatus.STATUS_UNKNOWN:
            self._result = future.result().result
            self._planner.wake()

    def _cancel(self) -> None:
        if self._handle:
            self._handle.cancel_goal_async()
