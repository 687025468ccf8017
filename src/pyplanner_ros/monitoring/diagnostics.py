"""`/diagnostics`: each node reports on itself, and on the model or the simulator that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue

from pyplanner_ros import qos
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.timers import steady_timer

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR

PERIOD_S = 1.0


@dataclass(frozen=True)
class Health:
    """How one part is. `subject` names it within its node: node, model or simulator."""

    subject: str
    level: bytes
    message: str
    values: Mapping[str, object] = field(default_factory=dict)


def report_health(node: Any, examine: Callable[[], Iterable[Health]]) -> None:
    """Publish what `examine` says every second, while anything subscribes.

    The topic is global, as aggregators expect, so each name starts with the node's namespace.
    """
    publisher = node.create_publisher(DiagnosticArray, "/diagnostics", qos.COMMANDS)
    name = node.get_fully_qualified_name().lstrip("/")

    def status_of(health: Health) -> Any:
        values = [fill(KeyValue(), key=k, value=str(v)) for k, v in health.values.items()]
        return fill(
            DiagnosticStatus(level=health.level, values=values),
            name=f"{name}: {health.subject}",
            message=health.message,
            hardware_id=node.get_namespace(),
        )

    def publish() -> None:
        if publisher.get_subscription_count():
            msg = DiagnosticArray(status=[status_of(health) for health in examine()])
            msg.header.stamp = node.get_clock().now().to_msg()
            publisher.publish(msg)

    steady_timer(node, PERIOD_S, publish).reset()


def node_health(node: Any, doing: str, needs: Mapping[str, str], **values: object) -> Health:
    """A node's own entry. `needs` gives, for each peer, a topic that only that peer publishes."""
    missing = [peer for peer, topic in needs.items() if not node.count_publishers(topic)]
    if missing:
        message = f"{doing} There is no {' and no '.join(missing)} in {node.get_namespace()}."
        return Health("node", WARN, message, values)
    return Health("node", OK, doing, values)
