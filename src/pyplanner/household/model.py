"""The household domain, and how its actions and the robot's steps stand for each other."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pyplanner.core.steps import Step
from pyplanner.household import actions
from pyplanner.household.skills import Skill, skill_named
from pyplanner.htn import Domain, Fact, parse_domain
from pyplanner.world import WorldObject, WorldState

DOMAIN_FILE = Path(__file__).with_name("data") / "household.hddl"
THROW_FORCE_N = 150.0

_SKILL_OF = {
    "navigate": Skill.NAVIGATE,
    "grab": Skill.GRAB,
    "place": Skill.PLACE,
    "open": Skill.OPEN,
    "close": Skill.CLOSE,
    "turn-on": Skill.TURN_ON,
    "turn-off": Skill.TURN_OFF,
    "slice": Skill.SLICE,
    "wash": Skill.WASH,
    "fill": Skill.FILL,
    "pour": Skill.POUR,
    "drop": Skill.DROP,
    "sit": Skill.SIT,
    "wait": Skill.WAIT,
}
_ACTION_OF = {skill: name for name, skill in _SKILL_OF.items()}
_ACTION_OF |= {Skill.FIND: "navigate", Skill.LIE_ON: "sit"}
_CATALOGUE_OF = {
    "throw": "ThrowObject",
    "break": "BreakObject",
    "soil": "DirtyObject",
    "wipe": "CleanObject",
    "use-up": "UseUpObject",
    "empty": "EmptyLiquidFromObject",
    "crouch": "Crouch",
    "stand": "Stand",
}


@cache
def action_model() -> Domain:
    return parse_domain(DOMAIN_FILE.read_text(encoding="utf-8"), source=DOMAIN_FILE.name)


def action_name(step: Step) -> str:
    """The domain action behind a step, or nothing for a bare move, a look or an unknown action."""
    if skill := skill_named(step.action):
        if skill is Skill.POUR and not (step.target or step.target_id):
            return "pour-out"
        if skill is Skill.FIND and "search" in step.arguments:
            return ""
        return _ACTION_OF[skill]
    entry = actions.lookup(step.action)
    return (entry.model or "") if entry else ""


def device_of(obj: WorldObject, world: WorldState) -> WorldObject:
    """The domain speaks of a burner where people and AI2-THOR may speak of its knob."""
    return next((world.by_id[key] for key in obj.controlled_objects if key in world.by_id), obj)


def ground_action(step: Step, world: WorldState) -> Fact | None:
    """The domain's form of a resolved step, if it has one."""
    name = action_name(step)
    if not name:
        return None
    subject = step.object_id
    if name in ("turn-on", "turn-off") and subject in world.by_id:
        subject = device_of(world.by_id[subject], world).object_id
    second = str(step.arguments.get("fillLiquid", "")) if name == "top-up" else step.target_id
    return (name, subject, second)[: 1 + len(action_model().actions[name].parameters)]


def step_for(action: Fact, objects: Mapping[str, WorldObject], reason: str = "") -> Step:
    """The step that carries out a ground action."""
    name, subject, target = (*action, "", "")[:3]
    skill = Skill.POUR if name == "pour-out" else _SKILL_OF.get(name)
    if skill is Skill.SIT and objects[subject].object_type == "Bed":
        skill = Skill.LIE_ON
    return Step(
        skill.value if skill else _CATALOGUE_OF[name],
        object=objects[subject].object_type if subject else "",
        target=objects[target].object_type if target else "",
        object_id=subject,
        target_id=target,
        arguments={"moveMagnitude": THROW_FORCE_N} if name == "throw" else {},
        reason=reason,
    )
