"""A house of any size in ProcTHOR's format: a row of square rooms, each with the same things."""

from __future__ import annotations

import itertools
from typing import Any

_SIDE_M = 4.0
_PER_ROW = 8
_TYPES = ("Kitchen", "LivingRoom", "Bedroom", "Bathroom")
_TABLES = ("Dining_Table_223_1", "Side_Table_230_1", "Side_Table_216_3_1", "TV_Stand_212_1")
_THINGS = ("Mug_2", "Pen_1", "Watch_1", "Candle_4")
_CORNERS = ((0.9, 0.6), (3.5, 0.5), (0.5, 3.5), (3.4, 3.6))

Json = dict[str, Any]


def _point(x: float, y: float, z: float) -> Json:
    return {"x": x, "y": y, "z": z}


def house_of(rooms: int) -> Json:
    """Each room has 20 objects, and a door to the rooms on its west and on its south."""
    house: Json = {"rooms": [], "walls": [], "doors": [], "objects": []}
    house["metadata"] = {"schema": "1.0.0", "agent": {"position": _point(2.0, 0.95, 2.0)}}
    for n in range(rooms):
        x, z = n % _PER_ROW * _SIDE_M, n // _PER_ROW * _SIDE_M
        corners = [(x, z), (x, z + _SIDE_M), (x + _SIDE_M, z + _SIDE_M), (x + _SIDE_M, z)]
        floor = [_point(a, 0.0, b) for a, b in corners]
        house["rooms"].append({"id": f"room|{n}", "roomType": _TYPES[n % 4], "floorPolygon": floor})
        for side, ends in enumerate(itertools.pairwise([*corners, corners[0]])):
            polygon = [_point(a, y, b) for y in (0.0, 3.0) for a, b in ends]
            house["walls"].append({"id": f"wall|{n}|{side}", "polygon": polygon})
        for side, other, exists in ((0, n - 1, n % _PER_ROW), (3, n - _PER_ROW, n >= _PER_ROW)):
            if exists:
                house["doors"].append(_door(n, other, side))
        for number, (dx, dz) in enumerate(_CORNERS):
            house["objects"].append(_table(f"{n}|{number}", _TABLES[number], x + dx, z + dz))
    return house


def _door(room: int, other: int, side: int) -> Json:
    return {
        "id": f"door|{other}|{room}",
        "assetId": "Doorway_4",
        "room0": f"room|{room}",
        "room1": f"room|{other}",
        "wall0": f"wall|{room}|{side}",
        "holePolygon": [_point(1.3, 0.0, 0.0), _point(2.5, 2.1, 0.0)],
        "openness": 1,
    }


def _table(key: str, asset: str, x: float, z: float) -> Json:
    children = [
        {"id": f"thing|{key}|{n}", "assetId": name, "position": _point(x + n / 9 - 0.17, 0.85, z)}
        for n, name in enumerate(_THINGS)
    ]
    position = _point(x, 0.39, z)
    return {"id": f"table|{key}", "assetId": asset, "position": position, "children": children}
