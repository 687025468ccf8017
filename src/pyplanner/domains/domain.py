"""A folder of PDDL or HDDL files as a `Domain`."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from pyplanner import htn
from pyplanner.core.conditions import Goal
from pyplanner.core.domain import CheckedPlan, Domain, DomainSettings, Solution
from pyplanner.core.protocols import Situation
from pyplanner.core.reading import Reading
from pyplanner.core.steps import GroundAction, Step, StepRecord
from pyplanner.core.task_state import TaskState
from pyplanner.deadline import Deadline
from pyplanner.domains.constraints import ConstraintMonitor
from pyplanner.domains.contract import ActionContract
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.formulas import as_goal, formula_of
from pyplanner.domains.language.reader import SentenceReader
from pyplanner.domains.observed import ObservedState, typed_objects
from pyplanner.domains.plan_validator import PlanValidator
from pyplanner.domains.planner import FormulaPlanner
from pyplanner.domains.roles import Roles
from pyplanner.domains.steps import resolve
from pyplanner.domains.symbolic import SymbolicRobot
from pyplanner.domains.tracker import FormulaTracker
from pyplanner.domains.vocabulary import ModelVocabulary
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.htn import conditions as c
from pyplanner.world import WorldState


class FileDomain(Domain):
    """Raises `INVALID_REQUEST` if one of the folder's files is faulty."""

    def __init__(self, path: str | Path) -> None:
        folder = self.folder = DomainFolder.read(Path(path))
        self.model, self.config, self.config_path = folder.model, folder.config, folder.config_path
        self.roles = Roles(folder.model)
        self._vocabulary = ModelVocabulary(folder.model)
        self._reader = SentenceReader(folder, self.roles, self._vocabulary)
        self._settings = DomainSettings()
        _ = folder.tasks_for

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def reader(self) -> SentenceReader:
        return self._reader

    @property
    def vocabulary(self) -> ModelVocabulary:
        return self._vocabulary

    def configured(self, values: Mapping[str, Any]) -> FileDomain:
        other = copy.copy(self)
        other._settings = self._settings.updated(values)
        other._reader = self._reader.configured(values)
        return other

    def initial_state(self) -> WorldState:
        """The objects and facts of the problem file."""
        return self.folder.initial_state()

    def change(self, action: GroundAction, world: WorldState) -> htn.Change:
        """What an action would make true and false."""
        state = ObservedState(self.model, world)
        return state.change(state.facts, action)

    def tracker(self, goal: Goal = ()) -> FormulaTracker:
        return FormulaTracker(self.roles, goal)

    def accept_goal(self, goal: Goal, state: TaskState) -> Reading:
        """The sentence that comes with a goal still forbids what it forbids."""
        objects = typed_objects(state.world)
        parts = (as_goal([formula_of(one, self.model, objects)], one.stage) for one in goal)
        accepted = tuple(dict.fromkeys(condition for part in parts for condition in part))
        if goal and not accepted:
            raise invalid("The goal is empty, so there is nothing to do or to check.")
        constraints = self._reader.constraints_in(state.request.task, state.world)
        return Reading(accepted, constraints=constraints)

    def ground_action(self, step: Step, world: WorldState) -> GroundAction | None:
        try:
            return resolve(step, self.model, world)
        except PlannerError:
            return None

    def plan(self, situation: Situation, avoid: Collection[GroundAction]) -> Solution:
        timeout_s = self._settings.planning_timeout_s
        planner = FormulaPlanner(
            self.folder, self.roles, situation.world, situation.deadline, timeout_s, avoid
        )
        stages = cast(FormulaTracker, situation.tracker).pending()
        return planner.plan(stages, situation.constraints)

    def export(self, solution: Solution, folder: Path) -> None:
        source = self.folder.model_path
        if folder.resolve() == source.parent.resolve():
            raise invalid(f"{folder} is the domain's own folder, whose files would be replaced.")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"domain{source.suffix}").write_bytes(source.read_bytes())
        text = htn.write_problem(solution.problem, self.model)
        (folder / f"problem{source.suffix}").write_text(text, encoding="utf-8")

    def validate(
        self, steps: Sequence[Step], state: TaskState, deadline: Deadline, *, repair: bool
    ) -> CheckedPlan:
        return PlanValidator(self.folder, self.roles, state, deadline).check(steps, repair=repair)

    def contract(self, step: Step, state: TaskState) -> ActionContract:
        return ActionContract(step, self.model, state.world)

    def monitor(self, state: TaskState, *, enforcing: bool = True) -> ConstraintMonitor:
        return ConstraintMonitor(self.model, state)

    def world_from_text(self, observation: str, names: Sequence[str]) -> WorldState:
        """The observation lists the true facts. Without one, those of the problem file hold."""
        world = self.initial_state()
        if not observation.strip():
            return world
        objects = self.folder.objects
        listed = htn.parse_condition(f"(and {observation})", self.model, objects, source="obs")
        literals = (part for part in c.conjuncts(listed) if isinstance(part, htn.Literal))
        return dataclasses.replace(world, facts=frozenset(x.fact for x in literals if x.positive))

    def replay(
        self, state: TaskState, done: Sequence[Step], failed: Step | None, deadline: Deadline
    ) -> None:
        for step in done:
            world = state.world
            facts = self.change(resolve(step, self.model, world), world).applied_to(world.facts)
            state.observe(dataclasses.replace(world, facts=facts, sequence=world.sequence + 1))
            state.attempted.append(StepRecord(step, success=True))
        if failed:
            state.attempted.append(StepRecord(failed, False, ErrorCode.STEP_FAILED))

    def symbolic_robot(self) -> SymbolicRobot:
        return SymbolicRobot(self.model, self.initial_state())
