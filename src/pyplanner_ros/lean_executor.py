"""An executor whose cost for each message does not grow with the node's number of topics."""

from __future__ import annotations

import threading
import time
from types import SimpleNamespace
from typing import Any

from rclpy.executors import SingleThreadedExecutor

_EVENTS_EVERY_S = 0.5
_MUTE = SimpleNamespace(trigger=lambda: None)


class LeanExecutor(SingleThreadedExecutor):
    """Builds fewer and smaller wait sets than rclpy, which builds two for each message.

    Each callback's handler wakes the executor, in case another thread is waiting in it. None is, so
    handlers get a mute guard condition. And QoS events, of which every topic has one or two and
    which only log a warning, are looked for twice a second. One that is left out stays pending.
    """

    _events_at = 0.0
    _with_events = True
    _making_handler: int | None = None

    @property
    def _guard(self) -> Any:
        return _MUTE if self._making_handler == threading.get_ident() else self._real_guard

    @_guard.setter
    def _guard(self, guard: Any) -> None:
        self._real_guard = guard

    def _make_handler(self, *arguments: Any) -> Any:
        self._making_handler = threading.get_ident()
        try:
            return super()._make_handler(*arguments)
        finally:
            self._making_handler = None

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
