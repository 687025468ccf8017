"""A subscription that exists only while it is needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


class OptionalSubscription:
    """Starts subscribed. `subscribe` makes the subscription; any thread may say what it wants."""

    def __init__(self, node: Any, subscribe: Callable[[], Any]) -> None:
        self._node, self._subscribe = node, subscribe
        self._subscription = subscribe()
        self._wanted = True

    def want(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._node.executor.create_task(self._follow)

    def _follow(self) -> None:
        """Between two waits of the node's thread, when destroying is safe (ros2/rclpy#1206)."""
        if self._wanted and not self._subscription:
            self._subscription = self._subscribe()
        elif self._subscription and not self._wanted:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None
