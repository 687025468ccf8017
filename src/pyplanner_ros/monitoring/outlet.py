"""A latched topic that costs nothing until somebody subscribes."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from pyplanner_ros import qos

REPEAT_S = 1.0
"""How often an unchanged message is sent again, for subscribers that do not ask for the latch."""


class Outlet:
    """Publishes about a subject: any value that changes whenever the message would."""

    def __init__(self, node: Any, kind: Any, topic: str) -> None:
        self._publisher = node.create_publisher(kind, topic, qos.LATCHED)
        self._subject: object = None
        self._shown_at: float | None = None

    @property
    def watched(self) -> bool:
        return bool(self._publisher.get_subscription_count())

    def wants(self, subject: object, *, at_rest: bool) -> bool:
        """Whether to publish now. With no subscriber, a stale latch is repaired only `at_rest`."""
        if self._shown_at is None:
            return self.watched
        if not self.watched:
            return at_rest and subject != self._subject
        return subject != self._subject or time.monotonic() - self._shown_at >= REPEAT_S

    def keep_up(self, subject: object, make: Callable[[], Any], *, at_rest: bool) -> None:
        if self.wants(subject, at_rest=at_rest):
            self._subject, self._shown_at = subject, time.monotonic()
            self._publisher.publish(make())
