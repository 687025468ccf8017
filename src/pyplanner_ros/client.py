"""A Python client for a running system.

with PlannerClient() as client:
    result = client.run(TaskRequest(task="make coffee"), on_progress=print)
"""

from __future__ import annotations

import dataclasses
import itertools
import os
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from action_msgs.srv import CancelGoal
from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from pyplanner_msgs.srv import CloseUp, ResetScene
from rclpy.action import ActionClient
from rclpy.context import Context
from rclpy.node import Node

from pyplanner.core.model import Image
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert import records
from pyplanner_ros.convert import task as convert
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.peer import Peer
from pyplanner_ros.sent_goal import SentGoal
from pyplanner_ros.settings import PlannerSettings, absolute_namespace
from pyplanner_ros.spinning import Spinner
from pyplanner_ros.states import RecentStates

__all__ = ["PlannerClient", "Status"]

_FOREVER_S = 1e9  # The planner bounds a task, and its heartbeat bounds the wait for it.
_STATE_WAIT_S = 1.0
_SERVICE_TIMEOUT_S = 300.0  # Unity can take minutes to load a scene.
_numbers = itertools.count()


@dataclass(frozen=True)
class Status:
    """A task as `task_status` shows it, whoever sent it. `result` is set once it is done."""

    progress: Progress
    result: TaskResult | None = None


class PlannerClient:
    """Sends tasks to the nodes of one namespace and watches them. Any thread may use it.

    It has a ROS context and a spinning thread of its own, so it needs no `rclpy.init` and does not
    disturb one. `node` takes further subscriptions. With `follow_world=False` it does not read
    `world_state`, and results have no `world`.
    """

    def __init__(
        self,
        namespace: str = "",
        *,
        connect_timeout_s: float = PlannerSettings.connect_timeout_s,
        heartbeat_timeout_s: float = PlannerSettings.heartbeat_timeout_s,
        follow_world: bool = True,
    ) -> None:
        self._namespace = absolute_namespace(namespace)
        self._connect_timeout_s = connect_timeout_s
        self._heartbeat_timeout_s = heartbeat_timeout_s
        self._goals: dict[str, SentGoal] = {}
        self._watchers: list[Callable[[Status], object]] = []
        self._status: msgs.TaskStatus | None = None
        context = Context()
        context.init(args=[])
        self.node = node = Node(
            f"pyplanner_client_{os.getpid()}_{next(_numbers)}",
            namespace=self._namespace,
            context=context,
            start_parameter_services=False,
            enable_rosout=False,
        )
        self._action = ActionClient(node, PlanTask, "plan_task")
        self._cancel = node.create_client(CancelGoal, "plan_task/_action/cancel_goal")
        self._reset = node.create_client(ResetScene, "reset_scene")
        self._close_up = node.create_client(CloseUp, "close_up")

        self._states = RecentStates(node, "world_state", lambda: None) if follow_world else None
        node.create_subscription(msgs.TaskStatus, "task_status", self._on_status, qos.EVERY_LATCHED)
        self._spinner = Spinner(node)

    def __enter__(self) -> PlannerClient:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.node.context.ok():
            self._spinner.stop()
            self._action.destroy()
            self.node.destroy_node()
            self.node.context.try_shutdown()

    @property
    def connected(self) -> bool:
        """Whether a planner can be reached now."""
        return bool(self._action.server_is_ready())

    @property
    def world(self) -> WorldState | None:
        """The latest true state."""
        return self._states.latest if self._states else None

    def run(
        self,
        request: TaskRequest,
        *,
        deadline: Deadline | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> TaskResult:
        """Send a goal and wait for its one result. A missing or lost planner gives `NO_PLANNER`.

        Canceling `deadline`, or its running out, cancels the goal; the planner's result is still
        returned. `on_progress` is called on this thread, up to ten times a second.
        """
        deadline = deadline or Deadline(_FOREVER_S)
        goal = SentGoal(self._action, self.node.executor, request, on_progress)
        self._goals[goal.task_id] = goal
        try:
            request.validate()
            self._connect(self._action.server_is_ready, "the action plan_task", deadline)
            msg = goal.wait(deadline, patience_s=self._heartbeat_timeout_s)
        except PlannerError as error:
            return TaskResult.from_error(error, task_id=goal.task_id)
        finally:
            del self._goals[goal.task_id]
        result = convert.result_from_msg(msg)
        # A short task can end before this client has discovered the executor. After a fault there
        # may be no executor to wait for.
        patience_s = self._connect_timeout_s if result.outcome.ok else _STATE_WAIT_S
        world = self._state(StateId.from_msg(msg.state), patience_s)
        return dataclasses.replace(result, world=world)

    def watch(self, callback: Callable[[Status], object]) -> Callable[[], None]:
        """Call back with the latest status, then with each new one on the client's own thread.

        The callback must not block. Returns a function that ends the watch.
        """
        self._watchers.append(callback)
        if latest := self._status:
            callback(_read_status(latest))
        return lambda: self._watchers.remove(callback)

    def cancel_all(self, deadline: Deadline | None = None) -> int:
        """Cancel whatever the planner is doing, whoever asked for it. Returns how many goals."""
        request = CancelGoal.Request()
        response = self._call(self._cancel, request, deadline, ErrorCode.NO_PLANNER)
        return len(response.goals_canceling)

    def reset_scene(self, scene: str = "", deadline: Deadline | None = None) -> WorldState | None:
        """Load a scene, or the current one again. Raises `BUSY` during a task."""
        request = fill(ResetScene.Request(), scene=scene, request_id=uuid.uuid4().hex)
        response = self._call(self._reset, request, deadline, ErrorCode.NO_EXECUTOR)
        records.raise_error(response)
        return self._state(StateId.from_msg(response.state), self._connect_timeout_s)

    def frame(self, deadline: Deadline | None = None) -> Image:
        """What the robot sees now."""
        return self.close_up("", deadline)

    def close_up(self, object_id: str, deadline: Deadline | None = None) -> Image:
        """One object, from a third-party camera."""
        request = fill(CloseUp.Request(), object_id=object_id)
        response = self._call(self._close_up, request, deadline, ErrorCode.NO_EXECUTOR)
        records.raise_error(response)
        return records.image_from_msg(response.image)

    def _connect(
        self,
        ready: Callable[[], bool],
        what: str,
        deadline: Deadline,
        code: ErrorCode = ErrorCode.NO_PLANNER,
    ) -> None:
        why = (
            f"Nothing offered {what} in namespace {self._namespace} within "
            f"{self._connect_timeout_s:g} s. Start the nodes with `pyplanner up`, with the same "
            "namespace and ROS_DOMAIN_ID."
        )
        missing = PlannerError(code, why)
        patience_s = self._connect_timeout_s
        Peer().wait(lambda: ready() or None, deadline, patience_s=patience_s, missing=missing)

    def _call(self, client: Any, request: Any, deadline: Deadline | None, code: ErrorCode) -> Any:
        deadline = deadline or Deadline(_SERVICE_TIMEOUT_S)
        what = f"the service {client.srv_name}"
        self._connect(client.service_is_ready, what, deadline, code)
        missing = PlannerError(code, f"No answer came from {what}.")
        return Peer().call(client, request, deadline, patience_s=_FOREVER_S, missing=missing)

    def _state(self, cited: StateId, patience_s: float) -> WorldState | None:
        """The cited state, or None if it does not come in time."""
        give_up = time.monotonic() + patience_s
        while self._states and cited.sequence and time.monotonic() < give_up:
            if world := self._states.find(cited):
                return world
            time.sleep(0.001)
        return None

    def _on_status(self, msg: msgs.TaskStatus) -> None:
        self._status = msg
        if goal := self._goals.get(msg.task_id):
            goal.on_status(msg)
        if self._watchers:
            status = _read_status(msg)
            for callback in self._watchers.copy():
                callback(status)


def _read_status(msg: msgs.TaskStatus) -> Status:
    result = convert.result_from_msg(msg) if msg.phase == Phase.DONE else None
    return Status(convert.progress_from_msg(msg), result)
