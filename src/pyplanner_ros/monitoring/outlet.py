"""Publishing that costs nothing until somebody subscribes."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

REPEAT_S = 1.0
"""How often an unchanged message is sent again: the first can be lost to discovery."""


class Outlet:
    """A publisher that knows whether it is watched, and what it last showed."""

    def __init__(self, publisher: Any) -> None:
        self.publisher = publisher
        self._subject: object = None
        self._shown_at: float | None = None

    @property
    def watched(self) -> bool:
        return bool(self.publisher.get_subscription_count())

    def is_due(self, subject: object) -> bool:
        """Whether a subscriber lacks a message about `subject`, or should be reminded."""
        if not self.watched:
            return False
        overdue = self._shown_at is None or time.monotonic() - self._shown_at >= REPEAT_S
        return overdue or subject != self._subject

    def is_stale(self, subject: object) -> bool:
        """Whether the last message, which a latched topic keeps, was about something else."""
        return self._shown_at is not None and subject != self._subject

    def show(self, subject: object, message: Any) -> None:
        self._subject, self._shown_at = subject, time.monotonic()
        self.publisher.publish(message)

    def keep_up(self, subject: object, make: Callable[[], Any], *, at_rest: bool) -> None:
        """Serve a latched topic. Unwatched, it is only mended while the robot is at rest."""
        if self.is_due(subject) or (at_rest and self.is_stale(subject)):
            self.show(subject, make())
