"""The `skill_executor` node."""

from __future__ import annotations

import contextlib
from typing import Any

from pyplanner import library
from pyplanner.core.domain import Domain
from pyplanner.core.protocols import Robot
from pyplanner.domains.domain import FileDomain
from pyplanner_ros.bindings import knowledge
from pyplanner_ros.bindings.check import check
from pyplanner_ros.bindings.config import Bindings
from pyplanner_ros.bindings.robot import ActionRobot
from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.executor.symbolic import EditableSymbolicRobot
from pyplanner_ros.lifecycle import ManagedNode
from pyplanner_ros.monitoring.diagnostics import ERROR, OK, Health, node_health, report_health
from pyplanner_ros.monitoring.markers import publish_markers
from pyplanner_ros.monitoring.robot import RobotMonitor
from pyplanner_ros.monitoring.settings import MonitorSettings
from pyplanner_ros.settings import BindingSettings, LinkSettings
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
        domain = library.load_domain(self.values())
        review = check(domain, BindingSettings.pick(self.values()).robot_file)
        for warning in review.warnings:
            self.get_logger().warning(warning)
        if bindings := review.require_sound():
            self._drive_actions(domain, bindings)
        elif isinstance(domain, FileDomain):
            symbolic = EditableSymbolicRobot(domain)
            self._serve(symbolic, facts=symbolic.store)
            report_health(self, self._health)
        elif own := domain.symbolic_robot():
            self._serve(own)
            report_health(self, self._health)
        else:
            simulator = self._simulator()
            self._serve(simulator, truth=simulator.truth, camera=simulator)
            settings = MonitorSettings.pick(self.values())
            self.monitor = RobotMonitor(self, simulator, self.server, settings)
            self._closing.callback(self.monitor.close)
        self.autostart()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.server.set_active(active)

    def close(self) -> None:
        self._closing.close()

    def _simulator(self) -> SimRobot:
        return self._closing.enter_context(SimRobot(RobotSettings.pick(self.values())))

    def _drive_actions(self, domain: Domain, bindings: Bindings) -> None:
        known: knowledge.Knowledge
        store = None
        if isinstance(domain, FileDomain):
            known = facts = knowledge.FactKnowledge(self, domain, bindings)
            store = facts.store
        elif bindings.state:
            known = knowledge.ReportedState(self, domain, bindings.state)
        else:
            known = knowledge.SimulatedState(domain.symbolic_robot() or self._simulator())
        connect_s = BindingSettings.pick(self.values()).server_timeout_s
        robot = ActionRobot(self, domain, bindings, known, connect_s)
        self._serve(robot, facts=store)
        robot.tell = self.server.tell

        def servers() -> Health:
            if absent := sorted({str(c.binding) for c in robot.callers.values() if not c.ready()}):
                return Health("servers", ERROR, f"Nothing offers {', '.join(absent)}.")
            return Health("servers", OK, "Each step's server is there.")

        report_health(self, lambda: [*self._health(), servers()])

    def _serve(self, robot: Robot, **options: Any) -> None:
        patience_s = LinkSettings.pick(self.values()).heartbeat_timeout_s
        self.robot = robot
        self.server = StepServer(
            self, robot, heartbeat_timeout_s=patience_s, active=False, **options
        )
        self._closing.callback(self.server.close)
        if not isinstance(robot, SimRobot):  # That one's monitor draws them.
            publish_markers(self, self.server)

    def _health(self) -> list[Health]:
        doing = "Running a task." if self.server.busy else "Idle." if self.active else "Not active."
        return [node_health(self, doing, {"planner": "task_status"})]
