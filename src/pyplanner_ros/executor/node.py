"""The `skill_executor` node."""

from __future__ import annotations

from typing import Any

from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.lifecycle import ManagedNode
from pyplanner_ros.monitoring.robot import RobotMonitor
from pyplanner_ros.monitoring.settings import MonitorSettings
from pyplanner_ros.settings import LinkSettings
from thor_sim_bridge import SimRobot
from thor_sim_bridge.settings import RobotSettings


class SkillExecutorNode(ManagedNode):
    """Runs steps as skills in a simulator. `StepServer` and `RobotMonitor` list its topics.

    If the simulator cannot start, the node stays up, and each task tries again and gets the reason.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("skill_executor", **options)
        values = self.values()
        self.robot = SimRobot(RobotSettings.pick(values))
        self.server = StepServer(
            self,
            self.robot,
            truth=self.robot.truth,
            camera=self.robot,
            heartbeat_timeout_s=LinkSettings.pick(values).heartbeat_timeout_s,
            active=False,
        )
        self.monitor = RobotMonitor(self, self.robot, self.server, MonitorSettings.pick(values))
        self.autostart()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.server.set_active(active)

    def close(self) -> None:
        self.monitor.close()
        self.server.close()
        self.robot.close()
