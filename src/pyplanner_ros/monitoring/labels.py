"""Names in the scene: as many as fit in the default view without one covering another."""

from __future__ import annotations

from visualization_msgs.msg import Marker

from pyplanner.world import Vec3
from pyplanner_ros.monitoring import overview, shapes

SIZE = 0.054
"""A label's height on the screen: 18 pixels in a view of 650."""

_CHAR_WIDTH = 0.47  # Of the height: a little more than the mean of rviz2's font.


class Labels:
    """Gives the room on the screen to those who ask first."""

    def __init__(self, view: overview.Overview) -> None:
        self._view = view
        self._named: set[str] = set()
        self._taken: list[tuple[float, float, float, float]] = []

    def reserve(self, point: Vec3, size: float) -> None:
        """Keep a square of the screen free."""
        self._taken.append((*self._view.project(point), size / 2, size / 2))

    def place(
        self, words: str, point: Vec3, colour: shapes.Colour, size: float = SIZE, *, of: str
    ) -> list[Marker]:
        """A label at a point, just above or below it, or none if those places are taken.

        The thing with the id `of` gets only one.
        """
        if of in self._named:
            return []
        right, up = self._view.project(point)
        wide, tall = len(words) * size * _CHAR_WIDTH / 2, size * 0.55
        right = min(max(right, overview.LEFT + wide), overview.RIGHT - wide)
        for place in (up + lines * size * 1.15 for lines in (0, 1, -1, 2, -2)):
            inside = overview.BOTTOM <= place <= overview.TOP
            if inside and not any(
                abs(right - x) < wide + w and abs(place - y) < tall + h
                for x, y, w, h in self._taken
            ):
                self._taken.append((right, place, wide, tall))
                self._named.add(of)
                # Furniture above a thing would hide its label.
                y = self._view.ground_y + shapes.ABOVE_FURNITURE_M
                centre, height_m = self._view.at(right, place, y), self._view.metres(size, y)
                return [shapes.text(words, centre, height_m, colour)]
        return []
