"""ProcTHOR's asset database: the type, the box and the abilities of each asset."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import parse_json, read_text
from thor_sim_bridge.scenes.fields import mapping_of, point_at, text_of
from thor_sim_bridge.scenes.geometry import Point
from thor_sim_bridge.scenes.scene import MAX_FILE_BYTES

DATABASE_NAME = "asset-database"

_LARGEST_M = 50.0
_ABILITIES = {
    "CanPickup": "pickupable",
    "Moveable": "moveable",
    "Receptacle": "receptacle",
    "CanOpen": "openable",
    "CanToggleOnOff": "toggleable",
    "CanBreak": "breakable",
    "CanBeDirty": "dirtyable",
    "CanBeSliced": "sliceable",
    "CanBeFilled": "canFillWithLiquid",
    "CanBeUsedUp": "canBeUsedUp",
    "CanBeCooked": "cookable",
    "isHeatSource": "isHeatSource",
    "isColdSource": "isColdSource",
}


@dataclass(frozen=True)
class Asset:
    """`abilities` are the flags of AI2-THOR's metadata that it has. `size` is in metres."""

    asset_id: str
    object_type: str
    size: Point
    abilities: frozenset[str]


Assets = Mapping[str, Asset]


def find_assets(folders: Sequence[Path]) -> Assets:
    """The database in the first of these folders that has one."""
    for folder in folders:
        for ending in (".json.gz", ".json"):
            if (path := folder / f"{DATABASE_NAME}{ending}").is_file():
                status = path.stat()
                return _read(path, status.st_mtime_ns, status.st_size)
    raise invalid(
        f"A ProcTHOR house needs {DATABASE_NAME}.json.gz, which {folders[0]} lacks. "
        "Put it there, or run `pyplanner data fetch`."
    )


def parse_assets(document: object, *, source: str) -> Assets:
    """Check a decoded database, which lists the assets of each type."""
    assets = {}
    for object_type, entries in mapping_of(document, source).items():
        if not isinstance(entries, list):
            raise invalid(f"{source}: {object_type:.60} is not a list of assets.")
        for index, entry in enumerate(entries):
            where = f"{source}: {object_type:.60}[{index}]"
            asset = _asset(mapping_of(entry, where), object_type, where)
            assets[asset.asset_id] = asset
    return assets


@functools.lru_cache(maxsize=4)
def _read(path: Path, _mtime_ns: int, _size: int) -> Assets:
    document = parse_json(read_text(path, max_bytes=MAX_FILE_BYTES), source=str(path))
    return parse_assets(document, source=str(path))


def _asset(entry: Mapping[str, Any], listed_under: str, where: str) -> Asset:
    object_type = text_of(entry.get("objectType", listed_under), f"{where}.objectType")
    size = point_at(entry.get("boundingBox"), f"{where}.boundingBox", limit=_LARGEST_M)
    secondary = entry.get("secondaryProperties") or []
    if min(size) < 0 or not isinstance(secondary, list):
        raise invalid(f"{where} needs a boundingBox of sizes, and secondaryProperties as a list.")
    properties = [entry.get("primaryProperty"), *secondary]
    if object_type == "Sink":  # It stands for its basin, a part that the database does not list.
        properties.append("Receptacle")
    abilities = frozenset(field for name, field in _ABILITIES.items() if name in properties)
    return Asset(text_of(entry.get("assetId"), f"{where}.assetId"), object_type, size, abilities)
