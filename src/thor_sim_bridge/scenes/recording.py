"""The recorded scene format: one JSON object under AI2-THOR's field names, usually gzipped."""

from __future__ import annotations

import functools
import gzip
import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import check_version, locate
from pyplanner.world import kinds
from thor_sim_bridge.scenes.fields import list_of, mapping_of, point_at, text_of
from thor_sim_bridge.scenes.geometry import Box, Point, Pose, vector_of
from thor_sim_bridge.scenes.scene import (
    MAX_CELLS,
    MAX_OBJECTS,
    OBJECT_DEFAULTS,
    ROOM_TYPES,
    Scene,
    read_number,
)

VERSION = 1

_ROOM_HEIGHT_M = 2.6
_LISTS = ("salientMaterials", "receptacleObjectIds", "parentReceptacles", "controlledObjects")
_FLAGS = tuple(key for key, default in OBJECT_DEFAULTS.items() if default is False)
_WORDS = {"temperature": ("Cold", "RoomTemp", "Hot"), "fillLiquid": ("water", "coffee", "wine")}
_KEYS = frozenset({
    *OBJECT_DEFAULTS, "name", "objectId", "objectType", "position", "axisAlignedBoundingBox",
    "version", "sceneName", "roomType", "agent", "sceneBounds", "gridSize", "reachablePositions",
    "objects", "cameraHorizon", "isStanding", "center", "size", "x", "y", "z",
})  # fmt: skip
_FLOOR_PLAN = re.compile(r"FloorPlan(\d{1,3})(_physics)?")


def parse_recording(document: object, *, source: str, name: str = "") -> Scene:
    """Check a decoded recording and make a scene of it. Errors name ``source`` and the field.

    Keys and words match whatever their case. ``name`` serves if the recording has none.
    """

    def at(key: str) -> str:
        return f"{locate(document, source, key)}: {key}"

    top = _mapping(document, source)
    check_version(top.get("version", VERSION), VERSION, source=source)
    name = text_of(top.get("sceneName") or name, at("sceneName"))
    entries = enumerate(list_of(top.get("objects"), at("objects"), MAX_OBJECTS))
    objects = _linked(
        [_object(e, f"{locate(e, source)}: objects[{n}]") for n, e in entries], source
    )
    points = list_of(top.get("reachablePositions"), at("reachablePositions"), MAX_CELLS)
    reachable = tuple(_point(p, f"{locate(p, source)}: reachablePositions") for p in points)
    grid_size = read_number(top.get("gridSize", 0.25), at("gridSize"), low=0.01, high=2.0)
    agent = _agent(top.get("agent"), at("agent"))
    if top.get("sceneBounds") is None:
        bounds = _bounds_around(objects, [agent[:3], *reachable])
    else:
        bounds = _box(top["sceneBounds"], at("sceneBounds"))
    room_type = _spelled(str(top.get("roomType") or room_type_of(name)))
    return Scene(name, room_type, agent, bounds, grid_size, reachable, objects)


def scene_from_metadata(
    metadata: Mapping[str, Any],
    reachable_positions: Iterable[Mapping[str, float]],
    *,
    grid_size: float = 0.25,
) -> Scene:
    """The scene that an event shows, given the answer to GetReachablePositions."""
    document = {key: metadata.get(key) for key in ("sceneName", "agent", "sceneBounds", "objects")}
    document |= {"gridSize": grid_size, "reachablePositions": list(reachable_positions)}
    return parse_recording(document, source="the event's metadata")


def save_scene(scene: Scene, folder: str | Path) -> Path:
    """Write ``NAME.json.gz`` in a folder, whole or not at all, and return its path."""
    name = scene.name.removesuffix("_physics")
    if not re.fullmatch(r"\w[\w .-]*", name):
        raise invalid(f"The scene name {name!r} cannot be a file name.")
    document = {
        "version": VERSION,
        "sceneName": scene.name,
        "roomType": scene.room_type,
        "agent": scene.agent.to_metadata(),
        "sceneBounds": _box_entry(scene.bounds),
        "gridSize": scene.grid_size,
        "reachablePositions": [vector_of(point) for point in scene.reachable],
        "objects": [dict(entry) for entry in scene.objects],
    }
    path = Path(folder).expanduser() / f"{name}.json.gz"
    draft = path.with_name(f".{name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(gzip.compress(json.dumps(document).encode(), mtime=0))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise invalid(f"Cannot write {path}: {error.strerror}.") from None
    return path


def _object(value: object, where: str) -> dict[str, Any]:
    given = _mapping(value, where)
    object_id = text_of(given.get("objectId"), f"{where}.objectId")
    entry = {
        "name": text_of(given.get("name") or object_id, f"{where}.name"),
        "objectId": object_id,
        "objectType": _spelled(text_of(given.get("objectType"), f"{where}.objectType")),
        "position": vector_of(_point(given.get("position"), f"{where}.position")),
        **{
            k: default if (v := given.get(k)) is None else v
            for k, default in OBJECT_DEFAULTS.items()
        },
    }
    bounds, where_box = given.get("axisAlignedBoundingBox"), f"{where}.axisAlignedBoundingBox"
    entry["axisAlignedBoundingBox"] = _box_entry(_box(bounds, where_box))
    entry["rotation"] = vector_of(_point(entry["rotation"], f"{where}.rotation", limit=720.0))
    entry["mass"] = read_number(entry["mass"], f"{where}.mass", low=0.0, high=1e6)
    openness = (
        float(entry["isOpen"] is True) if given.get("openness") is None else given["openness"]
    )
    entry["openness"] = read_number(openness, f"{where}.openness", low=0.0, high=1.0)
    entry["assetId"] = text_of(entry["assetId"], f"{where}.assetId") if entry["assetId"] else ""
    for key in _FLAGS:
        if not isinstance(entry[key], bool):
            raise invalid(f"{where}.{key} must be true or false, not {entry[key]!r:.40}.")
    for key in _LISTS:
        if entry[key] is not None:
            items = list_of(entry[key], f"{where}.{key}", MAX_OBJECTS)
            entry[key] = [text_of(item, f"{where}.{key}") for item in items]
    for key, words in _WORDS.items():
        word = entry[key] = _spelled(str(entry[key])) if entry[key] else OBJECT_DEFAULTS[key]
        if word and word not in words:
            raise invalid(f"{where}.{key} must be one of {', '.join(words)}, not {word!r:.40}.")
    return entry


def _linked(objects: list[dict[str, Any]], source: str) -> tuple[dict[str, Any], ...]:
    """Make both sides of the containment relation agree, and drop ids that name nothing."""
    parents: dict[str, dict[str, None]] = {}
    for entry in objects:
        if entry["objectId"] in parents:
            raise invalid(f"{source}: two objects have the id {entry['objectId']!r}.")
        parents[entry["objectId"]] = {}
    children: dict[str, dict[str, None]] = {object_id: {} for object_id in parents}
    pairs = [(c, e["objectId"]) for e in objects for c in e["receptacleObjectIds"] or ()]
    pairs += [(e["objectId"], p) for e in objects for p in e["parentReceptacles"] or ()]
    for child, parent in pairs:
        if child != parent and child in parents and parent in parents:
            parents[child][parent] = children[parent][child] = None
    for entry in objects:
        inside = list(children[entry["objectId"]])
        entry["parentReceptacles"] = list(parents[entry["objectId"]]) or None
        entry["receptacleObjectIds"] = inside if inside or entry["receptacle"] else None
    return tuple(objects)


def _agent(value: object, where: str) -> Pose:
    agent = _mapping(value, where)
    yaw = _point(agent.get("rotation", {}), f"{where}.rotation", limit=720.0)[1]
    horizon = read_number(agent.get("cameraHorizon", 0.0), f"{where}.cameraHorizon")
    position = _point(agent.get("position"), f"{where}.position")
    return Pose(*position, yaw, horizon, agent.get("isStanding") is not False)


def _bounds_around(objects: Iterable[Mapping[str, Any]], points: list[Point]) -> Box:
    boxes = [Box.from_metadata(entry["axisAlignedBoundingBox"]) for entry in objects]
    boxes += [Box.around(point, (0.6, 0.0, 0.6)) for point in points]
    x0, y0, z0, x1, y1, z1 = zip(*boxes, strict=True)
    return Box(min(x0), min(0.0, *y0), min(z0), max(x1), max(_ROOM_HEIGHT_M, *y1), max(z1))


def room_type_of(name: str) -> str:
    """The kind of room that the name of one of iTHOR's floor plans tells, or nothing."""
    match = _FLOOR_PLAN.fullmatch(name)
    hundreds = int(match[1]) // 100 if match else -1
    return dict(zip((0, 2, 3, 4), ROOM_TYPES, strict=True)).get(hundreds, "")


def _box_entry(box: Box) -> dict[str, Any]:
    (x, y, z), (width, height, depth) = box.centre, box.size
    return {
        "center": vector_of((round(x, 5), round(y, 5), round(z, 5))),
        "size": vector_of((round(width, 5), round(height, 5), round(depth, 5))),
    }


def _box(value: object, where: str) -> Box:
    bounds = _mapping(value, where)
    size = _point(bounds.get("size"), f"{where}.size")
    if min(size) < 0:
        raise invalid(f"{where}.size must not be negative.")
    return Box.around(_point(bounds.get("center"), f"{where}.center"), size)


def _point(value: object, where: str, limit: float = 200.0) -> Point:
    return point_at(_mapping(value, where), where, limit)


def _mapping(value: object, where: str) -> Mapping[str, Any]:
    given = mapping_of(value, where)
    if given.keys() <= _KEYS:
        return given
    return {_spellings(keys=True).get(_plain(str(key)), key): item for key, item in given.items()}


def _spelled(word: str) -> str:
    """A type, a room or a state as AI2-THOR writes it. An unknown word stays as it is."""
    return _spellings(keys=False).get(_plain(word), word)


@functools.cache
def _spellings(*, keys: bool) -> Mapping[str, str]:
    words = (*kinds.all_kinds(), *ROOM_TYPES, *_WORDS["temperature"], *_WORDS["fillLiquid"])
    return {_plain(word): word for word in (_KEYS if keys else words)}


@functools.lru_cache(maxsize=1024)
def _plain(word: str) -> str:
    return "".join(filter(str.isalnum, word)).lower()
