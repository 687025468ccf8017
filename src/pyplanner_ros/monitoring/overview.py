"""rviz2's default view, which looks straight down and fits any scene.

A configuration holds one fixed camera. Ours follows the frame `overview`, so the executor moves the
camera by placing that frame: over the scene's middle, and higher for a larger scene. Knowing the
camera, it can also give text a constant size on the screen, and keep labels apart.

Places on the screen are in half heights from its middle, to the right and up.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from pyplanner.world import Vec3, WorldState
from thor_sim_bridge.scenes.geometry import STANDING_Y

FRAME = "overview"
ORBIT_DISTANCE_M = 10.0
"""The view's `Distance` in config/pyplanner.rviz."""

LEFT, RIGHT, BOTTOM, TOP = -0.55, 1.27, -0.96, 0.6
"""The scene's part of a view at least 1.3 times as wide as high. The rest is the task's."""

_SLOPE = math.tan(math.radians(45) / 2)  # rviz2's vertical field of view cannot be set.
_LOWEST_M = 5.0
_TALLEST_M = 2.5
_MARGIN_M = 0.25


@dataclass(frozen=True)
class Overview:
    """A camera at `eye`, with AI2-THOR's +x to the right and +z up the screen."""

    eye: Vec3
    ground_y: float = 0.0

    @classmethod
    def of(cls, world: WorldState, reachable: Sequence[Vec3] = ()) -> Overview:
        """The lowest view that has the furniture, the rooms and the walkable floor in its part."""
        ground_y = world.agent.position.y - STANDING_Y if world.layout.rooms else 0.0
        points = [world.agent.position, *(p._replace(y=ground_y) for p in reachable)]
        if len(world.layout.rooms) > 1:
            points += [p._replace(y=ground_y) for room in world.layout.rooms for p in room.polygon]
        for obj in world.objects:
            if obj.object_type != "Floor":
                centre, size = obj.axis_aligned_bounding_box
                top = min(centre.y + size.y / 2, ground_y + _TALLEST_M)
                points += [
                    Vec3(centre.x + a * size.x / 2, top, centre.z + b * size.z / 2)
                    for a, b in itertools.product((-1, 1), repeat=2)
                ]
        xs, _, zs = zip(*points, strict=True)
        height_m = _LOWEST_M
        while True:
            reach_m = (height_m - 1) * _SLOPE  # At the height of most furniture.
            x = (min(xs) + max(xs)) / 2 - (LEFT + RIGHT) / 2 * reach_m
            z = (min(zs) + max(zs)) / 2 - (BOTTOM + TOP) / 2 * reach_m
            view = cls(Vec3(x, ground_y + height_m, z), ground_y)
            if all(view.shows(point, _MARGIN_M / 2) for point in points) or height_m > 1e4:
                return view
            height_m *= 1.04

    @property
    def target(self) -> Vec3:
        """Where the frame must be for the camera to be at `eye`."""
        return self.eye._replace(y=self.eye.y - ORBIT_DISTANCE_M)

    def metres(self, on_screen: float, y: float) -> float:
        """How long something at the height `y` must be to have this length on the screen."""
        return on_screen * (self.eye.y - y) * _SLOPE

    def project(self, point: Vec3) -> tuple[float, float]:
        unit_m = self.metres(1, min(point.y, self.eye.y - 1))
        return (point.x - self.eye.x) / unit_m, (point.z - self.eye.z) / unit_m

    def at(self, right: float, up: float, y: float) -> Vec3:
        """The point at the height `y` that is drawn at a place of the screen."""
        return Vec3(self.eye.x + self.metres(right, y), y, self.eye.z + self.metres(up, y))

    def shows(self, point: Vec3, margin_m: float = 0.0) -> bool:
        """Whether a point is in the scene's part of the screen."""
        (right, up), margin = self.project(point), margin_m / self.metres(1, self.ground_y)
        return LEFT + margin <= right <= RIGHT - margin and BOTTOM + margin <= up <= TOP - margin
