"""An observed world as the facts of the household domain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from pyplanner.core.conditions import LIQUIDS
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

COMPACT_M = 1.3
"""The widest receptacle whose contents are all within reach from one spot."""

_FLAGS = {
    "openable": "openable",
    "sliceable": "sliceable",
    "fillable": "can_fill_with_liquid",
    "dirtyable": "dirtyable",
    "cookable": "cookable",
    "breakable": "breakable",
    "consumable": "can_be_used_up",
    "cooler": "is_cold_source",
    "opened": "is_open",
    "sliced": "is_sliced",
    "dirty": "is_dirty",
    "filled": "is_filled_with_liquid",
    "cooked": "is_cooked",
    "broken": "is_broken",
    "used-up": "is_used_up",
}
ROLES = {
    "Floor": ("ground",),
    "Egg": ("egg",),
    "EggCracked": ("egg",),
    "BreadSliced": ("bread",),
    "Pan": ("cookware",),
    "Pot": ("cookware",),
    "Microwave": ("heater", "oven"),
    "StoveBurner": ("heater", "burner"),
    "Toaster": ("heater", "toaster"),
    "CoffeeMachine": ("brewer",),
}
"""The domain's predicates that follow from an object's type."""


def typed(objects: Mapping[str, WorldObject]) -> dict[str, str]:
    return {key: model_type(obj) for key, obj in objects.items()}


def model_type(obj: WorldObject) -> str:
    kind = kinds.kind(obj.object_type)
    if obj.pickupable:
        return "blade" if kind.blade else "item"
    if obj.object_type == "Faucet":
        return "tap"
    return "basin" if kind.basin else "fixture"


def in_reach(obj: WorldObject, world: WorldState) -> bool:
    """Whether the robot is at an object: it sees it, or the shut container that hides it.

    It must be in the same room. It is at a room's floor anywhere in that room.
    """
    if obj.object_type == "Floor":
        return obj.object_id not in world.layout.by_id or world.is_nearby(obj)
    seen = obj.visible or any(holder.visible for holder in world.shut_in(obj))
    return obj.is_picked_up or (seen and world.is_nearby(obj))


def screen_of(obj: WorldObject, world: WorldState) -> WorldObject | None:
    """The glass door in front of a shower, through which it can be seen but not touched."""
    doors = world.of_type("ShowerDoor") if obj.object_type == "ShowerHead" else ()
    return min(doors, key=lambda door: door.ground_distance(obj.position), default=None)


def can_hold(receptacle: WorldObject, obj: WorldObject, world: WorldState) -> bool:
    return (
        receptacle.receptacle
        and obj.pickupable
        and receptacle.object_id != obj.object_id
        and kinds.fits(obj.object_type, receptacle.object_type, free=world.free_placement)
    )


def encode(world: WorldState, objects: Mapping[str, WorldObject], latches: Latches) -> set[Fact]:
    """The facts about `objects`, which may include pieces that the world does not have yet.

    They follow from AI2-THOR's fields, or else the robot reports them as they are.
    """
    facts = {fact for fact in world.facts if all(key in objects for key in fact[1:])}
    if not world.agent.is_standing:
        facts.add(("crouching",))
    facts.add(("holding", world.held.object_id) if world.held else ("hand-empty",))
    receptacles = [obj for obj in objects.values() if obj.receptacle]
    for key, obj in objects.items():
        facts.update((name, key) for name in _properties(obj, world, latches))
        facts.update(f for f in _relations(obj, world) if f[1] in objects and f[2] in objects)
        if obj.is_filled_with_liquid and obj.fill_liquid in LIQUIDS:
            facts.add(("contains", key, obj.fill_liquid))
        if obj.pickupable:
            facts.update(("fits", key, r.object_id) for r in receptacles if can_hold(r, obj, world))
    return facts


def _properties(obj: WorldObject, world: WorldState, latches: Latches) -> Iterator[str]:
    key, kind, size = obj.object_id, kinds.kind(obj.object_type), obj.axis_aligned_bounding_box.size
    yield from (name for name, field in _FLAGS.items() if getattr(obj, field))
    yield from ROLES.get(obj.object_type, ())
    checks: Iterable[tuple[str, object]] = (
        ("present", key in world.by_id and not obj.gone),
        ("at", in_reach(obj, world)),
        ("switchable", world.switch_of(obj)),
        ("on", world.is_on(obj)),
        ("encloses", kind.encloses and obj.openable),
        ("single", kind.single),
        ("compact", obj.receptacle and max(size.x, size.z) <= COMPACT_M),
        ("heated", key in latches.heated),
        ("cooled", key in latches.cooled),
        ("washed", key in latches.washed),
        ("released", key in latches.released),
        ("thrown", key in latches.released),
    )
    yield from (name for name, true in checks if true)


def _relations(obj: WorldObject, world: WorldState) -> Iterator[Fact]:
    key = obj.object_id
    if key not in world.by_id:
        yield ("piece-of", key, whole_id(key))
    elif obj.pickupable and obj is not world.held and not obj.gone:
        # AI2-THOR lists whatever a box overlaps, but a door hides nothing that can be seen.
        overlapped = world.shut_in(obj) if obj.visible else ()
        for holder in world.ancestors(obj):
            if holder not in overlapped:
                yield ("in", key, holder.object_id)
    if door := screen_of(obj, world):
        yield ("screens", door.object_id, key)
    tap = world.tap_of(obj)
    if tap and obj.receptacle:
        yield ("runs-into", tap.object_id, key)
    neighbours = [*obj.controlled_objects, *([tap.object_id] if tap else ())]
    if kinds.kind(obj.object_type).basin:
        neighbours.append(whole_id(key))
    for other in neighbours:
        yield ("beside", key, other)
        yield ("beside", other, key)
