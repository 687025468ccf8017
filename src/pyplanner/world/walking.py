"""Ways from room to room, and how long they are."""

from __future__ import annotations

import functools
import heapq
import itertools
import math
from collections.abc import Collection
from typing import NamedTuple

from pyplanner.world.layout import Door
from pyplanner.world.objects import Vec3, WorldObject
from pyplanner.world.state import WorldState

OPENING_COST_M = 1.0
"""Opening a door between rooms is worth about this much walking."""

_JAMB_M = 0.25


class Spot(NamedTuple):
    room: str
    position: Vec3


class Way(NamedTuple):
    """The doors to pass, each with the room that it leads into. With no way, it is endless."""

    length_m: float = math.inf
    doors: tuple[tuple[Door, str], ...] = ()


class Walking:
    """Shortest ways in one state, along the axes of the floor's grid and with no furniture.

    No way enters a room, or opens a door, whose id is in `barred`.
    """

    def __init__(self, world: WorldState, barred: Collection[str] = ()) -> None:
        self.world = world
        self._exits: dict[str, list[tuple[Door, str, float]]] = {}
        for door in world.layout.doors:
            shut = world.is_shut(door)
            if not shut or (world.by_id[door.door_id].openable and door.door_id not in barred):
                for room, beyond in (door.rooms, door.rooms[::-1]):
                    if beyond not in barred:
                        exits = self._exits.setdefault(room, [])
                        exits.append((door, beyond, OPENING_COST_M * shut))
        self._entrances: dict[Spot, dict[str, list[tuple[Vec3, Way]]]] = {}
        self._spots: dict[str, Spot] = {}
        self.distance = functools.cache(self._distance)

    @property
    def start(self) -> Spot:
        room = self.world.room
        return Spot(room.room_id if room else "", self.world.agent.position)

    def spot(self, obj: WorldObject) -> Spot:
        if obj.is_picked_up:
            return self.start
        if obj.object_id not in self._spots:
            self._spots[obj.object_id] = self._spot(obj)
        return self._spots[obj.object_id]

    def _spot(self, obj: WorldObject) -> Spot:
        room = self.world.room_of(obj)
        is_floor = room is not None and room.room_id == obj.object_id
        return Spot(
            room.room_id if room else "", room.centre if room and is_floor else obj.position
        )

    def way(self, start: Spot, end: Spot) -> Way:
        if start.room == end.room:
            return Way(along_axes(start.position, end.position))
        if start not in self._entrances:
            self._entrances[start] = self._explore(start)
        ways = (
            Way(way.length_m + along_axes(point, end.position), way.doors)
            for point, way in self._entrances[start].get(end.room, ())
        )
        return min(ways, key=lambda way: way.length_m, default=Way())

    def _distance(self, start: Spot, end: Spot) -> float:
        return self.way(start, end).length_m

    def _explore(self, start: Spot) -> dict[str, list[tuple[Vec3, Way]]]:
        """For each room, the best way in through each of its doors, and the point of entry."""
        entrances: dict[str, list[tuple[Vec3, Way]]] = {}
        queue: list[tuple[float, int, str, Spot, Way]] = [(0.0, 0, "", start, Way(0.0))]
        passed, ticket = set(), itertools.count(1)
        while queue:
            length_m, _, key, spot, way = heapq.heappop(queue)
            if key in passed:
                continue
            passed.add(key)
            entrances.setdefault(spot.room, []).append((spot.position, way))
            for door, beyond, extra_m in self._exits.get(spot.room, ()):
                if door.door_id not in passed:
                    point = self._threshold(door, spot)
                    total_m = length_m + along_axes(spot.position, point) + extra_m
                    onward = Way(total_m, (*way.doors, (door, beyond)))
                    entry = (total_m, next(ticket), door.door_id, Spot(beyond, point), onward)
                    heapq.heappush(queue, entry)
        return entrances

    def _threshold(self, door: Door, spot: Spot) -> Vec3:
        """The point of a doorway that is nearest to a spot. A doorway can be a whole wall."""
        middle, play = door.position, max(0.0, door.width / 2 - _JAMB_M)
        room = self.world.layout.by_id[spot.room]
        along_x = room.edge_distance(middle._replace(x=middle.x + _JAMB_M)) < _JAMB_M / 2
        axis = "x" if along_x else "z"
        offset = getattr(spot.position, axis) - getattr(middle, axis)
        return middle._replace(**{axis: getattr(middle, axis) + min(play, max(-play, offset))})


def along_axes(a: Vec3, b: Vec3) -> float:
    return abs(a.x - b.x) + abs(a.z - b.z)
