"""Actions that answer a question and change nothing."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np

from thor_sim_bridge.embedded.actions.registry import ActionError, Vector, action
from thor_sim_bridge.embedded.actions.targets import existing, on_screen
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes.geometry import Pose, point_of, vector_of

_SMALLEST_GRID_M = 0.02


@action("Pass", "Done")
def _pass(_: State) -> None:
    """Let a moment go by."""


@action("GetReachablePositions")
def _reachable_positions(state: State, *, grid_size: float | None = None) -> list[Vector]:
    spacing = state.options.grid_size if grid_size is None else grid_size
    if spacing < _SMALLEST_GRID_M:
        raise ActionError(f"gridSize must be at least {_SMALLEST_GRID_M} to list positions.")
    return [vector_of(p) for p in state.floor.reachable(state.agent.x, state.agent.z, spacing)]


@action("GetObjectInFrame")
def _object_in_frame(state: State, *, x: float, y: float, check_visible: bool = False) -> str:
    body = on_screen(state, x, y)
    if check_visible and body.id not in state.visible():
        raise ActionError(f"{body.id} is not within the specified visibility.")
    return body.id


@action("GetInteractablePoses")
def _interactable_poses(
    state: State,
    *,
    object_id: str,
    positions: list[Vector] | None = None,
    rotations: list[float] | None = None,
    horizons: list[float] | None = None,
    standings: list[bool] | None = None,
    max_distance: float | None = None,
    max_poses: int | None = None,
) -> list[dict[str, Any]]:
    """Every pose from which the object is visible. As in AI2-THOR, glass is ignored."""
    agent, lens, body = state.agent, state.options.lens, existing(state, object_id)
    if any(
        given is not None and not given for given in (positions, rotations, horizons, standings)
    ):
        raise ActionError("InvalidOperationException: Every degree of freedom must have a value.")
    if (max_poses is not None and max_poses <= 0) or (
        max_distance is not None and max_distance <= 0
    ):
        raise ActionError("ArgumentOutOfRangeException: maxPoses and maxDistance must be > 0.")
    if horizons and not all(-30 <= horizon <= 60 for horizon in horizons):
        raise ActionError("ArgumentException: Each horizon must be in [-30:60].")
    if not body.present or body in state.shut_away():
        return []
    if max_distance is not None:
        lens = dataclasses.replace(lens, range_m=min(max_distance, lens.range_m))
    if positions is None:
        points = state.floor.reachable(agent.x, agent.z, state.options.grid_size)
    else:
        points = [point_of(position) for position in positions]

    stances = [
        Pose(x, y, z, standing=standing)
        for x, y, z in points
        if body.box.covers(x, z, lens.range_m)
        for standing in standings or (False, True)
    ]
    views = [
        (float(yaw), float(horizon))
        for horizon in horizons or (-30, 0, 30, 60)
        for yaw in rotations or _headings(state)
    ]
    if not stances:
        return []
    visible = state.sight.views_of(body.box, np.array([pose.eye for pose in stances]), views, lens)
    found = [(stances[row], views[column]) for row, column in np.argwhere(visible).tolist()]
    return [
        {"x": x, "y": y, "z": z, "rotation": yaw, "standing": standing, "horizon": horizon}
        for (x, y, z, _, _, standing), (yaw, horizon) in found[: max_poses and int(max_poses)]
    ]


def _headings(state: State) -> list[float]:
    """The yaws that the agent's turns lead to."""
    step = state.options.rotate_step_degrees
    if 360 % step:
        raise ActionError("InvalidOperationException: rotateStepDegrees must divide 360.")
    return [state.agent.yaw % step + n * step for n in range(int(360 / step))]
