"""A scene in few words. Instances that are alike and in the same kind of place are named once."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pyplanner.world import WorldObject, WorldState, kinds

_HAND = "In hand"
_ELSEWHERE = "Also"
_MAX_NAME_CHARS = 60

Entry = tuple[str, str]
"""A place, and an object with its states."""


def name_of(object_type: str) -> str:
    """Make a type fit for a prompt and a pattern: a scene's names cannot start a line of theirs."""
    return re.sub(r"\W", "", object_type)[:_MAX_NAME_CHARS]


def names(world: WorldState) -> list[str]:
    """Every name that a step can use, including the pieces that slicing would give."""
    pieces = {kinds.kind(name).piece for name in world.by_type}
    return sorted({name_of(name) for name in (*world.by_type, *pieces)} - {""})


def is_from_text(world: WorldState) -> bool:
    return world.scene == "imagined"


def _entries(world: WorldState) -> frozenset[Entry]:
    found = {(_place(obj, world), _label(obj, world)) for obj in world.objects if not obj.gone}
    return frozenset(found if world.held else {*found, (_HAND, "nothing")})


def describe(world: WorldState) -> str:
    """One line a place: "Fridge (closed): Egg, Lettuce".

    The states of an imagined world are only guesses, so it is given by its names alone.
    """
    if is_from_text(world):
        return ", ".join(dict.fromkeys(map(name_of, world.by_type)))
    places: dict[str, list[str]] = {}
    for place, label in sorted(_entries(world)):
        places.setdefault(place, []).append(label)
    held = places.pop(_HAND)
    others = [label for label in places.pop(_ELSEWHERE, ()) if label not in places]
    lines = (*places.items(), (_ELSEWHERE, others), (_HAND, held))
    return "\n".join(f"{place}: {', '.join(labels)}" for place, labels in lines if labels)


def changes(
    before: WorldState, after: WorldState, *, among: Sequence[WorldObject] | None = None
) -> str:
    """What is new in `after`, instance by instance, or nothing."""
    found: dict[str, None] = {}
    for obj in after.objects if among is None else among:
        old = before.by_id.get(obj.object_id)
        if obj.gone:
            continue
        label = _label(obj, after, resting=bool(old), was=states_of(old, before) if old else ())
        moved = not old or _holder(old, before) != _holder(obj, after)
        if moved and (holder := _holder(obj, after)):
            link = "in" if holder == "hand" else kinds.kind(holder).preposition
            found[f"{label} {link} {holder}"] = None
        elif not old or states_of(old, before) != states_of(obj, after):
            found[label] = None
    return ", ".join(found)


def _holder(obj: WorldObject, world: WorldState) -> str:
    if obj is world.held:
        return "hand"
    parent = _parent(obj, world)
    return name_of(parent.object_type) if parent else ""


def _parent(obj: WorldObject, world: WorldState) -> WorldObject | None:
    """A shut container matters most, and the floor least."""
    if not obj.pickupable:
        return None
    parents = sorted(world.parents(obj), key=lambda p: (p.object_type == "Floor", not p.pickupable))
    return next(iter([*world.shut_in(obj), *parents]), None)


def _place(obj: WorldObject, world: WorldState) -> str:
    if obj is world.held:
        return _HAND
    parent = _parent(obj, world)
    return _label(parent, world) if parent else _ELSEWHERE


def _label(
    obj: WorldObject, world: WorldState, *, resting: bool = False, was: tuple[str, ...] = ()
) -> str:
    states = states_of(obj, world)
    if resting:
        ended = {"on": "off", "dirty": "clean", "full": "empty"}
        states += tuple(now for then, now in ended.items() if then in was and then not in states)
    name = name_of(obj.object_type)
    return f"{name} ({', '.join(states)})" if states else name


def states_of(obj: WorldObject, world: WorldState) -> tuple[str, ...]:
    liquid = name_of(obj.fill_liquid)
    checks = (
        ("open", obj.openable and obj.is_open),
        ("closed", obj.openable and not obj.is_open and kinds.kind(obj.object_type).encloses),
        ("on", world.is_on(obj)),
        ("dirty", obj.is_dirty),
        ("full", obj.is_filled_with_liquid),
        (liquid, obj.is_filled_with_liquid and liquid),
        ("cooked", obj.is_cooked),
        ("broken", obj.is_broken),
        (obj.temperature.lower(), obj.pickupable and obj.temperature in ("Hot", "Cold")),
    )
    return tuple(word for word, true in checks if true)
