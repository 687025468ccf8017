"""The task loop's tunable values."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class TaskSettings(Settings):
    method: str = setting("Verified", "The planning method of a task that names none.")
    task_timeout_s: float = setting(
        900.0, "The time limit of a task that sets none.", minimum=0.001, maximum=1e6
    )
    max_replans: int = setting(8, "How many times a task may replan after a failure.", minimum=0)
    max_steps: int = setting(500, "How many steps the robot may attempt in one task.", minimum=1)
    on_cancel: str = setting(
        "stop",
        "After a cancel, a preemption or a timeout: halt, or first switch off what the task ran.",
        choices=("stop", "make_safe"),
    )
    make_safe_timeout_s: float = setting(
        30.0, "How long on_cancel=make_safe may take.", minimum=0.001, maximum=1e6
    )
    repair: bool = setting(
        True, "Insert what a model's plan mechanically lacks: going there, opening, putting down."
    )
    max_revisions: int = setting(
        2, "How many times a plan that fails its check goes back to the model.", minimum=0
    )
    judge: bool = setting(True, "Ask the model's opinion of a task that has no checkable goal.")
    trace_dir: str = setting("", "A folder in which each task leaves a trace. Empty: no traces.")

    @property
    def wind_down_s(self) -> float:
        """How long a task may go on after it was canceled or ran out of time."""
        return self.make_safe_timeout_s if self.on_cancel == "make_safe" else 0.0
