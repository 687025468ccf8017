"""Verbs of the robot's own place, posture and attention."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language import rooms
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, MEANS, PLACES, Frame, Slot
from pyplanner.household.language.goal_drafts import LAMPS, Referent, anything, portable
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable

_SEATS = ("Sofa", "ArmChair", "Chair", "Stool", "Ottoman", "Bed", "Toilet")
_BEDS = ("Bed", "Sofa")


def is_lamp(phrase: Phrase) -> bool:
    return phrase.kind is Kind.THING and not set(LAMPS).isdisjoint(phrase.types)


def is_light(slot: Slot) -> bool:
    return is_lamp(slot.first.phrase)


def go(talk: Discourse, frame: Frame) -> None:
    """Turns and steps are the planner's business, so only a place counts."""
    world = talk.scene.world
    place = frame.claim(PLACES, lambda one: one.phrase.kind is not Kind.PERSON)
    place = place or frame.claim_room((*DIRECTED, "in", "at"), world)
    place = place or (frame.claim_room(("away",), world) if frame.clause.negated else None)
    load = frame.claim(MEANS, lambda one: one.has("pickupable")) if place else None
    for mention in (*frame.objects, *(slot.first for slot in frame.slots)):
        phrase = mention.phrase
        if phrase.kind is Kind.REGION and not phrase.room:
            mention.settled = True  # "walk across the room to the corner"
    for slot in frame.free(("from",)) if place else ():
        slot.settle()
    named = [
        one for one in frame.objects if one.names_something or rooms.names_room(one.phrase, world)
    ]
    frame.objects = [one for one in named if one.phrase.kind is not Kind.PERSON]
    if frame.objects:
        things = talk.themes(frame, anything)
    else:
        frame.attach()
        stops = [Slot("to", [one]) for one in place.mentions] if place else []
        things = [talk.other(stop, anything, several=True) for stop in stops]
    if load:
        talk.want(Predicate.HELD, talk.other(load, portable))
    if not things and any(one.phrase.kind is Kind.PERSON for one in frame.clause.complements):
        things = [user_place(talk) or _ask_for_user()]
        for mention in named:
            mention.settled = True
    for thing in things:
        talk.want(Predicate.NEAR, thing).incidental = True
        enter(talk, thing)
    if not things:
        talk.dialogue.note(f"Left '{frame.clause.words}' out of the goal: it names no object.")
        talk.steering = frame.clause.words


def enter(talk: Discourse, place: Referent) -> None:
    """If the place is a room, what the request names next is looked for there first."""
    if place.is_room:
        talk.scene.here = [talk.scene.world.layout.by_id[obj.object_id] for obj in place.objects]


def user_place(talk: Discourse) -> Referent | None:
    """Where the user has said that they are, in this request or in the settings."""
    world, key = talk.scene.world, talk.scene.world.layout.user_place
    room = world.layout.by_id.get(key)
    if talk.user_place is None and (
        obj := rooms.floor_of(room, world) if room else world.by_id.get(key)
    ):
        talk.user_place = talk.scene.of_objects("where you are", [obj])
        talk.user_place.is_room = room is not None
    return talk.user_place


def _ask_for_user() -> Referent:
    raise Unreadable("I do not know where you are. Where should I go?", settled=True)


def find(talk: Discourse, frame: Frame) -> None:
    sought = frame.claim(("for",), lambda one: one.phrase.kind is not Kind.PERSON)
    if sought and (not frame.objects or frame.clause.action in ("find", "look")):
        # In "search the kitchen for a mug", the object is where to look.
        frame.slots = [
            Slot("in", [one]) for one in frame.objects if one.phrase.kind is not Kind.PERSON
        ] + frame.slots
        frame.slots.remove(sought)
        frame.objects = sought.mentions
    for mention in frame.objects:
        mention.settled |= mention.phrase.kind is Kind.REGION and not mention.phrase.room
    if frame.objects and all(one.settled and not one.phrase.parts for one in frame.objects):
        talk.steering = frame.clause.words  # "Look around the room"
        return
    for thing in talk.themes(frame, anything):
        thing.every &= not thing.can(lambda obj: not obj.pickupable) or thing.is_room
        near = talk.want(Predicate.NEAR, thing)
        near.incidental = True
        enter(talk, thing)
        if frame.clause.action in ("monitor", "touch"):
            near.approximates = frame.clause.verb


def look(talk: Discourse, frame: Frame) -> None:
    inside = False
    if not frame.objects and (slot := frame.claim(("at", "in", "into", "over"))):
        frame.objects, inside = slot.mentions, slot.relation in ("in", "into")
        frame.slots.remove(slot)
    small = all(one.has("pickupable") or not one.phrase.types for one in frame.objects)
    closely = talk.speaks_of_light or frame.clause.action == "examine"
    seeks = frame.free(("for",))
    (examine if small and closely else find)(talk, frame)
    for place in talk.last_themes if inside and not seeks else ():
        talk.scene.require_seen(place)
        talk.scene.require_all_of([obj.object_id for obj in place.objects])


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
        lamps = lamps or LAMPS
        named.first.phrase = replace(phrase, types=lamps, states=())
        for slot in lights:
            slot.settle()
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
    frame.attach()
    if load:
        talk.want(Predicate.HELD, talk.other(load, portable))
    seat = None
    if place:
        place.first.settled = place.first.phrase.types == ("Floor",)
    if not place:
        seat = talk.assumed("somewhere to rest", _SEATS if sits else _BEDS)
    elif place.first.phrase.types != ("Floor",):
        seat = talk.other(place, lambda obj: not obj.pickupable)
    drafts = [talk.want(Predicate.NEAR, seat)] if seat else []
    drafts.append(talk.want(Predicate.POSTURE, value="crouching"))
    for draft in drafts:
        draft.approximates = "sit" if sits else "lie down"


def pose(talk: Discourse, frame: Frame) -> None:
    if frame.free(PLACES):
        go(talk, frame)
        talk.drafts[-1:] = [replace(draft, incidental=False) for draft in talk.drafts[-1:]]
    stands = frame.clause.action == "stand"
    talk.want(Predicate.POSTURE, value="standing" if stands else "crouching")


def wait(talk: Discourse, frame: Frame) -> None:
    if frame.free(PLACES):
        go(talk, frame)
    for slot in frame.free(("for",)):
        if slot.first.phrase.kind is not Kind.TIME:
            raise Unreadable(f"I cannot wait {slot.words}. What should I do now?", settled=True)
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
