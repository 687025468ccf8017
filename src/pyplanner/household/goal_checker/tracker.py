"""Following one task's goal through a stream of states."""

from __future__ import annotations

from typing import cast

from pyplanner.core.condition_text import describe_each, noun_phrase
from pyplanner.core.conditions import Condition, Goal, Thing
from pyplanner.core.task_state import TaskState
from pyplanner.core.verdict import Evidence, Verdict
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.matching import Binding, Matcher
from pyplanner.household.goal_checker.stages import stages
from pyplanner.world import WorldObject, WorldState


class GoalTracker:
    """Decides from states alone whether a goal has been reached. Make a new one for each task.

    Give it every state in order, the one before the first step included: it remembers what fades
    and which stages have been reached.
    """

    def __init__(self, goal: Goal = ()) -> None:
        self.latches = Latches()
        self._world: WorldState | None = None
        self._goal: Goal = ()
        self._stages: list[Goal] = []
        self._reached: list[dict[Condition, Evidence]] = []
        self.set_goal(goal)

    @property
    def goal(self) -> Goal:
        return self._goal

    @property
    def pending(self) -> list[Goal]:
        """The conditions of each stage that is still ahead. The last stage always is."""
        return self._stages[len(self._reached) :]

    def set_goal(self, goal: Goal) -> None:
        """Replace the goal. The latches stay, and so do the stages if it is the same goal."""
        if goal != self._goal:
            self._goal, self._stages, self._reached = goal, stages(goal), []
            self._advance()

    def observe(self, world: WorldState) -> None:
        """Take the next state. A new epoch is another world, so all that was seen is forgotten."""
        if self._world is not None and world.epoch != self._world.epoch:
            self.latches, self._reached = Latches(), []
        self._world = world
        self.latches.observe(world)
        self._advance()

    def verdict(self) -> Verdict:
        """The goal in the latest state. No goal, or no state, is never met."""
        world = self._world
        if world is None:
            return Verdict()
        if not self._goal:
            return Verdict(epoch=world.epoch, sequence=world.sequence)
        matcher = Matcher(self._goal, world, self.latches)
        found: dict[Condition, Evidence] = {}
        for reached in self._reached:
            found |= reached
        found |= self._evidence(self.pending[0], matcher)
        evidence = tuple(
            found.get(condition) or Evidence(text, False, "An earlier stage was not reached")
            for condition, text in zip(self._goal, describe_each(self._goal), strict=True)
        )
        met = len(self.pending) == 1 and matcher.solve(self.pending[0]) is not None
        return Verdict(met, evidence, world.epoch, world.sequence)

    def _advance(self) -> None:
        world = self._world
        if world is None or len(self.pending) < 2:
            return
        matcher = Matcher(self._goal, world, self.latches)
        while len(self.pending) > 1 and matcher.solve(self.pending[0]) is not None:
            when = f" (in state {world.sequence})"
            self._reached.append(self._evidence(self.pending[0], matcher, when))

    def _evidence(
        self, conditions: Goal, matcher: Matcher, when: str = ""
    ) -> dict[Condition, Evidence]:
        """Evidence from the objects that meet as many of the conditions as can be met together."""
        binding = matcher.solve(conditions)
        met = list(conditions)
        if binding is None:
            met, binding = [], {}
            for condition in conditions:
                if (better := matcher.solve([*met, condition])) is not None:
                    met, binding = [*met, condition], better
        texts = dict(zip(self._goal, describe_each(self._goal), strict=True))
        found = {}
        for condition in conditions:
            bound = {thing: _stand_ins(thing, binding, matcher) for thing in condition.things}
            detail = _detail(condition, bound, matcher, holds=condition in met)
            ids = tuple(obj.object_id for group in bound.values() for obj in group)
            found[condition] = Evidence(texts[condition], condition in met, detail + when, ids)
        return found


def latches_of(state: TaskState) -> Latches:
    """What a task of the household has seen that has since faded."""
    return cast(GoalTracker, state.tracker).latches


def _stand_ins(thing: Thing, binding: Binding, matcher: Matcher) -> tuple[WorldObject, ...]:
    pool = matcher.candidates[thing]
    return binding.get(thing) or tuple(pool if thing.every else pool[: thing.count])


def _detail(condition: Condition, bound: Binding, matcher: Matcher, *, holds: bool) -> str:
    for thing, group in bound.items():
        if not holds and len(group) < thing.count:
            return f"Found {len(group)} where the goal needs {noun_phrase(thing)}"
    readings = matcher.readings(condition, bound)
    shown = [why for good, why in readings if good == holds]
    return "; ".join(shown) or "It holds only of objects that the rest of the goal rules out"
