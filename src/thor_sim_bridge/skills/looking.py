"""Looking around: `Find` for something that has not been seen."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from pyplanner.search.likelihood import has_door
from pyplanner.search.record import AROUND, CLOSE
from pyplanner.world import Vec3, WorldObject
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.grid import CELL_M, Cell
from thor_sim_bridge.skills.poses import VISIBILITY_M, Pose
from thor_sim_bridge.skills.travel import here, travel

_HORIZONS = (0.0, 60.0)
"""With a field of view of 90 degrees, these reach from 45 degrees up to straight down."""
_WIDE_M = 1.0
_CLOSE_M = 0.4
_SURE_SIGHT_M = 1.3
_APPROACH_M = 1.0
_LATTICE_M = 0.4
_LOW_M = 0.6
_STOPS_IN_A_STEP = 8


class _Seen(Exception):  # noqa: N818
    """What was looked for is in view."""


class Lookout:
    """Moves the camera, and remembers from which cells it has looked all round, in one epoch."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._viewed: dict[bool, set[Cell]] = {True: set(), False: set()}
        """The cells for each posture; True is standing."""
        self._out_of_reach: set[Cell] = set()
        self._found: Callable[[], bool] = bool

    def look(self, how: str, place: WorldObject | None, found: Callable[[], bool]) -> None:
        """Look until `found`, or until that look is over. With nothing left to see, stay put."""
        if place and has_door(place):
            self._look_again()
            return
        self._found = found
        try:
            if place:
                self._look_over(place)
            elif how == AROUND:
                self._turn_round(standing=True)
            else:
                self._explore(closely=how == CLOSE)
        except _Seen:
            return
        finally:
            self._found = bool

    def look_at(self, point: Vec3) -> None:
        """Go and see what is at a point now."""
        points = self._driver.grid.points
        self._walk_to(min(_steps(self._driver), key=lambda c: points[c].ground_distance(point)))
        self._look_again()

    def _look_again(self) -> None:
        """Earlier views from here do not count, because something has changed since."""
        for standing in (False, True):
            self._viewed[standing].discard(here(self._driver))
            self._turn_round(standing=standing)

    def _look_over(self, place: WorldObject) -> None:
        grid = self._driver.grid
        box = place.axis_aligned_bounding_box
        standing = box.center.y + box.size.y / 2 > _LOW_M
        points = list(_lattice(place))
        while points := [p for p in points if not self._near_a_view(p, _SURE_SIGHT_M, standing)]:
            steps = _steps(self._driver)
            point = min(points, key=self._driver.world.agent.position.ground_distance)
            gaps = {c: grid.points[c].ground_distance(point) for c in steps}
            points.remove(point)
            cells = [c for c, gap in gaps.items() if gap <= _APPROACH_M]
            cell = min(cells, key=steps.__getitem__) if cells else min(gaps, key=gaps.__getitem__)
            if gaps[cell] <= VISIBILITY_M and self._walk_to(cell):
                self._turn_round(standing=standing)

    def _explore(self, *, closely: bool) -> None:
        driver = self._driver
        spacing, stops = (_CLOSE_M, _STOPS_IN_A_STEP) if closely else (_WIDE_M, 1)
        while stops:
            new = (
                cell
                for cell in _steps(driver)
                if cell not in self._out_of_reach
                and not self._near_a_view(driver.grid.points[cell], spacing, not closely)
            )
            if (cell := next(new, None)) is None:
                return
            moved = cell != here(driver)
            if self._walk_to(cell):
                stops -= moved
                for standing in (False, True) if closely else (True,):
                    self._turn_round(standing=standing)

    def _walk_to(self, goal: Cell) -> bool:
        """Go to a cell, and look round on the way wherever the floor is new."""
        driver = self._driver
        for cell in driver.grid.routes(here(driver)).to(goal):
            if cell == goal or not self._near_a_view(driver.grid.points[cell], _WIDE_M, True):
                yaw = driver.world.agent.rotation.y
                if travel(driver, Pose(cell, yaw, _HORIZONS[0], standing=True)).ok and cell != goal:
                    self._turn_round(standing=True)
        if here(driver) != goal:
            self._out_of_reach.add(goal)
        return here(driver) == goal

    def _turn_round(self, *, standing: bool) -> None:
        driver = self._driver
        cell = here(driver)
        if cell in self._viewed[standing]:
            return
        start = round(driver.world.agent.rotation.y / 90) * 90
        for turn, horizon in itertools.product((0, 90, 180, 270), _HORIZONS):
            travel(driver, Pose(cell, (start + turn) % 360, horizon, standing))
            if self._found():
                raise _Seen
        self._viewed[standing].add(cell)

    def _near_a_view(self, point: Vec3, within_m: float, standing: bool) -> bool:
        x, z, limit = point.x / CELL_M, point.z / CELL_M, within_m / CELL_M
        return any(math.hypot(i - x, j - z) <= limit for i, j in self._viewed[standing])


def _steps(driver: Driver) -> dict[Cell, int]:
    """The cells that can be reached, nearest first."""
    return driver.grid.routes(here(driver)).steps


def _lattice(place: WorldObject) -> Iterator[Vec3]:
    centre, size = place.axis_aligned_bounding_box
    if not any(size):
        centre = place.position

    def ticks(middle: float, extent: float) -> Sequence[float]:
        count = 1 + int(extent / _LATTICE_M)
        return [middle + extent * ((n + 0.5) / count - 0.5) for n in range(count)]

    for x, z in itertools.product(ticks(centre.x, size.x), ticks(centre.z, size.z)):
        yield Vec3(x, centre.y, z)
