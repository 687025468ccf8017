"""A time limit and a cancel signal, passed together to everything that waits."""

from __future__ import annotations

import copy
import threading
import time

from pyplanner.errors import ErrorCode, PlannerError

POLL_S = 0.01
"""How often a wait that cannot be woken directly should call `Deadline.check`."""


class Deadline:
    """Ends a wait when time runs out or another thread cancels."""

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._end = time.monotonic() + timeout_s
        self._canceled = threading.Event()
        self._causes: list[tuple[ErrorCode, str]] = []

    @property
    def remaining_s(self) -> float:
        return max(0.0, self._end - time.monotonic())

    @property
    def expired(self) -> bool:
        return time.monotonic() >= self._end

    @property
    def canceled(self) -> bool:
        return self._canceled.is_set()

    def within(self, timeout_s: float) -> Deadline:
        """A deadline that comes no later than this one and shares its cancel signal."""
        child = copy.copy(self)
        if timeout_s < self.remaining_s:
            child._timeout_s, child._end = timeout_s, time.monotonic() + timeout_s
        return child

    def cancel(
        self, code: ErrorCode = ErrorCode.CANCELED, message: str = "The task was canceled."
    ) -> None:
        """Make `check` raise this error from now on. The first cause is kept."""
        self._causes.append((code, message))
        self._canceled.set()

    def check(self) -> None:
        """Raise `PlannerError` if canceled or out of time."""
        if self._canceled.is_set():
            raise PlannerError(*self._causes[0])
        if self.expired:
            raise PlannerError(ErrorCode.TIMEOUT, f"Timed out after {self._timeout_s:g} s.")

    def sleep(self, seconds: float) -> None:
        """Wait, and raise as soon as the deadline is canceled or runs out."""
        self._canceled.wait(min(seconds, self.remaining_s))
        self.check()
