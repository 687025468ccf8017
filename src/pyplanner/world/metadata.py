"""Conversion between `WorldState` and AI2-THOR's event metadata."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

from pyplanner.world.cargo import Cargo
from pyplanner.world.objects import Agent, Box, Vec3, WorldObject
from pyplanner.world.state import WorldState


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


FACT_FIELDS = ("facts", "unknown", "trusted")
"""The fields of a state that hold facts. AI2-THOR has none, so they keep their names."""

_FIELDS = [(f.name, _camel(f.name), f.default) for f in dataclasses.fields(WorldObject)]
_LISTS = [(name, key) for name, key, default in _FIELDS if default == ()]
_SCALARS = [(name, key) for name, key, default in _FIELDS if not isinstance(default, tuple)]


def _vec(raw: Mapping[str, float] | None) -> Vec3:
    return Vec3(raw["x"], raw["y"], raw["z"]) if raw else Vec3()


def read_object(raw: Mapping[str, Any]) -> WorldObject:
    values: dict[str, Any] = {name: raw[key] for name, key in _SCALARS if raw.get(key) is not None}
    for name, key in _LISTS:
        if raw.get(key):
            values[name] = tuple(raw[key])
    if values["object_type"] == "WineBottle" and values.get("is_filled_with_liquid"):
        # AI2-THOR names a liquid only when an action has put it there.
        values.setdefault("fill_liquid", "wine")
    box = raw.get("axisAlignedBoundingBox") or {}
    return WorldObject(
        position=_vec(raw.get("position")),
        rotation=_vec(raw.get("rotation")),
        axis_aligned_bounding_box=Box(_vec(box.get("center")), _vec(box.get("size"))),
        **values,
    )


class WorldReader:
    """Reads a stream of events. An object that did not change stays the same Python object."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Mapping[str, Any], WorldObject]] = {}
        self._cargo = Cargo()

    def read(self, metadata: Mapping[str, Any], **header: Any) -> WorldState:
        """Convert an event's metadata. `header` sets `scene`, `epoch` and the other fields."""
        current = {}
        for raw in metadata["objects"]:
            entry = self._last.get(raw["objectId"])
            if entry is None:
                entry = (raw, read_object(raw))
            elif entry[0] is not raw:
                entry = (raw, entry[1] if _same(entry[0], raw) else read_object(raw))
            current[raw["objectId"]] = entry
        self._last = current
        agent = metadata["agent"]
        world = WorldState(
            objects=tuple(obj for _, obj in current.values()),
            agent=Agent(
                _vec(agent["position"]),
                _vec(agent["rotation"]),
                float(agent["cameraHorizon"]),
                bool(agent["isStanding"]),
            ),
            **header,
        )
        return self._cargo.restore(world)


def _same(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    return {**old, "distance": 0} == {**new, "distance": 0}


def object_metadata(obj: WorldObject) -> dict[str, Any]:
    raw = {key: getattr(obj, name) for name, key in _SCALARS}
    raw |= {key: list(getattr(obj, name)) or None for name, key in _LISTS}
    box = obj.axis_aligned_bounding_box
    return raw | {
        "fillLiquid": obj.fill_liquid or None,
        "receptacleObjectIds": list(obj.receptacle_object_ids) if obj.receptacle else None,
        "position": obj.position._asdict(),
        "rotation": obj.rotation._asdict(),
        "axisAlignedBoundingBox": {"center": box.center._asdict(), "size": box.size._asdict()},
    }


def to_metadata(world: WorldState) -> dict[str, Any]:
    """A state under AI2-THOR's own field names, ready for JSON."""
    agent, held = world.agent, world.held
    return {
        "sceneName": world.scene,
        "agent": {
            "position": agent.position._asdict(),
            "rotation": agent.rotation._asdict(),
            "cameraHorizon": agent.camera_horizon,
            "isStanding": agent.is_standing,
        },
        "inventoryObjects": (
            [{"objectId": held.object_id, "objectType": held.object_type}] if held else []
        ),
        "objects": [
            object_metadata(obj) | {"distance": math.dist(obj.position, agent.position)}
            for obj in world.objects
        ],
    } | {name: sorted(map(list, facts)) for name in FACT_FIELDS if (facts := getattr(world, name))}
