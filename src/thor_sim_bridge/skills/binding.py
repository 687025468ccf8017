"""The objects that a step means: by id, or else the instances of the type that it names."""

from __future__ import annotations

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.world import WorldObject, WorldState
from thor_sim_bridge.skills.answers import unmet


def object_of(step: Step, world: WorldState) -> WorldObject:
    return _instances(world, step.object_id, step.object)[0]


def targets_of(step: Step, world: WorldState) -> list[WorldObject]:
    """The pinned target, or every instance, the handiest first."""
    return _instances(world, step.target_id, step.target)


def held_of(step: Step, world: WorldState) -> WorldObject:
    """What is in the hand, which must be the step's object if it names one."""
    held = world.held
    if held is None:
        raise unmet(f"The robot is not holding {step.object_id or step.object or 'anything'}.")
    if (step.object_id or step.object) and object_of(step, world).object_id != held.object_id:
        raise unmet(f"The robot holds {held.object_id}, not {step.object_id or step.object}.")
    return held


def _instances(world: WorldState, object_id: str, name: str) -> list[WorldObject]:
    if pinned := world.by_id.get(object_id or name):
        return [pinned]
    plain = "".join(filter(str.isalnum, name)).lower()
    found = world.of_type(*(known for known in world.by_type if known.lower() == plain))
    if not found:
        raise PlannerError(
            ErrorCode.MISSING_OBJECT,
            f"There is no {name[:200]!r} here.{suggestion(name, world.by_type)}",
            missing=[name],
        )
    return sorted(found, key=lambda o: (o is not world.held, not o.visible, world.distance(o)))
