"""One object in a running simulation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyplanner.world import kinds
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box, Point, point_of, vector_of


class Body:
    """An object's box and metadata.

    ``meta`` is handed to callers, who cache on its identity. It is replaced, never changed.
    """

    __slots__ = ("box", "id", "kind", "meta", "present", "type")

    def __init__(self, meta: dict[str, Any], box: Box) -> None:
        self.meta = meta
        self.box = box
        self.id: str = meta["objectId"]
        self.type: str = meta["objectType"]
        self.kind = kinds.kind(self.type)
        # What has been sliced or shattered stays in the list, with no geometry.
        self.present: bool = not (
            meta["isSliced"] or (meta["isBroken"] and self.type not in forms.CRACKS)
        )

    def __getitem__(self, field: str) -> Any:
        return self.meta[field]

    @property
    def position(self) -> Point:
        """The pivot, which need not be the middle of the box."""
        return point_of(self.meta["position"])

    @property
    def parent_ids(self) -> Sequence[str]:
        """The receptacles that this object overlaps."""
        return self.meta["parentReceptacles"] or ()

    @property
    def child_ids(self) -> Sequence[str]:
        """The objects that overlap this receptacle."""
        return self.meta["receptacleObjectIds"] or ()

    @property
    def encloses(self) -> bool:
        """Whether this is a shut container."""
        return self.meta["openable"] and not self.meta["isOpen"] and self.kind.encloses

    def update(self, **fields: Any) -> None:
        """Set metadata fields, keeping the same dictionary if none of them changes."""
        if not fields.items() <= self.meta.items():
            self.meta = {**self.meta, **fields}

    def shift(self, dx: float, dy: float, dz: float) -> None:
        """Move the pivot and the box."""
        x, y, z = self.position
        self.box = self.box.moved(dx, dy, dz)
        self.update(
            position=vector_of((x + dx, y + dy, z + dz)),
            axisAlignedBoundingBox=self.box.to_metadata(),
        )
