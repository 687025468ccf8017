"""Keeping all of a process's calls to one model within its rate limit."""

from __future__ import annotations

import threading
import time

from pyplanner.deadline import Deadline
from pyplanner.models.providers import Endpoint


class Pace:
    """`answered` counts the calls that got through, which shows that a limit is only passing."""

    def __init__(self) -> None:
        self.answered = 0
        self._not_before = 0.0
        self._lock = threading.Lock()

    def pause(self, seconds: float) -> None:
        """Hold back every call, as a server that has refused one would refuse them too."""
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + seconds)

    def wait(self, per_minute: float, deadline: Deadline) -> None:
        """Return when it is this call's turn. A rate of 0 is no limit."""
        while True:
            with self._lock:
                now = time.monotonic()
                wait_s = self._not_before - now
                if wait_s <= 0:
                    self._not_before = now + (60 / per_minute if per_minute else 0)
                    return
            deadline.sleep(wait_s)


_paces: dict[tuple[str, str], Pace] = {}


def pace_of(endpoint: Endpoint) -> Pace:
    return _paces.setdefault((endpoint.url, endpoint.model), Pace())
