"""A scene as it is before anything has happened in it."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.errors import PlannerError, invalid
from pyplanner.world import Layout
from thor_sim_bridge.scenes.geometry import Box, Point, Pose

MAX_OBJECTS = 5_000
MAX_CELLS = 100_000
MAX_FILE_BYTES = 32 * 2**20

ROOM_TYPES = ("kitchen", "living_room", "bedroom", "bathroom")

# What an object is like when its description says nothing else, under AI2-THOR's field names.
OBJECT_DEFAULTS: Mapping[str, Any] = {
    "rotation": {"x": 0.0, "y": 0.0, "z": 0.0},
    "visible": False,
    "isInteractable": False,
    "receptacle": False,
    "toggleable": False,
    "isToggled": False,
    "breakable": False,
    "isBroken": False,
    "canFillWithLiquid": False,
    "isFilledWithLiquid": False,
    "fillLiquid": None,
    "dirtyable": False,
    "isDirty": False,
    "canBeUsedUp": False,
    "isUsedUp": False,
    "cookable": False,
    "isCooked": False,
    "temperature": "RoomTemp",
    "isHeatSource": False,
    "isColdSource": False,
    "sliceable": False,
    "isSliced": False,
    "openable": False,
    "isOpen": False,
    "openness": 0.0,
    "pickupable": False,
    "isPickedUp": False,
    "moveable": False,
    "mass": 0.0,
    "salientMaterials": None,
    "receptacleObjectIds": None,
    "assetId": "",
    "parentReceptacles": None,
    "controlledObjects": None,
}


class SceneError(PlannerError, ValueError):
    """A scene is unknown or unreadable. Also a ValueError, which AI2-THOR's ``reset`` raises."""


@dataclass(frozen=True, eq=False)
class Scene:
    """A room or a house, its objects and the agent's start. Scenes are shared: never change one.

    Attributes:
        name: As AI2-THOR's ``sceneName``, such as ``FloorPlan1_physics`` or ``kitchen``.
        room_type: ``kitchen``, ``living_room``, ``bedroom``, ``bathroom``, or empty if unknown.
        agent: The start pose.
        bounds: The whole scene.
        grid_size: The spacing of ``reachable``, in metres.
        reachable: The grid points where the agent can stand, with every door open.
        objects: Each object's metadata under AI2-THOR's field names, with every field present.
        layout: A house's rooms and doors. Empty for a single room.
        walls: A house's walls, with gaps for its doors.
        house: What AI2-THOR's ``CreateHouse`` takes, if this is a ProcTHOR house.
        left_out: The objects of such a house whose assets are unknown.
    """

    name: str
    room_type: str
    agent: Pose
    bounds: Box
    grid_size: float
    reachable: tuple[Point, ...]
    objects: tuple[Mapping[str, Any], ...]
    layout: Layout = field(default_factory=Layout)
    walls: tuple[Box, ...] = ()
    house: Mapping[str, Any] | None = None
    left_out: tuple[str, ...] = ()


def read_number(value: object, where: str, *, low: float = -360.0, high: float = 360.0) -> float:
    """A number from a scene file, or an error that says where it is and what was expected."""
    if isinstance(value, str):
        with contextlib.suppress(ValueError):
            value = float(value)
    if isinstance(value, bool) or not isinstance(value, (float, int)) or not low <= value <= high:
        raise invalid(f"{where}: expected a number from {low:g} to {high:g}, not {value!r:.40}.")
    return float(value)
