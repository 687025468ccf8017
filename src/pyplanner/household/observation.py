"""What was seen to come of a step, in a few words."""

from __future__ import annotations

from pyplanner.core.steps import Step
from pyplanner.household import scene_text
from pyplanner.household.skills import Skill
from pyplanner.world import WorldState

_MAX_CHARS = 200


def observation(step: Step, before: WorldState, after: WorldState) -> str:
    """What changed, such as "Mug in hand.", or else where the robot now stands."""
    known = before.by_id
    touched = [obj for obj in after.objects if obj is not known.get(obj.object_id)]
    changes = scene_text.changes(before, after, among=touched)
    if len(changes) > _MAX_CHARS:
        return f"{changes[:_MAX_CHARS].rpartition(', ')[0]} and more."
    if changes:
        return f"{changes}."
    if after.agent == before.agent and step.action != Skill.NAVIGATE:
        return "No change was seen."
    if (step.target_id or step.object_id) in after.layout.by_id and after.room:
        return f"The robot is in {after.layout.describe(after.room)}."
    if obj := after.by_id.get(step.object_id):
        view = "in view" if obj.visible else "not in view"
        return f"{obj.object_type} is {view}, {after.distance(obj):.1f} m away."
    x, _, z = after.agent.position
    return f"The robot is at x={x:.2f}, z={z:.2f}, heading {after.agent.rotation.y:.0f} degrees."
