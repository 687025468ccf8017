"""The small interfaces that the task loop runs against. Over ROS, topics stand behind them.

Every method raises `PlannerError` for an expected failure and returns by its deadline.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.model import Image, Model
from pyplanner.core.steps import Step, StepRecord
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode
from pyplanner.goals import Evidence, Goal, Verdict
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.world import WorldState


@dataclass(frozen=True)
class StepReport:
    """A robot's own account of a step, which proves nothing, and the state observed after it."""

    world: WorldState
    error_code: ErrorCode = ErrorCode.NONE
    message: str = ""


class Robot(Protocol):
    def observe(self, deadline: Deadline) -> WorldState:
        """What the robot knows now. Called first in each task."""

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        """Load a scene, which starts a new epoch."""

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        """Run one step. A step that fails is reported; a robot that is lost or stopped raises."""


class Camera(Protocol):
    def frame(self, deadline: Deadline) -> Image:
        """What the robot sees now."""

    def close_up(self, object_id: str, deadline: Deadline) -> Image:
        """One object, from a third-party camera."""


class GoalChecker(Protocol):
    """Watches the true state of the world, and never sees a plan."""

    def watch(self, task_id: str, goal: Goal, deadline: Deadline) -> None:
        """Start on a task, before the robot moves. A repeat of the id only replaces the goal."""

    def verdict(self, world: WorldState, deadline: Deadline) -> Verdict:
        """Judge the goal in the true state that has the epoch and sequence of `world`."""


@dataclass(frozen=True)
class Fault:
    """What is wrong with a plan, or what went wrong when it ran.

    `index` counts from 0 in the plan concerned, and is None for the plan as a whole. `message`
    is a whole sentence that names the step and the cause.
    """

    code: ErrorCode
    message: str
    step: Step | None = None
    index: int | None = None


@dataclass(frozen=True)
class Detour:
    """How to get round the safety rules: ground actions to `avoid`, and ids to `clear` away."""

    avoid: frozenset[tuple[str, ...]] = frozenset()
    clear: tuple[str, ...] = ()


@dataclass(frozen=True)
class Situation:
    """Everything that a method may know when it is asked for steps.

    `history` is what the robot has attempted. `failure` says why the method is asked again after
    running steps. `rejected` is its last proposal if that failed the check, for the reasons in
    `faults`. `check` finds the faults of a plan from `world`, without repair. `acting` is false
    when no robot will run the steps, so that a closed-loop method must finish on its own. `goal`
    is for methods that plan from conditions, and `tracker` has followed it through every state
    that the robot observed. `model` gives the task's metered model.
    """

    task: str
    world: WorldState
    deadline: Deadline
    metrics: PlanMetrics
    model: Callable[[], Model]
    check: Callable[[Sequence[Step]], Sequence[Fault]]
    goal: Goal = ()
    observation: str = ""
    history: tuple[StepRecord, ...] = ()
    failure: Fault | None = None
    rejected: tuple[Step, ...] = ()
    faults: tuple[Fault, ...] = ()
    acting: bool = False
    camera: Camera | None = None
    target_object_id: str = ""
    tracker: GoalTracker | None = None
    detour: Detour = field(default_factory=Detour)
    answer: str = ""
    """What the user replied to this task's question."""
    lexicon: Callable[[str], Sequence[str]] = lambda _: ()
    """The types that an everyday name can mean."""
    record: Callable[[str], None] = lambda _: None
    """Adds a short summary to the task's decisions at once, even if no proposal follows."""


@dataclass(frozen=True)
class Proposal:
    """The next steps. Unless they are `final`, the method is asked again once they have run."""

    steps: tuple[Step, ...] = ()
    final: bool = True
    decision: str = ""


class Method(Protocol):
    """A planning strategy. One instance serves one task, so it may keep state between calls."""

    name: str

    def propose(self, situation: Situation) -> Proposal: ...


class Judge(Protocol):
    def __call__(self, situation: Situation) -> Evidence:
        """A model's opinion, labelled as such, of whether the task was done."""
