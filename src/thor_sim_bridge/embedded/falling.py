"""The flight of a dropped or thrown object: a parabola with no bounce."""

from __future__ import annotations

import math

from thor_sim_bridge.embedded import changes
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.embedded.surfaces import surface_y
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Point

_GRAVITY = 9.81
_STRIDE_M = 0.03
_WALL_GAP_M = 0.15
_MAX_SPEED = 30.0
# A recorded mug survives the drop from a standing agent's hand, which ends at 5.3 m/s.
_BREAKING_SPEED = 6.0
_EGG_BREAKING_SPEED = 2.0
_SPILLING_SPEED = 2.0


def let_fly(state: State, body: Body, velocity: Point = (0.0, 0.0, 0.0)) -> None:
    """Release an object at a velocity in m/s. It lands, and may spill or break."""
    load = {body, *state.contents(body)}
    solids = [
        other
        for other in state.bodies.values()
        if other.present and other not in load and other.type != "Floor" and not other["pickupable"]
    ]
    surfaces = [
        (surface_y(state, other), other)
        for other in solids
        if other["receptacle"] and not other.encloses and not other.kind.single
    ]
    x, _, z = body.box.centre
    y = max(body.box.y0, state.floor.ground_y)
    through_wall = state.floors_under((x, y, z)) != state.floors_under(state.agent[:3])
    if through_wall or _is_obstructed(state, solids, (x, y, z)):
        x, z = state.agent.x, state.agent.z
    scale = min(1.0, _MAX_SPEED / (math.hypot(*velocity) or 1.0))
    vx, vy, vz = (component * scale for component in velocity)
    impact = 0.0
    while True:
        level, holder = _surface_below(state, surfaces, (x, y, z))
        speed = math.hypot(vx, vy, vz)
        dt = _STRIDE_M / max(speed, 1.0)
        if y + vy * dt <= level:
            break
        y, vy = y + vy * dt, vy - _GRAVITY * dt
        if _is_obstructed(state, solids, (x + vx * dt, y, z + vz * dt)):
            impact, vx, vz = max(impact, math.hypot(vx, vz)), 0.0, 0.0
        x, z = x + vx * dt, z + vz * dt

    state.release(body)
    state.stand(body, (x, level, z))
    state.rest(body, [holder] if holder else [])
    cushioned = holder is not None and holder.type in forms.SEATS
    _suffer(state, body, impact if cushioned else max(impact, speed))


def _suffer(state: State, body: Body, impact: float) -> None:
    if impact > _SPILLING_SPEED:
        changes.fill(state, body, None)
    if body["breakable"] and impact > (
        _EGG_BREAKING_SPEED if body.type == "Egg" else _BREAKING_SPEED
    ):
        changes.smash(state, body)


def _is_obstructed(state: State, solids: list[Body], point: Point) -> bool:
    scene = state.blueprint.scene
    if not scene.bounds.covers(point[0], point[2], -_WALL_GAP_M):
        return True
    if any(wall.holds(point, _WALL_GAP_M) for wall in scene.walls):
        return True
    return not state.floor.is_free(point[0], point[2]) and any(
        solid.box.holds(point) and not (solid["receptacle"] and _is_open_at(state, solid, point[1]))
        for solid in solids
    )


def _is_open_at(state: State, receptacle: Body, y: float) -> bool:
    return not receptacle.encloses and y >= surface_y(state, receptacle)


def _surface_below(
    state: State, surfaces: list[tuple[float, Body]], point: Point
) -> tuple[float, Body | None]:
    x, y, z = point
    below = [(level, body) for level, body in surfaces if level <= y and body.box.covers(x, z)]
    if not below or state.floor.is_free(x, z):
        return state.floor.ground_y, None
    # A basin is a hole in the counter above it.
    return max(below, key=lambda pair: (pair[1].type in forms.BASINS, pair[0]))
