"""Choosing where to stand next: the view with the best chance of a find for each metre walked.

This is for the robot, which has the map of the floor. Cells are pairs of whole numbers.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache

from pyplanner.household.search.likelihood import WORTH_OPENING, chance, has_door, is_place
from pyplanner.world import Vec3, WorldObject, WorldState

Cell = tuple[int, int]

SIGHT_M = 1.3
"""A surface counts as seen within this distance of a view."""
FLOOR_SIGHT_M = 1.0
"""The floor does within this one, which leaves range to see what stands beyond its edge."""
DOOR_REACH_M = 1.0

_LOOK_M = 0.4
"""Stopping to look round is worth this much walking."""
_EXPLORATION = 0.15
"""The worth of seeing new floor, against seeing a known place with the same chance."""
_LEAST_ELSEWHERE = 0.1
_CHANCE_PER_M2 = 0.1
"""Of a find on furniture of an unknown kind."""
_EDGE_WEIGHT = 4
"""Furniture stands at the edge of the free floor."""


class Views:
    """What the views so far have covered, in one scene."""

    def __init__(self, cell_m: float) -> None:
        self._cell_m = cell_m
        self._in_sight: set[Cell] = set()
        self._floor: set[Cell] = set()
        self._passed: set[tuple[str, str]] = set()
        self.looked_into: set[str] = set()
        """The ids of the containers whose inside has been seen."""

    def add(self, cell: Cell) -> None:
        """The robot has looked all round from a cell."""
        self._in_sight.update(self.around(cell, SIGHT_M))
        self._floor.update(self.around(cell, FLOOR_SIGHT_M))

    def is_new(self, cell: Cell) -> bool:
        return cell not in self._floor

    def around(self, cell: Cell, radius_m: float) -> Iterator[Cell]:
        return ((cell[0] + i, cell[1] + j) for i, j in _disc(radius_m / self._cell_m))

    def unseen_part(self, place: WorldObject) -> list[Cell]:
        return [cell for cell in self.footprint(place) if cell not in self._in_sight]

    def best(self, wanted: str, known: WorldState, steps: Mapping[Cell, int]) -> Cell | None:
        """The most promising of the cells in `steps`, which gives the number of steps to each.

        None when no view would show anything new.
        """
        places = [
            (obj, chance(wanted, obj))
            for obj in known.objects
            if is_place(obj) and known.is_nearby(obj)
        ]
        gain: dict[Cell, float] = defaultdict(float)
        surfaces: dict[Cell, float] = defaultdict(float)
        for place, likely in places:
            if not has_door(place):
                share = likely / len(self.footprint(place))
                for cell in self.unseen_part(place):
                    surfaces[cell] += share
            elif self._worth_a_visit(place, wanted, known):
                for cell in self._at_door(place, steps):
                    gain[cell] += likely
        elsewhere = max(_LEAST_ELSEWHERE, 1 - sum(likely for _, likely in places))
        floor = self._new_floor(steps, _EXPLORATION * elsewhere)
        for chances, radius_m in ((surfaces, SIGHT_M), (floor, FLOOR_SIGHT_M)):
            for spot, likely in chances.items():
                for cell in self.around(spot, radius_m):
                    gain[cell] += likely
        useful = (cell for cell in steps if cell in gain)
        return max(
            useful, key=lambda c: gain[c] / (steps[c] * self._cell_m + _LOOK_M), default=None
        )

    def best_of_furniture(
        self, wanted: str, known: WorldState, steps: Mapping[Cell, int], furniture: Set[Cell]
    ) -> Cell | None:
        """Like `best`, for what lies on furniture. `furniture` is the floor that is not free.

        The map shows where furniture stands, and a view from afar what kind it is.
        """
        chances: dict[Cell, float] = defaultdict(float)
        unknown = furniture - self._in_sight
        for obj in known.objects:
            if not obj.pickupable and obj.object_type != "Floor" and known.is_nearby(obj):
                cells = self.footprint(obj)
                unknown -= {
                    near for cell in cells for near in self.around(cell, 1.5 * self._cell_m)
                }
                if is_place(obj) and not has_door(obj):
                    likely = chance(wanted, obj)
                    for cell in self.unseen_part(obj) if likely >= WORTH_OPENING else ():
                        chances[cell] += likely / len(cells)
        for cell in unknown:
            chances[cell] += _CHANCE_PER_M2 * self._cell_m**2
        gain: dict[Cell, float] = defaultdict(float)
        for spot, likely in chances.items():
            for cell in self.around(spot, SIGHT_M):
                gain[cell] += likely
        useful = (cell for cell in steps if gain[cell] >= WORTH_OPENING)
        return max(
            useful, key=lambda c: gain[c] / (steps[c] * self._cell_m + _LOOK_M), default=None
        )

    def _worth_a_visit(self, place: WorldObject, wanted: str, known: WorldState) -> bool:
        """The planner opens doors. One that it has left shut from within reach is not sought."""
        key = place.object_id
        if known.distance(place) <= DOOR_REACH_M:
            self._passed.add((wanted, key))
        settled = key in self.looked_into or (wanted, key) in self._passed
        return not settled and chance(wanted, place) >= WORTH_OPENING

    def _at_door(self, place: WorldObject, cells: Iterable[Cell]) -> Iterator[Cell]:
        size = self._cell_m
        for i, j in cells:
            if place.ground_distance(Vec3(i * size, 0.0, j * size)) < DOOR_REACH_M - size / 10:
                yield i, j

    def _new_floor(self, steps: Mapping[Cell, int], total: float) -> dict[Cell, float]:
        weights = {
            cell: 1 if all(c in steps for c in self.around(cell, self._cell_m)) else _EDGE_WEIGHT
            for cell in steps
            if cell not in self._floor
        }
        whole = sum(weights.values())
        return {cell: total * weight / whole for cell, weight in weights.items()}

    def footprint(self, place: WorldObject) -> list[Cell]:
        centre, size = place.axis_aligned_bounding_box
        centre = centre if any(size) else place.position

        def span(middle: float, extent: float) -> range:
            half = max(0.0, extent - self._cell_m) / 2
            low, high = (round(edge / self._cell_m) for edge in (middle - half, middle + half))
            return range(low, high + 1)

        return list(itertools.product(span(centre.x, size.x), span(centre.z, size.z)))


@cache
def _disc(radius: float) -> list[Cell]:
    span = range(-int(radius), int(radius) + 1)
    return [(i, j) for i in span for j in span if i * i + j * j <= radius * radius]
