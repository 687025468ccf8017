"""ProcTHOR's house format, schema 1.0.0. See docs/houses.md."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pyplanner.errors import invalid
from pyplanner.world import Layout, Room, Vec3
from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.scenes.assets import Assets
from thor_sim_bridge.scenes.building import Building, Span, outline_of
from thor_sim_bridge.scenes.fields import list_of, mapping_of, point_at, text_of
from thor_sim_bridge.scenes.furnishing import Furnishing
from thor_sim_bridge.scenes.geometry import STANDING_Y, Box, Point, Pose
from thor_sim_bridge.scenes.grid import GRID_SIZE
from thor_sim_bridge.scenes.scene import Scene, read_number

SCHEMA = "1.0.0"
MAX_ROOMS = 500
EMPTY_LOT = Scene(
    "Procedural", "", Pose(0, STANDING_Y, 0), Box(-1, 0, -1, 1, 3, 1), GRID_SIZE, (), ()
)
"""The scene in which AI2-THOR builds a house."""

_MAX_WALLS = 20 * MAX_ROOMS
_MAX_HOLES = 4 * MAX_ROOMS
_MAX_CORNERS = 200
_FARTHEST_M = 1000.0
_HALF_LEAF_M = 0.04
_NUDGE_M = 0.05


def is_house(document: object) -> bool:
    return isinstance(document, Mapping) and not {"rooms", "walls"}.isdisjoint(document)


def room_type_in(words: str) -> str:
    """`living_room`, for "LivingRoom" or "living room"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]+", "_", words.strip()).lower()


def parse_house(document: object, assets: Assets, *, name: str, source: str) -> Scene:
    """Check a decoded house and build its scene. Errors name ``source`` and the field."""
    house = mapping_of(document, source)
    metadata = mapping_of(house.get("metadata"), f"{source}: metadata")
    if (schema := metadata.get("schema", SCHEMA)) != SCHEMA:
        raise invalid(
            f"{source} has the schema {schema!r:.40}, and only {SCHEMA} can be read. "
            "ProcTHOR's scripts/upgrade_house.py converts older houses."
        )
    reader = _HouseReader(house, assets, source)
    agent = _agent(metadata.get("agent"), f"{source}: metadata.agent")
    things = reader.furnishing
    reader.building.obstacles += things.obstacles
    sealed = _not_navigable(metadata, reader.layout)
    scene = reader.building.scene(name, agent, things.entries.values(), sealed=sealed)
    return dataclasses.replace(scene, house=reader.known, left_out=tuple(things.left_out))


class _HouseReader:
    """`known` is the house without the objects whose assets are unknown."""

    def __init__(self, house: Mapping[str, Any], assets: Assets, source: str) -> None:
        self._house, self._source = house, source
        self.building = Building(source)
        self.building.rooms += (_room(*entry) for entry in self._entries("rooms", MAX_ROOMS))
        if not self.building.rooms:
            raise invalid(f"{source}: rooms is empty.")
        self.layout = Layout(tuple(self.building.rooms))
        self.furnishing = Furnishing(assets, self.layout, source)
        for room in self.layout.rooms:
            self.furnishing.add_floor(room, outline_of(room))
        self._walls: dict[str, tuple[Point, Span]] = {}
        for wall, where in self._entries("walls", _MAX_WALLS):
            self._add_wall(wall, where)
        self.known = dict(house)
        for key, add in (("doors", self._add_door), ("windows", self._add_window)):
            entries = self._entries(key, _MAX_HOLES, optional=True)
            self.known[key] = [entry for entry, where in entries if add(entry, where)]
        self.known["objects"] = self.furnishing.add_all(house.get("objects"), f"{source}: objects")

    def _entries(
        self, key: str, limit: int, *, optional: bool = False
    ) -> Iterator[tuple[Mapping[str, Any], str]]:
        given, where = self._house.get(key), f"{self._source}: {key}"
        for index, entry in enumerate(list_of(given or [] if optional else given, where, limit)):
            yield mapping_of(entry, f"{where}[{index}]"), f"{where}[{index}]"

    def _add_wall(self, wall: Mapping[str, Any], where: str) -> None:
        # As in Unity, the two lowest corners are the ends, and holes are measured from the first.
        corners = sorted(_points(wall.get("polygon"), f"{where}.polygon", 3), key=lambda p: p[1])
        span = Span.between(corners[0], corners[1], corners[-1][1], where)
        key = text_of(wall.get("id"), f"{where}.id")
        self._walls[key] = corners[0], span
        if not wall.get("empty"):
            self.building.walls.append(span)
            return
        a, b = (self.layout.room_at(span.middle(aside)) for aside in (-_NUDGE_M, _NUDGE_M))
        if a and b and all(span != other for other, _, _ in self.building.openings.values()):
            self.building.openings[key] = span, a.room_id, b.room_id

    def _hole(self, entry: Mapping[str, Any], where: str) -> tuple[Span, float]:
        """The stretch of wall that a door or a window takes, and the height of its sill."""
        wall_id = text_of(entry.get("wall0"), f"{where}.wall0")
        if wall_id not in self._walls:
            raise invalid(f"{where}.wall0: there is no wall {wall_id!r:.80}.")
        start, wall = self._walls[wall_id]
        offsets, heights, _ = zip(
            *_points(entry.get("holePolygon"), f"{where}.holePolygon", 2), strict=True
        )
        low, high = wall.low + min(offsets), wall.low + max(offsets)
        if start[0 if wall.along_x else 2] > wall.low:
            low, high = wall.high - max(offsets), wall.high - min(offsets)
        low, high = max(low, wall.low), min(high, wall.high)
        if low >= high:
            raise invalid(f"{where}.holePolygon makes no hole in the wall {wall_id!r:.80}.")
        return wall._replace(low=low, high=high, height=max(heights)), min(heights)

    def _add_door(self, door: Mapping[str, Any], where: str) -> bool:
        hole, _ = self._hole(door, where)
        a, b = (self._room_id(door.get(key), f"{where}.{key}") for key in ("room0", "room1"))
        self.building.openings[text_of(door.get("id"), f"{where}.id")] = hole, a, b
        entry = self.furnishing.add_fitting(door, hole.box(_HALF_LEAF_M), where)
        if entry and entry["objectType"] == DOOR_TYPE:
            given = door.get("openness")
            openness = read_number(
                1.0 if given is None else given, f"{where}.openness", low=0.0, high=1.0
            )
            entry.update(isOpen=openness > 0, openness=openness)
            entry["openable"] &= door.get("openable") is not False
        return entry is not None

    def _add_window(self, window: Mapping[str, Any], where: str) -> bool:
        hole, sill = self._hole(window, where)
        box: Box = hole.box(_HALF_LEAF_M, bottom=sill)
        return self.furnishing.add_fitting(window, box, where) is not None

    def _room_id(self, value: object, where: str) -> str:
        key = text_of(value, where)
        if key not in self.layout.by_id:
            raise invalid(f"{where}: there is no room {key!r:.80}.")
        return key


def _room(room: Mapping[str, Any], where: str) -> Room:
    corners = _points(room.get("floorPolygon"), f"{where}.floorPolygon", 3)
    room_type = room_type_in(text_of(room.get("roomType") or "Room", f"{where}.roomType"))
    polygon = tuple(Vec3(x, 0.0, z) for x, _, z in corners)
    return Room(text_of(room.get("id"), f"{where}.id"), room_type, polygon)


def _points(value: object, where: str, fewest: int) -> list[Point]:
    points = [point_at(p, where, _FARTHEST_M) for p in list_of(value, where, _MAX_CORNERS)]
    if len(points) < fewest:
        raise invalid(f"{where} needs at least {fewest} points.")
    return points


def _agent(value: object, where: str) -> Pose:
    agent = mapping_of(value, where)
    position = point_at(agent.get("position"), f"{where}.position", _FARTHEST_M)
    yaw = point_at(agent.get("rotation", {}), f"{where}.rotation", limit=720.0)[1]
    horizon = read_number(agent.get("horizon", 0.0), f"{where}.horizon", low=-30.0, high=60.0)
    return Pose(*position, yaw % 360, horizon, agent.get("standing") is not False)


def _not_navigable(metadata: Mapping[str, Any], layout: Layout) -> list[str]:
    """The rooms that ProcTHOR's own check in Unity could not reach: "Rooms [2] / 3 are not ...".

    What keeps the robot out, such as the leaf of an open door, need not show in the boxes.
    """
    warnings = metadata.get("warnings")
    text = str(warnings.get("RoomsNotNavigable", "")) if isinstance(warnings, Mapping) else ""
    numbers = re.findall(r"\d+", text.partition("]")[0])
    return [key for number in numbers if (key := f"room|{number}") in layout.by_id]
