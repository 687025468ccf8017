"""The plugin's link to the nodes of one namespace. It knows no Qt, and no call of it blocks."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any

from sensor_msgs.msg import CompressedImage

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner_ros import qos
from pyplanner_ros.client import PlannerClient, Status
from pyplanner_ros.monitoring.liveness import SILENT_S, Liveness

_ANSWER_S = 5.0


class Session:
    """ROS's threads only replace attributes, which the widget reads at its own pace.

    `status` is the latest task, whoever sent it, and `picture` the camera's latest JPEG. `notice`
    says why the last thing asked for here did not reach the robot. `dismissed` is the id of a task
    whose question will not be answered here.
    """

    def __init__(self, namespace: str) -> None:
        self.client = client = PlannerClient(namespace, follow_world=False)
        self.namespace: str = client.node.get_namespace()
        self.status: Status | None = None
        self.picture = b""
        self.notice = self.dismissed = ""
        self.liveness = Liveness(client)
        self._heard_at = 0.0
        self._connected = False
        self._taken_up: set[str] = set()
        self._threads: list[threading.Thread] = []
        self._open = Deadline(float("inf"))
        client.node.create_subscription(
            CompressedImage, "rgb/image/compressed", self._on_picture, qos.PICTURES
        )
        client.watch(self._on_status)

    @property
    def lost(self) -> bool:
        """Whether the planner fell silent in the middle of the latest task."""
        unfinished = self.status is not None and self.status.result is None
        return unfinished and time.monotonic() - self._heard_at > SILENT_S

    def question(self) -> TaskResult | None:
        """The planner's open question. One that is lost and starts again has forgotten it."""
        was_connected, self._connected = self._connected, self.client.connected
        result = self.status.result if self.status else None
        if result is None or result.outcome is not Outcome.NEEDS_CLARIFICATION:
            return None
        if was_connected and not self._connected:
            self.dismissed = result.task_id
        return None if result.task_id == self.dismissed else result

    def namespaces(self) -> list[str]:
        """Those in which a planner runs."""
        nodes = self.client.node.get_node_names_and_namespaces()
        return sorted({namespace for name, namespace in nodes if name == "planner"})

    def send(self, request: TaskRequest) -> None:
        def run() -> None:
            result = self.client.run(request, deadline=self._open)
            unseen = request.task_id not in self._taken_up and result.outcome is Outcome.ERROR
            if unseen or result.error_code is ErrorCode.BUSY:
                self.notice = f"{request.title[:80]!r} was not run. {result.message}"

        self._aside(run)

    def cancel(self, task_id: str) -> None:
        self._aside(lambda: self.client.cancel(task_id, Deadline(_ANSWER_S)))

    def pause(self, paused: bool) -> None:
        ask = self.client.pause if paused else self.client.resume
        self._aside(lambda: ask(Deadline(_ANSWER_S)))

    def leave(self) -> None:
        """Close once the tasks that were sent here have ended."""
        threading.Thread(target=self._close, args=(None,), daemon=True).start()

    def close(self) -> None:
        """Cancel the tasks that were sent here, since no one is left to watch them, and close."""
        self._open.cancel()
        self._close(_ANSWER_S)

    def _close(self, patience_s: float | None) -> None:
        for thread in self._threads:
            thread.join(patience_s)
        self.client.close()

    def _aside(self, work: Callable[[], object]) -> None:
        def run() -> None:
            try:
                work()
            except PlannerError as error:
                self.notice = error.message

        self.notice, thread = "", threading.Thread(target=run, daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()

    def _on_status(self, status: Status) -> None:
        self._taken_up.add(status.progress.task_id)
        self._heard_at, self.status = time.monotonic(), status

    def _on_picture(self, image: Any) -> None:
        self.picture = bytes(image.data)
