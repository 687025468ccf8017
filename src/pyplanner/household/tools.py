"""The types of object that a task or an action may use as tools, read off the action model."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache

from pyplanner.household.facts import ROLES, model_type
from pyplanner.household.model import action_model
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c
from pyplanner.world import WorldObject, kinds

_GENERAL_TYPES = ("thing", "item", "fixture", "liquid")


@cache
def tools_for(name: str) -> tuple[str, ...]:
    """A tool is whatever a method or a precondition picks by its role: a blade, an oven, a tap."""
    roles = set(_roles(name, set()))
    examples = (kind.example(type_) for type_, kind in kinds.all_kinds().items())
    return tuple(obj.object_type for obj in examples if roles & _roles_of(obj))


def _roles_of(obj: WorldObject) -> set[str]:
    able = {"cooler": obj.is_cold_source, "fillable": obj.can_fill_with_liquid and obj.pickupable}
    return {model_type(obj), *ROLES.get(obj.object_type, ()), *filter(able.get, able)}


def _roles(name: str, seen: set[str]) -> Iterator[str]:
    if name in seen:
        return
    seen.add(name)
    if action := action_model().actions.get(name):
        yield from _asked_of(action.precondition, ())
    for method in (one for one in action_model().methods if one.task[0] == name):
        chosen = [p for p in method.parameters if p.name not in method.task]
        yield from _asked_of(c.Exists(tuple(chosen), method.precondition), ())
        for subtask in (one[0] for one in method.subtasks if one[0] in action_model().tasks):
            yield from _roles(subtask, seen)


def _asked_of(condition: c.Condition, chosen: Collection[str]) -> Iterator[str]:
    """The types and one-place predicates that a condition asks of the objects that it chooses."""
    match condition:
        case Literal((predicate, term), True) if term in chosen:
            yield predicate
        case c.And(parts) | c.Or(parts):
            for part in parts:
                yield from _asked_of(part, chosen)
        case c.Exists(variables, body):
            yield from (v.type for v in variables if v.type not in _GENERAL_TYPES)
            yield from _asked_of(body, (*chosen, *(variable.name for variable in variables)))
