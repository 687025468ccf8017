"""iTHOR's floor plans, put together from three projects' recordings of AI2-THOR."""

from __future__ import annotations

import ast
import itertools
import json
import math
import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pyplanner_app.evaluation.datasets import repositories
from pyplanner_app.evaluation.datasets.conversion import converting, rounded
from thor_sim_bridge.scenes.recording import VERSION, parse_recording

_GRID_M = 0.25
_AGENT_Y_M = 0.901
_LEFT_OUT = ("distance", "isMoving", "objectOrientedBoundingBox", "axisAlignedBoundingBox")
_OBJECTS = "dev/data/objects_metadata_samples/FloorPlan*_physics.json"
_EVENTS = "data_engine/taskgenerate/*/FloorPlan*/metadata.json"
_NAME = re.compile(r"FloorPlan\d+")


def fetch_scenes(source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each floor plan's name and its checked recording. `source` is as for `Repository.at`."""
    objects = repositories.files(repositories.RL_THOR, source, [_OBJECTS])
    by_name = {_NAME.findall(path)[-1]: content for path, content in objects}
    events = _events(source)
    patterns = ("gen/layouts/FloorPlan*-layout.npy", "gen/layouts/FloorPlan*-openable.json")
    layouts = dict(repositories.files(repositories.ALFRED, source, patterns))
    for name, content in by_name.items():
        with converting(name):
            document = _scene(
                name,
                list(json.loads(content).values()),
                events.get(f"{name}_physics"),
                _cells(layouts[f"gen/layouts/{name}-layout.npy"]),
                json.loads(layouts.get(f"gen/layouts/{name}-openable.json", "{}")),
            )
        room_type = parse_recording(document, source=name).room_type
        yield name, {"version": VERSION, "roomType": room_type, **document}


def _events(source: str) -> dict[str, Mapping[str, Any]]:
    """Each scene's first event, by the name in it: some are filed under another scene's."""
    events = {}
    for path, content in repositories.files(repositories.EMBODIED_REASONER, source, [_EVENTS]):
        with converting(path):
            event = json.loads(content)[0]
            name = event["sceneName"]
            if name not in events or f"/{name.removesuffix('_physics')}/" in path:
                events[name] = {key: event[key] for key in ("agent", "sceneBounds")}
    return dict(events)


def _cells(npy: bytes) -> list[tuple[float, float]]:
    """The (x, z) rows of a NumPy file, which is simple enough to read without NumPy."""
    start = 10 + int.from_bytes(npy[8:10], "little")
    header = ast.literal_eval(npy[10:start].decode())
    if header["descr"] != "<f8" or header["fortran_order"] or header["shape"][1:] != (2,):
        raise ValueError("its layout is not a table of x and z")
    return sorted(set(struct.iter_unpack("<2d", npy[start:])))


def _scene(
    name: str,
    objects: Sequence[Mapping[str, Any]],
    event: Mapping[str, Any] | None,
    cells: Sequence[tuple[float, float]],
    poses: Mapping[str, Sequence[float]],
) -> dict[str, Any]:
    keys = ("position", "rotation", "cameraHorizon", "isStanding")
    agent = {key: event["agent"][key] for key in keys} if event else _inferred(objects, cells)
    height = agent["position"]["y"]
    document = {
        "sceneName": f"{name}_physics",
        "agent": agent,
        "agentSource": "recorded" if event else "inferred",
        "sceneBounds": _box(event["sceneBounds"]) if event else None,
        "gridSize": _GRID_M,
        "reachablePositions": [{"x": x, "y": height, "z": z} for x, z in cells],
        "interactionPoses": {
            key: dict(zip(("x", "z", "rotation", "horizon"), pose, strict=True))
            for key, pose in sorted(poses.items())
            if any(obj["objectId"] == key for obj in objects)
        },
        "objects": [
            {key: value for key, value in obj.items() if key not in _LEFT_OUT}
            | {"rotation": {axis: round(a, 2) % 360 for axis, a in obj["rotation"].items()}}
            | {"axisAlignedBoundingBox": _box(obj["axisAlignedBoundingBox"])}
            for obj in objects
        ],
    }
    return {key: rounded(value, 4) for key, value in document.items()}


def _box(bounds: Mapping[str, Any]) -> dict[str, Any]:
    return {"center": bounds["center"], "size": bounds["size"]}


def _inferred(
    objects: Sequence[Mapping[str, Any]], cells: Sequence[tuple[float, float]]
) -> dict[str, Any]:
    """The cell that fits every object's `distance` best, facing those that are `visible`."""
    points = [(obj, [obj["position"][axis] for axis in "xyz"]) for obj in objects]

    def misfit(cell: tuple[float, float]) -> float:
        eye = (cell[0], _AGENT_Y_M, cell[1])
        return math.fsum(abs(math.dist(eye, point) - obj["distance"]) for obj, point in points)

    x, z = min(itertools.product(*map(set, zip(*cells, strict=True))), key=misfit)
    seen = [point for obj, point in points if obj["visible"] and obj["objectType"] != "Floor"]
    bearings = [math.atan2(point[0] - x, point[2] - z) for point in seen]
    yaw = max(range(0, 360, 90), key=lambda a: sum(math.cos(math.radians(a) - b) for b in bearings))
    return {
        "position": {"x": x, "y": _AGENT_Y_M, "z": z},
        "rotation": {"x": 0.0, "y": float(yaw), "z": 0.0},
        "cameraHorizon": 0.0,
        "isStanding": True,
    }
