"""What the steps attempted so far mean for the next plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pyplanner.core.steps import Step, StepRecord
from pyplanner.household.model import ground_action
from pyplanner.household.skills import Skill
from pyplanner.htn import Fact
from pyplanner.world import WorldState


def disturbed(history: Sequence[StepRecord], world: WorldState) -> list[str]:
    """The ids of what the robot opened or switched on and has not put back."""
    found: dict[str, None] = {}
    for record in history:
        action = ground_action(record.step, world)
        if action and action[0] in ("open", "turn-on") and action[1] in world.by_id:
            obj = world.by_id[action[1]]
            if obj.is_open if action[0] == "open" else world.is_on(obj):
                found[obj.object_id] = None
    return list(found)


def left_running(history: Sequence[StepRecord], world: WorldState) -> list[str]:
    """The ids of the taps and sources of heat that the robot switched on and that still run."""
    objects = (world.by_id[key] for key in disturbed(history, world))
    return [
        obj.object_id
        for obj in objects
        if world.is_on(obj) and (obj.is_heat_source or obj.object_type == "Faucet")
    ]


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
