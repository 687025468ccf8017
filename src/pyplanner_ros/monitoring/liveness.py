"""Noticing within seconds that a node has died. DDS alone takes 20 s to miss a killed process."""

from __future__ import annotations

import time
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from pyplanner_ros import qos

SILENT_S = 3.5
_FORGOTTEN_S = 30.0  # By then DDS knows, and a node that sends no diagnostics may have taken over.
_PUBLISHES = {"skill_executor": "world_state", "goal_checker": "goal_verdict"}


class Liveness:
    """Follows the diagnostics of the nodes in one client's namespace."""

    def __init__(self, client: Any) -> None:
        self._client, self._node = client, client.node
        self._heard_at: dict[str, float] = {}
        self._node.create_subscription(DiagnosticArray, "/diagnostics", self._hear, qos.COMMANDS)

    def fault(self) -> str:
        """Why no task can run now, or nothing."""
        namespace = self._node.get_namespace()
        if not self._client.connected or self._silent("planner"):
            return f"No planner is running in the namespace {namespace}."
        for name, topic in _PUBLISHES.items():
            if self._silent(name) or not self._node.count_publishers(topic):
                return f"No {name} is running in the namespace {namespace}."
        return ""

    def _silent(self, name: str) -> bool:
        now = time.monotonic()
        return SILENT_S < now - self._heard_at.get(name, now) < _FORGOTTEN_S

    def _hear(self, msg: Any) -> None:
        for status in msg.status:
            if status.hardware_id == self._node.get_namespace():
                self._heard_at[status.name.partition(":")[0].rpartition("/")[2]] = time.monotonic()
