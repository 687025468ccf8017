"""The clock behind planning latency. It stands still while something is loaded for the first time.

Otherwise whichever method happens to run first in a process would pay for all that follow.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class _Stopped(threading.local):
    seconds = 0.0


_stopped = _Stopped()


def working_time_s() -> float:
    """As `time.perf_counter`, less what this thread has spent `loading`."""
    return time.perf_counter() - _stopped.seconds


@contextmanager
def loading() -> Iterator[None]:
    """Marks a block or a function whose result the process keeps. It may be nested."""
    began_s = working_time_s()
    try:
        yield
    finally:
        _stopped.seconds += working_time_s() - began_s
