"""Choosing the planner's next look. Where to stand for it is the robot's choice."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.household.search.likelihood import WORTH_OPENING, chance, has_door, is_place
from pyplanner.household.search.record import CLOSE, WIDE, SearchRecord
from pyplanner.household.search.views import DOOR_REACH_M
from pyplanner.world import WorldObject, WorldState


def next_look(
    wanted: Sequence[str],
    world: WorldState,
    record: SearchRecord,
    *,
    order: str = "likely",
    thorough: bool = True,
) -> WorldObject | str | None:
    """A place, or `WIDE` or `CLOSE` for the floor; None when nothing is left to search.

    The robot moves from view to view, and likely doors are opened as it comes to them. The other
    places come next, and a close look at everything last. A search that is not `thorough` opens
    nothing and looks closely nowhere.
    """
    over = record.done.keys() | record.passed_over.keys()
    chances = {
        obj: likely
        for obj in world.objects
        if is_place(obj) and obj.object_id not in over and (thorough or not has_door(obj))
        if (likely := max(chance(name, obj) for name in wanted))
    }
    floor = next((kind for kind in (WIDE, CLOSE)[: 1 + thorough] if kind not in over), None)
    likely_doors = [obj for obj in chances if has_door(obj) and chances[obj] >= WORTH_OPENING]
    if order == "likely" and floor == WIDE:
        at_hand = (door for door in likely_doors if world.distance(door) <= DOOR_REACH_M)
        return max(at_hand, key=chances.__getitem__, default=None) or WIDE
    if order == "likely" and likely_doors:
        return max(likely_doors, key=lambda o: chances[o] / (world.distance(o) + DOOR_REACH_M))
    return min(chances, key=world.distance, default=None) or floor
