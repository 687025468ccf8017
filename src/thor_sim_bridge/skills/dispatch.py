"""From a step to the code that runs it."""

from __future__ import annotations

from collections.abc import Callable

from pyplanner.core.steps import Step
from pyplanner.household import actions
from pyplanner.household.skills import Skill, skill_named
from thor_sim_bridge.skills import carrying, liquids, movement, operating
from thor_sim_bridge.skills.answers import unmet
from thor_sim_bridge.skills.binding import held_of, object_of
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.reach import act_on, require_near, with_elbow_room

_Run = Callable[[Driver, Step], None]

_SKILLS: dict[Skill, _Run] = {
    Skill.NAVIGATE: movement.navigate,
    Skill.FIND: movement.navigate,
    Skill.GRAB: carrying.grab,
    Skill.PLACE: carrying.place,
    Skill.OPEN: operating.open_,
    Skill.CLOSE: operating.close,
    Skill.TURN_ON: operating.turn_on,
    Skill.TURN_OFF: operating.turn_off,
    Skill.SLICE: operating.slice_,
    Skill.WASH: liquids.wash,
    Skill.FILL: liquids.fill,
    Skill.POUR: liquids.pour,
    Skill.DROP: carrying.drop,
    Skill.SIT: movement.sit,
    Skill.LIE_ON: movement.sit,
    Skill.WAIT: movement.wait,
}

# An action of the catalogue that means the same as a skill keeps that skill's rules.
_SAME_AS_SKILL: dict[str, _Run] = {
    "grab": carrying.grab,
    "place": carrying.place,
    "drop": carrying.drop,
    "open": operating.open_,
    "close": operating.close,
    "turn-on": operating.turn_on,
    "turn-off": operating.turn_off,
    "slice": operating.slice_,
}


def perform(driver: Driver, step: Step) -> None:
    """Validate a step and run it, or raise `PlannerError` with the reason."""
    actions.validate(step, driver.world)
    if skill := skill_named(step.action):
        _SKILLS[skill](driver, step)
    elif action := actions.lookup(step.action):
        if action.model in _SAME_AS_SKILL:
            _SAME_AS_SKILL[action.model](driver, step)
        elif action.subject == "object":
            _object_action(driver, step, action)
        else:
            _own_action(driver, step, action)


def _object_action(driver: Driver, step: Step, action: actions.Action) -> None:
    obj = object_of(step, driver.world)
    if not any(getattr(obj, flag) for flag in action.needs):
        raise unmet(f"{action.name} does not apply to {obj.object_id}.")
    if action.model == "wipe" and obj.pickupable:
        liquids.wash(driver, step)
        return
    require_near(driver, obj)
    answer = act_on(driver, obj, action.name, **step.arguments)
    answer.require(f"do {action.name} on {obj.object_id}")
    driver.settle()


def _own_action(driver: Driver, step: Step, action: actions.Action) -> None:
    """An action of the body or of the hand, which is done on the spot."""
    agent, arguments = driver.world.agent, dict(step.arguments)
    if action.subject == "held":
        held_of(step, driver.world)
    if action.model in ("crouch", "stand") and agent.is_standing == (action.model == "stand"):
        return
    if action.check == "teleport":
        # AI2-THOR reads an omitted horizon back as an Euler angle, and then rejects -30 as 330.
        arguments.setdefault("horizon", min(60.0, max(-30.0, agent.camera_horizon)))
    if action.model == "throw":
        answer = with_elbow_room(driver, action.name, **arguments)
    else:
        answer = driver.insist(action.name, **arguments)
    answer.require(f"do {action.name}")
    if action.subject == "held" or action.check == "push":
        driver.settle()
