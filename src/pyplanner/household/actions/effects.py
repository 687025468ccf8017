"""Postconditions of the actions that the household domain does not model: poses and pushes."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pyplanner.core.steps import Step
from pyplanner.household.actions.entries import Action, lookup
from pyplanner.world import Vec3, WorldObject, WorldState

_GRID_SNAP_M = 0.18
"""Half the diagonal of a grid cell: how far snapping can shift the end of a move."""
_SLACK_M = 0.02
_LEAST_MOTION_M = 0.002
_SLACK_DEGREES = 0.05
_OPENNESS_SLACK = 0.02


@dataclass(frozen=True)
class _Attempt:
    action: Action
    arguments: Mapping[str, Any]
    object_id: str
    before: WorldState
    after: WorldState


def unmet_effect(step: Step, before: WorldState, after: WorldState) -> str:
    """A sentence on how `after` falls short of what a valid step should have done, or nothing.

    Skills, and actions with a `model`, are checked against the household domain instead. Only how
    far OpenObject opened, which the domain does not know, is checked here.
    """
    action = lookup(step.action)
    check = _CHECKS.get(action.check or action.name) if action else None
    if action is None or check is None:
        return ""
    arguments = action.with_defaults(step.arguments)
    return check(_Attempt(action, arguments, step.object_id, before, after))


def _move(attempt: _Attempt) -> str:
    start, end = attempt.before.agent, attempt.after.agent
    right, _, ahead = (n * attempt.arguments["moveMagnitude"] for n in attempt.action.direction)
    yaw = math.radians(start.rotation.y)
    goal = Vec3(
        start.position.x + right * math.cos(yaw) + ahead * math.sin(yaw),
        start.position.y,
        start.position.z - right * math.sin(yaw) + ahead * math.cos(yaw),
    )
    if end.position.ground_distance(start.position) < _LEAST_MOTION_M:
        return "The robot did not move."
    miss = end.position.ground_distance(goal)
    return f"The robot ended {miss:.2f} m from where it should be." if miss > _GRID_SNAP_M else ""


def _turn(attempt: _Attempt) -> str:
    change = attempt.action.direction[0] * attempt.arguments["degrees"]
    goal = attempt.before.agent.rotation.y + change
    return _angle("heading", attempt.after.agent.rotation.y, goal % 360)


def _look(attempt: _Attempt) -> str:
    change = attempt.action.direction[0] * attempt.arguments["degrees"]
    goal = attempt.before.agent.camera_horizon + change
    return _angle("horizon", attempt.after.agent.camera_horizon, goal)


def _teleport(attempt: _Attempt) -> str:
    given, start, end = attempt.arguments, attempt.before.agent, attempt.after.agent
    point = given.get("position", given)
    goal = Vec3(point["x"], point["y"], point["z"]) if "x" in point else start.position
    if (miss := end.position.ground_distance(goal)) > _SLACK_M:
        return f"The robot ended {miss:.2f} m from where it should be."
    if end.is_standing != given.get("standing", start.is_standing):
        return f"The robot is {'standing' if end.is_standing else 'crouching'}."
    yaw = given.get("rotation", start.rotation.y)
    return _angle(
        "heading", end.rotation.y, yaw["y"] if isinstance(yaw, Mapping) else yaw
    ) or _angle("horizon", end.camera_horizon, given.get("horizon", start.camera_horizon))


def _hand_move(attempt: _Attempt) -> str:
    start, end = attempt.before.held, attempt.after.held
    if start is None or end is None:
        return "The hand is empty."
    given = attempt.arguments
    # Builds differ in whether the axes tilt with the camera, so only the distance is compared.
    wanted = given.get("moveMagnitude") or math.hypot(given["ahead"], given["right"], given["up"])
    moved = math.dist(start.position, end.position)
    if abs(moved - wanted) > min(_SLACK_M, wanted / 2 + 1e-4):
        return f"{end.object_id} moved {moved:.2f} m, not {wanted:.2f} m."
    return ""


def _hand_turn(attempt: _Attempt) -> str:
    start, end = attempt.before.held, attempt.after.held
    if start is None or end is None:
        return "The hand is empty."
    given = attempt.arguments
    if "rotation" in given:
        angles = Vec3(**given["rotation"])
        heading = _quaternion(Vec3(y=attempt.after.agent.rotation.y))
        now = _quaternion(end.rotation)
        # The angles are relative to the hand, which follows the heading and may follow the camera.
        tilt = _quaternion(Vec3(x=attempt.after.agent.camera_horizon))
        frames = (heading, _product(heading, tilt))
        there = any(_between(now, _product(f, _quaternion(angles))) < 1 for f in frames)
        return "" if there else f"{end.object_id} is not at the rotation asked for."
    asked = any(given[axis] % 360 for axis in ("pitch", "yaw", "roll"))
    turned = _between(_quaternion(start.rotation), _quaternion(end.rotation)) > _SLACK_DEGREES
    return f"{end.object_id} did not turn." if asked and not turned else ""


def _push(attempt: _Attempt) -> str:
    before, after = attempt.before.by_id, attempt.after.by_id
    ids = [attempt.object_id] if attempt.object_id else list(before)
    if any(_disturbed(before[key], after[key]) for key in ids if key in before and key in after):
        return ""
    return f"{attempt.object_id} did not move." if attempt.object_id else "Nothing moved."


def _openness(attempt: _Attempt) -> str:
    door, wanted = attempt.after.by_id.get(attempt.object_id), attempt.arguments["openness"]
    if door is None or abs(door.openness - wanted) <= _OPENNESS_SLACK:
        return ""
    return f"{door.object_id} has openness {door.openness:g}, not {wanted:g}."


def _disturbed(before: WorldObject, after: WorldObject) -> bool:
    return after.is_moving or math.dist(before.position, after.position) >= _LEAST_MOTION_M


def _angle(what: str, actual: float, goal: float) -> str:
    if abs(math.remainder(actual - goal, 360)) <= _SLACK_DEGREES:
        return ""
    return f"The robot's {what} is {actual:g} degrees, not {goal:g}."


_Quaternion = tuple[float, float, float, float]


def _quaternion(angles: Vec3) -> _Quaternion:
    """Unity's Euler angles, which apply z, then x, then y."""
    x, y, z = (math.radians(angle) / 2 for angle in angles)
    about_x = (math.cos(x), math.sin(x), 0.0, 0.0)
    about_y = (math.cos(y), 0.0, math.sin(y), 0.0)
    about_z = (math.cos(z), 0.0, 0.0, math.sin(z))
    return _product(about_y, _product(about_x, about_z))


def _product(p: _Quaternion, q: _Quaternion) -> _Quaternion:
    return (
        p[0] * q[0] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3],
        p[0] * q[1] + p[1] * q[0] + p[2] * q[3] - p[3] * q[2],
        p[0] * q[2] - p[1] * q[3] + p[2] * q[0] + p[3] * q[1],
        p[0] * q[3] + p[1] * q[2] - p[2] * q[1] + p[3] * q[0],
    )


def _between(p: _Quaternion, q: _Quaternion) -> float:
    """The angle in degrees of the shortest turn from one rotation to the other."""
    alignment = abs(sum(a * b for a, b in zip(p, q, strict=True)))
    return math.degrees(2 * math.acos(min(1.0, alignment)))


_CHECKS: dict[str, Callable[[_Attempt], str]] = {
    "move": _move,
    "turn": _turn,
    "look": _look,
    "teleport": _teleport,
    "hand-move": _hand_move,
    "hand-turn": _hand_turn,
    "push": _push,
    "OpenObject": _openness,
}
