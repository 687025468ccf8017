"""Finding objects for a goal's descriptions such that all its conditions hold."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.predicate_evaluation import read
from pyplanner.household.goal_checker.quantifiers import allot, needed, rivals, share
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

Binding = dict[Thing, tuple[WorldObject, ...]]
Commitment = Mapping[Thing, frozenset[str]]
"""The ids of the objects that descriptions stood for in earlier stages."""

_MAX_TRIES = 20_000
"""A search that is cut short finds nothing, so the limit can cost a success but not forge one."""
_ABOUT_REMAINS = (Predicate.BROKEN, Predicate.DROPPED, Predicate.THROWN)


def said_of(thing: Thing, goal: Goal) -> list[Condition]:
    """What the goal affirms of a thing, and where it says that its pieces must not be."""
    about = [c for c in goal if c.subject == thing]
    cuts = [c.stage for c in about if c.predicate is Predicate.SLICED and not c.negated]
    return [
        c
        for c in about
        if not c.negated or (c.predicate is Predicate.IN and cuts and c.stage >= min(cuts))
    ]


def candidates(thing: Thing, goal: Goal, world: WorldState) -> list[WorldObject]:
    """The objects that a description can stand for in this goal.

    What is sliced or shattered counts only where the goal is about that. "Two apples are sliced"
    is about the apples; with any further condition, it is about two pieces.
    """
    said = {c.predicate for c in said_of(thing, goal)}
    denied = {c.predicate for c in goal if c.subject == thing and c.negated}
    found = thing.matches(world)
    if any(c.target == thing and share(c, goal) for c in goal):
        keys = {obj.object_id for obj in found}  # A sink and its basin are one place.
        found = [o for o in found if not (o.receptacle and whole_id(o.object_id) in keys)]
    if said == {Predicate.SLICED}:
        return [obj for obj in found if not kinds.whole_of(obj.object_type)] or found
    if said.intersection(_ABOUT_REMAINS):
        return found
    # "No mug is broken" is not made true by leaving the broken ones out.
    ruined = {Predicate.BROKEN: "is_broken", Predicate.SLICED: "is_sliced"}
    flags = [flag for predicate, flag in ruined.items() if predicate in denied - said]
    found = [o for o in found if not o.gone or any(getattr(o, flag) for flag in flags)]
    if said.intersection((Predicate.SLICED, Predicate.COOKED)):
        return found
    # A slice is not "an apple" while there is a whole one.
    return [
        obj
        for obj in found
        if obj.object_type in thing.types
        or obj.object_id in thing.ids
        or not kinds.whole_of(obj.object_type)
    ] or found


def stems_from(obj: WorldObject, keys: Collection[str]) -> bool:
    """Whether an object is one of some others, or a piece cut from one."""
    cut = bool(kinds.whole_of(obj.object_type))
    return obj.object_id in keys or (cut and whole_id(obj.object_id) in keys)


class Matcher:
    """Matches conditions of one goal against one state."""

    def __init__(self, goal: Goal, world: WorldState, latches: Latches) -> None:
        self._world = world
        self._latches = latches
        things = dict.fromkeys(thing for condition in goal for thing in condition.things)
        self.candidates = {thing: candidates(thing, goal, world) for thing in things}
        self.share = {condition: share(condition, goal) for condition in goal}
        self.needed = {thing: needed(thing, goal, self.candidates) for thing in things}

    def readings(self, condition: Condition, binding: Binding) -> list[tuple[bool, str]]:
        """A reading for each bound subject, and for each of several places that gets too few."""
        results = self.of_subjects(condition, binding)
        if (each := self.share[condition]) and condition.subject and condition.target:
            served = list(self.allotted(condition, binding).values())
            results += [
                (False, f"{place.object_id} has {served.count(place)} of the {each} it needs")
                for place in binding[condition.target]
                if served.count(place) < each
            ]
        return results

    def holds(self, condition: Condition, binding: Binding) -> bool:
        results = self.readings(condition, binding)
        return bool(results) and all(holds for holds, _ in results)

    def allotted(self, condition: Condition, binding: Binding) -> dict[str, WorldObject]:
        """For a condition about several places, the place that each subject now counts for."""

        def is_in(load: WorldObject, place: WorldObject) -> bool:
            return read(condition, load, place, self._world, self._latches)[0]

        loads, places = (binding[thing] for thing in condition.things)
        return allot(loads, places, self.share[condition], is_in)

    def solve(self, conditions: Sequence[Condition], earlier: Commitment) -> Binding | None:
        """Objects for which all the conditions hold, in keeping with `earlier` stages."""
        binding: Binding = {}
        for group in connected(conditions):
            if (found := next(self.solutions(group, earlier), None)) is None:
                return None
            binding |= found
        return binding

    def solutions(self, group: Sequence[Condition], earlier: Commitment) -> Iterator[Binding]:
        """Each choice of objects for which some connected conditions hold."""
        if not all(self.holds(c, {}) for c in group if not c.subject):
            return iter(())
        things = dict.fromkeys(
            [c.target for c in group if c.target and not c.negated]
            + [c.subject for c in group if c.subject]
        )
        return self._extend({}, list(things), group, earlier, itertools.count())

    def of_subjects(self, condition: Condition, binding: Binding) -> list[tuple[bool, str]]:
        """A negated relation must fail for every candidate, and a pouring hold of each target."""
        if condition.subject is None:
            return [read(condition, None, None, self._world, self._latches)]
        targets: Sequence[WorldObject | None] = (None,)
        if condition.target:
            targets = (self.candidates if condition.negated else binding)[condition.target]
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

    def _extend(
        self,
        binding: Binding,
        things: list[Thing],
        conditions: Sequence[Condition],
        earlier: Commitment,
        tries: Iterator[int],
    ) -> Iterator[Binding]:
        if not things:
            yield binding
            return
        thing = things[0]
        ready = [
            c
            for c in conditions
            if thing in c.things
            and all(t == thing or t in binding or (c.negated and t == c.target) for t in c.things)
        ]
        own = [c for c in ready if c.subject == thing and (c.negated or c.target != thing)]
        pool = self._pool(thing, binding, earlier)
        fit = [
            obj
            for obj in pool
            if all(self.of_subjects(c, binding | {thing: (obj,)})[0][0] for c in own)
        ]
        for spread in filter(self.share.get, own):
            # Those that serve a place come first, or a solution could lie beyond the limit.
            served = self.allotted(spread, binding | {thing: tuple(fit)})
            if spread.target and len(served) < self.share[spread] * len(binding[spread.target]):
                return
            spare = [obj for obj in fit if obj.object_id not in served]
            fit = [obj for obj in fit if obj.object_id in served] + spare
        for group in itertools.combinations(fit, self.needed[thing]):
            if next(tries) > _MAX_TRIES:
                return
            if not all(any(stems_from(o, (key,)) for o in group) for key in earlier.get(thing, ())):
                continue
            extended = binding | {thing: group}
            if all(self.holds(c, extended) for c in ready if c not in own or self.share[c]):
                yield from self._extend(extended, things[1:], conditions, earlier, tries)

    def _pool(self, thing: Thing, binding: Binding, earlier: Commitment) -> list[WorldObject]:
        chosen = {**earlier, **{t: {o.object_id for o in bound} for t, bound in binding.items()}}
        taken = {key for other, keys in chosen.items() if rivals(thing, other) for key in keys}
        return [
            obj
            for obj in self.candidates[thing]
            if obj.object_id not in taken
            and (thing not in earlier or stems_from(obj, earlier[thing]))
        ]


def connected(conditions: Sequence[Condition]) -> list[list[Condition]]:
    """Split conditions into groups that share no object, so that each is matched on its own."""
    groups: list[tuple[set[Thing], list[Condition]]] = []
    for condition in conditions:
        things = set(condition.things)
        joined = [g for g in groups if any(a == b or rivals(a, b) for a in things for b in g[0])]
        groups = [group for group in groups if group not in joined]
        members = [member for _, others in joined for member in others]
        groups.append((things.union(*(names for names, _ in joined)), [*members, condition]))
    return [members for _, members in groups]
