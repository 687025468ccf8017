"""Verbs of the robot's own place, posture and attention."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import MEANS, PLACES, Frame, Slot
from pyplanner.household.language.goal_drafts import LAMPS, anything, portable
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable

_SEATS = ("Sofa", "ArmChair", "Chair", "Stool", "Ottoman", "Bed", "Toilet")
_BEDS = ("Bed", "Sofa")


def is_lamp(phrase: Phrase) -> bool:
    return phrase.kind is Kind.THING and not set(LAMPS).isdisjoint(phrase.types)


def is_light(slot: Slot) -> bool:
    return is_lamp(slot.first.phrase)


def go(talk: Discourse, frame: Frame) -> None:
    """Turns and steps are the planner's business, so only a place counts."""
    place = frame.claim(PLACES, lambda one: one.phrase.kind is not Kind.PERSON)
    load = frame.claim(MEANS, lambda one: one.has("pickupable")) if place else None
    named = [one for one in frame.objects if one.names_something]
    if not (place or named):
        talk.dialogue.note(f"Left '{frame.clause.words}' out of the goal: it names no object.")
        return
    frame.objects = named
    if named:
        things = talk.themes(frame, anything)
    else:
        talk.settle(frame)
        things = [talk.other(place, anything)] if place else []
    if load:
        talk.want(Predicate.HELD, talk.other(load, portable))
    for thing in things:
        talk.want(Predicate.NEAR, thing).incidental = True


def find(talk: Discourse, frame: Frame) -> None:
    if slot := frame.claim(("for",)) if not frame.objects else None:
        frame.objects = slot.mentions
    frame.claim(("to",), lambda one: one.phrase.kind is Kind.PERSON)
    for thing in talk.themes(frame, anything):
        thing.every &= not thing.can(lambda obj: not obj.pickupable)
        near = talk.want(Predicate.NEAR, thing)
        near.incidental = True
        if frame.clause.action in ("monitor", "touch"):
            near.approximates = frame.clause.verb


def look(talk: Discourse, frame: Frame) -> None:
    if not frame.objects and (slot := frame.claim(("at", "in", "into", "over"))):
        frame.objects = slot.mentions
        frame.slots.remove(slot)
    small = all(one.has("pickupable") or not one.phrase.types for one in frame.objects)
    closely = talk.speaks_of_light or frame.clause.action == "examine"
    (examine if small and closely else find)(talk, frame)


def examine(talk: Discourse, frame: Frame) -> None:
    """Hold it, beside a lit lamp if the request speaks of one."""
    lights = [slot for slot in frame.slots if is_light(slot)]
    for slot in lights:
        slot.role = True
    things = talk.themes(frame, portable, moving=True)
    for thing in things:
        thing.every = False
        held = talk.want(Predicate.HELD, thing)
        held.incidental = not lights
        held.approximates = "read" if frame.clause.verb == "read" and not lights else ""
    if lights:
        # "By the light of the tall lamp" names it last.
        named = min(reversed(lights), key=lambda slot: "LightSwitch" in slot.first.phrase.types)
        phrase = named.first.phrase
        lamps = tuple(name for name in phrase.types if name in LAMPS)
        named.first.phrase = replace(phrase, types=lamps, states=())
        lamp = talk.other(named, anything, things)
        talk.want(Predicate.SWITCHED_ON, lamp)
        talk.want(Predicate.NEAR, lamp)


def rest(talk: Discourse, frame: Frame) -> None:
    """The robot cannot sit or lie. The nearest that it comes is to crouch at the furniture."""
    sits = frame.clause.action == "sit"
    load = frame.claim(MEANS, lambda one: one.has("pickupable") or one.phrase.kind is Kind.PRONOUN)
    place = frame.claim(PLACES)
    if any(one.has("pickupable") for one in frame.objects):
        raise Unreadable(f"I could not read '{frame.clause.words}'.")
    frame.objects = []
    talk.settle(frame)
    if load:
        talk.want(Predicate.HELD, talk.other(load, portable))
    seat = None
    if not place:
        seat = talk.assumed("somewhere to rest", _SEATS if sits else _BEDS)
    elif place.first.phrase.types != ("Floor",):
        seat = talk.other(place, lambda obj: not obj.pickupable)
    wants = [talk.want(Predicate.NEAR, seat)] if seat else []
    wants.append(talk.want(Predicate.POSTURE, value="crouching"))
    for want in wants:
        want.approximates = "sit" if sits else "lie down"


def pose(talk: Discourse, frame: Frame) -> None:
    if frame.free(PLACES):
        go(talk, frame)
        talk.wants[-1:] = [replace(want, incidental=False) for want in talk.wants[-1:]]
    stands = frame.clause.action == "stand"
    talk.want(Predicate.POSTURE, value="standing" if stands else "crouching")


def wait(talk: Discourse, frame: Frame) -> None:
    if frame.free(PLACES):
        go(talk, frame)
    talk.dialogue.note(f"Left '{frame.clause.words}' out of the goal: time is not checked.")


MEANINGS = {
    "go": go,
    "find": find,
    "monitor": find,
    "touch": find,
    "look": look,
    "examine": look,
    "sit": rest,
    "lie": rest,
    "crouch": pose,
    "wait": wait,
}
