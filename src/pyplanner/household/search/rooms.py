"""Choosing the planner's next look in a house: which room, and what to do there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from pyplanner.household.search.likelihood import (
    WORTH_OPENING,
    chance,
    chance_in_room,
    has_door,
    is_place,
)
from pyplanner.household.search.record import CLOSE, FURNITURE, WIDE, SearchRecord, floor_key
from pyplanner.household.search.views import DOOR_REACH_M
from pyplanner.world import Room, WorldObject, kinds
from pyplanner.world.walking import Spot, Walking

_NAMED_ROOM = 1000.0
"""How much likelier a thing is to be in a room that the request names."""


class Look(NamedTuple):
    """A place, or a way of looking over the floor, and the id of its room."""

    what: WorldObject | str
    room: str


def next_look_in_house(
    wanted: Sequence[str],
    walking: Walking,
    record: SearchRecord,
    *,
    rooms: Sequence[Room],
    order: str = "likely",
    thorough: bool = True,
) -> Look | None:
    """The next look in one of `rooms`, or None. `wanted` are types, and the ids of likely rooms.

    The furniture of each room and the likely doors come first, by their chance for the walk. Then
    come the rest of each floor, the other places, and a close look at everything.
    """
    world, over = walking.world, record.done.keys() | record.passed_over.keys()
    types = [name for name in wanted if name not in world.layout.by_id]
    gaps_m = {room.room_id: _entry_m(room, walking) for room in rooms if room.room_id not in over}
    chances = {
        Look(obj, walking.spot(obj).room): likely
        for obj in world.objects
        if is_place(obj) and obj.object_id not in over and (thorough or not has_door(obj))
        if walking.spot(obj).room in gaps_m
        if (likely := max((chance(name, obj) for name in types), default=0.0))
    }

    def floors(how: str) -> list[Look]:
        return [Look(how, room) for room in gaps_m if floor_key(how, room) not in over]

    def walk_m(look: Look) -> float:
        if isinstance(look.what, str):
            return gaps_m[look.room]
        if look.room == walking.start.room:
            return world.distance(look.what)
        return walking.distance(walking.start, walking.spot(look.what))

    def worth(look: Look) -> float:
        named = _NAMED_ROOM if look.room in wanted else 1.0
        if look in chances:
            return named * chances[look] / (walk_m(look) + DOOR_REACH_M)
        room = world.layout.by_id[look.room]
        likely = max((chance_in_room(name, room) for name in types), default=1.0)
        return named * likely / (walk_m(look) + _tour_m(room))

    # Furniture and fittings show without a close look, which takes long in a house.
    fixtures = all(
        name in kinds.all_kinds() and "pickupable" not in kinds.kind(name).traits for name in types
    )
    close = floors(CLOSE) if thorough and not fixtures else []
    if order != "likely":
        return min(chances or floors(WIDE) or close, key=walk_m, default=None)
    doors = [
        look
        for look, likely in chances.items()
        if isinstance(look.what, WorldObject) and has_door(look.what) and likely >= WORTH_OPENING
    ]
    rounds = ([*floors(FURNITURE), *doors], floors(WIDE), list(chances), close)
    # A room that was named is searched through before any other.
    named = ([look for look in looks if look.room in wanted] for looks in rounds[:-1])
    return max(next(filter(None, (*named, *rounds)), ()), key=worth, default=None)


def _entry_m(room: Room, walking: Walking) -> float:
    """The walk to a room's nearest door."""
    if room.room_id == walking.start.room:
        return 0.0
    doors = (door for door in walking.world.layout.doors if room.room_id in door.rooms)
    spots = (Spot(room.room_id, door.position) for door in doors)
    return min((walking.distance(walking.start, spot) for spot in spots), default=math.inf)


def _tour_m(room: Room) -> float:
    """About how far the robot walks in a room before it has seen the furniture."""
    twice_area = abs(sum(a.x * b.z - b.x * a.z for a, b in room.edges))
    return 1.0 + math.sqrt(twice_area / 2)
