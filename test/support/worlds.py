"""Small worlds and goals, written briefly."""

import dataclasses

from pyplanner.core.steps import Step
from pyplanner.files import parse_yaml
from pyplanner.goals import goal_from_data
from pyplanner.world import Vec3, WorldState, kinds


def thing(object_id, *, inside=(), x=0.0, **fields):
    """A typical object of the type that its id names: "Mug|1", "Apple|1|AppleSliced_1"."""
    parts = object_id.split("|")
    name = parts[-1].split("_")[0] if parts[-1][0].isalpha() else parts[0]
    parents = (inside,) if isinstance(inside, str) else inside
    example = kinds.kind(name).example(object_id)
    return dataclasses.replace(example, parent_receptacles=parents, position=Vec3(x), **fields)


def world(*objects, **fields):
    return WorldState(tuple(objects), **fields)


def changed(state, object_id, **fields):
    """The next state, in which one object differs."""
    objects = tuple(
        dataclasses.replace(obj, **fields) if obj.object_id == object_id else obj
        for obj in state.objects
    )
    return dataclasses.replace(state, objects=objects, sequence=state.sequence + 1)


def goal(*conditions):
    """Conditions such as "in Mug Fridge" and "not open Fridge stage=1"."""
    records = []
    for condition in conditions:
        words = condition.split()
        negated = words[0] == "not"
        plain = [word for word in words[negated:] if "=" not in word]
        record = dict(zip(("predicate", "object", "target"), plain, strict=False))
        for key, _, value in (word.partition("=") for word in words if "=" in word):
            record[key] = parse_yaml(value, source="test")
        records.append(record | {"negated": negated})
    return goal_from_data(records)


def steps(text):
    """Steps such as "Grab Mug, Place Mug Sink"."""
    return tuple(Step(*part.split()) for part in text.split(","))


def names(records):
    """Steps, or records of steps, in the form that `steps` reads."""
    plan = (getattr(record, "step", record) for record in records)
    return ", ".join(f"{step.action} {step.object} {step.target}".strip() for step in plan)
