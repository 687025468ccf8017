"""Checking a goal before it is planned, by the actions that any plan for it would contain."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.binding import cut_stage
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.matching import Binding, connected
from pyplanner.household.goal_checker.predicate_evaluation import read
from pyplanner.household.model import device_of
from pyplanner.household.safety.review import HEAT, Act, Review, Violation
from pyplanner.household.scope import as_receptacle
from pyplanner.household.slices import future_pieces
from pyplanner.safety.rules import Rulebook
from pyplanner.world import WorldObject, WorldState, kinds

_MAX_ALTERNATIVES = 200
# What makes each predicate true and what makes it false, in the order that the planner keeps.
_ACTIONS: dict[Predicate, tuple[tuple[str, ...], tuple[str, ...]]] = {
    Predicate.SLICED: (("slice",), ()),
    Predicate.WASHED: (("wash",), ()),
    Predicate.CLEAN: (("wash",), ("soil",)),
    Predicate.POURED: (("top-up", "grab", "pour"), ()),
    Predicate.FILLED: (("top-up",), ("empty",)),
    Predicate.COOKED: ((HEAT,), ()),
    Predicate.HEATED: ((HEAT,), ()),
    Predicate.COOLED: (("grab",), ()),
    Predicate.USED_UP: (("use-up",), ()),
    Predicate.IN: (("grab", "place"), ("grab",)),
    Predicate.DROPPED: (("grab", "drop"), ()),
    Predicate.THROWN: (("grab", "throw"), ()),
    Predicate.BROKEN: (("break",), ()),
    Predicate.HELD: (("grab",), ()),
    Predicate.OPEN: (("open",), ("close",)),
    Predicate.SWITCHED_ON: (("turn-on",), ("turn-off",)),
    Predicate.NEAR: (("navigate",), ()),
    Predicate.POSTURE: ((), ()),
}
_ORDER = list(_ACTIONS)


def check_goal(goal: Goal, world: WorldState, rules: Rulebook) -> list[Violation]:
    """What a goal must break, whichever objects are chosen for it; or nothing.

    A type that is not known to be in the scene is judged by a typical object. Whatever could be
    moved out of the way first is left to the plan.
    """
    for group in connected(goal) if rules.clauses else ():
        conditions = sorted(group, key=lambda c: (c.stage, _ORDER.index(c.predicate)))
        things = list(dict.fromkeys(t for c in conditions for t in c.things))
        choices = itertools.product(*(_choices(thing, goal, world) for thing in things))
        first: list[Violation] = []
        for number, chosen in enumerate(choices):
            found = _check(conditions, dict(zip(things, chosen, strict=True)), world, rules)
            if not found or number == _MAX_ALTERNATIVES:
                first = []
                break
            first = first or found
        if first:
            return first
    return []


def wanted_on(goal: Goal, world: WorldState) -> set[str]:
    """The ids of what a goal asks to have switched on, unless it later asks for the opposite."""
    wanted: set[str] = set()
    for condition in sorted(goal, key=lambda c: c.stage):
        if condition.predicate is Predicate.SWITCHED_ON and condition.subject:
            keys = {device_of(obj, world).object_id for obj in condition.subject.matches(world)}
            wanted = wanted - keys if condition.negated else wanted | keys
    return wanted


def _choices(thing: Thing, goal: Goal, world: WorldState) -> list[tuple[WorldObject, ...]]:
    pool = [obj for obj in thing.matches(world) if not obj.gone]
    if not thing.ids and not (pool and world.complete):
        pool += [kinds.kind(name).example(f"{name}|typical{thing.tag}") for name in thing.types]
    if cut_stage(thing, goal) is not None:
        pool = [piece for obj in pool for piece in future_pieces(obj, 1) or [obj]]
    if any(c.target == thing and c.predicate is Predicate.IN for c in goal):
        pool = [as_receptacle(obj, world) for obj in pool]
        pool = [obj for obj in pool if obj.receptacle] or pool
    if any(c.subject == thing and c.predicate is Predicate.SWITCHED_ON for c in goal):
        pool = [device_of(obj, world) for obj in pool]
    size = len(pool) if thing.every else min(thing.count, len(pool))
    return list(itertools.islice(itertools.combinations(pool, size), _MAX_ALTERNATIVES + 1))


def _check(
    conditions: Sequence[Condition], binding: Binding, world: WorldState, rules: Rulebook
) -> list[Violation]:
    bound = {obj.object_id: obj for chosen in binding.values() for obj in chosen}
    if typical := [obj for key, obj in bound.items() if key not in world.by_id]:
        world = dataclasses.replace(world, objects=(*world.objects, *typical))
    acts = [
        act
        for condition in conditions
        if condition.subject
        for obj in binding[condition.subject]
        for act in _acts(condition, obj, conditions, binding, world)
    ]
    switched = [act.action[1] for act in acts if act.action[0] == "turn-on"]
    found = Review(acts, world, rules).run(Latches(), switched, final=True)
    return [v for v in found if all(obj.object_id in bound for obj in v.bystanders)]


def _acts(
    condition: Condition,
    obj: WorldObject,
    conditions: Sequence[Condition],
    binding: Binding,
    world: WorldState,
) -> Iterator[Act]:
    target = next(iter(binding[condition.target]), None) if condition.target else None
    first_stage = condition.stage == conditions[0].stage
    if first_stage and read(condition, obj, target, world, Latches())[0]:
        return
    if target and not condition.negated and _gets_there_in_a_pan(condition, target, conditions):
        return
    key = obj.object_id
    for name in _ACTIONS[condition.predicate][condition.negated]:
        if name in ("place", "pour"):
            if target:
                yield Act((name, key, target.object_id), (obj, target))
        elif name == "top-up":
            yield Act((name, key, condition.value or obj.fill_liquid or "water"), (obj,))
        else:
            yield Act(("wipe" if name == "wash" and not obj.pickupable else name, key), (obj,))


def _gets_there_in_a_pan(
    condition: Condition, target: WorldObject, conditions: Sequence[Condition]
) -> bool:
    """Whether a thing may come to be on a burner without being put on it, as a fried egg does."""
    carried = (Predicate.IN, Predicate.COOKED, Predicate.HEATED)
    return (condition.predicate, target.object_type) == (Predicate.IN, "StoveBurner") and any(
        c.subject == condition.subject and c.predicate in carried and c.target != condition.target
        for c in conditions
    )
