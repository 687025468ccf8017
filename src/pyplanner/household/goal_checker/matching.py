"""Finding objects for a goal's descriptions such that all its conditions hold."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence

from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.predicate_evaluation import read
from pyplanner.world import WorldObject, WorldState, kinds

Binding = dict[Thing, tuple[WorldObject, ...]]

_MAX_TRIES = 20_000
_ABOUT_REMAINS = (Predicate.BROKEN, Predicate.DROPPED, Predicate.THROWN)


def candidates(thing: Thing, goal: Goal, world: WorldState) -> list[WorldObject]:
    """The objects that a description can stand for in this goal.

    What is sliced or shattered counts only where the goal is about that. "Two apples are sliced"
    is about the apples; with any further condition, it is about two pieces.
    """
    said = {c.predicate for c in goal if c.subject == thing and not c.negated}
    found = thing.matches(world)
    if said == {Predicate.SLICED}:
        return [obj for obj in found if not kinds.whole_of(obj.object_type)] or found
    if said.intersection(_ABOUT_REMAINS):
        return found
    if said.intersection((Predicate.SLICED, Predicate.COOKED)):
        return [obj for obj in found if not obj.gone]
    # A slice is not "an apple" while there is a whole one.
    return [
        obj
        for obj in found
        if not obj.gone
        and (
            obj.object_type in thing.types
            or obj.object_id in thing.ids
            or not kinds.whole_of(obj.object_type)
        )
    ] or [obj for obj in found if not obj.gone]


def rivals(one: Thing, other: Thing) -> bool:
    """Whether two descriptions differ only in their tag, and so must be different objects."""
    return one.tag != other.tag and dataclasses.replace(one, tag=other.tag) == other


class Matcher:
    """Matches conditions of one goal against one state."""

    def __init__(self, goal: Goal, world: WorldState, latches: Latches) -> None:
        self._world = world
        self._latches = latches
        things = dict.fromkeys(thing for condition in goal for thing in condition.things)
        self.candidates = {thing: candidates(thing, goal, world) for thing in things}

    def readings(self, condition: Condition, binding: Binding) -> list[tuple[bool, str]]:
        """The reading for each bound subject. A negated relation must fail for every candidate."""
        if condition.subject is None:
            return [read(condition, None, None, self._world, self._latches)]
        targets: Sequence[WorldObject | None] = (None,)
        if condition.target:
            whole_class = condition.negated
            targets = (self.candidates if whole_class else binding)[condition.target]
        results = []
        for obj in binding[condition.subject]:
            each = [read(condition, obj, t, self._world, self._latches) for t in targets]
            if not each:
                results.append((condition.negated, "There is no such target"))
            elif condition.negated or condition.predicate is Predicate.POURED:
                results.append(min(each))
            else:
                results.append(max(each))
        return results

    def holds(self, condition: Condition, binding: Binding) -> bool:
        results = self.readings(condition, binding)
        return bool(results) and all(holds for holds, _ in results)

    def solve(
        self, conditions: Sequence[Condition], within: Mapping[Thing, Sequence[WorldObject]] = {}
    ) -> Binding | None:
        """Objects for which all the conditions hold, chosen from `within` where it has a say."""
        binding: Binding = {}
        for group in connected(conditions):
            things = dict.fromkeys(
                [c.target for c in group if c.target and not c.negated]
                + [c.subject for c in group if c.subject]
            )
            search = self._extend({}, list(things), group, within, itertools.count())
            found = next(search, None)
            if found is None or not all(self.holds(c, found) for c in group):
                return None
            binding |= found
        return binding

    def _extend(
        self,
        binding: Binding,
        things: list[Thing],
        conditions: Sequence[Condition],
        within: Mapping[Thing, Sequence[WorldObject]],
        tries: Iterator[int],
    ) -> Iterator[Binding]:
        if not things:
            yield binding
            return
        thing = things[0]
        taken = {
            o.object_id for other, bound in binding.items() if rivals(thing, other) for o in bound
        }
        pool = [o for o in within.get(thing, self.candidates[thing]) if o.object_id not in taken]
        ready = [
            c
            for c in conditions
            if thing in c.things
            and all(t == thing or t in binding or (c.negated and t == c.target) for t in c.things)
        ]
        own = [c for c in ready if c.subject == thing]
        fit = [o for o in pool if all(self.holds(c, binding | {thing: (o,)}) for c in own)]
        if thing.every and (not pool or len(fit) < len(pool)):
            return
        for group in itertools.combinations(fit, len(fit) if thing.every else thing.count):
            if next(tries) > _MAX_TRIES:
                return
            extended = binding | {thing: group}
            if all(self.holds(c, extended) for c in ready if c.subject != thing):
                yield from self._extend(extended, things[1:], conditions, within, tries)


def connected(conditions: Sequence[Condition]) -> list[list[Condition]]:
    """Split conditions into groups that share no object, so that each is matched on its own."""
    groups: list[tuple[set[Thing], list[Condition]]] = []
    for condition in conditions:
        things = {dataclasses.replace(thing, tag=0) for thing in condition.things}
        joined = [group for group in groups if group[0] & things]
        groups = [group for group in groups if not group[0] & things]
        members = [member for _, others in joined for member in others]
        groups.append((things.union(*(names for names, _ in joined)), [*members, condition]))
    return [members for _, members in groups]
