"""The small interfaces that the task loop runs against. ROS implements them over topics.

Every method raises `PlannerError` for an expected failure and returns by its deadline.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, Protocol

from pyplanner.core.conditions import Goal
from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.model import Image, Model
from pyplanner.core.steps import GroundAction, Step, StepRecord
from pyplanner.core.verdict import Evidence, Verdict
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode
from pyplanner.world import WorldState

if TYPE_CHECKING:
    from pyplanner.core.domain import Domain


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


class SimulatedRobot(Robot, Protocol):
    """A robot in this process, whose true state a checker can read."""

    @property
    def backend(self) -> str: ...

    def truth(self) -> WorldState: ...

    def close(self) -> None: ...


class Camera(Protocol):
    def frame(self, deadline: Deadline) -> Image:
        """What the robot sees now."""

    def close_up(self, object_id: str, deadline: Deadline) -> Image:
        """One object, from a third-party camera."""


class Tracker(Protocol):
    """Decides from states alone whether a goal has been reached, in one task."""

    @property
    def goal(self) -> Goal: ...

    def set_goal(self, goal: Goal) -> None:
        """Replace the goal, and keep what has been seen."""

    def observe(self, world: WorldState) -> None:
        """Take each state in order, the one before the first step included."""

    def verdict(self) -> Verdict:
        """The goal in the latest state. No goal, or no state, is never met."""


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

    avoid: frozenset[GroundAction] = frozenset()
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
    tracker: Tracker | None = None
    detour: Detour = field(default_factory=Detour)
    answer: str = ""
    """What the user replied to this task's question."""
    lexicon: Callable[[str], Sequence[str]] = lambda _: ()
    """The types that an everyday name can mean."""
    record: Callable[[str], None] = lambda _: None
    """Adds a short summary to the task's decisions at once, even if no proposal follows."""
    constraints: tuple[Any, ...] = ()
    """What the request forbids, in the domain's own records."""
    domain: Domain = field(kw_only=True)


@dataclass(frozen=True)
class Proposal:
    """The next steps. Unless they are `final`, the method is asked again once they have run."""

    steps: tuple[Step, ...] = ()
    final: bool = True
    decision: str = ""


class Needs(Flag):
    """What a method cannot do without."""

    GOAL = auto()
    """It plans from conditions with the action model, so its plans need no validation."""
    MODEL = auto()
    CAMERA = auto()


class Method(Protocol):
    """A planning strategy. One instance serves one task, so it may keep state between calls.

    It may declare `needs`, which `needs_of` reads.
    """

    name: str

    def propose(self, situation: Situation) -> Proposal: ...


def needs_of(method: object) -> Needs:
    """What a method declares. One that is silent writes its steps with a model."""
    return getattr(method, "needs", Needs.MODEL)


class Judge(Protocol):
    def __call__(self, situation: Situation) -> Evidence:
        """A model's opinion, labelled as such, of whether the task was done."""
