"""What is known in one task: the part of its record that a domain reads and adds to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.protocols import Tracker
from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import StepRecord
from pyplanner.world import WorldState


@dataclass
class TaskState:
    """`world` and `tracker` hold what the robot has observed, and `attempted` what it has tried."""

    request: TaskRequest
    tracker: Tracker
    world: WorldState = field(default_factory=WorldState)
    metrics: PlanMetrics = field(default_factory=PlanMetrics)
    attempted: list[StepRecord] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)
    constraints: tuple[Any, ...] = ()
    cut_short: bool = False
    """Whether a step was interrupted since `world` was observed, which may have changed it."""

    def observe(self, world: WorldState) -> None:
        self.world, self.cut_short = world, False
        self.tracker.observe(world)

    def assume(self, assumptions: Iterable[str]) -> None:
        self.assumptions = list(dict.fromkeys([*self.assumptions, *assumptions]))
