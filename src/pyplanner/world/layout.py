"""The floor plan: rooms, the doors between them, and where the user is."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyplanner.world.objects import Vec3

_TILE_M = 2.0


@dataclass(frozen=True)
class Room:
    """One room. Its floor is the object with the same id, as in AI2-THOR.

    `room_type` is `kitchen`, `living_room`, `bedroom`, `bathroom`, another word, or empty if it is
    unknown. `polygon` holds the floor's corners in order. `name` is the user's own, if any.
    """

    room_id: str
    room_type: str = ""
    polygon: tuple[Vec3, ...] = ()
    name: str = ""

    @property
    def label(self) -> str:
        """What to call it: "living room", or the user's name for it."""
        return self.name or self.room_type.replace("_", " ") or "room"

    @cached_property
    def edges(self) -> tuple[tuple[Vec3, Vec3], ...]:
        return tuple(itertools.pairwise((*self.polygon, *self.polygon[:1])))

    @cached_property
    def centre(self) -> Vec3:
        """A point well inside it. The centroid of an L-shaped room can lie outside."""
        xs, zs = (sorted({corner[axis] for corner in self.polygon}) for axis in (0, 2))
        middles = (
            Vec3((x0 + x1) / 2, 0.0, (z0 + z1) / 2)
            for x0, x1 in (*itertools.pairwise(xs), *zip(xs[:1], xs[-1:], strict=True))
            for z0, z1 in (*itertools.pairwise(zs), *zip(zs[:1], zs[-1:], strict=True))
        )
        return max(filter(self.contains, middles), key=self.edge_distance, default=Vec3())

    def contains(self, point: Vec3) -> bool:
        (x, _, z), inside = point, False
        for (x0, _, z0), (x1, _, z1) in self.edges:
            if (z0 > z) != (z1 > z) and x < x0 + (z - z0) / (z1 - z0) * (x1 - x0):
                inside = not inside
        return inside

    def edge_distance(self, point: Vec3) -> float:
        """Horizontal distance from a point to the outline, from inside or outside."""
        return min((_segment_distance(point, a, b) for a, b in self.edges), default=math.inf)


@dataclass(frozen=True)
class Door:
    """A way between two rooms, with the middle of its threshold.

    If it has a leaf, that is the `Doorway` object with the same id, which can be open or shut.
    """

    door_id: str
    rooms: tuple[str, str]
    position: Vec3
    width: float = 1.0


@dataclass(frozen=True)
class Layout:
    """What a robot has on its map before it has seen anything. Empty if there is no map.

    `user_place` is the id of the room, or of the object, at which the user is.
    """

    rooms: tuple[Room, ...] = ()
    doors: tuple[Door, ...] = ()
    user_place: str = ""

    @cached_property
    def by_id(self) -> dict[str, Room]:
        return {room.room_id: room for room in self.rooms}

    def room_at(self, point: Vec3) -> Room | None:
        """The room that contains a point, or else the nearest. None only without rooms."""
        if len(self.rooms) < 2:
            return next(iter(self.rooms), None)
        near = self._tiles.get((int(point.x // _TILE_M), int(point.z // _TILE_M)), self.rooms)
        inside = next((room for room in near if room.contains(point)), None)
        return inside or min(near, key=lambda room: room.edge_distance(point))

    def describe(self, room: Room) -> str:
        """A room in words, with its id if another has the same label: "the bedroom (room|4)"."""
        alike = sum(other.label == room.label for other in self.rooms)
        words = room.name or f"the {room.label}"
        return f"{words} ({room.room_id})" if alike > 1 else words

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    @classmethod
    def from_json(cls, raw: Mapping[str, Any]) -> Layout:
        rooms = (
            Room(**{**room, "polygon": tuple(Vec3(*corner) for corner in room["polygon"])})
            for room in raw["rooms"]
        )
        doors = (
            Door(**{**door, "rooms": tuple(door["rooms"]), "position": Vec3(*door["position"])})
            for door in raw["doors"]
        )
        return cls(tuple(rooms), tuple(doors), raw["user_place"])

    @cached_property
    def _tiles(self) -> dict[tuple[int, int], list[Room]]:
        tiles: dict[tuple[int, int], list[Room]] = {}
        for room in self.rooms:
            for tile in _tiles_under(room):
                tiles.setdefault(tile, []).append(room)
        return tiles


def _tiles_under(room: Room) -> Iterator[tuple[int, int]]:
    if room.polygon:
        xs, zs = ([int(corner[axis] // _TILE_M) for corner in room.polygon] for axis in (0, 2))
        yield from itertools.product(range(min(xs), max(xs) + 1), range(min(zs), max(zs) + 1))


def _segment_distance(point: Vec3, a: Vec3, b: Vec3) -> float:
    dx, dz = b.x - a.x, b.z - a.z
    along = ((point.x - a.x) * dx + (point.z - a.z) * dz) / (dx * dx + dz * dz or 1.0)
    along = min(1.0, max(0.0, along))
    return math.hypot(point.x - a.x - along * dx, point.z - a.z - along * dz)
