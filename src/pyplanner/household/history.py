"""What the steps attempted so far mean for the next plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pyplanner.core.condition_text import noun_phrase
from pyplanner.core.conditions import Thing
from pyplanner.core.steps import Step, StepRecord
from pyplanner.household.achievers import changes
from pyplanner.household.model import ground_action
from pyplanner.household.skills import Skill
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState

_HAZARDS = ("Faucet", "ShowerHead", "Candle")
"""What must not run unattended, beside every source of heat."""


def disturbed(history: Sequence[StepRecord], world: WorldState) -> list[str]:
    """The ids of what the robot opened or switched on and has not put back."""
    found = (*_left(history, world, "on"), *_left(history, world, "opened"))
    return list(dict.fromkeys(obj.object_id for obj in found))


def left_running(
    history: Sequence[StepRecord], world: WorldState, *, everything: bool = False
) -> list[str]:
    """The ids of the water, flames and heat, or `everything`, that the robot has left on."""
    return [
        obj.object_id
        for obj in _left(history, world, "on")
        if everything or obj.is_heat_source or obj.object_type in _HAZARDS
    ]


def left_behind(history: Sequence[StepRecord], world: WorldState) -> list[str]:
    """In words, what the robot has left running or open, and what it holds."""
    states = {
        "running": _left(history, world, "on"),
        "open": _left(history, world, "opened"),
        "in the robot's hand": [world.held] if world.held else [],
    }
    return [
        f"{noun_phrase(Thing((name,), count=count), known=count == 1)} {state}"
        for state, objects in states.items()
        for name, count in Counter(obj.object_type for obj in objects).items()
    ]


def _left(history: Sequence[StepRecord], world: WorldState, predicate: str) -> list[WorldObject]:
    """What is `on`, or `opened`, after a step of the robot's that makes it so."""
    actions = filter(None, (ground_action(record.step, world) for record in history))
    keys = (key for name, *keys in actions if (predicate, True) in changes(name) for key in keys)
    objects = (world.by_id[key] for key in dict.fromkeys(keys) if key in world.by_id)
    return [obj for obj in objects if (world.is_on(obj) if predicate == "on" else obj.is_open)]


def from_another_pose(
    steps: Sequence[Step], failures: Counter[Fact], world: WorldState
) -> list[Step]:
    """The steps, with a move to a new pose before each that has failed."""
    plan: list[Step] = []
    for step in steps:
        action = ground_action(step, world)
        attempt = failures[action] if action else 0
        name, key = (step.target, step.target_id) if step.target else (step.object, step.object_id)
        if attempt and key and step.action not in (Skill.FILL, Skill.DROP):
            reason = "to try from another pose"
            if plan and (plan[-1].action, plan[-1].object_id) == (Skill.NAVIGATE, key):
                plan.pop()
            plan.append(Step(Skill.NAVIGATE.value, name, "", key, "", {"attempt": attempt}, reason))
        if not (attempt and step.action == Skill.NAVIGATE):
            plan.append(step)
    return plan
