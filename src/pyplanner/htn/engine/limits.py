"""Keeps long loops within a deadline."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError

_TICKS_PER_CHECK = 256


class Ticker:
    """Checks a deadline, if there is one: at once, or on every so many of a tight loop's ticks."""

    def __init__(self, deadline: Deadline | None) -> None:
        self._deadline = deadline
        self.ticks = 0

    def check(self) -> None:
        if self._deadline is not None:
            self._deadline.check()

    def tick(self) -> None:
        if self.ticks % _TICKS_PER_CHECK == 0:
            self.check()
        self.ticks += 1


@contextmanager
def until_timeout() -> Iterator[None]:
    """Leave the block quietly when a limit is reached. A cancel is still raised."""
    try:
        yield
    except PlannerError as error:
        if error.code is not ErrorCode.TIMEOUT:
            raise
