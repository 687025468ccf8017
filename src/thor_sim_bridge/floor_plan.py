"""The layout that the robot reports: the scene's own, with the user's names and place."""

from __future__ import annotations

import dataclasses
import re

from pyplanner.errors import invalid
from pyplanner.world import Layout, Room, Vec3, WorldObject, WorldState, kinds
from thor_sim_bridge.settings import RobotSettings


def layout_of(scene: Layout, room_type: str, world: WorldState, settings: RobotSettings) -> Layout:
    """A scene with no layout of its own is one room, of this type.

    Raises `INVALID_REQUEST` if the settings name a room or a place that the scene lacks.
    """
    layout = scene if scene.rooms else _one_room(room_type, world)
    names = {}
    for entry in filter(str.strip, settings.room_names.split(",")):
        which, _, name = (part.strip() for part in entry.partition("="))
        if not name:
            raise invalid(f"room_names: write ROOM=NAME, such as room|4=study, not {entry!r:.60}.")
        names[_room(which, layout, "room_names").room_id] = name
    rooms = (dataclasses.replace(r, name=names.get(r.room_id, r.name)) for r in layout.rooms)
    layout = dataclasses.replace(layout, rooms=tuple(rooms))
    if place := settings.user_place.strip():
        known = dataclasses.replace(world, layout=layout)
        layout = dataclasses.replace(layout, user_place=_place(place, known))
    return layout


def _one_room(room_type: str, world: WorldState) -> Layout:
    floors = world.of_type("Floor")
    if not floors:
        return Layout()
    centre, size = floors[0].axis_aligned_bounding_box
    corners = (
        Vec3(centre.x + dx * size.x / 2, 0.0, centre.z + dz * size.z / 2)
        for dx, dz in ((-1, -1), (-1, 1), (1, 1), (1, -1))
    )
    return Layout((Room(floors[0].object_id, room_type, tuple(corners)),))


def _plain(words: str) -> str:
    return "".join(filter(str.isalnum, words.lower().removeprefix("the ")))


def _rooms(words: str, layout: Layout) -> list[Room]:
    if words in layout.by_id:
        return [layout.by_id[words]]
    named = [room for room in layout.rooms if room.name and _plain(room.name) == _plain(words)]
    return named or [room for room in layout.rooms if _plain(room.room_type) == _plain(words)]


def _room(words: str, layout: Layout, setting: str) -> Room:
    rooms = _rooms(words, layout)
    if len(rooms) != 1:
        listed = ", ".join(f"{room.room_id} ({room.label})" for room in rooms or layout.rooms)
        cause = "fits several rooms" if rooms else "is not a room of this scene"
        raise invalid(f"{setting}: {words!r:.60} {cause}. Use one of {listed:.400}.")
    return rooms[0]


def _place(words: str, world: WorldState) -> str:
    """The id of a room, of an object, of "the sofa in the lounge", or of what is nearest to x,z."""
    layout = world.layout
    if words in world.by_id:
        return words
    if _rooms(words, layout):
        return _room(words, layout, "user_place").room_id
    furniture = [obj for obj in world.objects if not obj.pickupable and obj.object_type != "Floor"]
    if point := re.fullmatch(r"(-?\d+(?:\.\d+)?)\s*[, ]\s*(-?\d+(?:\.\d+)?)", words):
        return _nearest(Vec3(float(point[1]), 0.0, float(point[2])), furniture, world)
    thing, _, where = words.partition(" in ")
    room = _room(where, layout, "user_place") if where else None
    found = [
        obj.object_id
        for obj in furniture
        if _plain(kinds.words(obj.object_type)) == _plain(thing)
        and (room is None or world.is_in_room(obj, room))
    ]
    if len(found) != 1:
        cause = (
            f"fits {', '.join(found):.400}" if found else "is no room or furniture of this scene"
        )
        raise invalid(f"user_place: {words!r:.60} {cause}. Give one room, or one object's id.")
    return found[0]


def _nearest(point: Vec3, furniture: list[WorldObject], world: WorldState) -> str:
    room = world.layout.room_at(point)
    if room is None or not room.contains(point):
        raise invalid(f"user_place: ({point.x:g}, {point.z:g}) is in no room of this scene.")
    here = (obj for obj in furniture if world.is_in_room(obj, room))
    nearest = min(here, key=lambda obj: obj.ground_distance(point), default=None)
    return nearest.object_id if nearest else room.room_id
