"""The `skill_executor` node."""

from __future__ import annotations

import contextlib
from typing import Any

from pyplanner.core.protocols import Robot
from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.lifecycle import ManagedNode
from pyplanner_ros.monitoring.robot import RobotMonitor
from pyplanner_ros.monitoring.settings import MonitorSettings
from pyplanner_ros.settings import LinkSettings, may_have_bindings
from thor_sim_bridge import SimRobot
from thor_sim_bridge.settings import RobotSettings


class SkillExecutorNode(ManagedNode):
    """Runs steps on the robot's own actions if the domain binds them, and else in a simulator.

    That is the symbolic backend, for a domain that has one. `StepServer` and `RobotMonitor` list
    the topics. If the simulator cannot start, the node stays up, and each task tries again and gets
    the reason.
    """

    robot: Robot
    server: StepServer

    def __init__(self, **options: Any) -> None:
        super().__init__("skill_executor", **options)
        self._closing = contextlib.ExitStack()
        if not self._serve_backend():
            simulator = self._simulator()
            self.serve(simulator, truth=simulator.truth, camera=simulator)
            settings = MonitorSettings.pick(self.values())
            self.monitor = RobotMonitor(self, simulator, self.server, settings)
            self._closing.callback(self.monitor.close)
        self.autostart()

    def serve(self, robot: Robot, **options: Any) -> StepServer:
        patience_s = LinkSettings.pick(self.values()).heartbeat_timeout_s
        self.robot = robot
        self.server = StepServer(
            self, robot, heartbeat_timeout_s=patience_s, active=False, **options
        )
        self._closing.callback(self.server.close)
        return self.server

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.server.set_active(active)

    def close(self) -> None:
        self._closing.close()

    def _serve_backend(self) -> StepServer | None:
        """The simulated household needs neither a domain nor bindings, which take 10 MB to load."""
        if not may_have_bindings(self.values()):
            return None
        from pyplanner_ros.executor.backends import serve_backend

        return serve_backend(self, self._simulator)

    def _simulator(self) -> SimRobot:
        return self._closing.enter_context(SimRobot(RobotSettings.pick(self.values())))
