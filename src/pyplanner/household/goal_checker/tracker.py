"""Following one task's goal through a stream of states."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import cast

from pyplanner.core.condition_text import describe_each, noun_phrase
from pyplanner.core.conditions import MAX_CONDITIONS, Condition, Goal, Thing
from pyplanner.core.task_state import TaskState
from pyplanner.core.verdict import Evidence, Verdict
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.matching import Binding, Commitment, Matcher, connected
from pyplanner.household.goal_checker.quantifiers import rivals
from pyplanner.household.goal_checker.stages import stages
from pyplanner.world import WorldObject, WorldState

_MAX_COMMITMENTS = 64
"""How many ways of having passed one stage are followed. Those beyond can only cost a success."""


class GoalTracker:
    """Decides from states alone whether a goal has been reached. Make a new one for each task.

    Give it every state in order, the one before the first step included: it remembers what fades
    and which stages have been reached, and with which objects: the egg that is put back is the
    one that was taken out.
    """

    def __init__(self, goal: Goal = ()) -> None:
        self.latches = Latches()
        self._world: WorldState | None = None
        self._goal: Goal = ()
        self._stages: list[Goal] = []
        self._reached: list[dict[Condition, Evidence]] = []
        self._commitments: list[list[Commitment]] = [[{}]]
        self.set_goal(goal)

    @property
    def goal(self) -> Goal:
        return self._goal

    @property
    def pending(self) -> list[Goal]:
        """The conditions of each stage that is still ahead. The last stage always is."""
        return self._stages[len(self._reached) :]

    @property
    def commitments(self) -> list[Commitment]:
        """Each choice of objects with which the stages so far have been passed."""
        return self._commitments[-1]

    def set_goal(self, goal: Goal) -> None:
        """Replace the goal. The latches stay, and so do the stages if it is the same goal."""
        if goal != self._goal:
            self._goal, self._stages, self._reached = goal, stages(goal), []
            self._commitments = [[{}]]
            self._advance()

    def observe(self, world: WorldState) -> None:
        """Take the next state. A new epoch is another world, so all that was seen is forgotten."""
        if self._world is not None and world.epoch != self._world.epoch:
            self.latches, self._reached, self._commitments = Latches(), [], [[{}]]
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
        met = len(self.pending) == 1 and all(found[c].holds for c in self.pending[0])
        return Verdict(met, evidence, world.epoch, world.sequence)

    def _advance(self) -> None:
        """Record the objects that pass each stage now. Others may pass it later than the first."""
        world = self._world
        if world is None or len(self._stages) < 2:
            return
        matcher = Matcher(self._goal, world, self.latches)
        for number, conditions in enumerate(self._stages[:-1]):
            known = self._commitments[number + 1] if number < len(self._reached) else []
            for commitment in self._passing(number, matcher):
                if commitment not in known and len(known) < _MAX_COMMITMENTS:
                    known.append(commitment)
                if commitment == {} or len(known) == _MAX_COMMITMENTS:
                    break
            if not known:
                return
            if number == len(self._reached):
                when = f" (in state {world.sequence})"
                self._reached.append(self._evidence(conditions, matcher, when))
                self._commitments.append(known)
                self._expect_repeats(world)

    def _expect_repeats(self, world: WorldState) -> None:
        """ "Heat it, cool it, and heat it again" is not met by the memory of the first heating."""
        stage = max(condition.stage for condition in self.pending[0])
        done = [dataclasses.replace(c, stage=stage) for c in self._goal if c.stage < stage]
        for again in (c for c in self._goal if c in done and not c.negated):
            for obj in again.subject.matches(world) if again.subject else ():
                self.latches.forget(again.predicate, obj, world.sequence)

    def _passing(self, number: int, matcher: Matcher) -> Iterator[Commitment]:
        """The choices of objects that meet a stage, as far as later stages depend on them."""
        later = {t for stage in self._stages[number + 1 :] for c in stage for t in c.things}

        def matters(thing: Thing) -> bool:
            return not thing.every and (thing in later or any(rivals(thing, t) for t in later))

        groups = connected(self._stages[number])
        for earlier in self._commitments[number]:
            options = []
            for group in groups:
                limit = _MAX_COMMITMENTS if any(matters(t) for c in group for t in c.things) else 1
                options.append(list(itertools.islice(matcher.solutions(group, earlier), limit)))
                if not options[-1]:
                    break
            for parts in itertools.islice(itertools.product(*options), _MAX_COMMITMENTS):
                chosen = dict(earlier)
                for part in parts:
                    chosen |= {t: frozenset(o.object_id for o in part[t]) for t in part}
                yield {thing: keys for thing, keys in chosen.items() if matters(thing)}

    def _solve(self, conditions: Sequence[Condition], matcher: Matcher) -> Binding | None:
        found = (matcher.solve(conditions, earlier) for earlier in self.commitments)
        return next((binding for binding in found if binding is not None), None)

    def _evidence(
        self, conditions: Goal, matcher: Matcher, when: str = ""
    ) -> dict[Condition, Evidence]:
        """Evidence from the objects that meet as many of the conditions as can be met together."""
        binding = self._solve(conditions, matcher)
        met = list(conditions)
        if binding is None:
            met, binding = [], {}
            for condition in conditions:
                if (better := self._solve([*met, condition], matcher)) is not None:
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
    return binding.get(thing) or tuple(pool[: matcher.needed[thing]])


def _detail(condition: Condition, bound: Binding, matcher: Matcher, *, holds: bool) -> str:
    for thing, group in bound.items():
        is_chosen = thing == condition.subject or not condition.negated
        if not holds and is_chosen and len(group) < matcher.needed[thing]:
            wanted = dataclasses.replace(thing, count=min(matcher.needed[thing], MAX_CONDITIONS))
            return f"Found {len(group)} where the goal needs {noun_phrase(wanted)}"
    readings = matcher.readings(condition, bound)
    shown = [why for good, why in readings if good == holds]
    return "; ".join(shown) or "It holds only of objects that the rest of the goal rules out"
