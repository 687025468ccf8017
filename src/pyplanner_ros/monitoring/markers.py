"""The topic `markers`, for any robot: its scene or its facts, and the latest task."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Any

from pyplanner_msgs.msg import TaskQueue
from visualization_msgs.msg import Marker, MarkerArray

from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import Vec3, WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert.geometry import FRAME
from pyplanner_ros.convert.task import progress_from_msg, result_from_msg
from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.monitoring.frames import OverviewFrame
from pyplanner_ros.monitoring.labels import Labels
from pyplanner_ros.monitoring.outlet import Outlet
from pyplanner_ros.monitoring.overview import Overview
from pyplanner_ros.monitoring.scene_markers import SceneMarkers
from pyplanner_ros.monitoring.task_markers import (
    fact_markers,
    queue_markers,
    route_markers,
    stops_of,
    task_markers,
)
from pyplanner_ros.optional_subscription import OptionalSubscription
from pyplanner_ros.timers import steady_timer

_SILENT_S = 5.0
_PERIOD_S = 0.25
_NO_QUEUE: tuple[tuple[str, ...], bool] = ((), False)
_LOST = PlannerError(ErrorCode.NO_PLANNER, "The planner fell silent, so the outcome is unknown.")


class Painter:
    """Draws the successive states of one scene. `reachable` is its walkable floor, if known."""

    def __init__(self, first: WorldState, reachable: Sequence[Vec3] = ()) -> None:
        self.view = Overview.of(first, reachable)
        self._first, self._scene = first, SceneMarkers(reachable)

    def draw(
        self, world: WorldState, progress: Progress | None = None, result: TaskResult | None = None
    ) -> list[Marker]:
        view, labels = self.view, Labels(self.view)
        markers = task_markers(progress, result, view)
        if not any(any(obj.position) for obj in world.objects):
            return markers + fact_markers(world, self._first, view)
        labels.reserve(world.agent.position, 0.1)
        named: set[str] = set()
        if progress:
            if stops := stops_of(progress, result, world):
                markers += route_markers(stops, world, view, labels)
            steps = [record.step for record in (result or progress).steps]
            named = {key for step in steps for key in (step.object_id, step.target_id)}
        return markers + self._scene.draw(world, labels, named)


class MarkerTopic:
    """Publishes `markers`, and the frame that rviz2's default view follows."""

    def __init__(self, node: Any, server: StepServer) -> None:
        self.outlet, self._frame = Outlet(node, MarkerArray, "markers"), OverviewFrame(node)
        self._states = server.states
        self._status: Any = None
        self._heard_at = 0.0
        self._painted: tuple[object, Painter] | None = None
        self._node = node
        self._queue, self._queue_at = _NO_QUEUE, 0.0
        self._queue_subscription = OptionalSubscription(
            node,
            lambda: node.create_subscription(TaskQueue, "task_queue", self._on_queue, qos.LATCHED),
        )
        server.status_listeners.append(self._note)

    def keep_up(
        self,
        state: object,
        world: Callable[[], WorldState],
        reachable: Sequence[Vec3] = (),
        *,
        at_rest: bool,
    ) -> None:
        """`state` is any value that changes whenever the `world` does."""
        if self._node.executor:
            self._queue_subscription.want(self.outlet.watched)
        if time.monotonic() - self._queue_at > _SILENT_S:
            self._queue = _NO_QUEUE
        status = self._status
        lost = (
            status and status.phase != Phase.DONE and time.monotonic() - self._heard_at > _SILENT_S
        )
        task = status and (status.task_id, status.phase, status.step_index, len(status.steps), lost)
        self.outlet.keep_up(
            (state, task, len(reachable), self._queue),
            lambda: self._draw(world(), reachable, status, lost),
            at_rest=at_rest,
        )

    def _note(self, status: Any) -> None:
        self._heard_at, self._status = time.monotonic(), status

    def _on_queue(self, queue: Any) -> None:
        waiting = tuple(task.task or task.task_id for task in queue.waiting)
        self._queue_at, self._queue = time.monotonic(), (waiting, queue.paused)

    def _draw(
        self, world: WorldState, reachable: Sequence[Vec3], status: Any, lost: bool
    ) -> MarkerArray:
        scene = (world.epoch, bool(world.objects), len(reachable))
        if self._painted is None or self._painted[0] != scene:
            self._painted = scene, Painter(world, reachable)
            self._frame.publish(self._painted[1].view)
        progress, result = status and progress_from_msg(status), None
        if lost:
            result = TaskResult.from_error(_LOST)
        elif status and status.phase == Phase.DONE:
            result = result_from_msg(status)
            if status.state.sequence and status.state.epoch != self._states.latest.epoch:
                progress = result = None  # Its verdict is about a scene that is gone.
        wipe = Marker(action=Marker.DELETEALL)
        wipe.header.frame_id = FRAME
        painter = self._painted[1]
        queue = queue_markers(*self._queue, painter.view)
        return MarkerArray(markers=[wipe, *painter.draw(world, progress, result), *queue])


def publish_markers(node: Any, server: StepServer) -> None:
    """Keep `markers` up with the states that a server publishes, for a robot with no monitor."""
    topic = MarkerTopic(node, server)

    def keep_up() -> None:
        states = server.states
        topic.keep_up(states.latest, lambda: states.observed, at_rest=not server.busy)

    steady_timer(node, _PERIOD_S, keep_up).reset()
