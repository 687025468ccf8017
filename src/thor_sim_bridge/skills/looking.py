"""Looking around: `Find` for something that has not been seen."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Set

from pyplanner.household.search.likelihood import has_door
from pyplanner.household.search.memory import Memory
from pyplanner.household.search.record import ANEW, AROUND, CLOSE, FURNITURE
from pyplanner.household.search.views import FLOOR_SIGHT_M, SIGHT_M, Views
from pyplanner.world import Vec3, WorldObject
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.grid import CELL_M, Cell
from thor_sim_bridge.skills.poses import VISIBILITY_M, Pose, entries
from thor_sim_bridge.skills.travel import here, travel

_HORIZONS = (0.0, 60.0)
"""With a field of view of 90 degrees, these reach from 45 degrees up to straight down."""
_CLOSE_M = 0.4
_CLOSE_STOPS_IN_A_STEP = 8
_LOW_SHELF_M = 0.9


class _Seen(Exception):  # noqa: N818
    """What was looked for is in view."""


class Lookout:
    """Moves the camera, and remembers what it has covered, in one epoch."""

    def __init__(self, driver: Driver, memory: Memory) -> None:
        self._driver, self._memory = driver, memory
        self._found: Callable[[], bool] = bool
        self._forget_views()

    def _forget_views(self) -> None:
        self._views_by_room: dict[str, Views] = defaultdict(lambda: Views(CELL_M))
        self._turned: set[tuple[Cell, bool]] = set()
        self._seen_closely: set[Cell] = set()
        self._blocked: set[Cell] = set()

    @property
    def _views(self) -> Views:
        """The views of the robot's room. They show nothing of the next, through a wall."""
        return self._views_by_room[self._driver.grid.room_at(self._driver.world.agent.position)]

    def look(self, wanted: str, how: str, place: WorldObject | None) -> None:
        """Look until one more of a type is in view, or until that look is over.

        With nothing left to see, the robot stays where it is.
        """
        before = self._memory.count(wanted)
        if how == ANEW:
            self._forget_views()
        self._found = lambda: self._memory.count(wanted) > before
        try:
            with contextlib.suppress(_Seen):
                if place and place.object_id in self._driver.world.layout.by_id:
                    self._enter(place)
                elif place and has_door(place):
                    self._look_into(place)
                elif place:
                    self._look_over(place)
                elif how in (AROUND, ANEW):
                    self._survey()
                elif how == CLOSE:
                    self._comb()
                else:
                    self._move_on(wanted, by_furniture=how == FURNITURE)
        finally:
            self._found = bool

    def look_at(self, point: Vec3) -> None:
        """Go and see what is at a point now."""
        points = self._driver.grid.points
        self._walk_to(min(self._steps(), key=lambda c: points[c].ground_distance(point)))
        self._look_again()

    def _enter(self, floor: WorldObject) -> None:
        """Walk into a room, if a way there is open."""
        driver = self._driver
        if goal := next(entries(driver, floor), None):
            self._walk_to(goal)

    def _furniture(self) -> Set[Cell]:
        room = self._driver.world.room
        return self._driver.grid.taken_in(room) if room else set()

    def _look_into(self, place: WorldObject) -> None:
        """Look from here and then, if the back of it is out of range, from closer."""
        self._look_again()
        steps, spots = self._steps(), self._views.footprint(place)
        ends = (spots[0], spots[-1], (spots[0][0], spots[-1][1]), (spots[-1][0], spots[0][1]))
        depth = {cell: max(math.dist(cell, end) for end in ends) * CELL_M for cell in steps}
        goal = min(steps, key=lambda cell: (max(depth[cell], SIGHT_M), steps[cell]))
        if goal != here(self._driver):
            self._turned -= {(goal, standing) for standing in (False, True)}
            self._walk_to(goal)
            self._survey(crouch=True)
        self._views.looked_into.add(place.object_id)

    def _look_again(self) -> None:
        """Earlier views from here do not count, because something has changed since."""
        self._turned -= {(here(self._driver), standing) for standing in (False, True)}
        self._survey(crouch=True)

    def _move_on(self, wanted: str, *, by_furniture: bool) -> None:
        """Head for the best view, and stop at the first new one on the way."""
        driver = self._driver
        start = here(driver)
        while here(driver) == start:
            known = self._memory.recall(driver.world)
            if by_furniture:
                goal = self._views.best_of_furniture(
                    wanted, known, self._steps(), self._furniture()
                )
            else:
                goal = self._views.best(wanted, known, self._steps())
            if goal is None:
                return
            route = driver.grid.routes(start).to(goal)
            self._walk_to(next(filter(self._views.is_new, route), goal), instead_of=goal)

    def _look_over(self, place: WorldObject) -> None:
        hidden: set[Cell] = set()
        while spots := [cell for cell in self._views.unseen_part(place) if cell not in hidden]:
            steps, start = self._steps(), here(self._driver)
            spot = min(spots, key=lambda cell: math.dist(cell, start))
            hidden.add(spot)
            gaps = {cell: math.dist(cell, spot) * CELL_M for cell in steps}
            goal = min(steps, key=lambda cell: (max(gaps[cell], FLOOR_SIGHT_M), steps[cell]))
            if gaps[goal] <= VISIBILITY_M:
                self._walk_to(goal)

    def _comb(self) -> None:
        start, stops = here(self._driver), 0
        while stops < _CLOSE_STOPS_IN_A_STEP or here(self._driver) == start:
            goal = next((cell for cell in self._steps() if cell not in self._seen_closely), None)
            if goal is None:
                return
            self._walk_to(goal)
            self._survey(crouch=True)
            stops += 1

    def _walk_to(self, goal: Cell, instead_of: Cell | None = None) -> None:
        """Go to a cell and look round, there and wherever the floor on the way is new."""
        driver = self._driver
        for cell in driver.grid.route(here(driver), goal):
            views = self._views_by_room[driver.grid.room_at(driver.grid.points[cell])]
            if cell == goal or views.is_new(cell):
                pose = Pose(cell, driver.world.agent.rotation.y, _HORIZONS[0], standing=True)
                if travel(driver, pose).ok and cell != goal:
                    self._survey()
        if here(driver) == goal:
            self._survey()
        else:
            self._blocked.update((goal, instead_of or goal))

    def _survey(self, *, crouch: bool = False) -> None:
        driver = self._driver
        cell = here(driver)
        if crouch or self._at_a_low_shelf():
            self._turn_round(cell, standing=False)
        self._turn_round(cell, standing=True)
        self._views.add(cell)
        if (cell, False) in self._turned:
            room = driver.grid.cells_in(driver.grid.room_at(driver.grid.points[cell]))
            self._seen_closely.update(c for c in self._views.around(cell, _CLOSE_M) if c in room)

    def _at_a_low_shelf(self) -> bool:
        world = self._driver.world
        shelves = (self._memory.get(shelf.object_id) for shelf in world.of_type("Shelf"))
        return any(
            s and s.position.y < _LOW_SHELF_M and world.distance(s) < SIGHT_M for s in shelves
        )

    def _turn_round(self, cell: Cell, *, standing: bool) -> None:
        if (cell, standing) in self._turned:
            return
        start = round(self._driver.world.agent.rotation.y / 90) * 90
        # The last view faces the way that the robot came, or the door that it has opened.
        for turn, horizon in itertools.product((90, 180, 270, 0), _HORIZONS):
            travel(self._driver, Pose(cell, (start + turn) % 360, horizon, standing))
            if self._found():
                raise _Seen
        self._turned.add((cell, standing))

    def _steps(self) -> dict[Cell, int]:
        """The cells that can be reached, nearest first."""
        steps = self._driver.grid.routes(here(self._driver)).steps
        return {cell: n for cell, n in steps.items() if cell not in self._blocked or not n}
