"""What happens by itself between steps: heat, cold, coffee, running water and fading."""

from __future__ import annotations

import math
from collections.abc import Iterable

from thor_sim_bridge.embedded import changes
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box

STEP_S = 0.1

# In Unity a toaster needs a physics tick, which the next two steps need not contain.
_TOASTER_DELAY_S = 2.5 * STEP_S
_STREAM_WIDTH_M = 0.04
_SPOUT_REACH_M = 0.1
_BASIN_RANGE_M = 1.0


def pass_time(state: State) -> None:
    """Run the game clock between two steps.

    This comes before a step's action, so what an action sets going shows one step late, as it can
    in AI2-THOR.
    """
    state.time_s += STEP_S
    for body in [body for body in state.bodies.values() if body.meta["isToggled"]]:
        if body["isHeatSource"]:
            _heat(state, body)
        elif body.type in forms.TAPS:
            _run_water(state, body)
    chill(state)
    if state.options.temperature_decays:
        for object_id, since_s in list(state.tempered_at_s.items()):
            if state.time_s - since_s > state.options.temperature_decay_s:
                state.bodies[object_id].update(temperature="RoomTemp")
                del state.tempered_at_s[object_id]


def chill(state: State) -> None:
    """Make the contents of every fridge Cold, which takes no time and no shut door."""
    for source in state.bodies.values():
        if source.meta["isColdSource"]:
            for item in state.contents(source):
                changes.temper(state, item, "Cold")


def _heat(state: State, source: Body) -> None:
    running_s = state.time_s - state.switched_at_s.get(source.id, -math.inf)
    if source.type == "Toaster" and running_s < _TOASTER_DELAY_S:
        return
    for item in state.contents(source):
        if item in state.cargo:
            continue
        changes.temper(state, item, "Hot")
        if source.type == "CoffeeMachine":
            if item in state.attached and not item["isFilledWithLiquid"]:
                changes.fill(state, item, "coffee")
        elif item["cookable"] and (source.type, item.type) != ("Microwave", "BreadSliced"):
            item.update(isCooked=True)


def _run_water(state: State, tap: Body) -> None:
    basins = [body.box for body in state.bodies.values() if body.type in forms.BASINS]
    stream = stream_of(tap.box, basins)
    x, _, z = stream.centre
    for item in state.bodies.values():
        box = item.box
        level_with = box.y0 < stream.y1 and box.y1 > stream.y0
        loose = item.meta["pickupable"] and item not in state.cargo
        if loose and level_with and box.covers(x, z, _STREAM_WIDTH_M / 2):
            item.update(isDirty=False)
            if item["canFillWithLiquid"] and item.present and not item["isFilledWithLiquid"]:
                changes.fill(state, item, "water")


def stream_of(tap: Box, basins: Iterable[Box]) -> Box:
    """The column of water under a tap. No tap names its basin, so it is the nearest one."""
    x, _, z = tap.centre
    basin = min(basins, key=lambda box: box.gap(x, z), default=None)
    bottom = tap.y0
    if basin and basin.gap(x, z) <= _BASIN_RANGE_M:
        to_x, _, to_z = basin.centre
        distance = math.hypot(to_x - x, to_z - z)
        share = min((basin.gap(x, z) + _SPOUT_REACH_M) / distance, 1.0) if distance else 0.0
        x, z, bottom = x + (to_x - x) * share, z + (to_z - z) * share, basin.y0
    half = _STREAM_WIDTH_M / 2
    return Box(x - half, bottom, z - half, x + half, tap.y1, z + half)
