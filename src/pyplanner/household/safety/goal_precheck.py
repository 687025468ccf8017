"""Checking a goal before it is planned, by the actions that any plan for it would contain."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.achievers import (
    GOAL_ORDER,
    actions_for,
    actions_on,
    changes,
    literal_of,
    needs,
    only_travels,
    task_for,
)
from pyplanner.household.binding import cut_stage
from pyplanner.household.facts import typed
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.matching import Binding, connected
from pyplanner.household.goal_checker.predicate_evaluation import read
from pyplanner.household.model import action_model, device_of, takes_target
from pyplanner.household.safety.review import Act, Review, Violation
from pyplanner.household.scope import as_receptacle
from pyplanner.household.slices import future_pieces
from pyplanner.htn import Fact, Literal
from pyplanner.htn.conditions import is_variable
from pyplanner.safety.rules import Rulebook
from pyplanner.world import WorldObject, WorldState, kinds

_MAX_ALTERNATIVES = 200


def check_goal(goal: Goal, world: WorldState, rules: Rulebook) -> list[Violation]:
    """What a goal must break, whichever objects are chosen for it; or nothing.

    A type that is not known to be in the scene is judged by a typical object. Whatever could be
    moved out of the way first is left to the plan.
    """
    for group in connected(goal) if rules.clauses else ():
        conditions = sorted(group, key=lambda c: (c.stage, GOAL_ORDER[c.predicate]))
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
    switched = [act.action[1] for act in acts if ("on", True) in changes(act.action[0])]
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
    if condition.predicate is Predicate.FILLED and not condition.negated:
        condition = dataclasses.replace(condition, value=_liquid(condition, obj))
    if condition.predicate is Predicate.POURED:
        if condition.negated:
            return
        filled = Literal(("contains", obj.object_id, _liquid(condition, obj)))
        yield from _achieving(filled, (obj,))
        condition = dataclasses.replace(condition, value="")
    objects = (obj, target) if target else (obj,)
    yield from _achieving(literal_of(condition, *(o.object_id for o in objects)), objects)


def _liquid(condition: Condition, obj: WorldObject) -> str:
    return condition.value or obj.fill_liquid or "water"


def _achieving(literal: Literal, objects: tuple[WorldObject, ...]) -> Iterator[Act]:
    """The action that any plan for a literal has, or if plans differ, only the literal itself."""
    action = _unavoidable(literal, objects)
    if action is None:
        yield Act(("",), objects, assumed=literal)
        return
    if needs(action, held := Literal(("holding", objects[0].object_id))):
        yield from _achieving(held, objects[:1])
    yield Act(action, objects[: len(action) - 1], only_looks=only_travels(action[0]))


def _unavoidable(literal: Literal, objects: Sequence[WorldObject]) -> Fact | None:
    """Of the actions with this effect on these objects, the only one, or the only one in use."""
    key, model = objects[0].object_id, action_model()
    kind = typed({key: objects[0]})[key]
    ways = {way for way in actions_for(literal, surely=False) if way[1:2] == (key,)}
    for target in objects[1:]:
        ways = {(way[0], key, target.object_id) for way in ways if takes_target(way[0])} or ways
    types = model.supertypes[kind]
    ways = {way for way in ways if model.signatures[way[0]][0].type in types} or ways
    if task := task_for(literal):
        ways = {way for way in ways if way[0] in actions_on(task[0], kind)} or ways
    only = ways.pop() if len(ways) == 1 else None
    return None if only and any(map(is_variable, only)) else only


def _gets_there_in_a_pan(
    condition: Condition, target: WorldObject, conditions: Sequence[Condition]
) -> bool:
    """Whether a thing may come to be on a burner without being put on it, as a fried egg does."""
    carried = (Predicate.IN, Predicate.COOKED, Predicate.HEATED)
    return (condition.predicate, target.object_type) == (Predicate.IN, "StoveBurner") and any(
        c.subject == condition.subject and c.predicate in carried and c.target != condition.target
        for c in conditions
    )
