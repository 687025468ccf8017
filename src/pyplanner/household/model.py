"""The household domain, and how its actions and the robot's steps stand for each other."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pyplanner.core.steps import Step
from pyplanner.household import actions
from pyplanner.household.skills import Skill, skill_named
from pyplanner.htn import Domain, Fact, parse_domain
from pyplanner.stopwatch import loading
from pyplanner.world import WorldObject, WorldState

DOMAIN_FILE = Path(__file__).with_name("data") / "household.hddl"
THROW_FORCE_N = 150.0

_ALSO_CALLED = {Skill.FIND: "navigate", Skill.LIE_ON: "sit"}


@cache
@loading()
def action_model() -> Domain:
    return parse_domain(DOMAIN_FILE.read_text(encoding="utf-8"), source=DOMAIN_FILE.name)


@cache
def step_name(name: str) -> str:
    """The step that runs an action of the model: its namesake skill, or the catalogue's for it."""
    own = "".join(word.capitalize() for word in name.split("-"))
    entry = next((entry for entry in actions.catalogue() if entry.model == name), None)
    return entry.name if entry and not skill_named(own) else own


@cache
def _by_folded_name() -> dict[str, str]:
    return {name.replace("-", ""): name for name in action_model().actions}


def takes_target(name: str) -> bool:
    """Whether an action of the model is done to a second object."""
    parameters = action_model().actions[name].parameters if name else ()
    return len(parameters) > 1 and parameters[1].type != "liquid"


def action_name(step: Step) -> str:
    """The domain action behind a step, or nothing for a bare move, a look or an unknown action."""
    if skill := skill_named(step.action):
        if skill is Skill.POUR and not (step.target or step.target_id):
            return "pour-out"
        if skill is Skill.FIND and "search" in step.arguments:
            return ""
        return _ALSO_CALLED.get(skill) or _by_folded_name()[skill.value.lower()]
    entry = actions.lookup(step.action)
    return entry.model if entry else ""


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
    called = step_name("pour" if name == "pour-out" else name)
    if called == Skill.SIT and objects[subject].object_type == "Bed":
        called = Skill.LIE_ON.value
    return Step(
        called,
        object=objects[subject].object_type if subject else "",
        target=objects[target].object_type if target else "",
        object_id=subject,
        target_id=target,
        arguments={"moveMagnitude": THROW_FORCE_N} if name == "throw" else {},
        reason=reason,
    )
