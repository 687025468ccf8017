"""The two fields that only ALFRED's rows have: the layout and the high-level plan."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pyplanner.core.steps import Step
from pyplanner.errors import invalid
from pyplanner.files import check_keys
from pyplanner.world import Vec3, kinds
from pyplanner_app.evaluation.scoring.alfred import current_type
from pyplanner_app.evaluation.tasks.case import Layout
from thor_sim_bridge.scenes.scene import MAX_OBJECTS

LAYOUT_KEYS = ("agent", "dirty_and_empty", "object_toggles", "object_poses")

# Each high-level action as skills. {0} and {1} are its arguments.
_EXPANSIONS = {
    "GotoLocation": "Navigate {0}",
    "PickupObject": "Grab {0}",
    "PutObject": "Place {0} {1}",
    "SliceObject": "Slice {0}",
    "ToggleObject": "TurnOn {0}",
    "HeatObject": "Open Microwave, Place {0} Microwave, Close Microwave, TurnOn Microwave, "
    "TurnOff Microwave, Open Microwave, Grab {0}, Close Microwave",
    "CoolObject": "Open Fridge, Place {0} Fridge, Close Fridge, Open Fridge, Grab {0}, "
    "Close Fridge",
    "CleanObject": "Place {0} SinkBasin, TurnOn Faucet, Wash {0}, TurnOff Faucet, Grab {0}",
}


def _numbers(values: list[Any], what: str, source: str) -> list[float]:
    if not all(type(value) in (int, float) and abs(value) < 1e6 for value in values):
        raise invalid(f"{source}: {what} needs numbers, not {str(values)[:80]}.")
    return [float(value) for value in values]


def _pose(pose: object, source: str) -> tuple[str, Vec3, Vec3]:
    if not (isinstance(pose, list) and len(pose) == 7 and isinstance(pose[0], str)):
        raise invalid(f"{source}: each of object_poses is [name, x, y, z, rx, ry, rz].")
    numbers = _numbers(pose[1:], f"the pose of {pose[0][:40]}", source)
    return current_type(pose[0].partition("_")[0]), Vec3(*numbers[:3]), Vec3(*numbers[3:])


def read_layout(data: Mapping[str, Any], source: str) -> Layout:
    setup = check_keys(data, LAYOUT_KEYS, source=source)
    poses, toggles = setup.get("object_poses") or [], setup.get("object_toggles") or []
    if not (isinstance(poses, list) and isinstance(toggles, list) and len(poses) <= MAX_OBJECTS):
        raise invalid(
            f"{source}: object_poses and object_toggles are lists of {MAX_OBJECTS} at most."
        )
    switches = [check_keys(toggle, ("objectType", "isOn"), source=source) for toggle in toggles]
    agent = check_keys(
        setup.get("agent") or {}, ("x", "y", "z", "rotation", "horizon"), source=source
    )
    given = [agent.get(key, 0) for key in ("x", "y", "z", "rotation", "horizon")]
    x, y, z, yaw, horizon = _numbers(given, "the agent's pose", source)
    return Layout(
        poses=tuple(_pose(pose, source) for pose in poses),
        toggles=tuple((str(one.get("objectType")), one.get("isOn") is True) for one in switches),
        dirty_and_empty=setup.get("dirty_and_empty") is True,
        position=Vec3(x, y, z) if agent else None,
        yaw=yaw % 360,
        horizon=math.remainder(horizon, 360),
    )


def read_outline(plan: object, source: str) -> tuple[Step, ...]:
    """ALFRED's high-level plan as steps. Once a thing is sliced, its name means a piece."""
    if not isinstance(plan, list):
        raise invalid(f"{source}: reference_plan must be a list of [action, argument...].")
    types = {name.lower(): name for name in kinds.all_kinds()}
    pieces: dict[str, str] = {}
    steps = []
    for entry in plan:
        action, *words = map(str, entry) if isinstance(entry, list) and entry else [str(entry)]
        if action not in _EXPANSIONS or len(words) != 1 + (action == "PutObject"):
            raise invalid(f"{source}: reference_plan cannot hold {str(entry)[:80]}.")
        names = [types.get(current_type(word).lower(), word) for word in words]
        if action == "SliceObject":
            pieces[names[0]] = kinds.kind(names[0]).piece or names[0]
        else:
            names = [pieces.get(name, name) for name in names]
        for template in _EXPANSIONS[action].split(", ") if all(names) else ():
            skill, thing, *target = (word.format(*names) for word in template.split())
            steps.append(Step(skill, thing, "".join(target)))
    return tuple(steps)
