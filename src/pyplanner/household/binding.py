"""Choosing which objects to use for a goal, best choice first."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Collection, Iterator, Sequence

from pyplanner.core.condition_text import noun_phrase
from pyplanner.core.conditions import MAX_CONDITIONS
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.facts import can_hold
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.matching import (
    Binding,
    Commitment,
    Matcher,
    said_of,
    stems_from,
)
from pyplanner.household.goal_checker.quantifiers import allot, rivals
from pyplanner.household.model import device_of
from pyplanner.household.scope import as_receptacle, effort, walking_in
from pyplanner.household.slices import future_pieces
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

_CHOICES_OF_A_THING = 12


def cut_stage(thing: Thing, goal: Goal) -> int | None:
    """The stage from which a description means pieces, or None if it never does."""
    about = said_of(thing, goal)
    if any(kinds.whole_of(name) for name in thing.types[:1]):
        return 0
    if all(c.predicate is Predicate.SLICED for c in about):
        return None
    raw = any(
        kinds.kind(name).piece and "cookable" not in kinds.kind(name).traits for name in thing.types
    )
    cutting = (Predicate.SLICED, Predicate.COOKED) if raw else (Predicate.SLICED,)
    return min((c.stage for c in about if c.predicate in cutting), default=None)


def destinations(
    loads: Sequence[WorldObject], places: Sequence[WorldObject], each: int, world: WorldState
) -> dict[str, WorldObject]:
    """Where each load goes, so that every place gets `each`. Those that can stay, do."""

    def fits(load: WorldObject, place: WorldObject) -> bool:
        return world.is_in(load, place) or can_hold(place, load, world)

    found = allot(loads, places, each, world.is_in)
    for suits in (fits, lambda *_: True):
        served = list(found.values())
        gaps = [place for place in places for _ in range(each - served.count(place))]
        found |= allot([obj for obj in loads if obj.object_id not in found], gaps, 1, suits)
    for turn, load in enumerate(loads):
        options = [place for place in places if world.is_in(load, place)] or places
        found.setdefault(load.object_id, options[turn % len(options)])
    return found


class Chooser:
    """Ranks the ways to bind one goal's descriptions to objects.

    An object ranks higher the more of the goal it already meets, then by the order of the
    description's types, then by effort. Objects whose actions are in `avoid` are passed over.
    A description keeps to the objects that it stood for in `earlier` stages.
    """

    def __init__(
        self,
        goal: Goal,
        world: WorldState,
        latches: Latches,
        avoid: Collection[Fact],
        earlier: Sequence[Commitment] = ({},),
    ) -> None:
        self._goal, self._world, self._avoid, self._earlier = goal, world, avoid, earlier
        self.matcher = Matcher(goal, world, latches)
        self.walking = walking_in(world, avoid)

    def bindings(self, conditions: Sequence[Condition]) -> Iterator[Binding]:
        """Bindings for connected conditions. Raises `MISSING_OBJECT` if there can be none."""
        subjects = [c.subject for c in conditions if c.subject]
        targets = [c.target for c in conditions if c.target and not c.negated]
        pools = {thing: self._pool(thing) for thing in dict.fromkeys(subjects + targets)}
        for thing in sorted(pools, key=lambda thing: bool(pools[thing])):
            self._require_enough(thing, pools)
        return self._extend({}, pools, conditions)

    def equals(
        self, binding: Binding, conditions: Sequence[Condition]
    ) -> dict[Thing, list[WorldObject]]:
        """Where there is a choice, objects, some of them chosen, that differ only in effort."""
        pools = {thing: self._pool(thing) for thing in binding}
        found = {}
        for thing, bound in binding.items():
            spread = any(self.matcher.share[c] for c in conditions if thing in c.things)
            if bound and len(pools[thing]) > len(bound) and not (thing.every or spread):
                rest = {other: objects for other, objects in binding.items() if other != thing}
                ranks = {o: self._rank(o, thing, rest, pools, conditions) for o in pools[thing]}
                worst = max(ranks[obj][:-1] for obj in bound)
                alike = [obj for obj in ranks if ranks[obj][:-1] == worst and obj not in bound]
                alike.sort(key=ranks.__getitem__)
                exchangeable = [obj for obj in bound if ranks[obj][:-1] == worst]
                if alike:
                    found[thing] = exchangeable + alike[:_CHOICES_OF_A_THING]
        return found

    def _pool(self, thing: Thing) -> list[WorldObject]:
        world, count = self._world, self.matcher.needed[thing]
        pool = self.matcher.candidates[thing]
        if (cut := cut_stage(thing, self._goal)) is not None:
            # "Wash two apples, then slice them" is not met by two slices of one.
            one_each = thing.every or any(c.subject == thing and c.stage < cut for c in self._goal)
            # "Another slice" may be cut from the same loaf, which "another loaf, sliced" is not.
            others = self.matcher.needed.items() if any(map(kinds.whole_of, thing.types)) else ()
            pieces = count + sum(needed for other, needed in others if rivals(thing, other))
            wholes = [
                piece
                for obj in world.objects
                if obj.sliceable
                for piece in future_pieces(obj, 1 if one_each else pieces)
                if thing.admits(piece)
            ]
            pool = [obj for obj in pool if not obj.sliceable] + wholes
        pool = [obj for obj in pool if any(_agrees(obj, thing, one) for one in self._earlier)]
        if any(c.target == thing and c.predicate is Predicate.IN for c in self._goal):
            rims = [] if thing.every or count > 1 else [o for o in pool if o.receptacle]
            pool = [*(as_receptacle(obj, world) for obj in pool), *rims]
        if any(c.subject == thing and c.predicate is Predicate.SWITCHED_ON for c in self._goal):
            pool = [device_of(obj, world) for obj in pool]
        return list({obj.object_id: obj for obj in pool}.values())

    def _size(self, thing: Thing, pool: Sequence[WorldObject]) -> int:
        """How many objects to choose. A knob and its burner are two candidates, but one device."""
        count = self.matcher.needed[thing]
        is_spread = any(c.subject == thing and self.matcher.share[c] for c in self._goal)
        return max(len(pool), count if is_spread else 1) if thing.every else count

    def _require_enough(self, thing: Thing, pools: dict[Thing, list[WorldObject]]) -> None:
        pool = pools[thing]
        keys = {obj.object_id for obj in pool}
        # Its rivals that have no other objects to choose from need theirs out of the same ones.
        inner = [t for t in pools if rivals(thing, t) and {o.object_id for o in pools[t]} <= keys]
        by_tag = {t.tag: self._size(t, pools[t]) for t in (*inner, thing) if pools[t] or t == thing}
        if len(pool) >= (count := sum(by_tag.values())):
            return
        wanted = _several(thing, count) + (f" ({', '.join(thing.ids)})" if thing.ids else "")
        has = f"only {len(pool)}" if pool else "none"
        places = [c.target for c in self._goal if c.subject == thing and self.matcher.share[c]]
        for place in [one for one in places if one and self.matcher.needed[one] > 1][:1]:
            wanted += f" for {_several(place, self.matcher.needed[place])}"
            has += f" {kinds.words(pool[0].object_type)}" if len(pool) == 1 else ""
        message = f"The task needs {wanted}, and this scene has {has}."
        raise PlannerError(ErrorCode.MISSING_OBJECT, message, missing=thing.types)

    def _extend(
        self, binding: Binding, pools: dict[Thing, list[WorldObject]], group: Sequence[Condition]
    ) -> Iterator[Binding]:
        thing = next((thing for thing in pools if thing not in binding), None)
        if thing is None:
            yield binding
            return
        related = {t for c in group if thing in c.things for t in c.things}
        taken = {
            obj.object_id
            for other, bound in binding.items()
            if other in related or rivals(thing, other)
            for obj in bound
        }
        pool = [obj for obj in pools[thing] if thing.every or obj.object_id not in taken]
        pool.sort(key=lambda obj: self._rank(obj, thing, binding, pools, group))
        for spread in (c for c in group if c.subject == thing and self.matcher.share[c]):
            if spread.target:  # A second fork in one drawer is worth less than the only one in one.
                places = binding.get(spread.target, pools[spread.target])
                served = allot(pool, places, self.matcher.share[spread], self._world.is_in)
                spare = [obj for obj in pool if obj.object_id not in served]
                pool = [obj for obj in pool if obj.object_id in served] + spare
        choices = itertools.combinations(pool, self._size(thing, pools[thing]))
        for chosen in itertools.islice(choices, _CHOICES_OF_A_THING):
            yield from self._extend(binding | {thing: chosen}, pools, group)

    def _rank(
        self,
        obj: WorldObject,
        thing: Thing,
        binding: Binding,
        pools: dict[Thing, list[WorldObject]],
        group: Sequence[Condition],
    ) -> tuple[float, ...]:
        world = self._world
        real = world.by_id.get(obj.object_id) or world.by_id[whole_id(obj.object_id)]
        known = {other: tuple(pool) for other, pool in pools.items()} | binding | {thing: (obj,)}
        met = blocked = cramped = 0
        start = self.walking.start
        for condition in group:
            if thing not in condition.things:
                continue
            if real is obj:
                readings = self.matcher.of_subjects(condition, self._around(obj, condition, known))
                met += sum(holds for holds, _ in readings)
            if condition.target == thing and condition.subject and condition.subject in binding:
                loads = binding[condition.subject]
                start = self.walking.spot(loads[0]) if loads else start
                if condition.predicate is Predicate.IN and not condition.negated:
                    blocked += sum(self._blocked(load, obj) for load in loads)
                    cramped += sum(_too_big(load, obj) for load in loads)
        stuck = any((name, obj.object_id) in self._avoid for name in ("navigate", "open", "grab"))
        name = next((n for n in (real.object_type, obj.object_type) if n in thing.types), None)
        preference = thing.types.index(name) if name else _basin_rank(obj, thing)
        cramped += as_receptacle(obj, world) is not obj
        stuck |= not met and math.isinf(effort(real, self.walking.start, self.walking))
        return (blocked + stuck, -met, preference, cramped, effort(real, start, self.walking))

    def _around(self, obj: WorldObject, condition: Condition, known: Binding) -> Binding:
        """Of a house's many objects, only those in or around one can meet an "in" about it."""
        subject, target, world = condition.subject, condition.target, self._world
        if condition.predicate is not Predicate.IN or condition.negated or not (subject and target):
            return known
        if known[subject] == (obj,):
            other, linked = target, world.ancestors(obj)
        elif obj.pickupable:
            other, linked = subject, list(world.contents(obj))
            for inner in linked:
                linked += [each for each in world.contents(inner) if each not in linked]
        else:
            return known
        keys = {key for each in linked for key in (each.object_id, whole_id(each.object_id))}
        return known | {
            other: tuple(o for o in known[other] if o.object_id in keys) if keys else ()
        }

    def _blocked(self, load: WorldObject, receptacle: WorldObject) -> bool:
        if self._world.is_in(load, receptacle):
            return False
        failed = ("place", load.object_id, receptacle.object_id) in self._avoid
        return failed or not can_hold(receptacle, load, self._world)


def _agrees(obj: WorldObject, thing: Thing, earlier: Commitment) -> bool:
    taken = any(obj.object_id in keys for other, keys in earlier.items() if rivals(thing, other))
    return not taken and (thing not in earlier or stems_from(obj, earlier[thing]))


def _several(thing: Thing, count: int) -> str:
    return noun_phrase(dataclasses.replace(thing, count=min(count, MAX_CONDITIONS), every=False))


def _basin_rank(obj: WorldObject, thing: Thing) -> int:
    """A basin is as good as the sink or bathtub that was named."""
    named = obj.object_type.removesuffix("Basin")
    return thing.types.index(named) if named in thing.types else 0


def _too_big(load: WorldObject, receptacle: WorldObject) -> bool:
    """Whether a thing is unlikely to go into a drawer or a cupboard."""
    inside = sorted(receptacle.axis_aligned_bounding_box.size)
    outside = sorted(load.axis_aligned_bounding_box.size)
    return kinds.kind(receptacle.object_type).encloses and any(
        need > room for need, room in zip(outside, inside, strict=True)
    )
