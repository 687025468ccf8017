"""Which task the executor serves and which steps it may still run. No ROS and no robot."""

from __future__ import annotations

import time
from collections.abc import Callable
from enum import Enum, auto

REMEMBERED_TASKS = 256


class Admission(Enum):
    """What to do with a step that has arrived."""

    RUN = auto()
    REPEAT = auto()
    """It has been seen, canceled or overtaken by a later step. It must not run."""
    WRONG_BOOT = auto()
    """It was meant for another executor, or for this one before a restart."""
    NO_TASK = auto()
    """Its task has ended, or its planner fell silent."""


class Ledger:
    """Admits each step at most once, and only while its planner is known to be alive."""

    def __init__(
        self, boot_id: str, *, patience_s: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.boot_id = boot_id
        self.task_id = ""
        self._patience_s = patience_s
        self._clock = clock
        self._heard_at = 0.0
        self._last_step: dict[str, int] = {}

    @property
    def planner_is_silent(self) -> bool:
        return bool(self.task_id) and self._clock() - self._heard_at > self._patience_s

    def begin(self, task_id: str) -> None:
        """Serve this task. Serving it a second time does not make its old steps new."""
        self.task_id = task_id
        self._last_step[task_id] = self._last_step.pop(task_id, 0)
        if len(self._last_step) > REMEMBERED_TASKS:
            del self._last_step[next(iter(self._last_step))]
        self.heard()

    def heard(self) -> None:
        self._heard_at = self._clock()

    def end(self) -> None:
        self.task_id = ""

    def serves(self, task_id: str) -> bool:
        return bool(task_id) and task_id == self.task_id

    def admit(self, task_id: str, step_id: int, boot_id: str) -> Admission:
        if boot_id != self.boot_id:
            return Admission.WRONG_BOOT
        if not self.serves(task_id):
            return Admission.NO_TASK
        if step_id <= self._last_step[task_id]:
            return Admission.REPEAT
        self._last_step[task_id] = step_id
        return Admission.RUN

    def cancel(self, task_id: str, step_id: int) -> None:
        """Keep a step from running, even if the cancel has overtaken it."""
        if self.serves(task_id):
            self._last_step[task_id] = max(step_id, self._last_step[task_id])
