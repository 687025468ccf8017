"""From rooms, walls and openings to a scene: the walls as boxes, and the floor's grid."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyplanner.errors import invalid
from pyplanner.world import Door, Layout, Room, Vec3
from thor_sim_bridge.scenes.geometry import STANDING_Y, Box, Pose
from thor_sim_bridge.scenes.grid import GRID_SIZE, Cell, flood, neighbours
from thor_sim_bridge.scenes.scene import MAX_CELLS, Scene

AGENT_RADIUS_M = 0.2
HEADROOM_M = 1.8

# A wall is thinner than any painting, so that what hangs on it is hidden from its other side.
_HALF_WALL_M = 0.004
_SAME_LINE_M = 0.02
_MOST_CELLS_SPANNED = 10 * MAX_CELLS


class Span(NamedTuple):
    """A stretch of a wall's line. It runs along x if `along_x`, at z = `at`; else the reverse."""

    along_x: bool
    at: float
    low: float
    high: float
    height: float

    @classmethod
    def between(cls, a: Sequence[float], b: Sequence[float], height: float, where: str) -> Span:
        along_x = abs(a[0] - b[0]) > abs(a[2] - b[2])
        run, across = (0, 2) if along_x else (2, 0)
        if abs(a[across] - b[across]) > _SAME_LINE_M:
            raise invalid(f"{where} runs at an angle. Walls must run along x or along z.")
        return cls(along_x, a[across], min(a[run], b[run]), max(a[run], b[run]), height)

    def box(self, half_thickness: float, bottom: float = 0.0) -> Box:
        near, far = self.at - half_thickness, self.at + half_thickness
        if self.along_x:
            return Box(self.low, bottom, near, self.high, self.height, far)
        return Box(near, bottom, self.low, far, self.height, self.high)

    def middle(self, aside: float = 0.0) -> Vec3:
        run, across = (self.low + self.high) / 2, self.at + aside
        return Vec3(run, 0.0, across) if self.along_x else Vec3(across, 0.0, run)


@dataclass
class Building:
    """Collects the parts of a house.

    `openings` are the ways through walls, by id, each with its two rooms. `obstacles` are the
    boxes that the robot cannot walk through.
    """

    source: str
    rooms: list[Room] = field(default_factory=list)
    walls: list[Span] = field(default_factory=list)
    openings: dict[str, tuple[Span, str, str]] = field(default_factory=dict)
    obstacles: list[Box] = field(default_factory=list)

    def scene(
        self,
        name: str,
        agent: Pose,
        objects: Iterable[Mapping[str, Any]],
        *,
        sealed: Collection[str] = (),
    ) -> Scene:
        """The house, in which no way leads to the rooms whose ids are in `sealed`."""
        boxes = [outline_of(room) for room in self.rooms]
        x0, _, z0, x1, _, z1 = zip(*boxes, strict=True)
        ceiling = max((wall.height for wall in self.walls), default=HEADROOM_M + 1)
        bounds = Box(min(x0), -0.1, min(z0), max(x1), ceiling, max(z1))
        walls = tuple(self._wall_boxes())
        free = self._free_cells(bounds, walls)
        wanted = agent.x / GRID_SIZE, agent.z / GRID_SIZE
        start = min(free, key=lambda cell: math.dist(cell, wanted), default=None)
        if start is None or math.dist(start, wanted) * GRID_SIZE > 1.0:
            raise invalid(
                f"{self.source}: the agent has no room to stand at ({agent.x:g}, {agent.z:g})."
            )
        closed = set(sealed) - {free[start]}
        cells = flood(start, lambda cell: cell in free and free[cell] not in closed)
        pose = agent._replace(x=start[0] * GRID_SIZE, y=STANDING_Y, z=start[1] * GRID_SIZE)
        return Scene(
            name,
            "",
            pose,
            bounds,
            GRID_SIZE,
            tuple((i * GRID_SIZE, STANDING_Y, j * GRID_SIZE) for i, j in sorted(cells)),
            tuple(objects),
            layout=Layout(tuple(self.rooms), tuple(self._doors({c: free[c] for c in cells}))),
            walls=walls,
        )

    def _wall_boxes(self) -> Iterator[Box]:
        """Each wall once, though both of its rooms list it, with a lintel over each opening."""
        holes = [hole for hole, _, _ in self.openings.values()]
        for wall in dict.fromkeys(self.walls):
            low = wall.low
            for hole in sorted(hole for hole in holes if _overlap(wall, hole)):
                if hole.low > low:
                    yield wall._replace(low=low, high=hole.low).box(_HALF_WALL_M)
                if hole.height < wall.height:
                    lintel = wall._replace(low=max(low, hole.low), high=min(wall.high, hole.high))
                    yield lintel.box(_HALF_WALL_M, bottom=hole.height)
                low = max(low, hole.high)
            if low < wall.high:
                yield wall._replace(low=low).box(_HALF_WALL_M)

    def _free_cells(self, bounds: Box, walls: Sequence[Box]) -> dict[Cell, str]:
        """The id of the room of each cell on which the robot fits, with every door open."""
        spanned = sum(outline_of(room).footprint for room in self.rooms)
        if max(bounds.footprint, spanned) > _MOST_CELLS_SPANNED * GRID_SIZE**2:
            raise self._too_large()
        first, last = (
            np.round(np.array(corner) / GRID_SIZE).astype(int)
            for corner in ((bounds.x0, bounds.z0), (bounds.x1, bounds.z1))
        )
        xs, zs = (np.arange(a, b + 1) * GRID_SIZE for a, b in zip(first, last, strict=True))
        owner = np.full((len(xs), len(zs)), -1)

        def window(box: Box, margin: float) -> tuple[slice, slice]:
            return (
                slice(*np.searchsorted(xs, (box.x0 - margin, box.x1 + margin))),
                slice(*np.searchsorted(zs, (box.z0 - margin, box.z1 + margin))),
            )

        for number, room in enumerate(self.rooms):
            rows, columns = window(outline_of(room), GRID_SIZE)
            owner[rows, columns][_inside(room, xs[rows, None], zs[None, columns])] = number
        if np.count_nonzero(owner >= 0) > MAX_CELLS:
            raise self._too_large()
        for box in (*walls, *self.obstacles):
            if box.y0 < HEADROOM_M:
                rows, columns = window(box, AGENT_RADIUS_M)
                dx = np.maximum(box.x0 - xs[rows], xs[rows] - box.x1).clip(0)
                dz = np.maximum(box.z0 - zs[columns], zs[columns] - box.z1).clip(0)
                owner[rows, columns][np.hypot(dx[:, None], dz) < AGENT_RADIUS_M] = -1
        cells = (np.argwhere(owner >= 0) + first).tolist()
        numbers = owner[owner >= 0].tolist()
        return {(i, j): self.rooms[n].room_id for (i, j), n in zip(cells, numbers, strict=True)}

    def _too_large(self) -> Exception:
        area = MAX_CELLS * GRID_SIZE**2
        return invalid(
            f"{self.source}: the house is too large. The limit is {area:,g} m² of floor."
        )

    def _doors(self, cells: Mapping[Cell, str]) -> Iterator[Door]:
        """The openings that the robot fits through. Furniture can stand in one."""
        for key, (hole, a, b) in self.openings.items():
            box = hole.box(GRID_SIZE)
            near = itertools.product(
                range(math.floor(box.x0 / GRID_SIZE), math.ceil(box.x1 / GRID_SIZE) + 1),
                range(math.floor(box.z0 / GRID_SIZE), math.ceil(box.z1 / GRID_SIZE) + 1),
            )
            crossings = (
                cells.get(cell) == a and cells.get(other) == b
                for cell in near
                for other in neighbours(cell)
            )
            if a != b and any(crossings):
                yield Door(key, (a, b), hole.middle(), hole.high - hole.low)


def outline_of(room: Room) -> Box:
    """The box of a room's floor."""
    xs, _, zs = zip(*room.polygon, strict=True)
    return Box(min(xs), -0.1, min(zs), max(xs), 0.0, max(zs))


def _overlap(a: Span, b: Span) -> bool:
    in_line = a.along_x == b.along_x and abs(a.at - b.at) <= _SAME_LINE_M
    return in_line and a.low < b.high and b.low < a.high


def _inside(room: Room, x: NDArray[Any], z: NDArray[Any]) -> NDArray[np.bool_]:
    """`Room.contains`, for a column of x and a row of z."""
    inside = np.zeros((x.size, z.size), dtype=bool)
    for a, b in room.edges:
        if a.z != b.z:
            inside ^= ((a.z > z) != (b.z > z)) & (x < a.x + (z - a.z) / (b.z - a.z) * (b.x - a.x))
    return inside
