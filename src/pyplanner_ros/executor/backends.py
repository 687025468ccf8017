"""The robots that `skill_executor` runs in place of the household's simulator."""

from __future__ import annotations

from collections.abc import Callable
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
from pyplanner_ros.monitoring.diagnostics import ERROR, OK, Health, node_health, report_health
from pyplanner_ros.monitoring.markers import publish_markers
from pyplanner_ros.settings import BindingSettings


def serve_backend(node: Any, simulator: Callable[[], Robot]) -> StepServer | None:
    """Serve the bound actions, or else the domain's symbolic backend. None if it has neither."""
    domain = library.load_domain(node.values())
    review = check(domain, BindingSettings.pick(node.values()).robot_file)
    for warning in review.warnings:
        node.get_logger().warning(warning)
    server: StepServer
    if bindings := review.require_sound():
        server = _serve_actions(node, domain, bindings, simulator)
    elif isinstance(domain, FileDomain):
        symbolic = EditableSymbolicRobot(domain)
        server = node.serve(symbolic, facts=symbolic.store)
    elif own := domain.symbolic_robot():
        server = node.serve(own)
    else:
        return None

    def health() -> list[Health]:
        doing = "Running a task." if server.busy else "Idle." if node.active else "Not active."
        servers = [_server_health(node.robot)] if bindings else []
        return [node_health(node, doing, {"planner": "task_status"}), *servers]

    report_health(node, health)
    publish_markers(node, server)
    return server


def _serve_actions(
    node: Any, domain: Domain, bindings: Bindings, simulator: Callable[[], Robot]
) -> StepServer:
    known: knowledge.Knowledge
    store = None
    if isinstance(domain, FileDomain):
        known = facts = knowledge.FactKnowledge(node, domain, bindings)
        store = facts.store
    elif bindings.state:
        known = knowledge.ReportedState(node, domain, bindings.state)
    else:
        known = knowledge.SimulatedState(domain.symbolic_robot() or simulator())
    connect_s = BindingSettings.pick(node.values()).server_timeout_s
    robot = ActionRobot(node, domain, bindings, known, connect_s)
    server: StepServer = node.serve(robot, facts=store)
    robot.tell, server.diagnose = server.tell, robot.diagnose
    return server


def _server_health(robot: ActionRobot) -> Health:
    if absent := sorted({str(c.binding) for c in robot.callers.values() if not c.ready()}):
        return Health("servers", ERROR, f"Nothing offers {', '.join(absent)}.")
    return Health("servers", OK, "Each step's server is there.")
