"""The objects of a ProcTHOR house, as AI2-THOR's metadata."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import MAX_NESTING
from pyplanner.world import Layout, Room, Vec3, kinds
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.assets import Asset, Assets
from thor_sim_bridge.scenes.fields import list_of, mapping_of, point_at, text_of
from thor_sim_bridge.scenes.geometry import Box, Point, axes, vector_of
from thor_sim_bridge.scenes.scene import MAX_OBJECTS, OBJECT_DEFAULTS, read_number

_FARTHEST_M = 1000.0
_ON_FLOOR_M = 0.1
_COUNTER_DEPTH_M = 0.61
# A counter of these shapes runs along its back, and forward on these sides: 1 is its right.
_COUNTER_ARMS = {"Countertop_L_": (1,), "Countertop_C_": (1, -1)}
# How these start in AI2-THOR, where a house does not say.
_STARTS_OPEN = ("Box", "Laptop")
_STARTS_ON = ("DeskLamp", "FloorLamp", "LightSwitch")
_STARTS_FULL = ("WineBottle",)

Entry = dict[str, Any]


class Furnishing:
    """Collects the objects, what stands in the robot's way, and a line for each one left out."""

    def __init__(self, assets: Assets, layout: Layout, source: str) -> None:
        self._assets, self._layout, self._source = assets, layout, source
        self.entries: dict[str, Entry] = {}
        self.obstacles: list[Box] = []
        self.left_out: list[str] = []

    def add_floor(self, room: Room, box: Box) -> None:
        floor = Asset("", "Floor", box.size, frozenset({"receptacle"}))
        self._enter(room.room_id, floor, box, f"{self._source}: rooms")

    def add_fitting(self, given: Mapping[str, Any], box: Box, where: str) -> Entry | None:
        """Add a door or a window, which fills its hole."""
        key, asset = self._identify(given, where)
        return self._enter(key, asset, box, where) if asset else None

    def add_all(
        self, objects: object, where: str, parent: Entry | None = None, depth: int = 0
    ) -> list[Entry]:
        """Add objects and their children, and return those whose assets are known."""
        if depth > MAX_NESTING:
            raise invalid(f"{self._source}: objects are nested more than {MAX_NESTING} deep.")
        known = []
        for index, item in enumerate(list_of(objects or [], where, MAX_OBJECTS)):
            here = f"{where}[{index}]"
            given = mapping_of(item, here)
            entry = self._add(given, here, parent)
            children = self.add_all(given.get("children"), f"{here}.children", entry, depth + 1)
            if entry is None:
                known += children
            else:
                known.append(
                    {**given, "children": children} if given.get("children") else {**given}
                )
        return known

    def _identify(self, given: Mapping[str, Any], where: str) -> tuple[str, Asset | None]:
        key = text_of(given.get("id"), f"{where}.id")
        asset_id = text_of(given.get("assetId"), f"{where}.assetId")
        if len(self.entries) + len(self.left_out) >= MAX_OBJECTS:
            raise invalid(f"{self._source}: a house may have at most {MAX_OBJECTS:,} objects.")
        if asset_id not in self._assets:
            self.left_out.append(f"{key} ({asset_id})")
        return key, self._assets.get(asset_id)

    def _add(self, given: Mapping[str, Any], where: str, parent: Entry | None) -> Entry | None:
        """Add an object, and return what holds its children."""
        key, asset = self._identify(given, where)
        if asset is None:
            return None
        centre = point_at(given.get("position"), f"{where}.position", _FARTHEST_M)
        rotation = point_at(given.get("rotation") or {}, f"{where}.rotation", limit=720.0)
        box = _turned(centre, asset.size, rotation)
        entry = self._enter(key, asset, box, where)
        entry["rotation"] = vector_of(rotation)
        _set_states(entry, given, where)
        if not entry["pickupable"]:
            self.obstacles += _solid_parts(asset, centre, rotation)
        if holder := self._holder(entry, box, parent):
            entry["parentReceptacles"] = [holder["objectId"]]
            holder["receptacleObjectIds"] = [*(holder["receptacleObjectIds"] or ()), key]
            if holder["isColdSource"]:
                entry["temperature"] = "Cold"
        if asset.object_type == "ShelvingUnit":  # In Unity, its shelves are objects of their own.
            shelf = Asset("", "Shelf", box.size, frozenset({"receptacle"}))
            return self._enter(f"{key}|Shelf", shelf, box, where)
        return entry

    def _holder(self, entry: Entry, box: Box, parent: Entry | None) -> Entry | None:
        """Not every child is held: a chair can be the child of its table, and a tap of its sink."""
        on_floor = box.y0 < _ON_FLOOR_M
        if parent and parent["receptacle"] and entry["objectType"] not in forms.TAPS:
            around = Box.from_metadata(parent["axisAlignedBoundingBox"])
            if not on_floor or (entry["pickupable"] and around.holds(box.centre)):
                return parent
        room = self._layout.room_at(Vec3(*box.centre)) if on_floor else None
        return self.entries[room.room_id] if room else None

    def _enter(self, key: str, asset: Asset, box: Box, where: str) -> Entry:
        if key in self.entries:
            raise invalid(f"{where}: two things have the id {key!r:.80}.")
        entry = self.entries[key] = {
            "name": key,
            "objectId": key,
            "objectType": asset.object_type,
            "position": vector_of(box.centre),
            **OBJECT_DEFAULTS,
            **dict.fromkeys(asset.abilities, True),
            "assetId": asset.asset_id,
            "mass": forms.mass_of(asset.object_type),
            "salientMaterials": list(kinds.kind(asset.object_type).materials) or None,
            "receptacleObjectIds": [] if "receptacle" in asset.abilities else None,
            "axisAlignedBoundingBox": {
                "center": vector_of(box.centre),
                "size": vector_of(box.size),
            },
        }
        return entry


def _set_states(entry: Entry, given: Mapping[str, Any], where: str) -> None:
    object_type = entry["objectType"]
    if entry["openable"]:
        openness = given.get("openness")
        openness = float(object_type in _STARTS_OPEN) if openness is None else openness
        entry["openness"] = read_number(openness, f"{where}.openness", low=0.0, high=1.0)
        entry["isOpen"] = entry["openness"] > 0
    on = given.get("isOn")
    entry["isToggled"] = entry["toggleable"] and bool(
        object_type in _STARTS_ON if on is None else on
    )
    entry["isDirty"] = entry["dirtyable"] and bool(given.get("isDirty"))
    entry["isFilledWithLiquid"] = entry["canFillWithLiquid"] and object_type in _STARTS_FULL


def _turned(centre: Point, size: Point, rotation: Point) -> Box:
    """The axis-aligned box around a turned one."""
    directions = axes(*rotation)
    x, y, z = (
        sum(
            abs(direction[axis]) * extent
            for direction, extent in zip(directions, size, strict=True)
        )
        for axis in range(3)
    )
    return Box.around(centre, (x, y, z))


def _solid_parts(asset: Asset, centre: Point, rotation: Point) -> Iterator[Box]:
    """The box of an L-shaped or C-shaped counter takes in floor that the robot can walk on."""
    arms = next((v for k, v in _COUNTER_ARMS.items() if asset.asset_id.startswith(k)), None)
    if arms is None:
        yield _turned(centre, asset.size, rotation)
        return
    (width, height, depth), (right, _, ahead) = asset.size, axes(*rotation)
    strips = [(ahead, (_COUNTER_DEPTH_M - depth) / 2, (width, height, _COUNTER_DEPTH_M))]
    for side in arms:
        offset = side * (width - _COUNTER_DEPTH_M) / 2
        strips.append((right, offset, (_COUNTER_DEPTH_M, height, depth)))
    for direction, offset, size in strips:
        x, y, z = (middle + offset * part for middle, part in zip(centre, direction, strict=True))
        yield _turned((x, y, z), size, rotation)
