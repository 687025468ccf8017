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
from collections.abc import Callable, Sequence
from typing import Any

from action_msgs.srv import CancelGoal
from pyplanner_msgs.action import PlanTask
from pyplanner_msgs.srv import CloseUp, ResetScene, UpdateFacts
from rclpy.action import ActionClient
from rclpy.context import Context
from rclpy.node import Node
from std_srvs.srv import Trigger

from pyplanner.core.model import Image
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert import records
from pyplanner_ros.convert import task as convert
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.peer import QUEUE_PERIOD_S, Peer
from pyplanner_ros.sent_goal import SentGoal
from pyplanner_ros.settings import PlannerSettings, absolute_namespace
from pyplanner_ros.spinning import Spinner
from pyplanner_ros.states import RecentStates
from pyplanner_ros.task_watcher import Queue, Status, TaskWatcher

__all__ = ["PlannerClient", "Queue", "Status"]

_FOREVER_S = 1e9  # The planner bounds a task, and its heartbeat bounds the wait for it.
_STATE_WAIT_S = 1.0
_EXECUTOR_MAY_BE_GONE = (ErrorCode.NO_EXECUTOR, ErrorCode.EXECUTOR_LOST, ErrorCode.SHUTDOWN)
_SERVICE_TIMEOUT_S = 300.0  # Unity can take minutes to load a scene.
_numbers = itertools.count()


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
        context = Context()
        context.init(args=[])
        self.node = node = Node(
            f"pyplanner_client_{os.getpid()}_{next(_numbers)}",
            namespace=self._namespace,
            context=context,
            start_parameter_services=False,
            enable_rosout=False,
        )
        self._action = ActionClient(
            node,
            PlanTask,
            "plan_task",
            goal_service_qos_profile=qos.BURSTS,
            result_service_qos_profile=qos.BURSTS,
        )
        self._triggers = {n: node.create_client(Trigger, n) for n in ("pause", "resume", "stop")}
        self._cancel = node.create_client(CancelGoal, "plan_task/_action/cancel_goal")
        self._reset = node.create_client(ResetScene, "reset_scene")
        self._update_facts = node.create_client(UpdateFacts, "update_facts")
        self._close_up = node.create_client(CloseUp, "close_up")

        self._states = RecentStates(node, "world_state", lambda: None) if follow_world else None
        self._tasks = TaskWatcher(node, self._goals)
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
        """Whether a planner can be reached now. DDS alone would miss a killed one for 20 s."""
        alive = self._tasks.silent_s < QUEUE_PERIOD_S + self._heartbeat_timeout_s
        return alive and bool(self._action.server_is_ready())

    @property
    def queue(self) -> Queue | None:
        """What runs and what waits. None until a planner has been heard."""
        return self._tasks.queue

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
        # A short task can end, well or badly, before this client has discovered the executor.
        gone = result.error_code in _EXECUTOR_MAY_BE_GONE
        patience_s = _STATE_WAIT_S if gone else self._connect_timeout_s
        world = self._state(StateId.from_msg(msg.state), patience_s)
        return dataclasses.replace(result, world=world)

    def watch(self, callback: Callable[[Status], object]) -> Callable[[], None]:
        """Call back with the latest status, then with each new one on the client's own thread.

        The callback must not block. Returns a function that ends the watch.
        """
        self._tasks.on_status.append(callback)
        if latest := self._tasks.status:
            callback(latest)
        return lambda: self._tasks.on_status.remove(callback)

    def watch_queue(self, callback: Callable[[Queue], object]) -> Callable[[], None]:
        """As `watch`, with each change of the queue."""
        self._tasks.on_queue.append(callback)
        if latest := self.queue:
            callback(latest)
        return lambda: self._tasks.on_queue.remove(callback)

    def pause(self, deadline: Deadline | None = None) -> str:
        """Let the running step end, and start no other until `resume`. Returns the answer."""
        return self._trigger("pause", deadline)

    def resume(self, deadline: Deadline | None = None) -> str:
        return self._trigger("resume", deadline)

    def stop(self, deadline: Deadline | None = None) -> str:
        """End the running task and all that wait."""
        return self._trigger("stop", deadline)

    def cancel(self, task_id: str, deadline: Deadline | None = None) -> bool:
        """Cancel one task that runs or waits, whoever sent it. Returns whether there was one."""
        if not (goal_id := self._tasks.goal_id_of(task_id)):
            return False
        request = CancelGoal.Request()
        request.goal_info.goal_id = goal_id
        response = self._call(self._cancel, request, deadline, ErrorCode.NO_PLANNER)
        return bool(response.goals_canceling)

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

    def update_facts(
        self,
        *,
        add: Sequence[str] = (),
        remove: Sequence[str] = (),
        add_objects: Sequence[str] = (),
        remove_objects: Sequence[str] = (),
        deadline: Deadline | None = None,
    ) -> WorldState | None:
        """Change facts, such as "(at box1 dock)", and objects, such as "box9 - box".

        `world` has the present ones. Raises `INVALID_REQUEST` for what does not fit the domain.
        """
        request = fill(UpdateFacts.Request(), add=add, remove=remove)
        fill(request, add_objects=add_objects, remove_objects=remove_objects)
        response = self._call(self._update_facts, request, deadline, ErrorCode.NO_EXECUTOR)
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

    def _trigger(self, name: str, deadline: Deadline | None) -> str:
        client, request = self._triggers[name], Trigger.Request()
        return str(self._call(client, request, deadline, ErrorCode.NO_PLANNER).message)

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
