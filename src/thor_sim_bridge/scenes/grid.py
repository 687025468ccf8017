"""The square grid that the agent walks on."""

from __future__ import annotations

from collections.abc import Callable, Iterator

Cell = tuple[int, int]

GRID_SIZE = 0.25
DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""The steps along x and z for yaws of 0, 90, 180 and 270 degrees."""


def neighbours(cell: Cell) -> Iterator[Cell]:
    """The four cells that share a side with this one."""
    return ((cell[0] + dx, cell[1] + dz) for dx, dz in DIRECTIONS)


def flood(start: Cell, is_free: Callable[[Cell], bool]) -> set[Cell]:
    """The start and every free cell that steps between neighbours lead to."""
    found, frontier = {start}, [start]
    while frontier:
        for near in neighbours(frontier.pop()):
            if near not in found and is_free(near):
                found.add(near)
                frontier.append(near)
    return found
