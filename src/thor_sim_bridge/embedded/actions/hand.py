"""Picking up, putting down, dropping and throwing."""

from __future__ import annotations

import math

from pyplanner.world import kinds
from thor_sim_bridge.embedded import changes, effects
from thor_sim_bridge.embedded.actions.registry import UNSUPPORTED, ActionError, Vector, action
from thor_sim_bridge.embedded.actions.targets import in_hand, object_action
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.falling import let_fly
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.embedded.surfaces import find_spot
from thor_sim_bridge.scenes.geometry import axes, point_of

_PHYSICS_TICK_S = 0.02
_LIGHTEST_KG = 0.01


@object_action("PickupObject")
def _pickup(state: State, body: Body, *, manual_interact: bool = False) -> str:
    if not body["pickupable"]:
        raise ActionError(f"{body.id} must have the property CanPickup to be picked up.")
    if state.held:
        raise ActionError("Agent hand has something in it already! Can't pick up anything else.")
    if manual_interact:
        raise ActionError("manualInteract is unsupported in the embedded simulator.", UNSUPPORTED)
    state.take(body)
    return body.id


@object_action("PutObject")
def _put(
    state: State,
    receptacle: Body,
    *,
    force_action: bool = False,
    place_stationary: bool = True,
    random_seed: int = 0,
) -> None:
    del place_stationary, random_seed  # Nothing rolls here, and the best spot is always taken.
    item = in_hand(state, "place")
    if not receptacle["receptacle"]:
        raise ActionError(f"This target object is NOT a receptacle: {receptacle.id}.")
    if receptacle.kind.must_be_open and receptacle.encloses:
        raise ActionError(
            "Target openable Receptacle is CLOSED, can't place if target is not open!"
        )
    if receptacle.kind.single:
        _check_fixed_point(state, item, receptacle)
    elif not (force_action or kinds.fits(item.type, receptacle.type)):
        raise ActionError(f"{item.type} cannot be placed in {receptacle.type}.")
    spot = None
    if receptacle not in state.carried():
        spot = find_spot(state, item, receptacle, forced=force_action)
    if spot is None:
        raise ActionError("No valid positions to place object found.")
    state.release(item)
    state.stand(item, spot)
    state.rest(item, [receptacle])
    if receptacle.kind.single:
        state.attached.add(item)
    if receptacle.type == "StoveBurner":
        # https://github.com/allenai/ai2thor/pull/1252
        state.cargo.update(state.contents(item))
    effects.chill(state)


def _check_fixed_point(state: State, item: Body, receptacle: Body) -> None:
    """The checks of a receptacle that holds one thing at a fixed point. Forcing skips none."""
    accepted = receptacle.kind.accepts
    for occupant in (state.bodies[child] for child in receptacle.child_ids):
        # A wide pan is listed by two burners, and fills the nearer.
        holders = [parent for parent in state.parents(occupant) if parent.kind.single]
        nearest = min(holders, key=lambda holder: math.dist(holder.position, occupant.position))
        if occupant.type in accepted and nearest is receptacle:
            raise ActionError(f"{receptacle.id} is full right now.")
    if item.type not in accepted:
        raise ActionError(f"{item.id} is not a valid Object Type to be placed in {receptacle.id}.")
    if receptacle.type == "StoveBurner":
        x, _, z = receptacle.box.centre
        for other in state.bodies.values():
            on_the_stove = other.type in accepted and abs(other.box.y0 - receptacle.box.y1) < 0.1
            if on_the_stove and other is not item and other.box.covers(x, z):
                raise ActionError(
                    f"No valid positions to place object found: {other.id} is in the way."
                )


@action("DropHandObject", "DropHeldObject", physical=True)
def _drop(state: State, *, force_action: bool = False) -> Vector:
    del force_action
    item = in_hand(state, "drop")
    let_fly(state, item)
    return dict(item["position"])


@action("ThrowObject", physical=True)
def _throw(state: State, *, move_magnitude: float, force_action: bool = False) -> None:
    """Throw along the line of sight, with a force in newtons that acts for one physics tick."""
    del force_action
    item = in_hand(state, "throw")
    speed = move_magnitude * _PHYSICS_TICK_S / max(item["mass"], _LIGHTEST_KG)
    x, y, z = axes(state.agent.horizon, state.agent.yaw)[2]
    let_fly(state, item, (x * speed, y * speed, z * speed))


@action("RotateHeldObject", physical=True)
def _rotate_held(
    state: State,
    *,
    pitch: float = 0.0,
    yaw: float = 0.0,
    roll: float = 0.0,
    rotation: Vector | None = None,
) -> None:
    """Tip the held object, by these angles or to this rotation. Past 90 degrees it spills."""
    in_hand(state, "rotate")
    if rotation is None:
        pitch, roll = state.held_tilt[0] + pitch, state.held_tilt[1] + roll
    else:
        pitch, yaw, roll = point_of(rotation)
    if yaw % 360:
        raise ActionError(
            "Yaw of a held object is unsupported in the embedded simulator.", UNSUPPORTED
        )
    state.held_tilt = (pitch % 360, roll % 360)
    state.move_agent(state.agent)
    changes.spill_if_tipped(state)
