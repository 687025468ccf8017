"""The console attached to running nodes, as one more client of `plan_task`."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Mapping
from typing import Any

from nav_msgs.msg import OccupancyGrid, Path
from pyplanner_msgs.srv import CloseUp, ObjectAt
from rcl_interfaces.srv import GetParameters
from rclpy.parameter import parameter_value_to_python
from sensor_msgs.msg import CompressedImage

from pyplanner.core.model import Image
from pyplanner.core.result import STEP_PHASES, Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner_app.web.backend import (
    Listener,
    Point,
    Snapshot,
    Submission,
    Waiting,
    is_thor,
    not_real_thor,
)
from pyplanner_ros import qos
from pyplanner_ros.client import PlannerClient, Status
from pyplanner_ros.convert.records import image_from_msg, raise_error
from pyplanner_ros.monitoring.liveness import Liveness
from pyplanner_ros.peer import Peer
from pyplanner_ros.tunables import parameters_of

_ANSWER_S = 5.0
_PICTURE_S = 15.0
_TICK_S = 0.25
_UNWATCHED_S = 10.0


class RosBackend:
    """The executor draws and maps only for subscribers, so this is one only while someone looks."""

    attached = True

    def __init__(self, client: PlannerClient) -> None:
        self._client, self._node = client, client.node
        self._parameters = {
            name: self._node.create_client(GetParameters, f"{name}/get_parameters")
            for name in ("planner", "skill_executor")
        }
        self._liveness = Liveness(client)
        self._close_up = self._node.create_client(CloseUp, "close_up")
        self._object_at = self._node.create_client(ObjectAt, "object_at")
        self._floor: tuple[Point, ...] = ()
        self._path: tuple[Point, ...] = ()
        self._frame: Image | None = None
        self._moving = False
        self._wanted_at = dict.fromkeys(("map", "path", "rgb/image/compressed"), -_UNWATCHED_S)
        self._subscriptions: dict[str, Any] = {}
        self._node.create_timer(_TICK_S, self._subscribe_as_wanted)

    def snapshot(self) -> Snapshot:
        self._wanted_at["map"] = self._wanted_at["path"] = time.monotonic()
        world, fault = self._client.world, self._liveness.fault()
        if world is None and not fault:
            fault = "The executor has published no state yet."
        return Snapshot(world, self._floor, self._path, fault)

    def settings(self) -> Mapping[str, Any]:
        """The nodes' parameters. Another robot's executor need not have ours."""
        values = self._read_parameters("planner")
        if self._parameters["skill_executor"].service_is_ready():
            with contextlib.suppress(PlannerError):
                values = self._read_parameters("skill_executor") | values
        return values

    def has_key(self) -> None:
        return None

    def run(
        self, submission: Submission, deadline: Deadline, on_progress: Callable[[Progress], None]
    ) -> TaskResult:
        if submission.host:
            raise invalid("Attached to ROS, the planner's own model host and key apply.")
        if submission.real_thor and not submission.allow_fallback:
            world = self.snapshot().world
            if world is None or not is_thor(world.backend):
                found = f"run {world.backend!r}" if world else "have no simulator yet"
                raise not_real_thor(f"The nodes {found}; start them with sim:=ai2thor.")
        return self._client.run(submission.request, deadline=deadline, on_progress=on_progress)

    def follow(self, listener: Listener) -> None:
        def on_status(status: Status) -> None:
            self._moving = status.progress.phase in STEP_PHASES
            listener(status.progress, status.result, status.request)

        self._client.watch(on_status)

    def waiting(self) -> Waiting:
        queue = self._client.queue if self._client.connected else None
        return Waiting(queue.waiting, queue.limit, queue.paused) if queue else Waiting()

    def pause(self, paused: bool) -> None:
        (self._client.pause if paused else self._client.resume)(Deadline(_ANSWER_S))

    def cancel_other(self, task_id: str) -> bool:
        return self._client.cancel(task_id, Deadline(_ANSWER_S))

    def load(self, scene: str) -> None:
        self._client.reset_scene(scene)

    def picture(self, object_id: str) -> Image:
        self._require(self._close_up, "This robot has no camera.")
        if not object_id:
            self._wanted_at["rgb/image/compressed"] = time.monotonic()
            if self._moving and (frame := self._frame):  # The service waits for the step to end.
                return frame
        return self._client.close_up(object_id, Deadline(_PICTURE_S))

    def object_at(self, x: float, y: float) -> str:
        why = "This robot cannot say what is at a point of its picture. Use the map or the list."
        self._require(self._object_at, why)
        missing = PlannerError(ErrorCode.UNSUPPORTED, why)
        request, deadline = ObjectAt.Request(x=x, y=y), Deadline(2 * _ANSWER_S)
        response = Peer().call(
            self._object_at, request, deadline, patience_s=_ANSWER_S, missing=missing
        )
        raise_error(response)
        return str(response.object_id)

    def close(self) -> None:
        self._client.close()

    def _require(self, service: Any, why_not: str) -> None:
        """A service of the executor. Only one that runs can be said to lack it."""
        if not service.service_is_ready():
            fault = self._liveness.fault()
            code = ErrorCode.NO_EXECUTOR if fault else ErrorCode.UNSUPPORTED
            raise PlannerError(code, fault or why_not)

    def _read_parameters(self, node: str) -> dict[str, Any]:
        names = list(parameters_of(node))
        missing = PlannerError(ErrorCode.NO_PLANNER, f"The node {node} does not answer.")
        if not self._client.connected:
            raise missing
        response = Peer().call(
            self._parameters[node],
            GetParameters.Request(names=names),
            Deadline(2 * _ANSWER_S),
            patience_s=_ANSWER_S,
            missing=missing,
        )
        return dict(zip(names, map(parameter_value_to_python, response.values), strict=False))

    def _subscribe_as_wanted(self) -> None:
        for topic, kind, callback, profile in (
            ("map", OccupancyGrid, self._on_map, qos.LATCHED),
            ("path", Path, self._on_path, qos.LATCHED),
            ("rgb/image/compressed", CompressedImage, self._on_frame, qos.PICTURES),
        ):
            wanted = time.monotonic() - self._wanted_at[topic] < _UNWATCHED_S
            if wanted and topic not in self._subscriptions:
                subscription = self._node.create_subscription(kind, topic, callback, profile)
                self._subscriptions[topic] = subscription
            elif not wanted and topic in self._subscriptions:
                self._node.destroy_subscription(self._subscriptions.pop(topic))
                self._frame = None

    def _on_map(self, grid: Any) -> None:
        size, width, origin = grid.info.resolution, grid.info.width, grid.info.origin.position
        free = (divmod(index, width) for index, value in enumerate(grid.data) if value == 0)
        self._floor = tuple(
            (-(origin.y + (row + 0.5) * size), origin.x + (column + 0.5) * size)
            for row, column in free
        )

    def _on_path(self, path: Any) -> None:
        self._path = tuple((-p.pose.position.y, p.pose.position.x) for p in path.poses)

    def _on_frame(self, image: Any) -> None:
        self._frame = image_from_msg(image)


def attach(namespace: str, *, search_s: float | None) -> RosBackend | None:
    """Attach at once, or with `search_s` only if a planner turns up in that time."""
    client = PlannerClient(namespace)
    give_up = time.monotonic() + (search_s or 0)
    while not client.connected and time.monotonic() < give_up:
        time.sleep(0.02)
    if search_s is None or client.connected:
        return RosBackend(client)
    client.close()
    return None
