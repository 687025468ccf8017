"""Between AI2-THOR's axes (x right, y up, z forward; degrees) and REP 103 (x forward, z up)."""

from __future__ import annotations

import math

from geometry_msgs.msg import Point, Pose, Quaternion, Vector3

from pyplanner.world import Vec3

FRAME = "odom"
"""The fixed frame of every pose."""


def point_to_msg(point: Vec3, into: Point | None = None) -> Point:
    """A message makes its parts even when it is given them, so filling those saves time."""
    msg = into or Point()
    msg.x, msg.y, msg.z = float(point.z), 0.0 - point.x, float(point.y)
    return msg


def point_from_msg(msg: Point) -> Vec3:
    return Vec3(0.0 - msg.y, msg.z, msg.x)


def size_to_msg(size: Vec3, into: Vector3 | None = None) -> Vector3:
    msg = into or Vector3()
    msg.x, msg.y, msg.z = float(size.z), float(size.x), float(size.y)
    return msg


def size_from_msg(msg: Vector3) -> Vec3:
    return Vec3(msg.y, msg.z, msg.x)


def rotation_to_msg(rotation: Vec3, into: Quaternion | None = None) -> Quaternion:
    """Unity turns about z, then x, then y, which in REP 103 is roll, pitch and yaw."""
    halves = [math.radians(angle) / 2 for angle in (-rotation.z, rotation.x, -rotation.y)]
    (cr, cp, cy), (sr, sp, sy) = map(math.cos, halves), map(math.sin, halves)
    msg = into or Quaternion()
    msg.x = sr * cp * cy - cr * sp * sy
    msg.y = cr * sp * cy + sr * cp * sy
    msg.z = cr * cp * sy - sr * sp * cy
    msg.w = cr * cp * cy + sr * sp * sy
    return msg


def rotation_from_msg(msg: Quaternion) -> Vec3:
    """Angles from 0 to 360, to a millionth of a degree. Pitched straight up or down, roll is 0."""
    x, y, z, w = msg.x, msg.y, msg.z, msg.w
    sine = 2 * (w * y - z * x)
    if abs(sine) > 1 - 1e-12:
        roll, pitch, yaw = 0.0, math.copysign(math.pi / 2, sine), 2 * math.atan2(z, w)
    else:
        roll = math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
        pitch = math.asin(sine)
        yaw = math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
    return Vec3(*(round(math.degrees(angle) % 360, 6) % 360 for angle in (pitch, -yaw, -roll)))


def pose_to_msg(position: Vec3, rotation: Vec3, into: Pose | None = None) -> Pose:
    msg = into or Pose()
    point_to_msg(position, msg.position)
    rotation_to_msg(rotation, msg.orientation)
    return msg


def pose_from_msg(msg: Pose) -> tuple[Vec3, Vec3]:
    return point_from_msg(msg.position), rotation_from_msg(msg.orientation)
