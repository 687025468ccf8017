"""The few objects that a task can involve, nearest first. The search sees no others.

This keeps planning time independent of the size of the scene, and is how plans come to prefer
near instances: the search tries objects in this order.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from pyplanner.household.facts import can_hold, screen_of
from pyplanner.household.tools import tools_for
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id
from pyplanner.world.walking import Spot, Walking

DOOR_COST_M = 2.0
"""Opening and closing a door is worth about this much walking."""

_TOOLS_OF_A_TYPE = 4
_RESTING_PLACES = 3
_RIM_M = 50.0
# Extra metres of walking that are worth it to avoid a second-rate choice.
_RELUCTANCE = {
    **dict.fromkeys(("ButterKnife", "Pot", "Bowl", "Kettle", "Bottle"), 3.0),
    **dict.fromkeys(("BathtubBasin", "Bathtub"), 20.0),
    **dict.fromkeys(("Shelf", "Sofa", "ArmChair", "Chair", "Stool", "Bed", "Ottoman"), 4.0),
    **dict.fromkeys(("SinkBasin", "Sink"), 8.0),
    **dict.fromkeys(("Floor", "Toilet", "GarbageCan"), 30.0),
}


@dataclass(frozen=True)
class Scope:
    """Objects by id, in order of preference, and where the portable ones may be put down."""

    objects: dict[str, WorldObject]
    resting_places: frozenset[Fact]


def walking_in(world: WorldState, avoid: Collection[Fact] = ()) -> Walking:
    """The ways that need none of the ground actions in `avoid`."""
    barred = {fact[1] for fact in avoid if fact[0] == "open"}
    barred |= {f[1] for f in avoid if f[0] == "navigate" and f[1] in world.layout.by_id}
    return Walking(world, barred)


def effort(obj: WorldObject, start: Spot, walking: Walking) -> float:
    """Roughly how far, in metres, getting at an object is. It is endless if there is no way."""
    world = walking.world
    if obj.is_picked_up:
        return -DOOR_COST_M
    occupied = kinds.kind(obj.object_type).single and bool(world.contents(obj))
    spot = walking.spot(obj)
    gap_m = obj.ground_distance(start.position)
    if spot.room != start.room and not world.is_in_room(obj, world.layout.by_id[start.room]):
        gap_m = walking.distance(start, spot)
    return gap_m + DOOR_COST_M * (len(world.shut_in(obj)) + 2 * occupied)


def as_receptacle(obj: WorldObject, world: WorldState) -> WorldObject:
    """Things go into the basin of a sink or a bathtub, which is an object of its own."""
    return world.by_id.get(f"{obj.object_id}|{obj.object_type}Basin", obj)


def scope(
    world: WorldState,
    core: Sequence[WorldObject],
    work: Iterable[str] = (),
    *,
    avoid: Collection[Fact] = (),
    resting: bool = True,
) -> Scope:
    """`core`, the tools for the tasks or actions named in `work`, what the robot reports
    facts about, and what those are tied to.

    Resting places leave out the `place` actions in `avoid`.
    """
    walking = walking_in(world, avoid)
    anchor = walking.spot(core[0]) if core else walking.start

    def cost(obj: WorldObject) -> float:
        # The rim of a sink holds things too, but the water runs into its basin.
        rim = _RIM_M * (as_receptacle(obj, world) is not obj)
        return effort(obj, anchor, walking) + _RELUCTANCE.get(obj.object_type, 0.0) + rim

    found = [*core, *([world.held] if world.held else ())]
    for name in dict.fromkeys(name for task in work for name in tools_for(task)):
        tools = [obj for obj in world.of_type(name) if as_receptacle(obj, world) is obj]
        found += heapq.nsmallest(_TOOLS_OF_A_TYPE, tools, key=cost)
    found += [
        world.by_id[key] for fact in sorted(world.facts) for key in fact if key in world.by_id
    ]
    objects = _with_ties(found, world)
    places = set()
    surfaces = _surfaces(world, cost) if resting else []
    for item in [obj for obj in objects.values() if obj.pickupable]:
        fitting = (
            surface
            for surface in surfaces
            if can_hold(surface, item, world)
            and ("place", item.object_id, surface.object_id) not in avoid
        )
        for _, surface in zip(range(_RESTING_PLACES), fitting, strict=False):
            objects.setdefault(surface.object_id, surface)
            places.add(("may-rest", item.object_id, surface.object_id))
    ordered = sorted(objects.values(), key=cost)
    return Scope({obj.object_id: obj for obj in ordered}, frozenset(places))


def _with_ties(found: list[WorldObject], world: WorldState) -> dict[str, WorldObject]:
    """Add what holds each object, what it carries or is blocked by, and what switches it."""
    objects: dict[str, WorldObject] = {}
    for obj in found:
        if obj.object_id in objects:
            continue
        objects[obj.object_id] = obj
        found += world.ancestors(obj)
        if obj.pickupable or kinds.kind(obj.object_type).single:
            found += world.contents(obj)
        tied = list(obj.controlled_objects)
        if obj.object_id not in world.by_id:
            tied.append(whole_id(obj.object_id))
        found += [world.by_id[key] for key in tied if key in world.by_id]
        found += filter(None, (world.tap_of(obj), screen_of(obj, world)))
    return objects


def _surfaces(world: WorldState, cost: Callable[[WorldObject], float]) -> list[WorldObject]:
    """The open places where something can be left, best first."""

    def usable(obj: WorldObject) -> bool:
        kind = kinds.kind(obj.object_type)
        return (
            not (obj.pickupable or obj.is_heat_source or kind.encloses)
            and not (kind.single and world.contents(obj))
            and as_receptacle(obj, world) is obj
        )

    return sorted((obj for obj in world.objects if obj.receptacle and usable(obj)), key=cost)
