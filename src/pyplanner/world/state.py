"""One snapshot of the world, and the questions that everyone asks of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from pyplanner.world import kinds
from pyplanner.world.layout import Door, Layout, Room
from pyplanner.world.objects import Agent, WorldObject

DOOR_TYPE = "Doorway"
TAP_REACH_M = 1.0
"""AI2-THOR does not link a tap to its basin, so the nearest tap within this distance counts."""
ANYTHING = "anything"
"""In a search, stands for every type."""


@dataclass(frozen=True)
class WorldState:
    """The world at one moment.

    `epoch` changes when the scene is reset and `sequence` rises with each new state. `complete`
    is false when `objects` holds only what the robot has seen so far. With `free_placement` the
    robot ignores AI2-THOR's table of what may go where.

    `facts` are ground facts of the domain's own predicates, such as `("at", "box1", "dock")`. Any
    other is false, unless it is in `unknown`, where a predicate's name alone stands for all of its
    facts that are not in `facts`. Nothing observes those in `trusted`: the robot took their value
    from the effects of a step.
    `layout` is the floor plan, which is known even where the
    objects are not.
    """

    objects: tuple[WorldObject, ...] = ()
    agent: Agent = field(default_factory=Agent)
    scene: str = ""
    backend: str = ""
    epoch: int = 0
    sequence: int = 0
    complete: bool = True
    free_placement: bool = False
    searched: frozenset[str] = field(default=frozenset(), kw_only=True)
    """In a state that is not complete: the types, and the ids of places, with nothing unseen."""
    facts: frozenset[tuple[str, ...]] = frozenset()
    unknown: frozenset[tuple[str, ...]] = frozenset()
    trusted: frozenset[tuple[str, ...]] = frozenset()
    layout: Layout = field(default_factory=Layout)

    @cached_property
    def by_id(self) -> dict[str, WorldObject]:
        return {obj.object_id: obj for obj in self.objects}

    @cached_property
    def by_type(self) -> dict[str, list[WorldObject]]:
        """The objects of each type, without those of which only pieces remain."""
        index: dict[str, list[WorldObject]] = {}
        for obj in self.objects:
            if not obj.gone:
                index.setdefault(obj.object_type, []).append(obj)
        return index

    @cached_property
    def held(self) -> WorldObject | None:
        """What is in the hand. Things inside it are carried, not held."""
        lifted = {obj.object_id: obj for obj in self.objects if obj.is_picked_up}
        carried = {inner for obj in lifted.values() for inner in obj.receptacle_object_ids}
        return next((obj for key, obj in lifted.items() if key not in carried), None)

    @cached_property
    def _parents(self) -> dict[str, list[WorldObject]]:
        # AI2-THOR reports containment from both ends, and either end can miss it.
        links: dict[tuple[str, str], None] = {}
        for obj in self.objects:
            for parent in obj.parent_receptacles:
                links[obj.object_id, parent] = None
            for child in obj.receptacle_object_ids:
                links[child, obj.object_id] = None
        index: dict[str, list[WorldObject]] = {}
        for child, parent in links:
            inner, outer = self.by_id.get(child), self.by_id.get(parent)
            # The links come from overlap, so a pot can claim to hold the counter under it.
            if inner and outer and inner is not outer and inner.pickupable >= outer.pickupable:
                index.setdefault(child, []).append(outer)
        return index

    @cached_property
    def _contents(self) -> dict[str, list[WorldObject]]:
        index: dict[str, list[WorldObject]] = {}
        for child, parents in self._parents.items():
            if not self.by_id[child].gone:
                for parent in parents:
                    index.setdefault(parent.object_id, []).append(self.by_id[child])
        return index

    def of_type(self, *types: str) -> list[WorldObject]:
        return [obj for name in types for obj in self.by_type.get(name, ())]

    def parents(self, obj: WorldObject) -> list[WorldObject]:
        """The receptacles that an object is directly in or on."""
        return self._parents.get(obj.object_id, [])

    def contents(self, receptacle: WorldObject) -> list[WorldObject]:
        return self._contents.get(receptacle.object_id, [])

    def ancestors(self, obj: WorldObject) -> list[WorldObject]:
        """The parents of an object, then the parents of those that can be carried, and so on."""
        found = list(self.parents(obj))
        seen = {obj.object_id, *(parent.object_id for parent in found)}
        for holder in found:
            for parent in self.parents(holder) if holder.pickupable else ():
                if parent.object_id not in seen:
                    seen.add(parent.object_id)
                    found.append(parent)
        return found

    def is_in(self, obj: WorldObject, receptacle: WorldObject) -> bool:
        """Whether an object is in or on a receptacle, directly or inside something portable."""
        return any(holder.object_id == receptacle.object_id for holder in self.ancestors(obj))

    def shut_in(self, obj: WorldObject) -> list[WorldObject]:
        """The closed containers that hide an object, innermost first."""
        return [
            holder
            for holder in self.ancestors(obj)
            if holder.openable and not holder.is_open and kinds.kind(holder.object_type).encloses
        ]

    def distance(self, obj: WorldObject) -> float:
        """Horizontal distance from the agent to an object's box."""
        return obj.ground_distance(self.agent.position)

    @cached_property
    def room(self) -> Room | None:
        """The room that the robot is in."""
        return self.layout.room_at(self.agent.position)

    def room_of(self, obj: WorldObject) -> Room | None:
        """The room that an object is in. What the robot carries is where the robot is."""
        if obj.is_picked_up:
            return self.room
        return self.layout.by_id.get(obj.object_id) or self.layout.room_at(obj.position)

    def is_in_room(self, obj: WorldObject, room: Room) -> bool:
        """Whether an object belongs to a room. A door belongs to both of its rooms."""
        if obj.object_type == DOOR_TYPE:
            for door in self.layout.doors:
                if door.door_id == obj.object_id:
                    return room.room_id in door.rooms
        return self.room_of(obj) == room

    def is_nearby(self, obj: WorldObject) -> bool:
        """Whether an object is in the robot's room. Without a floor plan, everything is."""
        return self.room is None or self.is_in_room(obj, self.room)

    def is_shut(self, door: Door) -> bool:
        leaf = self.by_id.get(door.door_id)
        return leaf is not None and leaf.object_type == DOOR_TYPE and not leaf.is_open

    def tap_of(self, basin: WorldObject) -> WorldObject | None:
        """The tap that runs into a sink or a bathtub."""
        if not kinds.kind(basin.object_type).basin:
            return None
        taps = self.by_type.get("Faucet", ())
        centre = basin.axis_aligned_bounding_box.center
        tap = min(
            taps,
            key=lambda t: (basin.ground_distance(t.position), centre.ground_distance(t.position)),
            default=None,
        )
        return tap if tap and basin.ground_distance(tap.position) <= TAP_REACH_M else None

    def switch_of(self, obj: WorldObject) -> WorldObject | None:
        """What turns an object on: a burner's knob, or else the object itself if it can."""
        for knob in self.by_type.get("StoveKnob", ()) if obj.is_heat_source else ():
            if obj.object_id in knob.controlled_objects:
                return knob
        return obj if obj.toggleable else None

    def is_on(self, obj: WorldObject) -> bool:
        """Whether an object is switched on. A burner follows its knob."""
        return (self.switch_of(obj) or obj).is_toggled
