"""What a change of state does to an object and its neighbours. Nothing here checks or fails."""

from __future__ import annotations

import math

from pyplanner.world import kinds
from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box, vector_of

_DRAWER_TRAVEL = 0.75


def front_of(state: State, body: Body) -> tuple[int, int]:
    """The x and z of the direction in which a door or drawer opens."""
    if body.id not in state.fronts:
        state.fronts[body.id] = state.floor.front_of(body.box, body["rotation"]["y"])
    return state.fronts[body.id]


def set_openness(state: State, body: Body, openness: float) -> None:
    """Open or shut something. A drawer slides, and takes its contents along."""
    if body.type == "Drawer" and (travel := (openness - body["openness"]) * _DRAWER_TRAVEL):
        (dx, dz), (width, _, depth) = front_of(state, body), body.box.size
        state.shift(body, dx * width * travel, 0.0, dz * depth * travel)
    body.update(isOpen=openness > 0, openness=float(openness))
    if body.type == DOOR_TYPE:
        state.doors_moved()
    state.rearranged()


def switch(state: State, body: Body, *, on: bool) -> None:
    """Switch something, and whatever it controls."""
    body.update(isToggled=on)
    state.switched_at_s[body.id] = state.time_s
    for controlled in body["controlledObjects"] or ():
        if controlled in state.bodies:
            state.bodies[controlled].update(isToggled=on)


def temper(state: State, body: Body, temperature: str) -> None:
    """Make something Hot or Cold, and restart its fading."""
    body.update(temperature=temperature)
    state.tempered_at_s[body.id] = state.time_s


def fill(state: State, body: Body, liquid: str | None) -> None:
    """Fill a container, or empty it with None."""
    body.update(isFilledWithLiquid=liquid is not None, fillLiquid=liquid)
    if liquid == "coffee":
        temper(state, body, "Hot")


def spill_if_tipped(state: State) -> None:
    """Empty the held vessel if it is tilted past 90 degrees."""
    pitch, roll = state.held_tilt
    pitch += state.hand_pitch + state.grip_pitch
    if state.held and math.cos(math.radians(pitch)) * math.cos(math.radians(roll)) < -1e-9:
        fill(state, state.held, None)


def _cut_up(state: State, body: Body) -> None:
    """Replace an object by its pieces, side by side where it was."""
    piece_type, count = body.kind.piece, forms.PIECE_COUNTS.get(body.type, 0)
    whole, parents = body.box, state.parents(body)
    cooks = "cookable" in kinds.kind(piece_type).traits
    for n in range(count):
        box = _piece_of(whole, n, count)
        meta = {
            **body.meta,
            "name": f"{body['name']}_{piece_type}_{n}",
            "objectId": f"{body.id}|{piece_type}_{n}",
            "objectType": piece_type,
            "position": vector_of(box.centre),
            "axisAlignedBoundingBox": box.to_metadata(),
            "mass": body["mass"] / count,
            "cookable": cooks,
            "isCooked": cooks and body["isCooked"],
            "parentReceptacles": None,
            **dict.fromkeys(("sliceable", "breakable", "isBroken", "isPickedUp"), False),
            **dict.fromkeys(("visible", "isInteractable"), False),
        }
        piece = state.bodies[meta["objectId"]] = Body(meta, box)
        state.set_parents(piece, parents)
        if body.id in state.tempered_at_s:
            state.tempered_at_s[piece.id] = state.tempered_at_s[body.id]
    state.vanish(body)


def slice_up(state: State, body: Body) -> None:
    """Slice an object. It stays in the metadata, sliced and with no geometry."""
    _cut_up(state, body)
    body.update(isSliced=True)


def smash(state: State, body: Body) -> None:
    """Break an object: a screen cracks and goes dark, an egg cracks open, the rest shatter."""
    if body["isBroken"]:
        return
    if body.type in forms.CRACKS:
        body.update(isToggled=False)
    else:
        _cut_up(state, body)
        fill(state, body, None)
    body.update(isBroken=True)


def _piece_of(whole: Box, n: int, count: int) -> Box:
    width, height, depth = whole.size
    if count == 1:
        return whole._replace(y1=whole.y0 + height / 4)
    if width >= depth:
        return whole._replace(
            x0=whole.x0 + width * n / count, x1=whole.x0 + width * (n + 1) / count
        )
    return whole._replace(z0=whole.z0 + depth * n / count, z1=whole.z0 + depth * (n + 1) / count)
