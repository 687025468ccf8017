"""Objects and the agent, with AI2-THOR's fields in snake_case and in AI2-THOR's axes.

Those axes are left-handed, in metres, with y up. Angles are in degrees; yaw 0 faces +z.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple


class Vec3(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def ground_distance(self, other: Vec3) -> float:
        return math.hypot(self.x - other.x, self.z - other.z)


ORIGIN = Vec3()


class Box(NamedTuple):
    """An axis-aligned bounding box."""

    center: Vec3 = ORIGIN
    size: Vec3 = ORIGIN

    def ground_distance(self, point: Vec3) -> float:
        """How far a point is from the box's footprint; 0 inside it."""
        return math.hypot(
            max(0.0, abs(point.x - self.center.x) - self.size.x / 2),
            max(0.0, abs(point.z - self.center.z) - self.size.z / 2),
        )


NO_BOX = Box()


@dataclass(frozen=True, slots=True)
class WorldObject:
    """One object. `distance` is left out: it follows from the agent's position."""

    object_id: str
    object_type: str
    name: str = ""
    asset_id: str = ""
    position: Vec3 = ORIGIN
    rotation: Vec3 = ORIGIN
    axis_aligned_bounding_box: Box = NO_BOX
    visible: bool = False
    is_interactable: bool = False
    receptacle: bool = False
    toggleable: bool = False
    is_toggled: bool = False
    breakable: bool = False
    is_broken: bool = False
    can_fill_with_liquid: bool = False
    is_filled_with_liquid: bool = False
    fill_liquid: str = ""
    dirtyable: bool = False
    is_dirty: bool = False
    can_be_used_up: bool = False
    is_used_up: bool = False
    cookable: bool = False
    is_cooked: bool = False
    temperature: str = "RoomTemp"
    is_heat_source: bool = False
    is_cold_source: bool = False
    sliceable: bool = False
    is_sliced: bool = False
    openable: bool = False
    is_open: bool = False
    openness: float = 0.0
    pickupable: bool = False
    is_picked_up: bool = False
    moveable: bool = False
    is_moving: bool = False
    mass: float = 0.0
    salient_materials: tuple[str, ...] = ()
    receptacle_object_ids: tuple[str, ...] = ()
    parent_receptacles: tuple[str, ...] = ()
    controlled_objects: tuple[str, ...] = ()

    @property
    def gone(self) -> bool:
        """Whether only its pieces remain. AI2-THOR keeps listing a sliced or shattered thing."""
        return self.is_sliced or (self.is_broken and self.pickupable and not self.toggleable)

    def ground_distance(self, point: Vec3) -> float:
        """Horizontal distance from a point to the object's box, or to its position without one."""
        if self.axis_aligned_bounding_box.size == ORIGIN:
            return self.position.ground_distance(point)
        return self.axis_aligned_bounding_box.ground_distance(point)


@dataclass(frozen=True, slots=True)
class Agent:
    position: Vec3 = ORIGIN
    rotation: Vec3 = ORIGIN
    camera_horizon: float = 0.0
    is_standing: bool = True
