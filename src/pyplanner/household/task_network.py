"""A goal with its objects chosen, as an ordered list of the domain's tasks."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pyplanner.goals import Condition, Goal, Predicate, Thing, describe
from pyplanner.household.achievers import GOAL_ORDER, actions_for, literal_of, task_for
from pyplanner.household.binding import cut_stage, destinations
from pyplanner.household.goal_checker.matching import Binding
from pyplanner.household.goal_checker.quantifiers import share
from pyplanner.household.itinerary import Itinerary, Subgoal
from pyplanner.htn import Fact, Literal
from pyplanner.htn.conditions import is_variable
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

_POSE = (Predicate.NEAR, Predicate.POSTURE)


@dataclass
class TaskNetwork:
    """Tasks with the reason for each, what must hold after them, and hints for the methods."""

    tasks: list[tuple[Fact, str]] = field(default_factory=list)
    end: list[Literal] = field(default_factory=list)
    hints: set[Fact] = field(default_factory=set)
    left_open: set[str] = field(default_factory=set)
    left_on: set[str] = field(default_factory=set)
    forbidden: set[Fact] = field(default_factory=set)

    @property
    def deliveries(self) -> set[Fact]:
        """The placements that some stage asks for, even if another has the thing taken out."""
        return {("place", *task[1:]) for task, _ in self.tasks if task[0] == "make-in"}


def _wants_slicing(condition: Condition) -> bool:
    return condition.predicate is Predicate.SLICED and not condition.negated


class TaskNetworkBuilder:
    """With an `itinerary`, each stage's subgoals come in its order."""

    def __init__(
        self, goal: Goal, binding: Binding, world: WorldState, itinerary: Itinerary | None = None
    ) -> None:
        self._itinerary = itinerary
        self._goal, self._binding, self._world = goal, binding, world
        self._network = TaskNetwork()
        self._poured: dict[str, set[Condition]] = {}

    def write(self, stages: Sequence[Goal]) -> TaskNetwork:
        network = self._network
        for conditions in stages:
            network.end.clear()
            number, work = self._in_order(conditions)
            self._cut(work, number)
            for subgoal in self.subgoals(conditions):
                if subgoal.condition.predicate not in _POSE:
                    self._achieve(subgoal, number)
            network.tasks.append((("tidy-up",), "to leave things as they were"))
            self._pose([condition for condition in work if condition.predicate in _POSE], number)
        return network

    def subgoals(self, conditions: Goal) -> list[Subgoal]:
        """One stage's work, object by object."""
        stage, work = self._in_order(conditions)
        found = []
        for condition in work:
            loads, places = self._actors(condition.subject, stage), {}
            if condition.predicate is Predicate.IN and not condition.negated:
                options = self._actors(condition.target, stage)
                places = destinations(loads, options, share(condition, self._goal), self._world)
            found += [Subgoal(condition, obj, places.get(obj.object_id)) for obj in loads]
        return self._itinerary.arrange(found) if self._itinerary else found

    def _in_order(self, conditions: Goal) -> tuple[int, list[Condition]]:
        """A stage's number, and its conditions in an order in which none undoes another."""
        number = max((condition.stage for condition in conditions), default=0)
        return number, sorted(
            conditions, key=lambda c: (GOAL_ORDER[c.predicate], self._depth(c.subject))
        )

    def _depth(self, thing: Thing | None, limit: int = 8) -> int:
        """How many layers go into a thing, which is therefore moved after them."""
        inner = (c.subject for c in self._goal if c.predicate is Predicate.IN and c.target == thing)
        return max((1 + self._depth(t, limit - 1) for t in inner if limit), default=0)

    def _actors(self, thing: Thing | None, stage: int) -> list[WorldObject]:
        """The bound objects; before the stage that cuts it, a future piece is still its whole."""
        if thing is None:
            return []
        cut = cut_stage(thing, self._goal)
        by_id = self._world.by_id
        if cut is None or stage >= cut:
            return list(self._binding[thing])
        keys = (o.object_id for o in self._binding[thing])
        return [by_id[key] for key in dict.fromkeys(k if k in by_id else whole_id(k) for k in keys)]

    def _add(self, condition: Condition, *tasks: Fact) -> None:
        self._network.tasks += [(task, f"so that {describe(condition)}") for task in tasks]

    def _cut(self, conditions: Sequence[Condition], stage: int) -> None:
        """Do all the slicing of a stage at once, and put the knife down."""
        wholes: dict[str, Condition] = {}
        for condition in conditions:
            for obj in self._actors(condition.subject, stage):
                if obj.object_id not in self._world.by_id:
                    wholes.setdefault(whole_id(obj.object_id), condition)
                    if condition.predicate is Predicate.COOKED and not condition.negated:
                        self._network.hints.add(("to-heat", whole_id(obj.object_id)))
                elif _wants_slicing(condition) and not kinds.whole_of(obj.object_type):
                    wholes.setdefault(obj.object_id, condition)
        done = {task for task, _ in self._network.tasks}
        todo = [key for key in wholes if ("make-sliced", key) not in done]
        for key in todo:
            self._add(wholes[key], ("make-sliced", key))
        keeps_holding = any(c.predicate is Predicate.HELD and not c.negated for c in conditions)
        if any(not self._world.by_id[key].is_sliced for key in todo) and not keeps_holding:
            self._network.tasks.append((("free-hand",), "to put the knife down"))

    def _achieve(self, subgoal: Subgoal, stage: int) -> None:
        condition, obj, place = subgoal
        network, key, predicate = self._network, obj.object_id, condition.predicate
        if predicate is Predicate.SLICED:
            return
        if predicate is Predicate.POURED:
            if not condition.negated:
                self._pour(condition, obj, stage)
            return
        if predicate is Predicate.IN:
            self._move(condition, obj, place)
            return
        if predicate is Predicate.FACT:
            self._establish(condition, key, stage)
            return
        literal = wanted = literal_of(condition, key)
        if predicate is Predicate.FILLED:
            literal = Literal(("filled", key), not condition.negated)
            liquid = condition.value or obj.fill_liquid or "water"
            wanted = literal if condition.negated else Literal(("contains", key, liquid))
        if task := task_for(wanted):
            self._add(condition, task)
        if predicate not in (Predicate.WASHED, Predicate.CLEAN):
            network.end.append(literal)
        if not condition.negated and predicate in (Predicate.OPEN, Predicate.SWITCHED_ON):
            (network.left_open if predicate is Predicate.OPEN else network.left_on).add(key)

    def _establish(self, condition: Condition, key: str, stage: int) -> None:
        """A fact that the robot reports. With no task for it, go there and run its action."""
        for target in [obj.object_id for obj in self._actors(condition.target, stage)] or [""]:
            literal = literal_of(condition, key, target)
            self._network.end.append(literal)
            ground = (
                action for action in actions_for(literal) if not any(map(is_variable, action))
            )
            if task := task_for(literal):
                self._add(condition, task)
            elif (literal.fact in self._world.facts) != literal.positive:
                for action in itertools.islice(ground, 1):
                    self._add(condition, ("reach", key), action)

    def _move(self, condition: Condition, obj: WorldObject, place: WorldObject | None) -> None:
        network, key = self._network, obj.object_id
        if condition.negated and condition.target:
            wrong = [r.object_id for r in condition.target.matches(self._world)]
            wrong += [o.object_id for o in self._world.objects if whole_id(o.object_id) in wrong]
            network.forbidden.update(("place", key, holder) for holder in wrong)
            holders = [h.object_id for h in self._world.ancestors(obj) if h.object_id in wrong]
            self._add(condition, *(("make-out", key, holder) for holder in holders))
            return
        assert place
        target = place.object_id
        if obj.pickupable or not self._world.is_in(obj, place):
            self._add(condition, ("make-in", key, target))
            network.end.append(Literal(("in", key, target)))
        if obj.pickupable:
            network.hints.add(("bound-for", key, target))

    def _pour(self, condition: Condition, obj: WorldObject, stage: int) -> None:
        key = obj.object_id
        liquid = condition.value or obj.fill_liquid or self._last_liquid(key)
        if condition in self._poured.setdefault(key, set()):
            return
        self._poured[key].add(condition)
        targets = self._actors(condition.target, stage)
        for target in targets:
            self._add(condition, ("make-filled", key, liquid), ("pour-at", key, target.object_id))
        if not targets:
            self._add(condition, ("make-filled", key, liquid), ("make-empty", key))

    def _last_liquid(self, key: str) -> str:
        fills = [task[2] for task, _ in self._network.tasks if task[:2] == ("make-filled", key)]
        return fills[-1] if fills else "water"

    def _pose(self, conditions: Sequence[Condition], stage: int) -> None:
        places = list(self._places(conditions, stage))
        for condition, obj in places:
            self._network.left_open.update(h.object_id for h in self._world.ancestors(obj))
            self._add(condition, ("expose", obj.object_id), ("navigate", obj.object_id))
        seats = [obj.object_id for _, obj in places if not obj.pickupable]
        for condition in conditions:
            if condition.predicate is Predicate.POSTURE:
                if (condition.value == "standing") != condition.negated:
                    self._add(condition, ("stand",))
                else:
                    self._add(condition, ("sit", seats[-1]) if seats else ("crouch",))

    def _places(
        self, conditions: Sequence[Condition], stage: int
    ) -> Iterator[tuple[Condition, WorldObject]]:
        for condition in conditions:
            if condition.predicate is Predicate.NEAR and not condition.negated:
                yield from ((condition, obj) for obj in self._actors(condition.subject, stage))
