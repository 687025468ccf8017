"""Walking, turning, looking, posture and teleporting."""

from __future__ import annotations

import math

from thor_sim_bridge.embedded import changes
from thor_sim_bridge.embedded.actions.registry import ActionError, Vector, action
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes.geometry import Pose, point_of

_HORIZONS = (-30.0, 60.0)
_HEIGHT_TOLERANCE_M = 0.05
_LONGEST_MOVE_M = 100.0


def _register_move(name: str, bearing: float) -> None:
    @action(name, physical=True)
    def move(
        state: State, *, move_magnitude: float | None = None, force_action: bool = False
    ) -> None:
        agent, options = state.agent, state.options
        length = options.grid_size if move_magnitude is None else move_magnitude
        if not 0 < length <= _LONGEST_MOVE_M:
            raise ActionError(f"moveMagnitude must be null or in (0:{_LONGEST_MOVE_M:g}].")
        heading = math.radians(agent.yaw + bearing)
        dx, dz = length * math.sin(heading), length * math.cos(heading)
        x, z = agent.x + dx, agent.z + dz
        if options.snap_to_grid:
            x, z = _snapped(x, options.grid_size), _snapped(z, options.grid_size)
        # Forcing a move lets the held object clip things. It never lets the body through.
        del force_action
        if obstacle := state.floor.first_obstacle((agent.x, agent.z), (x, z)):
            raise ActionError(
                f"{_name_at(state, *obstacle)} is blocking Agent 0 from moving by "
                f"({dx:.4f}, 0.0000, {dz:.4f})."
            )
        state.move_agent(agent._replace(x=round(x, 6), z=round(z, 6)))


def _register_turn(name: str, sign: int) -> None:
    @action(name, physical=True)
    def turn(state: State, *, degrees: float | None = None, force_action: bool = False) -> None:
        del force_action
        if degrees == 0:
            raise ActionError("degrees must be null or non-zero.")
        angle = state.options.rotate_step_degrees if degrees is None else degrees
        state.move_agent(state.agent._replace(yaw=(state.agent.yaw + sign * angle) % 360))


def _register_look(name: str, sign: int) -> None:
    @action(name, physical=True)
    def look(state: State, *, degrees: float = 30.0, force_action: bool = False) -> None:
        del force_action
        if degrees < 0:
            raise ActionError(f"{name} requires a non-negative number of degrees.")
        if abs(math.remainder(degrees, 0.1)) > 1e-4:
            raise ActionError(f"{name} requires degrees to be a multiple of 0.1.")
        horizon = round(state.agent.horizon + sign * (degrees or 30.0), 1)
        if not _HORIZONS[0] <= horizon <= _HORIZONS[1]:
            raise ActionError("Can't look beyond 30 degrees up or 60 degrees down.")
        state.move_agent(state.agent._replace(horizon=horizon))


def _register_posture(name: str, *, standing: bool) -> None:
    @action(name, physical=True)
    def take_posture(state: State, *, force_action: bool = False) -> None:
        del force_action
        if state.agent.standing == standing:
            raise ActionError(f"Already {'standing' if standing else 'crouching'}.")
        state.move_agent(state.agent._replace(standing=standing))


_register_move("MoveAhead", 0)
_register_move("MoveRight", 90)
_register_move("MoveBack", 180)
_register_move("MoveLeft", 270)
_register_turn("RotateRight", 1)
_register_turn("RotateLeft", -1)
_register_look("LookDown", 1)
_register_look("LookUp", -1)
_register_posture("Stand", standing=True)
_register_posture("Crouch", standing=False)


@action("TeleportFull", physical=True)
def _teleport_full(
    state: State,
    *,
    rotation: Vector,
    horizon: float,
    standing: bool,
    position: Vector | None = None,
    x: float | None = None,
    y: float | None = None,
    z: float | None = None,
    force_action: bool = False,
) -> None:
    if position is None:
        if x is None or y is None or z is None:
            message = "TeleportFull is missing the following arguments: position, or x, y and z."
            raise ActionError(message, "MissingArguments")
        position = {"x": x, "y": y, "z": z}
    pitch, yaw, roll = point_of(rotation)
    pose = Pose(*point_of(position), float(yaw % 360), float(horizon), standing)
    if not force_action:
        if abs(math.remainder(pitch, 360)) > 0.1 or abs(math.remainder(roll, 360)) > 0.1:
            raise ActionError(
                "ArgumentOutOfRangeException: No agents currently can change in pitch or roll."
            )
        _check_pose(state, pose)
        pose = pose._replace(y=state.floor.y)
    # Unity levels the hand first, and the camera then takes it along to the new horizon.
    state.hand_pitch = pose.horizon - state.agent.horizon
    state.move_agent(pose)
    changes.spill_if_tipped(state)


@action("Teleport", physical=True)
def _teleport(
    state: State,
    *,
    position: Vector | None = None,
    x: float | None = None,
    y: float | None = None,
    z: float | None = None,
    rotation: Vector | None = None,
    horizon: float | None = None,
    standing: bool | None = None,
    force_action: bool = False,
) -> None:
    agent = state.agent
    if horizon is None:
        # AI2-THOR reads an omitted horizon back as an Euler angle, so -30 becomes 330 and fails.
        horizon = agent.horizon if force_action else agent.horizon % 360
    _teleport_full(
        state,
        position=position,
        x=agent.x if x is None else x,
        y=agent.y if y is None else y,
        z=agent.z if z is None else z,
        rotation={"y": agent.yaw} if rotation is None else rotation,
        horizon=horizon,
        standing=agent.standing if standing is None else standing,
        force_action=force_action,
    )


def _check_pose(state: State, pose: Pose) -> None:
    options, where = state.options, f"({pose.x:.2f}, {pose.y:.2f}, {pose.z:.2f})"
    if not _HORIZONS[0] <= round(pose.horizon, 1) <= _HORIZONS[1]:
        raise ActionError(
            f"ArgumentOutOfRangeException: horizon must be in [-30:60], not {pose.horizon}."
        )
    if not state.blueprint.scene.bounds.holds((pose.x, pose.y, pose.z)):
        raise ActionError(
            f"ArgumentOutOfRangeException: Teleport position {where} out of scene bounds!"
        )
    off_grid = any(abs(math.remainder(v, options.grid_size)) > 1e-3 for v in (pose.x, pose.z))
    if options.snap_to_grid and off_grid:
        raise ActionError(
            f"ArgumentOutOfRangeException: Teleport position {where} is not on the grid of size "
            f"{options.grid_size}."
        )
    if not state.floor.is_free(pose.x, pose.z):
        raise ActionError(
            f"InvalidOperationException: Collided with: {_name_at(state, pose.x, pose.z)}."
        )
    if abs(pose.y - state.floor.y) > _HEIGHT_TOLERANCE_M:
        raise ActionError(
            "InvalidOperationException: After teleporting and adjusting agent position to floor, "
            f"there was too large a change in the y component: stand at y={state.floor.y}."
        )


def _snapped(value: float, grid_size: float) -> float:
    return round(value / grid_size) * grid_size


def _name_at(state: State, x: float, z: float) -> str:
    """The name of what most likely keeps the agent from standing here."""
    furniture = [
        body
        for body in state.bodies.values()
        if body.type != "Floor" and not body["pickupable"] and body.box.gap(x, z) < 0.4
    ]
    nearest = min(furniture, key=lambda body: body.box.gap(x, z), default=None)
    return str(nearest["name"]) if nearest else "Wall"
