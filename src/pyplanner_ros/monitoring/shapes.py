"""The few kinds of marker that the monitors draw, from points in AI2-THOR's axes.

Every one is in the fixed frame with a zero stamp, so that it needs no transform to show.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker

from pyplanner.transliteration import transliterated
from pyplanner.world import Vec3
from pyplanner_ros.convert.geometry import FRAME, point_to_msg, pose_to_msg, size_to_msg

Colour = tuple[float, float, float]

WHITE: Colour = (1.0, 1.0, 1.0)
GREEN: Colour = (0.2, 0.85, 0.3)
AMBER: Colour = (1.0, 0.7, 0.1)
RED: Colour = (1.0, 0.25, 0.2)

ABOVE_FURNITURE_M = 2.8
LINE_SPACING = 1.0
"""From one line of a text to the next, in heights of a character."""

_THINNEST_M = 0.02  # rviz complains of a scale of zero.
_SPACE_WIDTH = 0.4


def solid(
    kind: int, centre: Vec3, size: Vec3, colour: Colour, *, alpha: float = 1.0, yaw: float = 0.0
) -> Marker:
    msg = _marker(kind, colour, alpha)
    msg.pose = pose_to_msg(centre, Vec3(y=yaw))
    msg.scale = size_to_msg(Vec3(*(max(extent, _THINNEST_M) for extent in size)))
    return msg


def text(words: str, centre: Vec3, height_m: float, colour: Colour = WHITE) -> Marker:
    msg = _marker(Marker.TEXT_VIEW_FACING, colour)
    msg.pose.position = point_to_msg(centre)
    msg.scale.x, msg.scale.z = _SPACE_WIDTH * height_m, height_m
    msg.text = transliterated(words)  # rviz2's font has only ASCII.
    return msg


def line(
    points: Iterable[Vec3], width_m: float, colour: Colour, kind: int = Marker.LINE_STRIP
) -> Marker:
    msg = _marker(kind, colour)
    msg.scale.x = width_m
    msg.points = [point_to_msg(point) for point in points]
    return msg


def tiles(centres: Iterable[Vec3], side_m: float, colour: Colour) -> Marker:
    msg = line(centres, side_m, colour, Marker.CUBE_LIST)
    msg.scale.y, msg.scale.z = side_m, _THINNEST_M
    return msg


def arrow(start: Vec3, end: Vec3, width_m: float, colour: Colour) -> Marker:
    msg = line((start, end), width_m, colour, Marker.ARROW)
    msg.scale.y, msg.scale.z = 3 * width_m, 4 * width_m
    return msg


def named(namespace: str, markers: Iterable[Any]) -> list[Marker]:
    """Put markers in a namespace, which rviz can switch on and off, and number them."""
    markers = list(markers)
    for number, msg in enumerate(markers):
        msg.ns, msg.id = namespace, number
    return markers


def _marker(kind: int, colour: Colour, alpha: float = 1.0) -> Marker:
    red, green, blue = colour
    msg = Marker(type=kind, color=ColorRGBA(r=red, g=green, b=blue, a=alpha))
    msg.header.frame_id = FRAME
    return msg
