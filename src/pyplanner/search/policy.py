"""Choosing where to look next."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.search.likelihood import chance, has_door, is_place
from pyplanner.search.record import CLOSE, WIDE, SearchRecord
from pyplanner.world import WorldObject, WorldState

# What a look costs, in metres, besides the straight line to the place.
_LOOK_M = 0.5
_DOOR_M = 1.0
_EXPLORING_M = 1.5
_LEAST_ELSEWHERE = 0.1
"""The chance that a thing is at a place not yet seen, however likely the known places are."""
_FOUND_BY_ONE_MOVE = 0.25
"""The share of what is elsewhere that one move across the floor brings into view."""


def next_look(
    wanted: Sequence[str],
    world: WorldState,
    record: SearchRecord,
    *,
    order: str = "likely",
    thorough: bool = True,
) -> WorldObject | str | None:
    """A place, or `WIDE` or `CLOSE` for the floor; None when nothing is left to search.

    The best look has the highest chance of showing one of the `wanted` types for each metre that
    it costs. A search that is not `thorough` opens nothing and looks closely nowhere.
    """
    places = [obj for obj in world.objects if is_place(obj)]
    chances = {obj.object_id: max(chance(name, obj) for name in wanted) for obj in places}
    left = [
        obj
        for obj in places
        if obj.object_id not in record.done
        and obj.object_id not in record.passed_over
        and chances[obj.object_id]
        and (thorough or not has_door(obj))
    ]
    unexplored = [kind for kind in (WIDE, CLOSE)[: 1 + thorough] if kind not in record.done]
    floor = next((kind for kind in unexplored if kind not in record.passed_over), None)
    if not left:
        return floor
    if order == "nearest":
        return min(left, key=world.distance)

    def promise(place: WorldObject) -> float:
        cost = world.distance(place) + (_DOOR_M if has_door(place) else _LOOK_M)
        return chances[place.object_id] / cost

    best = max(left, key=promise)
    elsewhere = max(_LEAST_ELSEWHERE, 1 - sum(chances.values()))
    explore = floor == WIDE and elsewhere * _FOUND_BY_ONE_MOVE / _EXPLORING_M > promise(best)
    return WIDE if explore else best
