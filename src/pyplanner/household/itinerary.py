"""The order of a stage's independent subgoals, chosen for the shortest walk through a house."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyplanner.goals import Condition, Predicate
from pyplanner.household.achievers import literal_of, task_for
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.predicate_evaluation import read
from pyplanner.household.scope import DOOR_COST_M
from pyplanner.household.tools import tools_for
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.state import DOOR_TYPE
from pyplanner.world.walking import Spot, Walking

_TRY_ALL_ORDERS = 5
_IMPROVE_UP_TO = 25


class Subgoal(NamedTuple):
    """One condition of one object, and of the place that was chosen for it."""

    condition: Condition
    obj: WorldObject
    place: WorldObject | None = None


@dataclass
class _Errand:
    """Subgoals that depend on each other, in their order, and the walk that they take."""

    subgoals: list[Subgoal]
    stops: list[Spot]
    length_m: float


class Itinerary:
    """Orders stage after stage from where the robot stands, and adds up the walk in `length_m`."""

    def __init__(self, world: WorldState, walking: Walking, latches: Latches) -> None:
        self._world, self._walking, self._latches = world, walking, latches
        self._spot = walking.start
        self._moved: dict[str, Spot] = {}
        self._untouched = True
        self.length_m = 0.0

    def arrange(self, subgoals: Sequence[Subgoal]) -> list[Subgoal]:
        """The same subgoals, which come in an order that works, in a shorter one that does."""
        treating = any(self._tool(subgoal) for subgoal in subgoals)
        free, first, last = [], [], []
        for errand in map(self._errand, _dependent(subgoals)):
            if any(_comes_last(each, treating=treating) for each in errand.subgoals):
                last += errand.subgoals
            elif not errand.stops or errand.subgoals[0].obj.is_picked_up:
                first.append(errand)
            else:
                free.append(errand)
        self._walk(first)
        closing = self._errand([subgoal for subgoal in subgoals if subgoal in last])
        free = _shortest(free, self._spot, closing.stops[:1], self._walking.distance)
        self._walk([*free, closing])
        self._untouched = False
        return [subgoal for errand in (*first, *free, closing) for subgoal in errand.subgoals]

    def _walk(self, errands: Iterable[_Errand]) -> None:
        for errand in errands:
            if errand.stops:
                self.length_m += self._walking.distance(self._spot, errand.stops[0])
                self.length_m += errand.length_m
                self._spot = errand.stops[-1]
            for _, obj, place in errand.subgoals:
                if place:
                    self._moved[obj.object_id] = self._where(place)

    def _errand(self, subgoals: list[Subgoal]) -> _Errand:
        stops: list[Spot] = []
        in_hand, extra_m = None, 0.0
        for subgoal in subgoals:
            condition, obj, place = subgoal
            if self._untouched and read(condition, obj, place, self._world, self._latches)[0]:
                continue
            if obj is not in_hand:
                stops.append(self._where(obj))
                extra_m += DOOR_COST_M * len(self._world.shut_in(obj))
            in_hand = obj
            stops += (self._where(stop) for stop in (self._tool(subgoal), place) if stop)
        legs = itertools.starmap(self._walking.distance, itertools.pairwise(stops))
        return _Errand(subgoals, stops, extra_m + sum(legs))

    def _where(self, obj: WorldObject) -> Spot:
        return self._moved.get(obj.object_id) or self._walking.spot(obj)

    def _tool(self, subgoal: Subgoal) -> WorldObject | None:
        """The fixture, such as a sink, to which a subgoal's object must be taken."""
        condition, obj, place = subgoal
        if place or condition.predicate in (Predicate.NEAR, Predicate.FILLED, Predicate.POURED):
            filling = condition.predicate is Predicate.FILLED and not condition.negated
            task = "make-filled" if filling else ""
        else:
            task = next(iter(task_for(literal_of(condition, obj.object_id)) or ()), "")
        fixtures = (tool for tool in self._world.of_type(*tools_for(task)) if not tool.pickupable)
        here = self._where(obj)
        return min(
            fixtures, key=lambda o: self._walking.distance(here, self._where(o)), default=None
        )


def _dependent(subgoals: Sequence[Subgoal]) -> list[list[Subgoal]]:
    """Group subgoals that are about one object, or one of which changes the other's place."""
    group_of = {subgoal.obj.object_id: {subgoal.obj.object_id} for subgoal in subgoals}
    for _, obj, place in subgoals:
        for other in (*([place.object_id] if place else ()), *obj.parent_receptacles):
            if other in group_of:
                merged = group_of[other] | group_of[obj.object_id]
                group_of |= dict.fromkeys(merged, merged)
    groups: dict[str, list[Subgoal]] = {}
    for subgoal in subgoals:
        groups.setdefault(min(group_of[subgoal.obj.object_id]), []).append(subgoal)
    return list(groups.values())


def _comes_last(subgoal: Subgoal, *, treating: bool) -> bool:
    """Whether other work could undo it: that needs the hand, and uses doors, taps and heat."""
    condition, obj, place = subgoal
    if condition.predicate in (Predicate.OPEN, Predicate.SWITCHED_ON):
        return _is_equipment(obj) or obj.object_type in (DOOR_TYPE, "Faucet")
    if place and treating and _is_equipment(place):
        return not place.is_cold_source
    return condition.predicate in (Predicate.HELD, Predicate.NEAR, Predicate.FACT)


def _is_equipment(obj: WorldObject) -> bool:
    kind = kinds.kind(obj.object_type)
    return obj.is_heat_source or kind.basin or kind.encloses


def _shortest(
    errands: list[_Errand],
    start: Spot,
    end: Sequence[Spot],
    distance: Callable[[Spot, Spot], float],
) -> list[_Errand]:
    """The best order of a few errands. Of many, the nearest comes next, and then each is moved."""
    count = len(errands)
    exits = [*(errand.stops[-1] for errand in errands), start]
    legs = [
        [*(distance(at, e.stops[0]) for e in errands), sum(distance(at, last) for last in end)]
        for at in exits
    ]

    def length_m(order: Sequence[int]) -> float:
        return sum(legs[a][b] for a, b in itertools.pairwise((count, *order, count)))

    if count <= _TRY_ALL_ORDERS:
        return [errands[n] for n in min(itertools.permutations(range(count)), key=length_m)]
    order, left = [count], set(range(count))
    while left:
        order.append(min(sorted(left), key=legs[order[-1]].__getitem__))
        left.remove(order[-1])
    del order[0]
    for moved in [*order, *order] if count <= _IMPROVE_UP_TO else ():
        rest = [n for n in order if n != moved]
        order = min(([*rest[:at], moved, *rest[at:]] for at in range(count)), key=length_m)
    return [errands[n] for n in order]
