"""Verbs that take, carry, put or let go."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.complements import IT
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import (
    BESIDE,
    DIRECTED,
    PLACES,
    RESTING,
    Frame,
    Mention,
    Slot,
)
from pyplanner.household.language.geometry import resting_place
from pyplanner.household.language.goal_drafts import Referent, anything, holder, portable
from pyplanner.household.language.rooms import floor_of, names_room
from pyplanner.household.language.syntax import Kind, Unreadable
from pyplanner.household.language.verbs import attending, liquids
from pyplanner.household.language.verbs.destinations import ask_where, claim_route, is_place, send
from pyplanner.world import WorldObject


def put(talk: Discourse, frame: Frame) -> None:
    particles = frame.clause.particles
    if frame.objects and frame.objects[0].phrase.kind is Kind.LIQUID and liquids.has_target(frame):
        liquids.pour(talk, frame)
        return
    if _to_person(frame):
        take(talk, frame)
        return
    route = claim_route(talk, frame)
    if not route and {"in", "inside", "under", "underneath"}.intersection(particles):
        route = [Slot("in", [Mention(IT)])]
    if not route and _adjusts(frame):
        question = f"I cannot {frame.clause.words}: I set no times or levels. What should I do?"
        raise Unreadable(question, settled=True)
    things = talk.themes(frame, portable, moving=True)
    if route:
        send(talk, things, route)
    elif frame.clause.action == "put" and (opened := _opened(talk, things)):
        for thing in things:  # "Open the cabinet and put the kettle"
            talk.want(Predicate.IN, thing, opened)
    elif frame.clause.action == "put_down":
        _put_down(talk, things)
    else:
        hung = frame.clause.action == "hang"
        hooks = ("TowelHolder", "HandTowelHolder", "ToiletPaperHanger")
        place = talk.assumed("a holder", hooks) if hung else ask_where(talk, things)
        for thing in things:
            talk.want(Predicate.IN, thing, place)


def _adjusts(frame: Frame) -> bool:
    """ "Set the microwave for two minutes" moves nothing."""
    settings = [
        s for s in frame.free(("for", "to", "at")) if s.first.phrase.kind is not Kind.PERSON
    ]
    return frame.clause.action == "put" and frame.clause.verb == "set" and bool(settings)


def _opened(talk: Discourse, things: Sequence[Referent]) -> Referent | None:
    """The container that the request has just had opened."""
    doors = [draft for draft in talk.drafts if draft.predicate is Predicate.OPEN]
    last = doors[-1].subject if doors and not doors[-1].negated else None
    return last if last and last not in things and last.can(holder) else None


def _put_down(talk: Discourse, things: Sequence[Referent]) -> None:
    for thing in things:
        thing.narrow(lambda obj: obj.is_picked_up)
        talk.want(Predicate.HELD, thing, negated=True)


def move(talk: Discourse, frame: Frame) -> None:
    """ "Move to the sink" is walking; "move it off the table" names no place to put it."""
    goes_somewhere = frame.free((*DIRECTED, *RESTING, *BESIDE))
    if not frame.objects and frame.clause.verb == "move" and not talk.drafts:
        attending.go(talk, frame)
    elif (frame.free(("from",)) or talk.speaks_of_light) and not goes_somewhere:
        remove(talk, frame)
    elif not _to_light(talk, frame):
        put(talk, frame)


def take(talk: Discourse, frame: Frame) -> None:
    if _to_light(talk, frame):
        return
    person, world = _to_person(frame), talk.scene.world
    ways = frame.free(DIRECTED)
    removes = frame.clause.action == "remove" or {"out", "away"} & {*frame.clause.particles}
    exits = [
        slot
        for slot in frame.free(("from",))
        if (slot.first.phrase.room or names_room(slot.first.phrase, world))
        and (removes or slot.said == "out of")
    ]
    there = (
        frame.claim_room((*DIRECTED, "in"), world) if person and _follows_person(frame) else None
    )
    if not there and any(
        slot.first.names_something or names_room(slot.first.phrase, world) for slot in ways
    ):
        put(talk, frame)
        return
    beyond = [f"take it {slot.words}" for slot in frame.free(DIRECTED)]
    for slot in frame.free(DIRECTED):
        slot.settle()
    for thing in talk.themes(frame, portable, moving=True):
        if thing.every and len(thing.objects) < 2:
            thing.every = False
        held = talk.want(Predicate.HELD, thing)
        held.incidental = True
        held.approximates = "hand it over" if person else "".join(beyond[:1])
        if person:
            held.beside = talk.other(there, anything) if there else attending.user_place(talk)
        elif exits:
            held.beside = _outside(talk, exits[0])
    if there:
        there.settle()


def _outside(talk: Discourse, slot: Slot) -> Referent:
    """Any other room: "take it out of the kitchen" is not done by picking it up there."""
    scene = talk.scene
    left = scene.rooms(slot.first.phrase)
    floors = [floor_of(room, scene.world) for room in scene.world.layout.rooms if room not in left]
    if not floors:
        raise Unreadable(
            f"I know no room outside {slot.first.phrase.words}. What should I do?", settled=True
        )
    return replace(scene.of_objects("another room", floors), every=False, is_room=True)


def _follows_person(frame: Frame) -> bool:
    """ "Bring it to me in the bedroom", as against "bring me the book in the bedroom"."""
    order = [one.phrase.kind is Kind.PERSON for one in frame.clause.complements]
    return True in order[1:-1]


def swap(talk: Discourse, frame: Frame) -> None:
    """Each of two things goes to where the other is."""
    partner = frame.claim(("with", "for"))
    things = list(talk.themes(frame, portable))
    things += [talk.other(partner, portable, things)] if partner else []
    if len(things) == 1 and len(things[0].objects) == 2:  # "swap the two mugs"
        things[0].count, things[0].every = 1, False
        things.append(replace(things[0], objects=things[0].objects[1:]))
        things[0].objects = things[0].objects[:1]
        frame.objects[0].things = things
    if len(things) != 2 or any(thing.every or thing.count > 1 for thing in things):
        raise Unreadable("Which two things should change places?", settled=True)
    world = talk.scene.world
    places: list[WorldObject] = []
    for thing in things:
        talk.scene.require_seen(thing)
        chosen = min(thing.likeliest(), key=world.distance)
        thing.narrow([chosen].__contains__)
        places += filter(None, [resting_place(chosen, world)])
    if len(places) < 2 or places[0] is places[1] or any(map(talk.has_changed, things)):
        question = "I can only swap things that are now in or on two places. What should I do?"
        raise Unreadable(question, settled=True)
    for thing, place in zip(things, reversed(places), strict=True):
        talk.want(Predicate.IN, thing, talk.scene.of_objects("the other's place", [place]))


def carry(talk: Discourse, frame: Frame) -> None:
    """ "Serve the coffee on the table" has a destination, and "fetch the mug on the table" none."""
    serves = frame.clause.verb == "serve" and frame.free(RESTING)
    (put if serves else take)(talk, frame)


def remove(talk: Discourse, frame: Frame) -> None:
    """One thing ends in the hand. Several must only be out of where they were."""
    sources = [slot for slot in frame.free(("from",)) if slot.first.phrase.types]
    several = len(frame.objects) > 1 or any(
        one.phrase.plural or one.phrase.count > 1 or one.phrase.kind is Kind.EVERYTHING
        for one in frame.objects
    )
    if not (sources and several) or frame.free(DIRECTED):
        take(talk, frame)
        return
    things = talk.themes(frame, portable)
    source = talk.scene.ground(sources[0].first)
    for thing in things:
        talk.want(Predicate.IN, thing, source, negated=True).incidental = True


def let_go(talk: Discourse, frame: Frame) -> None:
    """To throw a thing in the bin, or drop it on the table, is to put it there."""
    places = [slot for slot in frame.free(PLACES) if slot.first.names_something]
    gentle = (*RESTING, *DIRECTED, *(("near", "at", "by") if frame.clause.action == "drop" else ()))
    if any(
        slot.relation in gentle and is_place(slot.first) and "Floor" not in slot.first.phrase.types
        for slot in places
    ):
        put(talk, frame)
        return
    aim = frame.claim(PLACES, lambda mention: mention.phrase.kind is Kind.THING)
    things = talk.themes(frame, portable, moving=True)
    if aim:
        aim.first.settled = "Floor" in aim.first.phrase.types
    for thing in things:
        if aim and "Floor" not in aim.first.phrase.types:
            talk.want(Predicate.HELD, thing)
            talk.want(Predicate.NEAR, talk.other(aim, lambda _: True, things))
        thrown = frame.clause.action == "throw"
        talk.want(Predicate.THROWN if thrown else Predicate.DROPPED, thing)


def _to_person(frame: Frame) -> bool:
    found = [slot for slot in frame.slots if slot.first.phrase.kind is Kind.PERSON]
    for slot in found:
        slot.role = True
    elsewhere = any(slot.first.phrase.kind is Kind.THING for slot in frame.free(DIRECTED))
    return any(slot.relation in DIRECTED for slot in found) and not elsewhere


def _to_light(talk: Discourse, frame: Frame) -> bool:
    """ "Hold the book up to the lamp" is to look at it there."""
    lit = [
        slot
        for slot in frame.free((*DIRECTED, "under", "in", "by", "using"))
        if attending.is_light(slot)
    ]
    others = [slot for slot in frame.free((*DIRECTED, *RESTING)) if is_place(slot.first)]
    if not lit or any(slot.relation in DIRECTED for slot in others):
        return False
    if frame.clause.action == "move" and others:
        return False
    attending.examine(talk, frame)
    return True


MEANINGS = {
    "put": put,
    "hang": put,
    "put_down": put,
    "move": move,
    "carry": carry,
    "remove": remove,
    "swap": swap,
    "throw": let_go,
    "drop": let_go,
}
