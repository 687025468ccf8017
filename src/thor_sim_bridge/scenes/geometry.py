"""Points, boxes and agent poses in AI2-THOR's frame: metres, y up, yaw 0 along +z, 90 along +x."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

Point = tuple[float, float, float]

STANDING_Y = 0.901
_CAMERA_ABOVE_AGENT_M = 0.675


def point_of(vector: Mapping[str, float]) -> Point:
    """Read an ``{x, y, z}`` mapping. A missing axis is 0, as in Unity."""
    return vector.get("x", 0.0), vector.get("y", 0.0), vector.get("z", 0.0)


def vector_of(point: Point) -> dict[str, float]:
    """Write a point as AI2-THOR's ``{x, y, z}``."""
    return {"x": point[0], "y": point[1], "z": point[2]}


def axes(pitch: float, yaw: float, roll: float = 0.0) -> tuple[Point, Point, Point]:
    """The right, up and forward directions for Unity's Euler angles, in degrees."""
    x, y, z = math.radians(pitch), math.radians(yaw), math.radians(roll)
    sx, cx, sy, cy = math.sin(x), math.cos(x), math.sin(y), math.cos(y)
    sz, cz = math.sin(z), math.cos(z)
    return (
        (cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz),
        (sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz),
        (sy * cx, -sx, cy * cx),
    )


def object_id_at(object_type: str, position: Point) -> str:
    """The id that AI2-THOR gives an object that starts at this position."""
    x, y, z = position
    return f"{object_type}|{x:+06.2f}|{y:+06.2f}|{z:+06.2f}"


class Pose(NamedTuple):
    """Where the agent stands and looks. A positive horizon looks down."""

    x: float
    y: float
    z: float
    yaw: float = 0.0
    horizon: float = 0.0
    standing: bool = True

    @classmethod
    def from_metadata(cls, agent: Mapping[str, Any]) -> Pose:
        """Read the ``agent`` entry of an event."""
        x, y, z = point_of(agent["position"])
        return cls(x, y, z, agent["rotation"]["y"], agent["cameraHorizon"], agent["isStanding"])

    def to_metadata(self) -> dict[str, Any]:
        """Write the ``agent`` entry of an event."""
        return {
            "position": vector_of((self.x, self.y, self.z)),
            "rotation": vector_of((0.0, self.yaw, 0.0)),
            "cameraHorizon": self.horizon,
            "isStanding": self.standing,
        }

    @property
    def eye(self) -> Point:
        """The position of the camera."""
        return self.x, self.y + (_CAMERA_ABOVE_AGENT_M if self.standing else 0.0), self.z


class Box(NamedTuple):
    """An axis-aligned box, as its low corner and its high corner."""

    x0: float
    y0: float
    z0: float
    x1: float
    y1: float
    z1: float

    @classmethod
    def around(cls, centre: Point, size: Point) -> Box:
        """The box of this size about a centre."""
        x, y, z = centre
        dx, dy, dz = size[0] / 2, size[1] / 2, size[2] / 2
        return cls(x - dx, y - dy, z - dz, x + dx, y + dy, z + dz)

    @classmethod
    def from_metadata(cls, bounds: Mapping[str, Any]) -> Box:
        """Read an ``axisAlignedBoundingBox`` or ``sceneBounds``."""
        return cls.around(point_of(bounds["center"]), point_of(bounds["size"]))

    def to_metadata(self) -> dict[str, Any]:
        """Write an ``axisAlignedBoundingBox``, with the corners in AI2-THOR's order."""
        x0, y0, z0, x1, y1, z1 = self
        return {
            "cornerPoints": [[x, y, z] for x in (x1, x0) for y in (y1, y0) for z in (z1, z0)],
            "center": vector_of(self.centre),
            "size": vector_of(self.size),
        }

    @property
    def centre(self) -> Point:
        """The middle of the box."""
        x0, y0, z0, x1, y1, z1 = self
        return (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2

    @property
    def size(self) -> Point:
        """The extent along x, y and z."""
        x0, y0, z0, x1, y1, z1 = self
        return x1 - x0, y1 - y0, z1 - z0

    @property
    def footprint(self) -> float:
        """The area seen from above, in square metres."""
        return (self.x1 - self.x0) * (self.z1 - self.z0)

    def moved(self, dx: float, dy: float, dz: float) -> Box:
        """The same box, shifted."""
        x0, y0, z0, x1, y1, z1 = self
        return Box(x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz)

    def covers(self, x: float, z: float, margin: float = 0.0) -> bool:
        """Whether a vertical line passes through the box, grown by the margin."""
        return (
            self.x0 - margin <= x <= self.x1 + margin and self.z0 - margin <= z <= self.z1 + margin
        )

    def holds(self, point: Point, margin: float = 0.0) -> bool:
        """Whether the point is inside the box, grown by the margin."""
        x, y, z = point
        return self.y0 - margin <= y <= self.y1 + margin and self.covers(x, z, margin)

    def gap(self, x: float, z: float) -> float:
        """The horizontal distance from a point to the box; 0 above or below it."""
        return math.hypot(max(self.x0 - x, x - self.x1, 0.0), max(self.z0 - z, z - self.z1, 0.0))
