"""English for what is observed: lists of things, and where they are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from pyplanner.core.condition_text import noun_phrase
from pyplanner.core.conditions import MAX_CONDITIONS, Thing
from pyplanner.world import Vec3, WorldObject, WorldState, kinds


def word(obj: WorldObject) -> str:
    return kinds.words(obj.object_type)


def be(objects: Sequence[WorldObject]) -> str:
    return "is" if len(objects) == 1 else "are"


def the(objects: Sequence[WorldObject]) -> str:
    return f"the {word(objects[0]) if len(objects) == 1 else listed(objects, numerals=True)}"


def listed(objects: Iterable[WorldObject], *, numerals: bool = False) -> str:
    """ "An apple, 2 eggs and a fork"."""
    counts = sorted(Counter(obj.object_type for obj in objects).items())
    return joined(
        f"1 {kinds.words(name)}"
        if numerals and n == 1
        else noun_phrase(Thing((name,), count=min(n, MAX_CONDITIONS)))
        for name, n in counts
    )


def joined(words: Iterable[str]) -> str:
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def placed(objects: Sequence[WorldObject], world: WorldState) -> str:
    """ "A mug is in the sink; 2 mugs are on the shelf"."""
    groups: dict[str, list[WorldObject]] = {}
    for obj in objects:
        groups.setdefault(where(obj, world), []).append(obj)
    return "; ".join(
        f"{the(group) if len(objects) == 1 else listed(group)} {be(group)} {place}"
        for place, group in groups.items()
    )


def at(places: Sequence[WorldObject], world: WorldState) -> str:
    layout = world.layout
    if rooms := [room for place in places if (room := layout.by_id.get(place.object_id))]:
        return f"in {joined(map(layout.describe, rooms))}"
    return f"{kinds.kind(places[0].object_type).preposition} {the(places)}"


def where(obj: WorldObject, world: WorldState) -> str:
    if obj is world.held:
        return "in my hand"
    layout = world.layout
    for door in layout.doors:
        if door.door_id == obj.object_id:
            return f"between {joined(layout.describe(layout.by_id[key]) for key in door.rooms)}"
    holders = world.ancestors(obj)
    chain = [one for one in holders if one.pickupable][:1]
    chain += sorted((one for one in holders if not one.pickupable), key=_is_not_hollow)[:1]
    chain = chain if obj.pickupable else [one for one in chain if one.object_type != "Floor"]
    words = [f"{kinds.kind(one.object_type).preposition} the {word(one)}" for one in chain]
    if world.held in chain:
        words.append("in my hand")
    if not chain:
        nearest = nearest_fixture(world, obj.position, obj.object_type)
        words = [f"by the {word(nearest)}" if nearest else "here"]
    if len(layout.rooms) > 1 and (room := world.room_of(obj)):
        words.append(f"in {layout.describe(room)}")
    return " ".join(words)


def nearest_fixture(world: WorldState, point: Vec3, unlike: str = "") -> WorldObject | None:
    fixed = (
        obj
        for obj in world.objects
        if not obj.pickupable and obj.object_type not in ("Floor", unlike)
    )
    return min(fixed, key=lambda obj: obj.ground_distance(point), default=None)


def _is_not_hollow(obj: WorldObject) -> bool:
    return kinds.kind(obj.object_type).preposition != "in"
