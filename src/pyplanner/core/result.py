"""What a caller gets back: progress while a task runs, and its result."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from pyplanner.core.condition_codec import condition_to_dict
from pyplanner.core.conditions import Goal
from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.steps import Step, StepRecord
from pyplanner.core.verdict import Evidence
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.world import WorldState, to_metadata

RESULT_VERSION = 1


class Phase(str, Enum):
    STARTING = "starting"
    UNDERSTANDING = "understanding"
    SEARCHING = "searching"
    PLANNING = "planning"
    CHECKING = "checking"
    EXECUTING = "executing"
    REPLANNING = "replanning"
    VERIFYING = "verifying"
    DONE = "done"


STEP_PHASES = (Phase.EXECUTING, Phase.SEARCHING)
"""Those that are announced just before a step runs."""


@dataclass(frozen=True)
class Progress:
    """A task as it stands.

    `steps` are those attempted so far and then those still planned; `step_index` counts the
    former, so while executing it points at the current step. `decisions` are short summaries of
    why the plan is what it is.
    """

    task_id: str
    task: str = ""
    method: str = ""
    phase: Phase = Phase.STARTING
    goal: Goal = ()
    assumptions: tuple[str, ...] = ()
    steps: tuple[StepRecord, ...] = ()
    step_index: int = 0
    replans: int = 0
    elapsed_s: float = 0.0
    decisions: tuple[str, ...] = ()
    left_behind: tuple[str, ...] = field(default=(), compare=False)
    """What would be left running, open or held if the task ended now."""


def with_aftermath(message: str, left_behind: Sequence[str], cut_short: Step | None) -> str:
    """Why a task ended early, and what it leaves behind."""
    if left_behind:
        *others, last = left_behind
        message += f" The task leaves {', '.join(others)}{' and ' if others else ''}{last}."
    if cut_short:
        message += f" The effect of the last step ({cut_short}) was not observed."
    return message


@dataclass(frozen=True)
class TaskResult:
    """How a task ended. `steps` are what the robot attempted or, for `planned`, the plan."""

    task_id: str = ""
    outcome: Outcome = Outcome.UNKNOWN
    error_code: ErrorCode = ErrorCode.NONE
    message: str = ""
    goal: Goal = ()
    steps: tuple[StepRecord, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    assumptions: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    decisions: tuple[str, ...] = ()
    metrics: PlanMetrics = field(default_factory=PlanMetrics)
    backend: str = ""
    world: WorldState | None = None

    @property
    def success(self) -> bool:
        return self.outcome is Outcome.SUCCESS

    @classmethod
    def from_error(cls, error: PlannerError, *, task_id: str = "", backend: str = "") -> TaskResult:
        return cls(
            task_id,
            error.code.outcome,
            error.code,
            error.message,
            choices=error.choices,
            backend=backend,
        )

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {
            "version": RESULT_VERSION,
            "task_id": self.task_id,
            "outcome": self.outcome.name.lower(),
            "success": self.success,
            "error_code": self.error_code.name,
            "message": self.message,
            "goal": [condition_to_dict(condition) for condition in self.goal],
            "evidence": [dataclasses.asdict(evidence) for evidence in self.evidence],
            "assumptions": list(self.assumptions),
            "choices": list(self.choices),
            "decisions": list(self.decisions),
            "metrics": self.metrics.to_dict(),
            "backend": self.backend,
            "steps": [record.to_dict() for record in self.steps],
            "world": to_metadata(self.world) if self.world else {"objects": []},
        }
