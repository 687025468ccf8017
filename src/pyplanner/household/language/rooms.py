"""Which of the floor plan's rooms a phrase names."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.goal_drafts import Referent
from pyplanner.household.language.syntax import Kind, Phrase
from pyplanner.language.words import split
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.layout import Room


def names_room(phrase: Phrase, world: WorldState) -> bool:
    """Whether it is "the bedroom" or, where there is more than one room, "this room"."""
    several = len(world.layout.rooms) > 1
    return phrase.kind is Kind.REGION and bool(phrase.room or (several and phrase.head == "room"))


def rooms_of_kind(kind: str, world: WorldState) -> list[Room]:
    """The rooms of a kind, or with a name. A scene's only room may be of any kind, if unknown."""
    rooms = world.layout.rooms
    words = split(kind)
    named = [room for room in rooms if words in (split(room.name), split(room.room_type))]
    return named or [room for room in rooms if len(rooms) == 1 and not room.room_type]


def rooms_named(phrase: Phrase, world: WorldState, known: Sequence[Room]) -> list[Room]:
    """ "The other bedroom" is not among the rooms `known`: those last spoken of, or the robot's."""
    rooms = rooms_of_kind(phrase.room, world) if phrase.room else list(world.layout.rooms)
    if "other" in phrase.determiners:
        here = [room for room in (*known, world.room) if room in rooms][:1]
        return [room for room in rooms if room not in here] if rooms[1:] else []
    if not (phrase.room or phrase.plural or phrase.determiners & {"every", "indefinite"}):
        return list(known[:1]) or [room for room in rooms if room == world.room]
    return rooms


def floor_of(room: Room, world: WorldState) -> WorldObject:
    """The object that stands for a room in a goal."""
    return world.by_id.get(room.room_id) or kinds.kind("Floor").example(room.room_id)


def describe_rooms(floors: Referent, world: WorldState) -> str:
    found = [world.layout.by_id[floor.object_id] for floor in floors.objects]
    return (" and " if floors.every else " or ").join(map(world.layout.describe, found))


def no_such_room(words: str, world: WorldState) -> PlannerError:
    labels = ", ".join(dict.fromkeys(room.label for room in world.layout.rooms))
    known = f"Its rooms are: {labels}." if labels else "It has no floor plan."
    message = f"This scene has no room that fits '{words}'. {known}"
    # The floor plan is known from the start, so there is nothing to search for.
    code = ErrorCode.MISSING_OBJECT if world.complete else ErrorCode.NO_PLAN
    return PlannerError(code, message, missing=("Floor",))
