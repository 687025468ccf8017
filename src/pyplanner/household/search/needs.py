"""What a goal or a plan needs that the robot has not seen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pyplanner.core.steps import Step
from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.binding import cut_stage
from pyplanner.household.goal_checker.matching import candidates
from pyplanner.household.goal_checker.quantifiers import needed, rivals
from pyplanner.household.names import TypeLookup, match_name
from pyplanner.household.slices import future_pieces
from pyplanner.world import Room, WorldState, kinds
from pyplanner.world.ids import type_hint, whole_id

_WATER = ("Faucet", "SinkBasin")
_STOVE = ("StoveBurner", "StoveKnob", "Pan", "Pot")
_VESSELS = ("WateringCan", "Mug", "Cup", "Bowl", "Bottle", "WineBottle", "Kettle", "Pot")
# What may be needed for each predicate, the usual means first.
_TOOLS = {
    Predicate.SLICED: ("Knife", "ButterKnife"),
    Predicate.WASHED: _WATER,
    Predicate.CLEAN: _WATER,
    Predicate.HEATED: ("Microwave", *_STOVE),
    Predicate.COOKED: ("Microwave", "Toaster", *_STOVE, "Knife", "ButterKnife"),
    Predicate.COOLED: ("Fridge",),
    Predicate.FILLED: (*_WATER, "CoffeeMachine", *_VESSELS),
    Predicate.POURED: (*_WATER, "CoffeeMachine", *_VESSELS),
}
_SURFACES = ("CounterTop", "DiningTable", "Desk", "SideTable")


def unseen(goal: Goal, world: WorldState) -> list[Thing]:
    """The descriptions for which too few objects are known."""
    things = _things(goal)
    pools = {thing: candidates(thing, goal, world) for thing in things}
    counts = {thing: needed(thing, goal, pools) for thing in things}

    def is_short(thing: Thing) -> bool:
        alike = (t for t in things if (t.types, t.ids) == (thing.types, thing.ids))
        wanted = sum(counts[t] for t in alike if t == thing or rivals(t, thing))
        return len(pools[thing]) + _uncut(thing, wanted, goal, world) < wanted

    return list(filter(is_short, things))


def doubts(goal: Goal, hinted: Iterable[str], world: WorldState) -> tuple[list[str], list[str]]:
    """The types to look for although a plan could be made: everywhere, and in the open only.

    `hinted` are the types whose sighting could change the sentence's reading. "Every mug" takes a
    full search. A first choice for which there is a second at hand is worth a look round.
    """
    things = _things(goal)
    choices = {name for thing in things for name in thing.types} - world.by_type.keys()
    everywhere = types_of(thing for thing in things if thing.every and not thing.ids)
    in_the_open = [name for name in _usual_heaters(goal) if name not in world.by_type]
    for name in (name for name in hinted if name not in world.layout.by_id):
        portable = "pickupable" in kinds.kind(name).traits
        (everywhere if portable and name not in choices else in_the_open).append(name)
    return _wholes(everywhere), _wholes(in_the_open)


def rooms_in_doubt(goal: Goal, hinted: Sequence[str], world: WorldState) -> Sequence[Room]:
    """Where to settle `doubts`: in the `hinted` rooms, unless an "every" goes further."""
    named = [room for room in world.layout.rooms if room.room_id in hinted]
    for thing in _things(goal):
        found = thing.matches(world) if thing.every else []
        inside = all(any(world.is_in_room(obj, room) for room in named) for obj in found)
        if thing.every and not (thing.ids and inside):
            return world.layout.rooms
    return named or world.layout.rooms


def helpful(goal: Goal, world: WorldState) -> list[str]:
    """What could make a plan possible: unseen tools or, with none, more of the goal's own types."""
    tools = [name for condition in goal for name in _tools(condition)]
    missing = [name for name in dict.fromkeys(tools) if name not in world.by_type]
    return missing or [*types_of(_things(goal)), *_SURFACES]


def types_of(things: Iterable[Thing]) -> list[str]:
    """The types to look for. An id that hints at none stands for itself."""
    return _wholes(
        name for thing in things for name in thing.types or (type_hint(k) or k for k in thing.ids)
    )


def unseen_names(steps: Sequence[Step], world: WorldState, lexicon: TypeLookup) -> list[Thing]:
    """What written steps name that exists as a type, but has not been seen."""
    return list(dict.fromkeys(t for step in steps for t in _named(step, world, lexicon)))


def _named(step: Step, world: WorldState, lexicon: TypeLookup) -> Iterator[Thing]:
    for name in (step.object_id or step.object, step.target_id or step.target):
        if "|" in name or name in world.by_id:
            if name not in world.by_id and whole_id(name) not in world.by_id:
                yield Thing(ids=(name,))
        elif types := _wholes(match_name(name[:100], kinds.all_kinds(), lexicon).types):
            known = {kinds.whole_of(each) or each for each in world.by_type}
            if known.isdisjoint(types):
                yield Thing(tuple(types))


def _usual_heaters(goal: Goal) -> Iterator[str]:
    for condition in goal:
        if condition.subject and condition.predicate in (Predicate.HEATED, Predicate.COOKED):
            toast = condition.predicate is Predicate.COOKED and "Bread" in types_of(
                condition.things
            )
            yield "Toaster" if toast else "Microwave"


def _things(goal: Goal) -> list[Thing]:
    subjects = [c.subject for c in goal if c.subject]
    return list(dict.fromkeys(subjects + [c.target for c in goal if c.target and not c.negated]))


def _uncut(thing: Thing, count: int, goal: Goal, world: WorldState) -> int:
    """How many pieces that fit a description could still be cut."""
    cuts = cut_stage(thing, goal) is not None
    wholes = (obj for obj in world.objects if cuts and obj.sliceable)
    return sum(thing.admits(piece) for obj in wholes for piece in future_pieces(obj, count))


def _tools(condition: Condition) -> Sequence[str]:
    types = condition.subject.types if condition.subject else ()
    if condition.predicate is Predicate.SWITCHED_ON and "StoveBurner" in types:
        return ("StoveKnob",)
    cutting = _TOOLS[Predicate.SLICED] if any(map(kinds.whole_of, types)) else ()
    brewing = ("CoffeeMachine",) if condition.value == "coffee" else ()
    return (*cutting, *brewing, *_TOOLS.get(condition.predicate, ()))


def _wholes(types: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(kinds.whole_of(name) or name for name in types))
