"""Showing a task's progress and result in a terminal."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Sequence

from pyplanner.core.result import Progress, TaskResult
from pyplanner.core.steps import StepRecord
from pyplanner.core.verdict import OBSERVED
from pyplanner.errors import ErrorCode
from pyplanner.goals import Goal, describe_goal


def _line(label: str, text: str) -> None:
    """Print one labelled line. Text from a model or a scene cannot steer the terminal."""
    shown = "".join(char if char.isprintable() else " " for char in text)
    with contextlib.suppress(BrokenPipeError):  # The task goes on if its reader has left.
        print(f"{label:<10}{shown}", flush=True)


class TaskPrinter:
    """Prints each part of a task once, as it becomes known, or one JSON object at the end."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._goal: Goal = ()
        self._assumptions: Sequence[str] = ()
        self._steps_shown = 0

    def progress(self, progress: Progress) -> None:
        if not self._as_json:
            done = [record for record in progress.steps if record.success is not None]
            self._catch_up(progress.goal, progress.assumptions, done)

    def finish(self, result: TaskResult) -> int:
        """Print the result and return the exit status."""
        if self._as_json:
            print(json.dumps(result.to_dict()))
        else:
            self._catch_up(result.goal, result.assumptions, result.steps)
            self._conclude(result)
        if result.outcome.ok:
            return 0
        return 2 if result.error_code is ErrorCode.INVALID_REQUEST else 1

    def _catch_up(
        self, goal: Goal, assumptions: Sequence[str], steps: Sequence[StepRecord]
    ) -> None:
        if goal and goal != self._goal:
            _line("New goal" if self._goal else "Goal", describe_goal(goal))
            self._goal = goal
        if goal or assumptions:
            for old in (one for one in self._assumptions if one not in assumptions):
                _line("Withdrawn", old)
            for new in (one for one in assumptions if one not in self._assumptions):
                _line("Assuming", new)
            self._assumptions = assumptions
        for record in steps[self._steps_shown :]:
            self._steps_shown += 1
            status = {True: "ok", False: f"FAILED: {record.message}", None: ""}[record.success]
            _line(f"Step {self._steps_shown}", f"{record.step!s:<36} {status}".rstrip())

    def _conclude(self, result: TaskResult) -> None:
        for edit in result.metrics.repairs:
            _line("Repair", edit)
        for item in result.evidence:
            label = "Evidence" if item.source == OBSERVED else "Opinion"
            _line(label, f"[{'yes' if item.holds else 'NO'}] {item.condition}: {item.detail}")
        code = f" ({result.error_code.name})" if result.error_code else ""
        _line("Result", f"{result.outcome.name.lower()}{code}: {result.message}")
        for choice in result.choices:
            _line("Choice", choice)
        metrics = result.metrics
        if metrics.notes:
            _line("Note", metrics.notes)
        if metrics.method:
            _line(
                "Cost",
                f"{metrics.method} planned for {metrics.latency_s:.3f} s; "
                f"model calls: {metrics.llm_calls}; replans: {metrics.replans}",
            )
        if result.backend:
            _line("Backend", result.backend)
