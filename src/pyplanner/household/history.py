"""What the steps attempted so far mean for the next plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pyplanner.core.steps import StepRecord
from pyplanner.household.model import ground_action
from pyplanner.htn import Fact
from pyplanner.world import WorldState


def failed_actions(history: Sequence[StepRecord], world: WorldState) -> Counter[Fact]:
    """How often each ground action has failed since it last worked."""
    failures: Counter[Fact] = Counter()
    for record in history:
        if action := ground_action(record.step, world):
            if record.success:
                del failures[action]
            else:
                failures[action] += 1
    return failures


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
