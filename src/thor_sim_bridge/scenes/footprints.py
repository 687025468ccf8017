"""The shape of furniture whose box takes in walkable floor, such as an L-shaped counter."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator

from pyplanner.world import WorldObject
from thor_sim_bridge.scenes.geometry import Box

_CLEAR_M = 0.3
_NARROWEST_ARM_M = 0.25


class Footprints:
    """Shapes the objects of one scene, given the x and z at which the robot can stand."""

    def __init__(self, reachable: Iterable[tuple[float, float]]) -> None:
        parts = functools.partial(solid_parts, reachable=tuple(reachable))
        self.parts_of = functools.lru_cache(maxsize=4096)(parts)


def solid_parts(obj: WorldObject, reachable: Iterable[tuple[float, float]]) -> list[Box]:
    """An object's box, less the part of it in which the robot can stand at these x and z."""
    centre, size = obj.axis_aligned_bounding_box
    centre = centre if any(size) else obj.position
    box = Box(*(c + side * s / 2 for side in (-1, 1) for c, s in zip(centre, size, strict=True)))
    large = box.footprint > 1 and not obj.pickupable
    points = reachable if large else ()
    inside = [(x, z) for x, z in points if box.x0 < x < box.x1 and box.z0 < z < box.z1]
    if not inside:
        return [box]
    xs, zs = zip(*inside, strict=True)
    walkway = box._replace(
        x0=min(xs) - _CLEAR_M, x1=max(xs) + _CLEAR_M, z0=min(zs) - _CLEAR_M, z1=max(zs) + _CLEAR_M
    )
    return list(without(box, opened(walkway, box))) or [box]


def opened(walkway: Box, box: Box) -> Box:
    """Extend a walkway to each side of a box on which too little is left to be furniture."""
    gaps = {side: abs(getattr(walkway, side) - getattr(box, side)) for side in box._fields}
    near = (side for side, gap in gaps.items() if gap < _NARROWEST_ARM_M)
    return walkway._replace(**{side: getattr(box, side) for side in near})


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
