"""An executor whose cost for each message does not grow with the node's number of topics."""

from __future__ import annotations

import time
from typing import Any

from rclpy.executors import SingleThreadedExecutor

_EVENTS_EVERY_S = 0.5


class LeanExecutor(SingleThreadedExecutor):
    """Looks for QoS events, which only log a warning, twice a second at most.

    rclpy rebuilds its wait set twice for each message, and every publisher and subscription puts
    one or two such events in it. An event that is left out stays pending, so none is lost.
    """

    _events_at = 0.0
    _with_events = True

    def spin_once(self, timeout_sec: float | None = None) -> None:
        now = time.monotonic()
        self._with_events = now >= self._events_at
        if self._with_events:
            self._events_at = now + _EVENTS_EVERY_S
        super().spin_once(timeout_sec)

    def can_execute(self, entity: Any) -> bool:
        if not self._with_events and hasattr(entity, "event_type"):
            return False
        return bool(super().can_execute(entity))
