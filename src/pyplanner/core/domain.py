"""What the task loop and the methods need to know of a robot's world: a `Domain`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from pyplanner.core.conditions import Goal
from pyplanner.core.protocols import (
    Detour,
    Fault,
    Proposal,
    SimulatedRobot,
    Situation,
    Tracker,
)
from pyplanner.core.reading import Reader, Reading
from pyplanner.core.search import GoalSource, Search
from pyplanner.core.steps import MAX_STEPS, GroundAction, Step
from pyplanner.core.task_state import TaskState
from pyplanner.core.vocabulary import Vocabulary
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode
from pyplanner.settings import Settings, setting
from pyplanner.world import WorldState

HOUSEHOLD = "household"
SYMBOLIC = "symbolic"
"""The backend that applies a model's own effects, and so can prove no more than the plan."""


@dataclass(frozen=True, kw_only=True)
class DomainSettings(Settings):
    domain: str = setting(
        HOUSEHOLD, "The robot's domain: household, a folder with PDDL or HDDL, or a plug-in's name."
    )
    planning_timeout_s: float = setting(
        30.0, "How long one search for a plan may take in a domain of your own.", minimum=0.001
    )


@dataclass(frozen=True)
class Solution:
    """A plan, and the planning problem that it solves."""

    steps: tuple[Step, ...]
    problem: Any = None


@dataclass
class CheckedPlan:
    """A plan resolved to real objects. It may run only if it has no `faults`.

    `intended` also has the steps whose preconditions fail, each with its index in the written plan.
    """

    steps: list[Step] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    edits: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    intended: list[tuple[int, Step]] = field(default_factory=list)

    @classmethod
    def too_long(cls, steps: Sequence[Step]) -> CheckedPlan | None:
        """The verdict on a plan that is over the limit, which is not worth checking further."""
        if len(steps) <= MAX_STEPS:
            return None
        message = f"The plan has {len(steps)} steps; the limit is {MAX_STEPS}."
        return cls(faults=[Fault(ErrorCode.INVALID_PLAN, message)])


class StepContract(Protocol):
    """What the action model says of one step, made from the state just before it."""

    unmet_precondition: str
    """Why the step cannot run in that state, or nothing."""

    def unmet_effect(self, after: WorldState) -> str:
        """The first promised effect that the state after the step does not show, or nothing."""

    def observation(self, after: WorldState) -> str:
        """What was seen to come of the step, in a few words."""


class Monitor(Protocol):
    """A request's constraints and the safety rules, at work in one task."""

    def screen(self, goal: Goal) -> None:
        """Raise `UNSAFE` for a goal that cannot be reached within them."""

    def plan_around(self, propose: Callable[[Detour], Proposal]) -> Proposal:
        """The first plan of a planner that keeps them, or else `UNSAFE`."""

    def faults(self, checked: CheckedPlan, *, final: bool) -> list[Fault]:
        """Those that a written plan breaks. Only a `final` one is held to rules about the end."""

    def closing_steps(self, steps: Sequence[Step]) -> list[Step]:
        """Steps that put right what a finished plan must not leave as it is."""

    def objection(self, step: Step) -> str:
        """Why a step must not run in the state just observed, or nothing."""

    def breach(self) -> str:
        """How the state after a step was seen to break a constraint after all, or nothing."""
        return ""


class Domain(Protocol):
    """An action model, with all that derives from it. One instance serves one robot.

    Subclass it to get the defaults of the optional parts, which come last. Each method raises
    `PlannerError` for an expected failure.
    """

    @property
    def name(self) -> str: ...

    @property
    def reader(self) -> Reader: ...

    @property
    def vocabulary(self) -> Vocabulary: ...

    def configured(self, values: Mapping[str, Any]) -> Domain:
        """This domain under other flat settings. The two share what they remember."""

    def tracker(self, goal: Goal = ()) -> Tracker:
        """A new judge of goals, for one task."""

    def accept_goal(self, goal: Goal, state: TaskState) -> Reading:
        """A request whose goal, if any, is given as conditions: checked, in the domain's form."""

    def ground_action(self, step: Step, world: WorldState) -> GroundAction | None:
        """The action model's form of a resolved step, if it has one."""

    def plan(self, situation: Situation, avoid: Collection[GroundAction]) -> Solution:
        """Steps for what the goal still lacks, with none of the actions in `avoid`."""

    def export(self, solution: Solution, folder: Path) -> None:
        """Write the domain and a solution's problem as files that other planners read."""

    def validate(
        self, steps: Sequence[Step], state: TaskState, deadline: Deadline, *, repair: bool
    ) -> CheckedPlan:
        """Resolve a written plan's names, and run it in the action model."""

    def contract(self, step: Step, state: TaskState) -> StepContract:
        """What must hold before a step, and after it."""

    def monitor(self, state: TaskState, *, enforcing: bool = True) -> Monitor:
        """Unless it is `enforcing`, a broken safety rule only leaves a warning."""

    def world_from_text(self, observation: str, names: Sequence[str]) -> WorldState:
        """A world to plan in, for a caller who has words and no robot."""

    def replay(
        self, state: TaskState, done: Sequence[Step], failed: Step | None, deadline: Deadline
    ) -> None:
        """Bring such a world up to date with the steps that its caller has run."""

    def symbolic_robot(self) -> SimulatedRobot | None:
        """A robot that applies the model's effects, or None if the domain has a simulator."""
        return None

    def search(
        self,
        state: TaskState,
        understanding: GoalSource,
        monitor: Monitor,
        run: Callable[[Sequence[Step]], bool],
    ) -> Search:
        """The search of one task. `run` runs steps, and says whether all of them worked."""
        return Search(understanding)

    def rebind(self, step: Step, world: WorldState) -> Step:
        """A planned step with the ids of the objects that earlier steps really made."""
        return step

    def vary(
        self, steps: Sequence[Step], failures: Counter[GroundAction], world: WorldState
    ) -> Proposal:
        """A plan that has to repeat failed actions, changed to give them a better chance."""
        return Proposal(tuple(steps), decision="No plan avoids the failed step, so it is retried.")

    def disturbed(self, state: TaskState) -> Sequence[str]:
        """The ids of what the task has opened or switched on, and has not put back."""
        return ()

    def left_behind(self, state: TaskState) -> Sequence[str]:
        """What the task has left running, open or held, in phrases such as "the gate open"."""
        return ()

    def safe_steps(
        self, state: TaskState, deadline: Deadline, *, everything: bool = False
    ) -> Sequence[Step]:
        """Steps that switch off what the task switched on: what is a hazard, or `everything`.

        It is asked again once they have run, until it gives none.
        """
        return ()
