"""Actions that change one object's state. Each makes its checks in AI2-THOR's order."""

from __future__ import annotations

from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded import changes
from thor_sim_bridge.embedded.actions.registry import ActionError
from thor_sim_bridge.embedded.actions.targets import object_action
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.falling import let_fly
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.building import AGENT_RADIUS_M

LIQUIDS = ("water", "coffee", "wine")

# The least that any door or drawer sticks out. Real ones need more, by amounts not recorded.
_DOOR_SWEEP_M = 0.1


def _require(body: Body, ability: str) -> None:
    if not body[ability]:
        raise ActionError(f"{body.id} is not {ability}.")


def _flip(body: Body, ability: str, field: str, value: bool, word: str) -> None:
    _require(body, ability)
    if body[field] == value:
        raise ActionError(f"{body.id} is already {word}.")
    body.update(**{field: value})


@object_action("OpenObject")
def _open(state: State, body: Body, *, openness: float = 1.0, force_action: bool = False) -> None:
    if not 0 <= openness <= 1:
        raise ActionError("openness must be in [0:1].")
    _require(body, "openable")
    if body.type == "Microwave" and body["isToggled"]:
        raise ActionError("Target must be OFF to open or close!")
    in_doorway = body.type == DOOR_TYPE and body.box.gap(*state.agent[:3:2]) < AGENT_RADIUS_M
    swings_out = openness > body["openness"] and not force_action
    if (in_doorway and not openness) or (swings_out and _door_hits_agent(state, body)):
        raise ActionError(f"Object failed to open/close successfully: {body.id} hit the agent.")
    changes.set_openness(state, body, openness)


@object_action("CloseObject")
def _close(state: State, body: Body) -> None:
    _open(state, body, openness=0.0)


def _door_hits_agent(state: State, body: Body) -> bool:
    if body.type not in forms.DOORS or body["isOpen"] or body.box.y0 > state.agent.eye[1]:
        return False
    dx, dz = changes.front_of(state, body)
    reach = AGENT_RADIUS_M + _DOOR_SWEEP_M
    return body.box.covers(state.agent.x - dx * reach, state.agent.z - dz * reach)


@object_action("ToggleObjectOn")
def _toggle_on(state: State, body: Body) -> None:
    _check_switch(state, body, on=True)
    if body.type == "Microwave" and body["isOpen"]:
        raise ActionError("Target must be closed to Toggle On!")
    if body["isBroken"]:
        raise ActionError("Target is broken and cannot be Toggled On!")
    changes.switch(state, body, on=True)


@object_action("ToggleObjectOff")
def _toggle_off(state: State, body: Body) -> None:
    _check_switch(state, body, on=False)
    changes.switch(state, body, on=False)


def _check_switch(state: State, body: Body, *, on: bool) -> None:
    for other in state.bodies.values():
        if body.id in (other.meta["controlledObjects"] or ()):
            raise ActionError(f"{body.id} is controlled by another sim object: {other.id}.")
    _require(body, "toggleable")
    if body["isToggled"] == on:
        word = "on" if on else "off"
        raise ActionError(f"Can't toggle object {word} if it's already {word}!")


@object_action("SliceObject")
def _slice(state: State, body: Body) -> None:
    if body is state.held:
        raise ActionError("Target object cannot be sliced if it is in the agent's hand.")
    _require(body, "sliceable")
    changes.slice_up(state, body)


@object_action("BreakObject")
def _break(state: State, body: Body) -> None:
    _require(body, "breakable")
    if body is state.held:
        let_fly(state, body)
    changes.smash(state, body)


@object_action("CookObject")
def _cook(_: State, body: Body) -> None:
    _flip(body, "cookable", "isCooked", True, "cooked")


@object_action("DirtyObject")
def _dirty(_: State, body: Body) -> None:
    _flip(body, "dirtyable", "isDirty", True, "dirty")


@object_action("CleanObject")
def _clean(_: State, body: Body) -> None:
    _flip(body, "dirtyable", "isDirty", False, "clean")


@object_action("UseUpObject")
def _use_up(_: State, body: Body) -> None:
    if not body["canBeUsedUp"]:
        raise ActionError(f"{body.id} cannot be used up.")
    _flip(body, "canBeUsedUp", "isUsedUp", True, "used up")


@object_action("FillObjectWithLiquid")
def _fill(state: State, body: Body, *, fill_liquid: str | None = None) -> None:
    if fill_liquid is None:
        raise ActionError("Missing Liquid string for FillObject action.")
    _require_fillable(body)
    if fill_liquid.lower() not in LIQUIDS:
        raise ActionError(f"Unknown liquid {fill_liquid!r:.40}: use {', '.join(LIQUIDS)}.")
    if body["isFilledWithLiquid"]:
        raise ActionError(f"{body.id} is already filled.")
    changes.fill(state, body, fill_liquid.lower())


@object_action("EmptyLiquidFromObject")
def _empty(state: State, body: Body) -> None:
    _require_fillable(body)
    if not body["isFilledWithLiquid"]:
        raise ActionError(f"{body.id} is already empty.")
    changes.fill(state, body, None)


def _require_fillable(body: Body) -> None:
    if not body["canFillWithLiquid"]:
        raise ActionError(f"{body.id} does not have the CanBeFilled property.")
