"""The domain's literals and dead ends in plain English."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyplanner.household.model import action_model
from pyplanner.htn import DeadEnd, Literal, State
from pyplanner.world import WorldObject, kinds

# What is wrong when a literal is needed but false, and when it is forbidden but true.
_PROBLEMS = {
    "at": ("the robot is not at {0}", "the robot is at {0}"),
    "hand-empty": ("the hand is not free", "the hand is still empty"),
    "holding": ("the robot is not holding {0}", "the robot is holding {0}"),
    "present": ("{0} is not there", "{0} is still there"),
    "in": ("{0} is not in or on {1}", "{0} is in or on {1}"),
    "fits": ("{0} cannot be put in or on {1}", ""),
    "opened": ("{0} is closed", "{0} is open"),
    "on": ("{0} is off", "{0} is on"),
    "filled": ("{0} is empty", "{0} is not empty"),
    "contains": ("{0} holds no {1}", "{0} holds {1}"),
    "crouching": ("the robot is standing", "the robot is crouching"),
    "openable": ("{0} does not open", ""),
    "switchable": ("{0} has no switch", ""),
    "sliceable": ("{0} cannot be sliced", ""),
    "fillable": ("{0} cannot hold a liquid", ""),
    "dirtyable": ("{0} has no clean or dirty state", ""),
    "cookable": ("{0} cannot be cooked", ""),
    "breakable": ("{0} cannot be broken", ""),
    "consumable": ("{0} cannot be used up", ""),
    "egg": ("there is no knife in the hand", ""),
    "runs-into": ("there is no sink with a tap", ""),
    "cooler": ("there is no working fridge", ""),
    "brewer": ("there is no coffee machine", ""),
    "may-rest": ("there is nowhere to put {0} down", ""),
    "=": ("", "it would have to be used on itself"),
    **dict.fromkeys(("heater", "oven", "burner", "toaster", "cookware"), ("nothing heats it", "")),
}
_NEEDS = {
    "make-sliced": ("sliceable", "there is no knife that the robot can get"),
    "make-washed": ("", "there is no sink with a tap that {0} can be put in"),
    "make-clean": ("", "there is no sink with a tap that {0} can be put in"),
    "make-heated": ("", "there is no microwave or stove that can take {0}"),
    "make-cooked": ("cookable", "there is no microwave, toaster or stove that can take {0}"),
    "make-cooled": ("", "there is no working fridge that can take {0}"),
    "make-filled": ("fillable", "there is no source of {1} for {0}"),
}


def _names(arguments: Sequence[str], objects: Mapping[str, WorldObject]) -> list[str]:
    return [
        f"the {kinds.words(objects[key].object_type)}" if key in objects else key
        for key in arguments
    ]


def problem(literal: Literal, objects: Mapping[str, WorldObject]) -> str:
    """What is wrong when a literal does not hold: "the fridge is closed"."""
    name, *arguments = literal.fact
    names = _names(arguments, objects)
    if name == "sortof":
        faults = {"item": "cannot be picked up", "fixture": "is not furniture"}
        return f"{names[0]} {faults.get(arguments[1], f'is not a known {arguments[1]}')}"
    if name in ("exists", "or"):
        return f"the scene has no {' with a '.join(arguments) or 'means'} for it"
    state = name.replace("-", " ")
    wrong = _PROBLEMS.get(name, (f"{{0}} is not {state}", f"{{0}} is {state}"))
    return wrong[not literal.positive].format(*names)


def dead_end_cause(dead_end: DeadEnd, objects: Mapping[str, WorldObject], facts: State) -> str:
    """Why a task cannot be done."""
    top = dead_end.path[0] if dead_end.path else ("",)
    ruled_out = (
        bool(dead_end.path)
        and dead_end.path[-1][0] in action_model().actions
        and not dead_end.unmet
    )
    if top[0] in _NEEDS:
        trait, lack = _NEEDS[top[0]]
        if trait and (trait, top[1]) not in facts:
            return problem(Literal((trait, top[1])), objects)
        if not ruled_out:
            return lack.format(*_names(top[1:], objects))
    if not dead_end.unmet:
        return "every way to do it has been ruled out"
    text = problem(dead_end.unmet[0], objects)
    return text if dead_end.path else f"the conditions conflict, and in the end {text}"
