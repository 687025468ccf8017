"""Sentences with known goals, drawn from what a house holds, and a judge that knows no planner."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

from pyplanner.world import Room, WorldObject, WorldState, kinds

_VERBS = ("put {} {} {}", "place {} {} {}", "take {0} to {2}", "move {0} to {2}")
# A safety rule refuses to put things in a toilet.
_NO_PLACES = ("Floor", "Toilet")


@dataclass(frozen=True)
class Move:
    """One of `things` must end in or on one of `places`."""

    things: tuple[str, ...]
    places: tuple[str, ...]

    def is_done(self, world: WorldState) -> bool:
        parents = (world.by_id[key].parent_receptacles for key in self.things)
        return any(not set(self.places).isdisjoint(each) for each in parents)


@dataclass(frozen=True)
class Errand:
    """Besides the moves, the robot must end in `room`, and the objects in `off` switched off."""

    sentence: str
    moves: tuple[Move, ...] = ()
    room: str = ""
    off: tuple[str, ...] = ()

    def is_done(self, world: WorldState) -> bool:
        arrived = not self.room or world.layout.by_id[self.room].contains(world.agent.position)
        dark = not any(world.by_id[key].is_toggled for key in self.off)
        return arrived and dark and all(move.is_done(world) for move in self.moves)


class Author:
    """Writes errands for one house, in the rooms that a door leads to."""

    def __init__(self, world: WorldState, choose: random.Random) -> None:
        self._world, self._choose = world, choose
        entered = {key for door in world.layout.doors for key in door.rooms}
        self._rooms = [room for room in world.layout.rooms if room.room_id in entered]
        objects = [obj for obj in world.objects if world.room_of(obj) in self._rooms]
        self.things = [obj for obj in objects if obj.pickupable]
        self._places = [
            obj
            for obj in objects
            if obj.receptacle and not obj.pickupable and obj.object_type not in _NO_PLACES
        ]

    def moving(self, count: int) -> Errand:
        """Things of different types, none of which is yet where it should go."""
        clauses: dict[str, tuple[str, Move]] = {}
        while len(clauses) < count:
            thing, place = map(self._choose.choice, (self.things, self._places))
            if kinds.fits(thing.object_type, place.object_type):
                (what, things), (where, places) = self._name(thing), self._name(place)
                move = Move(things, places)
                if not move.is_done(self._world):
                    preposition = kinds.kind(place.object_type).preposition
                    words = self._choose.choice(_VERBS).format(what, preposition, where)
                    clauses[thing.object_type] = words, move
        sentences, moves = zip(*clauses.values(), strict=True)
        return Errand(" and ".join(sentences), moves)

    def about_a_room(self) -> Errand:
        room = self._choose.choice([room for room in self._rooms if self._is_unique(room)])
        lamps = [
            lamp.object_id
            for lamp in self._world.of_type("DeskLamp", "FloorLamp")
            if self._world.is_in_room(lamp, room)
        ]
        if lamps and self._choose.random() < 0.5:
            return Errand(f"turn off all the lights in the {room.label}", off=tuple(lamps))
        return Errand(f"go to the {room.label}", room=room.room_id)

    def _is_unique(self, room: Room) -> bool:
        return sum(other.label == room.label for other in self._world.layout.rooms) == 1

    def _name(self, obj: WorldObject) -> tuple[str, tuple[str, ...]]:
        """Words for an object, half of the time with its room, and the ids that they fit."""
        world, noun = self._world, kinds.words(obj.object_type)
        alike: Sequence[WorldObject] = world.of_type(obj.object_type)
        room = world.room_of(obj)
        if room and self._is_unique(room) and self._choose.random() < 0.5:
            alike = [other for other in alike if world.is_in_room(other, room)]
            short = not obj.pickupable and self._choose.random() < 0.5
            noun = f"{room.label} {noun}" if short else f"{noun} in the {room.label}"
        article = "the" if len(alike) == 1 else "an" if noun[0] in "aeiou" else "a"
        return f"{article} {noun}", tuple(other.object_id for other in alike)
