"""Everything that the executor shows of a simulated robot, beside the topic contract."""

from __future__ import annotations

import threading
import time
import traceback
from typing import Any

from nav_msgs.msg import OccupancyGrid, Path
from pyplanner_msgs.srv import ObjectAt

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.world import Vec3
from pyplanner_ros.convert.records import error_to_msg
from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.monitoring.camera import CameraTopics
from pyplanner_ros.monitoring.diagnostics import ERROR, OK, WARN, Health, node_health, report_health
from pyplanner_ros.monitoring.floor import occupancy_grid, walked_path
from pyplanner_ros.monitoring.frames import PoseTopics
from pyplanner_ros.monitoring.markers import MarkerTopic
from pyplanner_ros.monitoring.outlet import Outlet
from pyplanner_ros.monitoring.settings import MonitorSettings
from pyplanner_ros.monitoring.teleop import Teleop
from pyplanner_ros.spinning import STOP_TIMEOUT_S
from thor_sim_bridge import SimRobot
from thor_sim_bridge.picking import object_at
from thor_sim_bridge.scenes.geometry import Pose


class RobotMonitor:
    """Publishes the camera, `odom`, `tf`, `map`, `path`, `markers` and `/diagnostics`.

    It also takes `cmd_vel`, and offers `object_at`. A thread of its own samples the robot's latest
    event, so a step never waits for a picture, and nothing is made for a topic with no subscriber.
    """

    def __init__(
        self, node: Any, robot: SimRobot, server: StepServer, settings: MonitorSettings
    ) -> None:
        self._node, self._robot, self._server = node, robot, server
        self._period_s = 1 / settings.monitor_rate_hz
        self._events = 0
        self._problem = ""
        self._reachable: tuple[int, tuple[Vec3, ...]] = (0, ())
        self._surveyed_epoch = 0
        self._poses, self._camera = PoseTopics(node), CameraTopics(node)
        self._map = Outlet(node, OccupancyGrid, "map")
        self._path = Outlet(node, Path, "path")
        self._markers = MarkerTopic(node, server)
        self._teleop = Teleop(node, robot, server, settings.cmd_vel_timeout_s)
        node.create_service(ObjectAt, "object_at", self._on_object_at)
        robot.add_listener(self._count_event)
        report_health(node, lambda: (self._executor_health(), self._simulator_health()))
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="monitor", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(STOP_TIMEOUT_S)

    def _on_object_at(self, request: Any, response: Any) -> Any:
        try:
            if not (0 <= request.x <= 1 and 0 <= request.y <= 1):
                raise invalid("x and y are shares of the picture, from 0 to 1.")
            if not self._robot.alive:
                raise PlannerError(ErrorCode.SIMULATOR_START, "No simulator is running.")
            response.object_id = object_at(self._robot.event, request.x, request.y)
        except PlannerError as error:
            error_to_msg(response, error)
        return response

    def _count_event(self) -> None:
        self._events += 1

    def _run(self) -> None:
        last, spent_s = None, 0.0
        # However slow the pictures are, half of each period is left to the steps.
        while not self._closed.wait(max(self._period_s - spent_s, self._period_s / 2)):
            serial, began = self._events, time.monotonic()
            if self._robot.alive:
                try:
                    self._update(serial, at_rest=serial == last and not self._server.busy)
                    self._problem = ""
                except Exception as error:  # A monitor's fault must not end monitoring.
                    self._complain(error)
            last, spent_s = serial, time.monotonic() - began

    def _update(self, serial: int, *, at_rest: bool) -> None:
        robot, event, stamp = self._robot, self._robot.event, self._node.get_clock().now().to_msg()
        if self._poses.watched:
            pose = Pose.from_metadata(event.metadata["agent"])
            self._poses.publish(pose, robot.epoch, stamp)
        # First: a raw picture fills Fast DDS's shared memory, and would push out what came just
        # before it. rviz2 warns of such lost messages.
        self._camera.publish(event, stamp)
        self._update_map(stamp, at_rest=at_rest)
        walked = (robot.epoch, robot.walked_m)
        self._path.keep_up(walked, lambda: walked_path(robot.path, stamp), at_rest=at_rest)
        epoch, reachable = self._reachable
        reachable = reachable if epoch == robot.epoch else ()
        self._markers.keep_up(serial, robot.truth, reachable, at_rest=at_rest)

    def _update_map(self, stamp: Any, *, at_rest: bool) -> None:
        epoch, (known_epoch, points) = self._robot.epoch, self._reachable
        if known_epoch == epoch:
            self._map.keep_up(epoch, lambda: occupancy_grid(points, stamp), at_rest=at_rest)
        elif self._surveyed_epoch != epoch and (
            self._markers.outlet.watched or self._map.wants(epoch, at_rest=at_rest)
        ):
            self._surveyed_epoch = epoch
            self._server.worker.submit(self._survey)

    def _survey(self) -> None:
        """On the worker's thread, since it may have to ask the simulator."""
        if self._robot.alive:
            points = self._robot.reachable_positions(self._server.deadline())
            self._reachable = (self._robot.epoch, points)

    def _complain(self, error: Exception) -> None:
        expected = isinstance(error, PlannerError)
        problem = str(error) if expected else repr(error)
        if problem != self._problem and not self._closed.is_set():
            self._node.get_logger().error(problem if expected else traceback.format_exc())
        self._problem = problem

    def _executor_health(self) -> Health:
        if self._problem:
            return Health("node", WARN, f"A monitoring topic fails: {self._problem}")
        doing = "Running a task." if self._server.busy else "Idle."
        return node_health(self._node, doing, {"planner": "task_status"})

    def _simulator_health(self) -> Health:
        robot = self._robot
        values: dict[str, object] = {"backend": robot.backend}
        if not robot.alive:
            fault = robot.fault
            return Health("simulator", ERROR if fault else WARN, fault or "Starting.", values)
        values |= {
            "scene": robot.event.metadata["sceneName"].removesuffix("_physics"),
            "epoch": robot.epoch,
            "walked_m": round(robot.walked_m, 2),
        }
        if reason := robot.fallback_reason:
            return Health("simulator", WARN, f"The embedded one stands in. {reason}", values)
        return Health("simulator", OK, "Running.", values)
