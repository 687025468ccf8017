"""The tables of ``forms.yaml``: how each object type's bounding box is to be read."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from pathlib import Path

from pyplanner.files import read_yaml
from thor_sim_bridge.scenes.geometry import Box

_TABLES = read_yaml(Path(__file__).with_name("forms.yaml"))

HOLLOW: frozenset[str] = frozenset(_TABLES["hollow"])
LOADED_BLIND: frozenset[str] = frozenset(_TABLES["loaded_blind"])
ROOMY: frozenset[str] = LOADED_BLIND | frozenset(_TABLES["roomy"])
HANGERS: frozenset[str] = frozenset(_TABLES["hangers"])
SEATS: Mapping[str, float] = _TABLES["seats"]
LOW: Mapping[str, float] = {**SEATS, **_TABLES["low"]}
AIRY: frozenset[str] = frozenset(_TABLES["airy"])
TABLES: frozenset[str] = frozenset(_TABLES["tables"])
GLASS: frozenset[str] = frozenset(_TABLES["glass"])
DOORS: frozenset[str] = frozenset(_TABLES["doors"])
CRACKS: frozenset[str] = frozenset(_TABLES["cracks"])
PIECE_COUNTS: Mapping[str, int] = _TABLES["piece_counts"]
BASINS = frozenset({"SinkBasin", "BathtubBasin"})
TAPS = frozenset({"Faucet", "ShowerHead"})


@functools.cache
def sizes() -> Mapping[str, list[float]]:
    """Each type's usual width, height and depth in metres, and its mass in kilograms."""
    return dict(read_yaml(Path(__file__).with_name("sizes.yaml")))


def mass_of(object_type: str) -> float:
    return float(sizes().get(object_type, [0])[-1])


def surface_y(object_type: str, box: Box) -> float:
    """The height at which things rest in or on a receptacle, judged from its type alone."""
    height = box.y1 - box.y0
    if object_type in HOLLOW:
        return box.y0 + min(0.03, height / 4)
    return box.y0 + min(SEATS.get(object_type, height), height)
