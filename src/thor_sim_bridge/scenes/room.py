"""The room format: a short YAML list of furniture and what it holds. See docs/simulator.md."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

from pyplanner.errors import invalid, suggestion
from pyplanner.files import check_keys, check_version, locate
from pyplanner.world import kinds
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import STANDING_Y, Box, Point, Pose, object_id_at, vector_of
from thor_sim_bridge.scenes.grid import GRID_SIZE, flood
from thor_sim_bridge.scenes.scene import (
    MAX_OBJECTS,
    OBJECT_DEFAULTS,
    ROOM_TYPES,
    Scene,
    read_number,
)

VERSION = 1

_MAX_SIDE_M = 50.0
CEILING_M = 2.6
_CLEARANCE_M = 0.24
_HEADROOM_M = 1.8
YAWS = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}
_OBJECT_KEYS = ("type", "name", "at", "y", "size", "facing", "is", "holds", "controls")
_STATES: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "open": ("openable", {"isOpen": True, "openness": 1.0}),
    "on": ("toggleable", {"isToggled": True}),
    "dirty": ("dirtyable", {"isDirty": True}),
    "cooked": ("cookable", {"isCooked": True}),
    "full": ("canFillWithLiquid", {"isFilledWithLiquid": True, "fillLiquid": "water"}),
}


def parse_room(document: object, *, name: str, source: str) -> Scene:
    """Check a decoded room file and build its scene. Errors name ``source`` and the line."""
    if isinstance(document, Mapping):
        check_version(document.get("version", VERSION), VERSION, source=source)
    top = check_keys(document, ("version", "type", "size", "agent", "objects"), source=source)
    width, depth = numbers(top.get("size"), 2, f"{locate(document, source, 'size')}: size", 1.0)
    room_type = ""
    if "type" in top:
        room_type = choice(top["type"], ROOM_TYPES, f"{locate(document, source, 'type')}: type")
    builder = RoomBuilder(source, Box(0.0, -0.1, 0.0, width, CEILING_M, depth))
    builder.add_all(top.get("objects"), builder.floor, locate(document, source, "objects"))
    builder.connect_controls()

    agent = check_keys(top.get("agent", {}), ("at", "facing"), source=source)
    where = f"{locate(document, source, 'agent')}: agent"
    x, z = numbers(agent.get("at", [width / 2, depth / 2]), 2, f"{where}: at")
    start = round(x / GRID_SIZE), round(z / GRID_SIZE)
    if not builder.is_free(start):
        raise invalid(f"{where}: there is no room to stand at [{x:g}, {z:g}].")
    reachable = [
        (i * GRID_SIZE, STANDING_Y, j * GRID_SIZE) for i, j in sorted(flood(start, builder.is_free))
    ]
    yaw = YAWS[choice(agent.get("facing", "north"), YAWS, f"{where}: facing")]
    pose = Pose(start[0] * GRID_SIZE, STANDING_Y, start[1] * GRID_SIZE, yaw)
    objects = tuple(sorted(builder.entries.values(), key=lambda entry: entry["objectId"]))
    return Scene(name, room_type, pose, builder.bounds, GRID_SIZE, tuple(reachable), objects)


class RoomBuilder:
    """Collects the objects' metadata."""

    def __init__(self, source: str, bounds: Box, floor_id: str = "") -> None:
        self.source = source
        self.bounds = bounds
        self.entries: dict[str, dict[str, Any]] = {}
        self._controls: list[tuple[dict[str, Any], object, str]] = []
        self._occupied: set[tuple[int, int]] = set()
        self.floor = self._enter("Floor", bounds._replace(y1=0.0), 0.0, source, floor_id)

    def is_free(self, cell: tuple[int, int]) -> bool:
        inside = self.bounds.covers(cell[0] * GRID_SIZE, cell[1] * GRID_SIZE, -_CLEARANCE_M)
        return inside and cell not in self._occupied

    def add_all(self, items: object, parent: dict[str, Any], where: str) -> None:
        if not isinstance(items, list):
            raise invalid(f"{where}: expected a list of objects.")
        for index, item in enumerate(items):
            given = {"type": item} if isinstance(item, str) else item
            here = locate(item, self.source) if isinstance(item, Mapping) else where
            if not isinstance(given, Mapping):
                raise invalid(f"{here}: expected a type's name or a mapping, not {item!r:.40}.")
            spec = check_keys(given, _OBJECT_KEYS, source=self.source)
            self._add(spec, parent, (index + 0.5) / len(items), here)

    def connect_controls(self) -> None:
        by_name = {entry["name"]: entry for entry in self.entries.values()}
        for entry, name, where in self._controls:
            controlled = by_name[choice(name, by_name, f"{where}: controls")]
            entry["controlledObjects"] = [controlled["objectId"]]
            controlled["isToggled"] = entry["isToggled"]

    def _add(self, spec: dict[str, Any], parent: dict[str, Any], share: float, where: str) -> None:
        kind = kinds.kind(choice(spec.get("type"), forms.sizes(), f"{where}: type"))
        yaw = parent["rotation"]["y"]
        if "facing" in spec:
            yaw = YAWS[choice(spec["facing"], YAWS, f"{where}: facing")]
        box = self._box(spec, kind.name, yaw, parent, share, where)
        entry = self._enter(kind.name, box, yaw, where)
        if "name" in spec:
            if any(other["name"] == str(spec["name"]) for other in self.entries.values()):
                raise invalid(f"{where}: another object is already named {spec['name']!r}.")
            entry["name"] = str(spec["name"])
        if parent is not self.floor or box.y0 == 0:
            entry["parentReceptacles"] = [parent["objectId"]]
            parent["receptacleObjectIds"].append(entry["objectId"])
        if parent["isColdSource"]:
            entry["temperature"] = "Cold"
        states = spec.get("is", [])
        for word in states if isinstance(states, list) else [states]:
            ability, fields = _STATES[choice(word, _STATES, f"{where}: is")]
            if not entry[ability]:
                raise invalid(f"{where}: a {kind.name} cannot be {word}.")
            entry.update(fields)
        if kind.name == "WineBottle" and entry["isFilledWithLiquid"]:
            entry["fillLiquid"] = None  # As in AI2-THOR, until an action fills it.
        if "controls" in spec:
            self._controls.append((entry, spec["controls"], where))
        if kind.basin:
            entry = self._enter_basin(entry, box, where)
        if "holds" in spec:
            if not entry["receptacle"]:
                raise invalid(f"{where}: a {kind.name} cannot hold anything.")
            self.add_all(spec["holds"], entry, where)

    def _box(
        self,
        spec: dict[str, Any],
        object_type: str,
        yaw: float,
        parent: dict[str, Any],
        share: float,
        where: str,
    ) -> Box:
        size = spec.get("size", forms.sizes()[object_type][:3])
        width, height, depth = numbers(size, 3, f"{where}: size", 0.001)
        if yaw % 180:
            width, depth = depth, width
        around = Box.from_metadata(parent["axisAlignedBoundingBox"])
        x, _, z = around.centre
        if "at" in spec or parent is self.floor:
            x, z = numbers(spec.get("at"), 2, f"{where}: at")
            if not around.covers(x, z):
                place = "the room" if parent is self.floor else f"its {parent['objectType']}"
                raise invalid(f"{where}: [{x:g}, {z:g}] is outside {place}.")
        elif around.size[0] >= around.size[2]:
            x = around.x0 + share * around.size[0]
        else:
            z = around.z0 + share * around.size[2]
        if "y" in spec:
            y = read_number(spec["y"], f"{where}: y", low=0.0, high=CEILING_M)
        elif parent["objectType"] in forms.HANGERS:
            y = around.y1 - height
        else:
            y = round(forms.surface_y(parent["objectType"], around), 4) + 0.0
        return Box(x - width / 2, y, z - depth / 2, x + width / 2, y + height, z + depth / 2)

    def _enter_basin(self, fixture: dict[str, Any], box: Box, where: str) -> dict[str, Any]:
        basin_type = f"{fixture['objectType']}Basin"
        depth = min(box.size[1], forms.sizes()[fixture["objectType"]][1] * 0.8)
        rim = min(0.08, box.size[0] / 4, box.size[2] / 4)
        hollow = Box(box.x0 + rim, box.y1 - depth, box.z0 + rim, box.x1 - rim, box.y1, box.z1 - rim)
        object_id = f"{fixture['objectId']}|{basin_type}"
        return self._enter(basin_type, hollow, fixture["rotation"]["y"], where, object_id)

    def _enter(
        self, object_type: str, box: Box, yaw: float, where: str, object_id: str = ""
    ) -> dict[str, Any]:
        kind = kinds.kind(object_type)
        position: Point = (round(box.centre[0], 4), max(box.y0, 0.0), round(box.centre[2], 4))
        object_id = object_id or object_id_at(object_type, position)
        if object_id in self.entries:
            raise invalid(f"{where}: there is already a {object_type} at this very place.")
        if len(self.entries) >= MAX_OBJECTS:
            raise invalid(f"{where}: a room may have at most {MAX_OBJECTS:,} objects.")
        abilities = {key for key in OBJECT_DEFAULTS if key.lower() in _plain_traits(object_type)}
        entry = self.entries[object_id] = {
            "name": f"{object_type}_{len(self.entries)}",
            "objectId": object_id,
            "objectType": object_type,
            "position": vector_of(position),
            **OBJECT_DEFAULTS,
            **dict.fromkeys(abilities, True),
            "rotation": vector_of((0.0, yaw, 0.0)),
            "mass": forms.mass_of(object_type),
            "salientMaterials": list(kind.materials) or None,
            "receptacleObjectIds": [] if "receptacle" in abilities else None,
            "axisAlignedBoundingBox": {
                "center": vector_of(box.centre),
                "size": vector_of(box.size),
            },
        }
        if object_type != "Floor" and box.y0 < _HEADROOM_M:
            self._occupied.update(
                (i, j)
                for i in range(int(box.x0 / GRID_SIZE) - 1, int(box.x1 / GRID_SIZE) + 3)
                for j in range(int(box.z0 / GRID_SIZE) - 1, int(box.z1 / GRID_SIZE) + 3)
                if box.gap(i * GRID_SIZE, j * GRID_SIZE) < _CLEARANCE_M
            )
        return entry


@functools.cache
def _plain_traits(object_type: str) -> frozenset[str]:
    return frozenset(trait.replace("_", "") for trait in kinds.kind(object_type).traits)


def choice(value: object, known: Any, where: str) -> str:
    """The known word that a value spells, whatever its case and separators."""
    if isinstance(value, str) and value in known:
        return value
    plain = {"".join(filter(str.isalnum, word)).lower(): str(word) for word in known}
    if found := plain.get("".join(filter(str.isalnum, str(value))).lower()):
        return found
    if value is None:
        raise invalid(f"{where} is missing.")
    listed = f" Use one of {', '.join(known)}." if len(plain) <= 8 else ""
    raise invalid(f"{where}: unknown value {value!r:.60}.{suggestion(str(value), known) or listed}")


def numbers(value: object, count: int, where: str, low: float = 0.0) -> list[float]:
    if not isinstance(value, list) or len(value) != count:
        shape = "[x, z]" if count == 2 else "[width, height, depth]"
        raise invalid(f"{where} must be {shape}, in metres.")
    return [read_number(item, where, low=low, high=_MAX_SIDE_M) for item in value]
