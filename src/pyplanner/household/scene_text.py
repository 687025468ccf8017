"""A scene in few words. Instances that are alike and in the same kind of place are named once."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pyplanner.world import Room, WorldObject, WorldState, kinds

_HAND = "In hand"
_ELSEWHERE = "Also"
_MAX_NAME_CHARS = 60


def name_of(object_type: str) -> str:
    """Make a type fit for a prompt and a pattern: a scene's names cannot start a line of theirs."""
    return re.sub(r"\W", "", object_type)[:_MAX_NAME_CHARS]


def room_names(world: WorldState) -> dict[str, Room]:
    """A house's rooms by names that a step can use: "LivingRoom", or "Bedroom2" of several."""
    rooms = world.layout.rooms if len(world.layout.rooms) > 1 else ()
    plain = [name_of(room.label.title()) or "Room" for room in rooms]
    return {
        f"{name}{plain[: n + 1].count(name)}" if plain.count(name) > 1 else name: room
        for n, (name, room) in enumerate(zip(plain, rooms, strict=True))
    }


def room_name(key: str, world: WorldState) -> str:
    """That name of the room with this id, or nothing if it is no room of a house."""
    rooms = room_names(world) if key in world.layout.by_id else {}
    return next((name for name, room in rooms.items() if room.room_id == key), "")


def names(world: WorldState) -> list[str]:
    """Every name that a step can use, including the pieces that slicing would give."""
    pieces = {kinds.kind(name).piece for name in world.by_type}
    return sorted({name_of(name) for name in (*world.by_type, *pieces, *room_names(world))} - {""})


def is_from_text(world: WorldState) -> bool:
    return world.scene == "imagined"


def describe(world: WorldState) -> str:
    """One line a place: "Fridge (closed): Egg, Lettuce". A house is given room by room.

    The states of a world made from text are only guesses, so only its names are given.
    """
    if is_from_text(world):
        return ", ".join(dict.fromkeys(map(name_of, world.by_type)))
    objects = [obj for obj in world.objects if not obj.gone and obj is not world.held]
    rooms = room_names(world)
    lines = [] if rooms else _lines(objects, world)
    for name, room in rooms.items():
        lines.append(f"In the room {name}{' (the robot is here)' * (room == world.room)}:")
        inside = [obj for obj in objects if world.is_in_room(obj, room)]
        lines += (f"  {line}" for line in _lines(inside, world))
    held = _label(world.held, world) if world.held else "nothing"
    return "\n".join((*lines, f"{_HAND}: {held}"))


def _lines(objects: Sequence[WorldObject], world: WorldState) -> list[str]:
    places: dict[str, list[str]] = {}
    for place, label in sorted({(_place(obj, world), _label(obj, world)) for obj in objects}):
        places.setdefault(place, []).append(label)
    others = [label for label in places.pop(_ELSEWHERE, ()) if label not in places]
    lines = (*places.items(), (_ELSEWHERE, others))
    return [f"{place}: {', '.join(labels)}" for place, labels in lines if labels]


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
