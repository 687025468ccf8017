"""Memory for what fades or leaves no mark: heat, cold, washing, pouring, letting go."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pyplanner.core.conditions import Predicate
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

POUR_REACH_M = 1.5


@dataclass(frozen=True)
class Pouring:
    """A container was emptied in the hand, with the objects in `beside` in view and in reach.

    What could have been filled and is still empty is not among them.
    """

    sequence: int
    liquid: str
    beside: frozenset[str]


class Latches:
    """What has been seen during one task. Each value is the sequence number of the state."""

    def __init__(self) -> None:
        self.heated: dict[str, int] = {}
        self.cooled: dict[str, int] = {}
        self.washed: dict[str, int] = {}
        self.released: dict[str, int] = {}
        self.poured: dict[str, list[Pouring]] = {}
        self._last: WorldState | None = None

    def observe(self, world: WorldState) -> None:
        last, self._last = self._last, world
        for obj in world.objects:
            before = last.by_id.get(obj.object_id) if last else None
            if obj is before:
                continue
            if before is None:
                self._inherit(obj)
            self._temperature(obj, world.sequence)
            if before is not None:
                self._transition(before, obj, world)
        if any(tap.is_toggled for tap in world.of_type("Faucet")):
            self._rinse(world)

    def forget(self, predicate: Predicate, obj: WorldObject, sequence: int) -> None:
        """Have a treatment of an object be seen anew. What its state shows now still counts."""
        latches: dict[Predicate, dict[str, Any]] = {
            Predicate.HEATED: self.heated,
            Predicate.COOLED: self.cooled,
            Predicate.WASHED: self.washed,
            Predicate.CLEAN: self.washed,
            Predicate.POURED: self.poured,
        }
        latches.get(predicate, {}).pop(obj.object_id, None)
        self._temperature(obj, sequence)

    def _inherit(self, obj: WorldObject) -> None:
        """A slice of a washed apple is washed."""
        whole = whole_id(obj.object_id) if kinds.whole_of(obj.object_type) else ""
        for latch in (self.heated, self.cooled, self.washed):
            if whole in latch:
                latch[obj.object_id] = latch[whole]

    def _temperature(self, obj: WorldObject, sequence: int) -> None:
        if obj.temperature == "Hot":
            self.heated.setdefault(obj.object_id, sequence)
            self.cooled.pop(obj.object_id, None)
        elif obj.temperature == "Cold":
            self.cooled.setdefault(obj.object_id, sequence)

    def _transition(self, before: WorldObject, after: WorldObject, world: WorldState) -> None:
        key = after.object_id
        if after.is_dirty:
            self.washed.pop(key, None)
        elif before.is_dirty:
            self.washed[key] = world.sequence
        if before.is_picked_up and not after.is_picked_up:
            self.released[key] = world.sequence
        elif after.is_picked_up:
            self.released.pop(key, None)
        if after.is_picked_up and before.is_filled_with_liquid and not after.is_filled_with_liquid:
            beside = frozenset(
                obj.object_id
                for obj in world.objects
                if obj.object_type == "Floor"
                or (obj.visible and world.distance(obj) <= POUR_REACH_M)
                if obj.is_filled_with_liquid or not obj.can_fill_with_liquid
            )
            pouring = Pouring(world.sequence, before.fill_liquid, beside)
            self.poured.setdefault(key, []).append(pouring)

    def _rinse(self, world: WorldState) -> None:
        for obj in world.objects:
            if obj.pickupable and not obj.is_dirty:
                taps = (world.tap_of(holder) for holder in world.ancestors(obj))
                if any(tap and tap.is_toggled for tap in taps):
                    self.washed.setdefault(obj.object_id, world.sequence)
