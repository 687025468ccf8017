"""Where objects are relative to each other, from their boxes."""

from __future__ import annotations

import math

from pyplanner.world import Vec3, WorldObject, WorldState

BESIDE_M = 1.0
"""How far apart two things may be and still be "next to" each other."""

_BUILT_IN = ("Drawer", "Shelf", "SinkBasin", "BathtubBasin")
_OWNS_NOTHING = ("Drawer", "Shelf", "Cabinet", "CounterTop", "Floor")


def centre(obj: WorldObject) -> Vec3:
    box = obj.axis_aligned_bounding_box
    return box.center if any(box.size) else obj.position


def gap(one: WorldObject, other: WorldObject) -> float:
    """The horizontal distance between two objects' boxes."""
    a, b = one.axis_aligned_bounding_box, other.axis_aligned_bounding_box
    return math.hypot(
        max(0.0, abs(a.center.x - b.center.x) - (a.size.x + b.size.x) / 2),
        max(0.0, abs(a.center.z - b.center.z) - (a.size.z + b.size.z) / 2),
    )


def rightward(point: Vec3, viewer: Vec3, aim: Vec3) -> float:
    """How far a point is to the right of the line of sight from `viewer` to `aim`."""
    ahead_x, ahead_z = aim.x - viewer.x, aim.z - viewer.z
    across = (point.x - aim.x) * ahead_z - (point.z - aim.z) * ahead_x
    return across / (math.hypot(ahead_x, ahead_z) or 1.0)


def is_between(obj: WorldObject, one: WorldObject, other: WorldObject) -> bool:
    """Whether an object is on the way from one landmark to the other, seen from above."""
    start, end, point = centre(one), centre(other), centre(obj)
    length = start.ground_distance(end)
    inside = max(point.ground_distance(start), point.ground_distance(end)) < length
    return inside and abs(rightward(point, start, end)) <= BESIDE_M / 2


def built_into(part: WorldObject, whole: WorldObject) -> bool:
    """Whether a drawer or a shelf is built into a piece of furniture."""
    if part.pickupable or part is whole or whole.object_type == "Floor":
        return False
    box, middle = whole.axis_aligned_bounding_box, part.axis_aligned_bounding_box.center
    return box.ground_distance(middle) == 0 and middle.y <= box.center.y + box.size.y / 2


def is_at(obj: WorldObject, places: list[WorldObject], world: WorldState) -> bool:
    """Whether an object is in or on one of the places, or in a drawer or basin of one."""
    return any(
        above.object_id == place.object_id
        or (
            above.object_type in _BUILT_IN
            and not (place.pickupable or place.object_type in _OWNS_NOTHING)
            and built_into(above, place)
        )
        for above in world.ancestors(obj)
        for place in places
    )


def resting_place(obj: WorldObject, world: WorldState) -> WorldObject | None:
    """What an object is directly in or on. AI2-THOR may list the table under its bowl first."""
    return min(world.parents(obj), key=lambda place: not place.pickupable, default=None)
