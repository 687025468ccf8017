"""`cmd_vel`: driving the robot by hand between tasks."""

from __future__ import annotations

import math
import time
from typing import Any

from geometry_msgs.msg import TwistStamped
from rclpy.qos import qos_profile_sensor_data

from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.timers import steady_timer
from thor_sim_bridge import SimRobot
from thor_sim_bridge.steering import Steering, Velocity

_PERIOD_S = 0.05
_LONGEST_STRIDE_S = 0.5
_FASTEST = 10.0
_COMPLAIN_EVERY_S = 5.0


class Teleop:
    """Follows the latest velocity until it is `timeout_s` old. A task always has priority.

    A command that comes during a task is dropped, never kept for later.
    """

    def __init__(self, node: Any, robot: SimRobot, server: StepServer, timeout_s: float) -> None:
        self._logger, self._robot, self._server = node.get_logger(), robot, server
        self._steering = Steering(robot)
        self._timeout_s = timeout_s
        self._velocity = Velocity()
        self._driven_until = self._expires_at = 0.0
        self._moving = False
        self._timer = steady_timer(node, _PERIOD_S, self._tick)
        # Best effort matches every publisher, and a lost command is soon followed by another.
        node.create_subscription(TwistStamped, "cmd_vel", self._command, qos_profile_sensor_data)

    def _command(self, msg: TwistStamped) -> None:
        given = (msg.twist.linear.x, msg.twist.linear.y, msg.twist.angular.z)
        if why := self._objection(given):
            self._logger.warning(
                f"cmd_vel is ignored: {why}.", throttle_duration_sec=_COMPLAIN_EVERY_S
            )
            self._timer.cancel()
            return
        now = time.monotonic()
        self._velocity = Velocity(*(max(-_FASTEST, min(_FASTEST, value)) for value in given))
        self._expires_at = now + self._timeout_s
        if not any(given):
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._driven_until = now
            self._timer.reset()

    def _objection(self, given: tuple[float, ...]) -> str:
        if not all(map(math.isfinite, given)):
            return "it is not a finite number"
        if not self._server.active:
            return "the executor is not active"
        if self._server.busy:
            return "a task has the robot"
        return "" if self._robot.alive else "no simulator is running"

    def _tick(self) -> None:
        if self._moving:
            return
        until = min(time.monotonic(), self._expires_at)
        seconds, self._driven_until = min(until - self._driven_until, _LONGEST_STRIDE_S), until
        if until == self._expires_at or self._server.busy:
            self._timer.cancel()
        self._moving, velocity = True, self._velocity
        self._server.worker.submit(lambda: self._drive(velocity, seconds))

    def _drive(self, velocity: Velocity, seconds: float) -> None:
        try:
            deadline = self._server.deadline()
            if not self._objection(velocity) and self._steering.drive(velocity, seconds, deadline):
                self._server.states.publish(self._robot.observe(deadline))
        finally:
            self._moving = False
