"""The walkable grid, routes across it, and the trail that the robot leaves."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass

from pyplanner.world import Layout, Room, Vec3

CELL_M = 0.25

Cell = tuple[int, int]


def cell_at(x: float, z: float) -> Cell:
    return round(x / CELL_M), round(z / CELL_M)


@dataclass(frozen=True)
class Routes:
    """The shortest routes from one cell: each cell's number of steps, and the cell before it."""

    steps: dict[Cell, int]
    previous: dict[Cell, Cell]

    def to(self, cell: Cell) -> list[Cell]:
        """The cells to step on, without the start. Empty if there is no way."""
        route = []
        while cell in self.previous:
            route.append(cell)
            cell = self.previous[cell]
        return route[::-1]


class Grid:
    """The cells on which the robot can stand."""

    def __init__(self, positions: Iterable[Vec3], layout: Layout | None = None) -> None:
        heights = {cell_at(x, z): y for x, y, z in positions}
        self.points = {c: Vec3(c[0] * CELL_M, y, c[1] * CELL_M) for c, y in heights.items()}
        self._layout = layout if layout and len(layout.rooms) > 1 else Layout()
        self._taken: dict[str, set[Cell]] = {}
        self._rooms: dict[str, set[Cell]] = {}
        for cell, point in self.points.items():
            self._rooms.setdefault(self.room_at(point), set()).add(cell)

    def room_at(self, point: Vec3) -> str:
        """The id of a room of a house. It is empty in a scene of one room."""
        room = self._layout.room_at(point)
        return room.room_id if room else ""

    def cells_in(self, room: str) -> Set[Cell]:
        return self._rooms.get(room, set())

    def taken_in(self, room: Room) -> Set[Cell]:
        """The cells of a room that something other than its walls keeps the robot from."""
        if room.room_id not in self._taken:
            (i0, j0), (i1, j1) = (
                cell_at(pick(p.x for p in room.polygon), pick(p.z for p in room.polygon))
                for pick in (min, max)
            )
            self._taken[room.room_id] = {
                cell
                for cell in itertools.product(range(i0, i1 + 1), range(j0, j1 + 1))
                if cell not in self.points
                and room.contains(point := Vec3(cell[0] * CELL_M, 0.0, cell[1] * CELL_M))
                and room.edge_distance(point) >= CELL_M
            }
        return self._taken[room.room_id]

    @property
    def positions(self) -> tuple[Vec3, ...]:
        return tuple(self.points.values())

    def nearest(self, position: Vec3) -> Cell:
        cell = cell_at(position.x, position.z)
        if cell in self.points:
            return cell
        return min(self.points, key=lambda other: position.ground_distance(self.points[other]))

    def routes(self, start: Cell, into: str = "", *, avoiding: Collection[Cell] = ()) -> Routes:
        """Routes within the start's room, or from there into another.

        They enter no third room if a door joins the two, because plans say which rooms to pass.
        """
        room = self.room_at(self.points[start])
        cells = self.cells_in(room) | self.cells_in(into or room)
        routes = self._flood(start, cells, avoiding)
        if into and self.cells_in(into).isdisjoint(routes.steps):
            return self._flood(start, self.points.keys(), avoiding)
        return routes

    def route(self, start: Cell, goal: Cell, *, avoiding: Collection[Cell] = ()) -> list[Cell]:
        return self.routes(start, self.room_at(self.points[goal]), avoiding=avoiding).to(goal)

    def _flood(self, start: Cell, cells: Iterable[Cell], avoiding: Collection[Cell]) -> Routes:
        unvisited = set(cells).difference(avoiding, (start,))
        steps, previous, queue = {start: 0}, {}, [start]
        for cell in queue:
            i, j = cell
            for neighbour in ((i, j + 1), (i, j - 1), (i + 1, j), (i - 1, j)):
                if neighbour in unvisited:
                    unvisited.remove(neighbour)
                    steps[neighbour] = steps[cell] + 1
                    previous[neighbour] = cell
                    queue.append(neighbour)
        return Routes(steps, previous)


class Trail:
    """The latest points that the robot has passed, and the length of all of them."""

    MAX_POINTS = 20_000

    def __init__(self, start: Vec3) -> None:
        self.points = [start]
        self.length_m = 0.0

    def extend(self, points: Iterable[Vec3]) -> None:
        for point in points:
            stride = point.ground_distance(self.points[-1])
            if not math.isclose(stride, 0, abs_tol=1e-3):
                self.points.append(point)
                self.length_m += stride
        if len(self.points) > self.MAX_POINTS:
            self.points = self.points[-self.MAX_POINTS // 2 :]
