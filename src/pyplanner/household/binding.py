"""Choosing which objects to use for a goal, best choice first."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Sequence

from pyplanner.core.condition_text import noun_phrase
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.facts import can_hold
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.matching import Binding, Matcher, rivals
from pyplanner.household.model import device_of
from pyplanner.household.scope import as_receptacle, effort
from pyplanner.household.slices import future_pieces, whole_id
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState, kinds

_CHOICES_OF_A_THING = 12


def cut_stage(thing: Thing, goal: Goal) -> int | None:
    """The stage from which a description means pieces, or None if it never does."""
    about = [c for c in goal if c.subject == thing and not c.negated]
    if any(kinds.whole_of(name) for name in thing.types[:1]):
        return 0
    if all(c.predicate is Predicate.SLICED for c in about):
        return None
    raw = any(
        kinds.kind(name).piece and "cookable" not in kinds.kind(name).traits for name in thing.types
    )
    cutting = (Predicate.SLICED, Predicate.COOKED) if raw else (Predicate.SLICED,)
    return min((c.stage for c in about if c.predicate in cutting), default=None)


class Chooser:
    """Ranks the ways to bind one goal's descriptions to objects.

    An object ranks higher the more of the goal it already meets, then by the order of the
    description's types, then by effort. Objects whose actions are in `avoid` are passed over.
    """

    def __init__(
        self, goal: Goal, world: WorldState, latches: Latches, avoid: Collection[Fact]
    ) -> None:
        self._goal, self._world, self._avoid = goal, world, avoid
        self.matcher = Matcher(goal, world, latches)

    def bindings(self, conditions: Sequence[Condition]) -> Iterator[Binding]:
        """Bindings for connected conditions. Raises `MISSING_OBJECT` if there can be none."""
        subjects = [c.subject for c in conditions if c.subject]
        targets = [c.target for c in conditions if c.target and not c.negated]
        pools = {thing: self._pool(thing) for thing in dict.fromkeys(subjects + targets)}
        return self._extend({}, pools, conditions)

    def _pool(self, thing: Thing) -> list[WorldObject]:
        world = self._world
        pool = self.matcher.candidates[thing]
        if cut_stage(thing, self._goal) is not None:
            wholes = [
                piece
                for obj in world.objects
                if obj.sliceable
                for piece in future_pieces(obj, 1 if thing.every else thing.count)
                if thing.admits(piece)
            ]
            pool = [obj for obj in pool if not obj.sliceable] + wholes
        if any(c.target == thing and c.predicate is Predicate.IN for c in self._goal):
            pool = [*(as_receptacle(o, world) for o in pool), *(o for o in pool if o.receptacle)]
        if any(c.subject == thing and c.predicate is Predicate.SWITCHED_ON for c in self._goal):
            pool = [device_of(obj, world) for obj in pool]
        pool = list({obj.object_id: obj for obj in pool}.values())
        if len(pool) < thing.count:
            has = f"only {len(pool)}" if pool else "none"
            wanted = noun_phrase(thing) + (f" ({', '.join(thing.ids)})" if thing.ids else "")
            message = f"The task needs {wanted}, and this scene has {has}."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message, missing=thing.types)
        return pool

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
        pool = [obj for obj in pools[thing] if obj.object_id not in taken]
        pool.sort(key=lambda obj: self._rank(obj, thing, binding, pools, group))
        choices = itertools.combinations(pool, len(pool) if thing.every else thing.count)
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
        start = world.agent.position
        for condition in group:
            if thing not in condition.things:
                continue
            if real is obj:
                met += sum(holds for holds, _ in self.matcher.readings(condition, known))
            if condition.target == thing and condition.subject and condition.subject in binding:
                loads = binding[condition.subject]
                start = loads[0].position if loads else start
                if condition.predicate is Predicate.IN and not condition.negated:
                    blocked += sum(self._blocked(load, obj) for load in loads)
                    cramped += sum(_too_big(load, obj) for load in loads)
        stuck = any((name, obj.object_id) in self._avoid for name in ("navigate", "open", "grab"))
        name = next((n for n in (real.object_type, obj.object_type) if n in thing.types), None)
        preference = thing.types.index(name) if name else _basin_rank(obj, thing)
        cramped += as_receptacle(obj, world) is not obj
        return (blocked + stuck, -met, preference, cramped, effort(real, start, world))

    def _blocked(self, load: WorldObject, receptacle: WorldObject) -> bool:
        if self._world.is_in(load, receptacle):
            return False
        failed = ("place", load.object_id, receptacle.object_id) in self._avoid
        return failed or not can_hold(receptacle, load, self._world)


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
