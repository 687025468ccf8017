"""The household as a `Domain`."""

from __future__ import annotations

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from pyplanner.core.conditions import Goal, Predicate, Thing
from pyplanner.core.domain import HOUSEHOLD, CheckedPlan, Domain, Monitor, Solution
from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.reading import Reading
from pyplanner.core.search import GoalSource, Search, SearchSettings
from pyplanner.core.steps import GroundAction, Step
from pyplanner.core.task_state import TaskState
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.household import history
from pyplanner.household.expectation import Expectation
from pyplanner.household.export import dump_hddl
from pyplanner.household.goal_checker.tracker import GoalTracker, latches_of
from pyplanner.household.language.reader import HouseholdReader
from pyplanner.household.model import action_model, ground_action
from pyplanner.household.plan_validator import check_plan
from pyplanner.household.planner import GoalPlanner
from pyplanner.household.replay_history import replay_history
from pyplanner.household.safety.monitor import SafetyMonitor
from pyplanner.household.safety.reader import load_rules
from pyplanner.household.search.record import SearchRecord
from pyplanner.household.search.searching import Searching
from pyplanner.household.skills import Skill
from pyplanner.household.slices import with_real_pieces
from pyplanner.household.vocabulary import HouseholdVocabulary
from pyplanner.household.world_from_text import world_from_text
from pyplanner.language.settings import LanguageSettings
from pyplanner.safety.rules import Rulebook
from pyplanner.safety.settings import SafetySettings
from pyplanner.world import WorldState
from pyplanner.world.ids import type_hint, whole_id


class _Shared:
    """What outlives a task and a change of settings: compiled files, and the places searched."""

    def __init__(self) -> None:
        self.reader = functools.lru_cache(maxsize=4)(HouseholdReader)
        self.rules = functools.lru_cache(maxsize=4)(load_rules)
        self.searched = SearchRecord()


@dataclass(frozen=True)
class Household(Domain):
    """A robot with one hand among AI2-THOR's objects."""

    language: LanguageSettings = field(default_factory=LanguageSettings)
    safety: SafetySettings = field(default_factory=SafetySettings)
    searching: SearchSettings = field(default_factory=SearchSettings)
    _shared: _Shared = field(default_factory=_Shared, repr=False)

    @property
    def name(self) -> str:
        return HOUSEHOLD

    @property
    def reader(self) -> HouseholdReader:
        return self._shared.reader(self.language)

    @property
    def vocabulary(self) -> HouseholdVocabulary:
        return HouseholdVocabulary(self.reader.types_named)

    @property
    def _rules(self) -> Rulebook:
        return self._shared.rules(self.safety, self.reader.types_named)

    def configured(self, values: Mapping[str, Any]) -> Household:
        """Reads the files that the settings name, so that a faulty one shows before any task."""
        other = Household(
            self.language.updated(values),
            self.safety.updated(values),
            self.searching.updated(values),
            self._shared,
        )
        _ = action_model(), other._rules
        return other

    def tracker(self, goal: Goal = ()) -> GoalTracker:
        return GoalTracker(goal)

    def accept_goal(self, goal: Goal, state: TaskState) -> Reading:
        """Narrow each description of one object that the request's target fits to it alone."""
        if any(condition.predicate is Predicate.FORMULA for condition in goal):
            raise invalid(
                "A formula is a goal for a domain of your own: name its folder in `domain`. The "
                "household takes conditions, such as {predicate: in, object: Egg, target: Fridge}."
            )
        obj = state.world.by_id.get(state.request.target_object_id)

        def narrow(thing: Thing | None) -> Thing | None:
            thing = _typed(thing, state.world) if thing else None
            single = thing and thing.count == 1 and not (thing.every or thing.tag)
            if obj and thing and single and thing.admits(obj):
                return dataclasses.replace(thing, ids=(obj.object_id,))
            return thing

        return Reading(
            tuple(
                dataclasses.replace(c, subject=narrow(c.subject), target=narrow(c.target))
                for c in goal
            ),
            constraints=self._constraints_of(state),
        )

    def _constraints_of(self, state: TaskState) -> tuple[Any, ...]:
        """What the sentence forbids holds wherever the goal is from, so it must have been read."""
        request = state.request
        if not self.reader.may_constrain(request.task):
            return ()
        try:
            return self.reader.read(request.task, state.world, answer=request.answer).constraints
        except PlannerError as error:
            if error.code is not ErrorCode.NOT_UNDERSTOOD:
                raise
            raise PlannerError(ErrorCode.AMBIGUOUS, error.message, choices=error.choices) from None

    def ground_action(self, step: Step, world: WorldState) -> GroundAction | None:
        return ground_action(step, world)

    def plan(self, situation: Situation, avoid: Collection[GroundAction]) -> Solution:
        return GoalPlanner(
            cast(GoalTracker, situation.tracker),
            situation.world,
            situation.deadline,
            avoid=avoid,
            clear=situation.detour.clear,
            barred=situation.detour.avoid,
            disturbed=history.disturbed(situation.history, situation.world),
        ).plan()

    def export(self, solution: Solution, folder: Path) -> None:
        dump_hddl(solution.problem, folder)

    def validate(
        self, steps: Sequence[Step], state: TaskState, deadline: Deadline, *, repair: bool
    ) -> CheckedPlan:
        return check_plan(
            steps,
            state.world,
            deadline=deadline,
            repair=repair,
            lexicon=self.reader.types_named,
            latches=latches_of(state),
            history=state.attempted,
            target_object_id=state.request.target_object_id,
        )

    def contract(self, step: Step, state: TaskState) -> Expectation:
        return Expectation(step, state.world, latches_of(state))

    def monitor(self, state: TaskState, *, enforcing: bool = True) -> SafetyMonitor:
        return SafetyMonitor(state, self._rules, enforcing and self.safety.safety == "enforce")

    def world_from_text(self, observation: str, names: Sequence[str]) -> WorldState:
        return world_from_text(observation, names, self.reader.types_named)

    def replay(
        self, state: TaskState, done: Sequence[Step], failed: Step | None, deadline: Deadline
    ) -> None:
        replay_history(state, done, failed, self.reader.types_named, deadline)

    def search(
        self,
        state: TaskState,
        understanding: GoalSource,
        monitor: Monitor,
        run: Callable[[Sequence[Step]], bool],
    ) -> Search:
        record = self._shared.searched
        if state.world.complete:
            return Search(understanding)
        record.resume(state.world, self.searching.search_memory_s)
        allows, lexicon = cast(SafetyMonitor, monitor).allows, self.reader.types_named
        order = self.searching.search_order
        return Searching(understanding, state, run, allows, lexicon, record, order)

    def rebind(self, step: Step, world: WorldState) -> Step:
        return with_real_pieces(step, world)

    def vary(
        self, steps: Sequence[Step], failures: Counter[GroundAction], world: WorldState
    ) -> Proposal:
        return Proposal(
            tuple(history.from_another_pose(steps, failures, world)),
            decision="No plan avoids the failed step, so it is tried from another pose.",
        )

    def disturbed(self, state: TaskState) -> Sequence[str]:
        return history.disturbed(state.attempted, state.world)

    def left_behind(self, state: TaskState) -> Sequence[str]:
        return history.left_behind(state.attempted, state.world)

    def safe_steps(
        self, state: TaskState, deadline: Deadline, *, everything: bool = False
    ) -> Sequence[Step]:
        if state.cut_short:
            return (Step(Skill.WAIT.value, reason="to see what the interrupted step has done"),)
        running = history.left_running(state.attempted, state.world, everything=everything)
        if not running:
            return ()
        try:
            return GoalPlanner(GoalTracker(), state.world, deadline, disturbed=running).plan().steps
        except PlannerError as error:
            if error.code is not ErrorCode.NO_PLAN:
                raise
            return ()


def _typed(thing: Thing, world: WorldState) -> Thing:
    """Give a description the types of its ids, unless those begin with them as iTHOR's do."""
    named = [world.by_id[key] for key in thing.ids if key in world.by_id]
    hinted = all(whole_id(o.object_id) or type_hint(o.object_id) == o.object_type for o in named)
    if thing.types or hinted or len(named) < len(thing.ids):
        return thing
    return dataclasses.replace(thing, types=tuple(dict.fromkeys(o.object_type for o in named)))
