"""Whether one condition holds of particular objects, and the observation that shows it."""

from __future__ import annotations

from pyplanner.core.conditions import Condition, Predicate
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

_FLAGS = {
    Predicate.OPEN: ("is_open", "isOpen"),
    Predicate.COOKED: ("is_cooked", "isCooked"),
    Predicate.BROKEN: ("is_broken", "isBroken"),
    Predicate.USED_UP: ("is_used_up", "isUsedUp"),
}


def _flag(name: str, value: bool) -> tuple[bool, str]:
    return value, f"has {name}={str(value).lower()}"


def _latched(latch: dict[str, int], obj: WorldObject, what: str) -> tuple[bool, str]:
    if obj.object_id in latch:
        return True, f"was {what} in state {latch[obj.object_id]}"
    return False, f"was not seen {what}"


def _judged_by_dirt(condition: Condition, obj: WorldObject) -> bool:
    if condition.predicate is Predicate.WASHED:
        return obj.dirtyable and not obj.pickupable  # A mirror cannot be put under a tap.
    return obj.dirtyable or condition.negated


def _is_in(obj: WorldObject, target: WorldObject, world: WorldState) -> tuple[bool, str]:
    holders = [holder.object_id for holder in world.ancestors(obj)]
    # A sink's basin is a separate object, whose id extends the sink's.
    if not obj.is_picked_up or world.held is not obj:
        for holder in holders:
            if target.object_id in (holder, whole_id(holder)):
                return True, f"is listed in {holder}"
    if obj.is_picked_up:
        return False, "is in the hand"
    return False, f"is listed in {', '.join(holders) or 'no receptacle'}"


def _poured(
    condition: Condition, obj: WorldObject, target: WorldObject | None, latches: Latches
) -> tuple[bool, str]:
    for pouring in latches.poured.get(obj.object_id, ()):
        right_liquid = condition.value in ("", pouring.liquid)
        if right_liquid and (target is None or target.object_id in pouring.beside):
            where = f" at {target.object_id}" if target else ""
            return True, f"was emptied of {pouring.liquid}{where} in state {pouring.sequence}"
    return False, "was not seen emptied there"


def _read(
    condition: Condition,
    obj: WorldObject,
    target: WorldObject | None,
    world: WorldState,
    latches: Latches,
) -> tuple[bool, str]:
    match condition.predicate:
        case Predicate.IN if target:
            return _is_in(obj, target, world)
        case Predicate.FACT:
            fact = (condition.value, *(one.object_id for one in (obj, target) if one))
            holds = fact in world.facts
            return holds, f"is {'' if holds else 'not '}reported as ({' '.join(fact)})"
        case Predicate.HELD:
            return _flag("isPickedUp", obj.is_picked_up)
        case Predicate.SWITCHED_ON:
            return _flag("isToggled", world.is_on(obj))
        case Predicate.SLICED:
            piece = bool(kinds.whole_of(obj.object_type))
            return piece or obj.is_sliced, "is a piece" if piece else _flag(
                "isSliced", obj.is_sliced
            )[1]
        case Predicate.CLEAN | Predicate.WASHED if _judged_by_dirt(condition, obj):
            return not obj.is_dirty, _flag("isDirty", obj.is_dirty)[1]
        case Predicate.CLEAN | Predicate.WASHED:
            return _latched(latches.washed, obj, "washed")
        case Predicate.FILLED:
            full = obj.is_filled_with_liquid
            holds = full and condition.value in ("", obj.fill_liquid)
            return holds, f"has fillLiquid={obj.fill_liquid}" if full else "is empty"
        case Predicate.HEATED:
            return _latched(latches.heated, obj, "Hot")
        case Predicate.COOLED:
            return _latched(latches.cooled, obj, "Cold")
        case Predicate.NEAR if obj.object_id in world.layout.by_id:
            inside = world.is_nearby(obj)
            return inside, f"is {'' if inside else 'not '}the room that the robot is in"
        case Predicate.NEAR:
            near = (obj.visible and world.is_nearby(obj)) or obj.is_picked_up
            return near, f"is {'' if near else 'not '}visible, {world.distance(obj):.2f} m away"
        case Predicate.POURED:
            return _poured(condition, obj, target, latches)
        case Predicate.DROPPED | Predicate.THROWN:
            return _latched(latches.released, obj, "let go")
        case predicate:
            field, name = _FLAGS[predicate]
            return _flag(name, getattr(obj, field))


def read(
    condition: Condition,
    obj: WorldObject | None,
    target: WorldObject | None,
    world: WorldState,
    latches: Latches,
) -> tuple[bool, str]:
    """Whether the condition holds with these objects as its subject and target, and why."""
    if obj is None:
        standing = world.agent.is_standing
        holds = standing == (condition.value == "standing")
        return holds != condition.negated, f"The agent {_flag('isStanding', standing)[1]}"
    holds, why = _read(condition, obj, target, world, latches)
    room = world.layout.by_id.get(obj.object_id)
    subject = f"The {room.label} ({room.room_id})" if room else obj.object_id
    return holds != condition.negated, f"{subject} {why}"
