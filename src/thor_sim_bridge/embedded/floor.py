"""Where the agent can stand."""

from __future__ import annotations

import copy
import heapq
import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from thor_sim_bridge.scenes.building import AGENT_RADIUS_M
from thor_sim_bridge.scenes.geometry import STANDING_Y, Box, Point
from thor_sim_bridge.scenes.grid import DIRECTIONS, Cell, flood, neighbours
from thor_sim_bridge.scenes.scene import Scene

_CLEAR_M = 0.3
_ROOM_TO_OPEN_M = 0.9
_FURNITURE_COST = 8
_LONGEST_PASSAGE_COST = 48
_MOST_PASSAGES = 32


class Floor:
    """The walkable part of a scene: the squares around its grid points.

    Bounding boxes are too loose for collision and walls are not objects, so the grid alone
    decides. It does not change when furniture moves or a cupboard opens.
    """

    def __init__(self, scene: Scene, furniture: Sequence[Box]) -> None:
        self.y = scene.agent.y
        self.ground_y = self.y - STANDING_Y
        self._spacing = scene.grid_size
        self._furniture = furniture
        start = self._cell(scene.agent.x, scene.agent.z)
        self._cells = {start, *(self._cell(x, z) for x, _, z in scene.reachable)}
        self._whole = self._join_islands(start, furniture)
        self.points: NDArray[np.float64] = np.array(sorted(self._cells)) * self._spacing
        self._on_grid = tuple((x, self.y, z) for x, z in self.points.tolist())

    def behind(self, doors: Sequence[Box]) -> Floor:
        """The same floor while these doors between rooms are shut."""
        if not doors:
            return self
        other = copy.copy(self)
        other._whole = False
        other._cells = self._cells - {
            self._cell(x, z)
            for door in doors
            for x, z in self.points[self._near(door)].tolist()
            if door.gap(x, z) < AGENT_RADIUS_M
        }
        return other

    def is_free(self, x: float, z: float) -> bool:
        """Whether the agent can stand here."""
        return self._cell(x, z) in self._cells

    def first_obstacle(
        self, start: tuple[float, float], end: tuple[float, float]
    ) -> tuple[float, float] | None:
        """The first point of a straight walk where the agent cannot stand, if there is one."""
        # An odd count keeps the samples off the corners where diagonal neighbours meet.
        samples = math.ceil(math.dist(start, end) / self._spacing * 3) | 1
        for n in range(1, samples + 1):
            x = start[0] + (end[0] - start[0]) * n / samples
            z = start[1] + (end[1] - start[1]) * n / samples
            if not self.is_free(x, z):
                return x, z
        return None

    def reachable(self, x: float, z: float, grid_size: float) -> Sequence[Point]:
        """The points that steps of ``grid_size`` along the axes lead to from here."""
        aligned = all(abs(math.remainder(value, grid_size)) < 1e-6 for value in (x, z))
        if self._whole and aligned and grid_size == self._spacing and self.is_free(x, z):
            return self._on_grid

        def is_free(step: Cell) -> bool:
            return self.is_free(x + step[0] * grid_size, z + step[1] * grid_size)

        return tuple(
            (round(x + i * grid_size, 6), self.y, round(z + j * grid_size, 6))
            for i, j in sorted(flood((0, 0), is_free))
        )

    def distance(self, x: float, z: float) -> float:
        """How far a point is from the nearest place to stand."""
        return float(np.hypot(*(self.points - (x, z)).T).min())

    def within(self, box: Box) -> Box | None:
        """The part of a box that the agent's body passes through, if there is any."""
        x, z = self.points.T
        inside = self.points[(box.x0 < x) & (x < box.x1) & (box.z0 < z) & (z < box.z1)]
        if not len(inside):
            return None
        (x0, z0), (x1, z1) = (
            (inside.min(0) - _CLEAR_M).tolist(),
            (inside.max(0) + _CLEAR_M).tolist(),
        )
        return Box(x0, box.y0, z0, x1, box.y1, z1)

    def front_of(self, box: Box, yaw: float) -> tuple[int, int]:
        """The x and z of the direction in which a piece of furniture opens.

        Assets do not agree on which way yaw points, so this is the side that faces the floor,
        and yaw only settles close calls. Of a table's back-to-back drawers, each opens outward.
        """
        (x, y, z), (width, _, depth) = box.centre, box.size
        facing = round(yaw / 90) % 4
        gaps = [
            self.distance(x + dx * (width / 2 + 0.6), z + dz * (depth / 2 + 0.6))
            for dx, dz in DIRECTIONS
        ]
        side = min(range(4), key=lambda n: gaps[n] + (0.0, 0.35, 0.15, 0.35)[(n - facing) % 4])
        (dx, dz), back = DIRECTIONS[side], (side + 2) % 4
        beyond, behind = ((x + sign * dx * width, y, z + sign * dz * depth) for sign in (1, -1))
        walled_in = gaps[back] < _ROOM_TO_OPEN_M and any(
            other.holds(beyond) and other.holds((x, y, z)) and not other.holds(behind)
            for other in self._furniture
        )
        return DIRECTIONS[back if walled_in else side]

    def _near(self, box: Box) -> NDArray[np.bool_]:
        (x, z), margin = self.points.T, AGENT_RADIUS_M
        near = (box.x0 - margin < x) & (x < box.x1 + margin)
        return np.asarray(near & (box.z0 - margin < z) & (z < box.z1 + margin))

    def _cell(self, x: float, z: float) -> Cell:
        return round(x / self._spacing), round(z / self._spacing)

    def _join_islands(self, start: Cell, furniture: Sequence[Box]) -> bool:
        """Restore the narrow passages that a recording left out, and say if the floor is whole.

        Every recorded point was reachable from the start, so each island is joined by the
        cheapest path, which keeps clear of furniture where it can.
        """
        for _ in range(_MOST_PASSAGES):
            joined = flood(start, self._cells.__contains__)
            if len(joined) == len(self._cells):
                return True
            passage = self._cheapest_passage(joined, furniture)
            if not passage:
                break
            self._cells.update(passage)
        return False

    def _cheapest_passage(self, joined: set[Cell], furniture: Sequence[Box]) -> Iterable[Cell]:
        queue: list[tuple[int, Cell, tuple[Cell, ...]]] = [(0, c, ()) for c in sorted(joined)]
        seen = set(joined)
        while queue and queue[0][0] <= _LONGEST_PASSAGE_COST:
            cost, cell, path = heapq.heappop(queue)
            for near in neighbours(cell):
                if near in seen:
                    continue
                if near in self._cells:
                    return path
                seen.add(near)
                x, z = near[0] * self._spacing, near[1] * self._spacing
                cluttered = any(box.covers(x, z, AGENT_RADIUS_M / 2) for box in furniture)
                step = _FURNITURE_COST if cluttered else 1
                heapq.heappush(queue, (cost + step, near, (*path, near)))
        return ()
