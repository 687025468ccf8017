"""Keeps long loops within a deadline."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError

_TICKS_PER_CHECK = 256

Check = Callable[[], None]
"""Raises if a limit has been reached."""


class QuotaError(Exception):
    """The work that `Ticker.quota` allowed is used up."""


class Ticker:
    """Counts work in ticks of a few microseconds, and checks the deadline every so many."""

    def __init__(self, deadline: Deadline | None) -> None:
        self._deadline = deadline
        self.ticks = 0
        self._next_check = 0
        self._last_tick = math.inf

    def check(self) -> None:
        self._next_check = self.ticks + _TICKS_PER_CHECK
        if self._deadline is not None:
            self._deadline.check()
        if self.ticks > self._last_tick:
            raise QuotaError

    def tick(self, ticks: int = 1) -> None:
        self.ticks += ticks
        if self.ticks >= self._next_check:
            self.check()

    @contextmanager
    def quota(self, ticks: int) -> Iterator[None]:
        """Raise `QuotaError` inside the block once it has taken about `ticks`."""
        self._last_tick = self.ticks + ticks
        try:
            yield
        finally:
            self._last_tick = math.inf


@contextmanager
def until_timeout() -> Iterator[None]:
    """Leave the block quietly when a limit is reached. A cancel is still raised."""
    try:
        yield
    except PlannerError as error:
        if error.code is not ErrorCode.TIMEOUT:
            raise
