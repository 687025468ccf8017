"""The house format: rooms in the room format, and the doors between them. See docs/houses.md."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import check_keys, check_version, locate
from pyplanner.world import Room, Vec3
from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.scenes.building import Building, Span
from thor_sim_bridge.scenes.fields import list_of, text_of
from thor_sim_bridge.scenes.geometry import STANDING_Y, Box, Pose, vector_of
from thor_sim_bridge.scenes.procthor import MAX_ROOMS, room_type_in
from thor_sim_bridge.scenes.room import CEILING_M, VERSION, YAWS, RoomBuilder, choice, numbers
from thor_sim_bridge.scenes.scene import MAX_OBJECTS, OBJECT_DEFAULTS, Scene, read_number

_DOOR_HEIGHT_M = 2.1
_HALF_LEAF_M = 0.04
_DOOR_STATES = ("open", "shut", "locked", "frame")


def parse_own_house(document: object, *, name: str, source: str) -> Scene:
    """Check a decoded house file and build its scene. Errors name ``source`` and the line."""
    top = check_keys(document, ("version", "agent", "rooms", "doors"), source=source)
    check_version(top.get("version", VERSION), VERSION, source=source)
    building = Building(source)
    objects: dict[str, dict[str, Any]] = {}
    for spec in list_of(top.get("rooms"), f"{locate(document, source)}: rooms", MAX_ROOMS):
        where = locate(spec, source)
        entries = _add_room(building, spec, where)
        if clash := objects.keys() & entries.keys():
            raise invalid(f"{where}: the id {min(clash)!r} is already taken.")
        objects |= entries
        if len(objects) > MAX_OBJECTS:
            raise invalid(f"{where}: a house may have at most {MAX_OBJECTS:,} objects.")
    if not building.rooms:
        raise invalid(f"{locate(document, source)}: rooms is empty.")
    for spec in list_of(top.get("doors", []), f"{locate(document, source)}: doors", MAX_ROOMS):
        objects |= _add_door(building, spec, locate(spec, source))
    agent = check_keys(top.get("agent", {}), ("at", "facing"), source=source)
    where = f"{locate(document, source, 'agent')}: agent"
    x, z = numbers(agent.get("at"), 2, f"{where}: at")
    yaw = YAWS[choice(agent.get("facing", "north"), YAWS, f"{where}: facing")]
    return building.scene(name, Pose(x, STANDING_Y, z, yaw), objects.values())


def _add_room(building: Building, given: object, where: str) -> dict[str, dict[str, Any]]:
    spec = check_keys(
        given, ("id", "type", "name", "at", "size", "objects"), source=building.source
    )
    key = text_of(spec.get("id"), f"{where}: id")
    x, z = numbers(spec.get("at"), 2, f"{where}: at")
    width, depth = numbers(spec.get("size"), 2, f"{where}: size", 1.0)
    bounds = Box(x, -0.1, z, x + width, CEILING_M, z + depth)
    corners = ((x, z), (x, bounds.z1), (bounds.x1, bounds.z1), (bounds.x1, z))
    room = Room(
        key,
        room_type_in(str(spec.get("type", ""))),
        tuple(Vec3(round(x, 4), 0.0, round(z, 4)) for x, z in corners),
        str(spec.get("name", "")),
    )
    building.rooms.append(room)
    building.walls += (Span.between(a, b, CEILING_M, where) for a, b in room.edges)
    builder = RoomBuilder(building.source, bounds, floor_id=key)
    builder.add_all(spec.get("objects", []), builder.floor, where)
    builder.connect_controls()
    for entry in builder.entries.values():
        entry["name"] = f"{key}_{entry['name']}"
        if entry is not builder.floor and not entry["pickupable"]:
            building.obstacles.append(Box.from_metadata(entry["axisAlignedBoundingBox"]))
    return builder.entries


def _add_door(building: Building, given: object, where: str) -> Mapping[str, dict[str, Any]]:
    spec = check_keys(given, ("at", "width", "is"), source=building.source)
    x, z = numbers(spec.get("at"), 2, f"{where}: at")
    half = read_number(spec.get("width", 1.0), f"{where}: width", low=0.7, high=10.0) / 2
    state = choice(spec.get("is", "open"), _DOOR_STATES, f"{where}: is")
    point = Vec3(x, 0.0, z)
    rooms = [room.room_id for room in building.rooms if room.edge_distance(point) < 0.01]
    if len(rooms) != 2:
        raise invalid(f"{where}: [{x:g}, {z:g}] is not on a wall between two rooms.")
    wall = min(building.walls, key=lambda span: span.box(0.0).gap(x, z))
    middle = x if wall.along_x else z
    hole = wall._replace(low=middle - half, high=middle + half, height=_DOOR_HEIGHT_M)
    key = f"door|{rooms[0]}|{rooms[1]}"
    key += f"|{len(building.openings)}" * (key in building.openings)
    building.openings[key] = hole, rooms[0], rooms[1]
    if state == "frame":
        return {}
    box = hole.box(_HALF_LEAF_M)
    leaf = {
        **OBJECT_DEFAULTS,
        "name": key,
        "objectId": key,
        "objectType": DOOR_TYPE,
        "position": vector_of(box.centre),
        "openable": state != "locked",
        "isOpen": state == "open",
        "openness": float(state == "open"),
        "axisAlignedBoundingBox": {"center": vector_of(box.centre), "size": vector_of(box.size)},
    }
    return {key: leaf}
