"""The little that can be read from an object's id. Otherwise ids are opaque.

A house names its objects as it likes: `bin|5|2` is a GarbageCan.
"""

from __future__ import annotations

import re
from functools import lru_cache

from pyplanner.world import kinds
from pyplanner.world.objects import Vec3

_PART = re.compile(r"(.+)\|(\w+(?:Sliced|Cracked)_\d+|\w+Basin|Shelf)")
_PLACED = re.compile(r"\w+" + r"\|([+-]?\d+\.\d\d)" * 3)


@lru_cache(maxsize=8192)
def whole_id(object_id: str) -> str:
    """The id of what a slice, a basin or a shelf is part of, or nothing.

    The simulator gives a part the id of its whole, with the part's type added.
    """
    part = _PART.fullmatch(object_id)
    return part[1] if part else ""


def first_position(object_id: str) -> Vec3 | None:
    """Where an object was when its scene was loaded, to a centimetre, if its id is iTHOR's."""
    placed = _PLACED.fullmatch(object_id)
    return Vec3(*map(float, placed.groups())) if placed else None


def type_hint(object_id: str) -> str:
    """The type that an id in iTHOR's style begins with, or nothing. It is for unseen objects."""
    head = object_id.partition("|")[0]
    return head if head in kinds.all_kinds() else ""
