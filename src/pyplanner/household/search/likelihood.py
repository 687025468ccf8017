"""How likely a place or a room is to hold a type, from the tables in `data/`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from pyplanner.files import read_yaml
from pyplanner.world import Room, WorldObject, kinds

TABLE_FILE = Path(__file__).with_name("data") / "places.yaml"
ROOMS_FILE = TABLE_FILE.with_name("rooms.yaml")
WORTH_OPENING = 0.01
"""A door with a lower chance is left until all that lies in the open has been seen."""

_UNUSUAL = 0.003
_UNHEARD_OF = 0.0003
_UNKNOWN_TYPE = 0.1
_STRAYED = 0.05
"""The chance of a portable thing in a kind of room in which it was never counted."""
_UNKNOWN_ROOM = 0.2


def has_door(obj: WorldObject) -> bool:
    return obj.openable and kinds.kind(obj.object_type).encloses


def is_place(obj: WorldObject) -> bool:
    """Whether an object needs a visit. What is on a plate is seen with the plate."""
    portable = obj.pickupable and not has_door(obj)
    return obj.receptacle and not (portable or obj.is_picked_up or obj.object_type == "Floor")


@cache
def _table(path: Path = TABLE_FILE) -> dict[str, dict[str, int]]:
    table: dict[str, dict[str, int]] = read_yaml(path)
    return table


def chance(object_type: str, place: WorldObject) -> float:
    """The chance of finding a type at one place. It is 0 only for a fixture behind a door."""
    if object_type not in kinds.all_kinds():
        return _UNKNOWN_TYPE
    if has_door(place) and "pickupable" not in kinds.kind(object_type).traits:
        return 0.0
    usual = _table().get(kinds.whole_of(object_type) or object_type, {})
    least = _UNUSUAL if kinds.fits(object_type, place.object_type) else _UNHEARD_OF
    return max(usual.get(place.object_type, 0) / 100, least)


def chance_in_room(object_type: str, room: Room) -> float:
    """The chance that a room has a type, judged from its kind alone."""
    table = _table(ROOMS_FILE)
    object_type = kinds.whole_of(object_type) or object_type
    if object_type not in table or not any(room.room_type in row for row in table.values()):
        return _UNKNOWN_ROOM
    portable = "pickupable" in kinds.kind(object_type).traits
    return max(table[object_type].get(room.room_type, 0) / 100, _STRAYED if portable else _UNUSUAL)
