"""Timers for heartbeats and time limits."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rclpy.clock import Clock, ClockType


def steady_timer(node: Any, period_s: float, callback: Callable[[], object]) -> Any:
    """A timer that waits for `reset`, and ignores `use_sim_time` and jumps of the system clock."""
    timer = node.create_timer(period_s, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))
    timer.cancel()
    return timer
