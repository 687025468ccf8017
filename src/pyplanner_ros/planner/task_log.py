"""The few lines in which the log tells a task."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.logging import LoggingSeverity

from pyplanner.core.result import Phase, Progress
from pyplanner.goals import describe_goal

MOVING = (Phase.EXECUTING, Phase.SEARCHING)


def log_info(logger: Any, text: str) -> None:
    """As `logger.info`, without its search of the call stack, which costs as much as a message."""
    printable = text.encode(errors="replace").decode()
    log = rclpy_implementation.rclpy_logging_rcutils_log
    log(LoggingSeverity.INFO, logger.name, printable, "log_info", __file__, 0)


def news(before: Progress, now: Progress) -> Iterator[str]:
    """What is worth a line between two reports: the goal, a replan and its cause, a step."""
    if now.goal and now.goal != before.goal:
        yield f"goal: {describe_goal(now.goal)}"
    if now.replans > before.replans:
        causes = (d for d in reversed(now.decisions) if d.startswith("Replanning"))
        yield f"replan {now.replans}: {next(causes, '').removeprefix('Replanning. ')}"
    if _current(now) and _current(now) != _current(before):
        yield _current(now)


def _current(progress: Progress) -> str:
    index, steps = progress.step_index, progress.steps
    moving = progress.phase in MOVING and index < len(steps)
    return f"step {index + 1} of {len(steps)}: {steps[index].step}" if moving else ""
