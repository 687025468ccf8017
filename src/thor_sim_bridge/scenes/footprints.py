"""The shape of furniture whose box takes in walkable floor, such as an L-shaped counter."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator

from pyplanner.world import WorldObject
from thor_sim_bridge.scenes.geometry import Box

_CLEAR_M = 0.3
_NARROWEST_ARM_M = 0.25
_GRAZE_M = 0.1


class Footprints:
    """Shapes the objects of one scene, given the x and z at which the robot can stand."""

    def __init__(self, reachable: Iterable[tuple[float, float]]) -> None:
        parts = functools.partial(solid_parts, reachable=tuple(reachable))
        self.parts_of = functools.lru_cache(maxsize=4096)(parts)


def solid_parts(
    obj: WorldObject, reachable: Iterable[tuple[float, float]], fridges: Iterable[WorldObject] = ()
) -> list[Box]:
    """An object's box, less the part of it in which the robot can stand at these x and z.

    An arm of what is left ends where it meets one of the fridges.
    """
    box = _box_of(obj)
    large = box.footprint > 1 and not obj.pickupable
    points = reachable if large else ()
    inside = [(x, z) for x, z in points if box.x0 < x < box.x1 and box.z0 < z < box.z1]
    if not inside:
        return [box]
    xs, zs = zip(*inside, strict=True)
    walkway = box._replace(
        x0=min(xs) - _CLEAR_M, x1=max(xs) + _CLEAR_M, z0=min(zs) - _CLEAR_M, z1=max(zs) + _CLEAR_M
    )
    return without_all(box, gaps_in(box, walkway, map(_box_of, fridges))) or [box]


def _box_of(obj: WorldObject) -> Box:
    centre, size = obj.axis_aligned_bounding_box
    return Box.around(centre if any(size) else obj.position, size)


def gaps_in(box: Box, walkway: Box, fridges: Iterable[Box]) -> list[Box]:
    """Where a box around a walkway is empty: there, and along an arm from a fridge onwards.

    The box is as long as its longest arm, which makes the others seem as long.
    """
    gaps = [opened(walkway, box)]
    arms = list(without(box, gaps[0]))
    for fridge, arm in itertools.product(fridges, arms):
        if not _overlap(arm, fridge, -_GRAZE_M):
            continue
        low, high = ("x0", "x1") if arm.size[0] > arm.size[2] else ("z0", "z1")
        start, end = getattr(fridge, low), getattr(fridge, high)
        sides = arm._replace(**{high: start}), arm._replace(**{low: end})
        before, after = (
            any(_overlap(side, other, _GRAZE_M) for other in arms if other is not arm)
            for side in sides
        )
        gap = arm._replace(**{low: start}) if before or not after else arm
        gaps.append(gap._replace(**{high: end}) if after or not before else gap)
    return gaps


def _overlap(one: Box, other: Box, margin_m: float) -> bool:
    """Whether, seen from above, they come within a margin. A negative one is a depth."""
    across = max(one.x0, other.x0) - min(one.x1, other.x1)
    along = max(one.z0, other.z0) - min(one.z1, other.z1)
    return max(across, along) < margin_m


def opened(walkway: Box, box: Box) -> Box:
    """Extend a walkway to each side of a box on which too little is left to be furniture."""
    gaps = {side: abs(getattr(walkway, side) - getattr(box, side)) for side in box._fields}
    near = (side for side, gap in gaps.items() if gap < _NARROWEST_ARM_M)
    return walkway._replace(**{side: getattr(box, side) for side in near})


def without_all(box: Box, holes: Iterable[Box]) -> list[Box]:
    pieces = [box]
    for hole in holes:
        pieces = [rest for piece in pieces for rest in without(piece, hole)]
    return pieces


def without(box: Box, hole: Box) -> Iterator[Box]:
    """What is left of a box when a shaft is cut down through it at the hole."""
    x0, x1 = max(box.x0, hole.x0), min(box.x1, hole.x1)
    z0, z1 = max(box.z0, hole.z0), min(box.z1, hole.z1)
    if x0 >= x1 or z0 >= z1:
        yield box
        return
    middle = box._replace(x0=x0, x1=x1)
    around = (
        box._replace(x1=x0),
        box._replace(x0=x1),
        middle._replace(z1=z0),
        middle._replace(z0=z1),
    )
    yield from (piece for piece in around if piece.footprint > 0)
