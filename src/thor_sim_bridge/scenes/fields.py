"""Checked values from a decoded scene file. `where` names the file and the field in errors."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pyplanner.errors import invalid
from thor_sim_bridge.scenes.geometry import Point
from thor_sim_bridge.scenes.scene import read_number

_LONGEST_TEXT = 500


def mapping_of(value: object, where: str) -> Mapping[str, Any]:
    if not isinstance(value, (dict, Mapping)):
        raise invalid(f"{where} is missing, or is not a JSON object.")
    return value


def list_of(value: object, where: str, limit: int) -> list[Any]:
    if not isinstance(value, list):
        raise invalid(f"{where} is missing, or is not a list.")
    if len(value) > limit:
        raise invalid(f"{where} has {len(value):,} entries; the limit is {limit:,}.")
    return value


def text_of(value: object, where: str) -> str:
    if not isinstance(value, str) or not value:
        raise invalid(f"{where} is missing, or is not text.")
    if len(value) > _LONGEST_TEXT:
        raise invalid(f"{where} has {len(value):,} characters; the limit is {_LONGEST_TEXT}.")
    return value


def point_at(value: object, where: str, limit: float = 200.0) -> Point:
    """An `{x, y, z}`, in which a missing axis is 0."""
    vector = mapping_of(value, where)
    x, y, z = (read_number(vector.get(axis, 0.0), where, low=-limit, high=limit) for axis in "xyz")
    return x, y, z
