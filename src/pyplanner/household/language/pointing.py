"""Words that tell an object from others of its type, for a question's choices or a list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pyplanner.household.language.geometry import BESIDE_M, centre, gap
from pyplanner.household.language.picking import LEVEL_M
from pyplanner.world import WorldObject, WorldState, kinds

_STACKED_M = 0.15


def describe_all(world: WorldState) -> dict[str, str]:
    """For each object's id, words such as "the top drawer by the fridge", unique in its type."""
    described: dict[str, str] = {}
    for objects in world.by_type.values():
        described |= describe_among(objects, world)
    return described


def describe_among(objects: Sequence[WorldObject], world: WorldState) -> dict[str, str]:
    """Different words for each of the objects. Those that nothing else tells apart are numbered."""
    if len(objects) == 1:
        return {objects[0].object_id: f"the {kinds.words(objects[0].object_type)}"}
    marks = _landmarks(world)
    words = {
        obj.object_id: f"the {_level(obj, objects)}{kinds.words(obj.object_type)}"
        f"{_whereabouts(obj, marks, world)}"
        for obj in objects
    }
    totals, seen = Counter(words.values()), Counter[str]()
    for key, text in words.items():
        seen[text] += 1
        words[key] = f"{text} ({seen[text]} of {totals[text]})" if totals[text] > 1 else text
    return words


def _landmarks(world: WorldState) -> list[WorldObject]:
    """What stays put, and is the only one of its type."""
    only = (found[0] for name, found in world.by_type.items() if not found[1:] and name != "Floor")
    return [obj for obj in only if not obj.pickupable]


def _level(obj: WorldObject, others: Sequence[WorldObject]) -> str:
    """Its place in a stack of drawers or shelves."""
    point = centre(obj)
    stack = [centre(o).y for o in others if centre(o).ground_distance(point) < _STACKED_M]
    above, below = max(stack) > point.y + LEVEL_M, min(stack) < point.y - LEVEL_M
    if obj.pickupable or not (above or below):
        return ""
    return "middle " if above and below else "bottom " if above else "top "


def _whereabouts(obj: WorldObject, marks: Sequence[WorldObject], world: WorldState) -> str:
    words = ""
    for place in world.parents(obj)[: obj.pickupable]:
        words = f" {kinds.kind(place.object_type).preposition} the {kinds.words(place.object_type)}"
    near = [mark for mark in marks if gap(obj, mark) <= BESIDE_M and mark is not obj]
    if near and not any(place in marks for place in world.parents(obj)[: obj.pickupable]):
        mark = min(near, key=lambda mark: centre(mark).ground_distance(centre(obj)))
        words += f" by the {kinds.words(mark.object_type)}"
    room = world.room_of(obj) if world.layout.rooms[1:] else None
    return f"{words} in the {room.label}" if room else words
