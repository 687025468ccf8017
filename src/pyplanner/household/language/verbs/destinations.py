"""Which of a clause's places is where things go, and what in the scene that is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import BESIDE, DIRECTED, RESTING, Frame, Mention, Slot
from pyplanner.household.language.geometry import BESIDE_M, built_into, gap
from pyplanner.household.language.goal_drafts import Referent, anything, holder, portable
from pyplanner.household.language.rooms import names_room, rooms_named
from pyplanner.household.language.syntax import Kind, Unreadable
from pyplanner.household.language.verbs.attending import enter
from pyplanner.world import WorldObject, kinds

_SURFACES = ("CounterTop", "DiningTable", "CoffeeTable", "SideTable", "Desk", "Dresser", "TVStand")
_SIDES = frozenset(("side", "left", "right", "front"))


def is_place(mention: Mention) -> bool:
    """Whether things can be put in or on it, as far as the words tell."""
    phrase = mention.phrase
    if phrase.kind in (Kind.PRONOUN, Kind.UNKNOWN):
        return True
    return phrase.kind is Kind.THING and any(
        "receptacle" in kinds.kind(name).traits for name in phrase.types
    )


def lies_there(talk: Discourse, frame: Frame, slot: Slot) -> bool:
    """Whether one of the objects is in that place now, so that the place may describe it."""
    scene = talk.scene
    if any(one.phrase.kind in (Kind.EVERYTHING, Kind.SOMETHING) for one in frame.objects):
        return True
    places = scene.find(slot.first)
    return any(scene.is_at(obj, places) for one in frame.objects for obj in scene.find(one))


def claim_route(talk: Discourse, frame: Frame) -> list[Slot]:
    """Claim where the objects go: a place, then any that it goes into or they go on to."""
    places = [slot for slot in frame.free((*RESTING, *DIRECTED)) if is_place(slot.first)]
    if places and places[0].relation in RESTING and not lies_there(talk, frame, places[0]):
        # "In the cabinet to the lower left of the sink" does not end in the sink.
        for slot in places[1:]:
            if slot.relation == "to" and _SIDES.intersection(slot.first.phrase.parts):
                slot.relation = "near"
                places.remove(slot)
    directed = [slot for slot in places if slot.relation in DIRECTED]
    if directed and not (places[0].relation in RESTING and directed[0].onward):
        places = places[places.index(directed[0]) :]
    while len(places) > 1 and _describes_object(talk, frame, places[0], places[1]):
        places = places[1:]
    route = places[:1]
    for slot in places[1:]:
        between = frame.slots[frame.slots.index(route[-1]) + 1 : frame.slots.index(slot)]
        carried = route[-1].first.has("pickupable") and all(
            other.relation not in BESIDE for other in between
        )
        if slot.onward or carried or slot.relation in ("into", "onto"):
            route.append(slot)
    if route and route[-1].first.has("pickupable"):  # "in the pan that is in the fridge"
        after = frame.slots[frame.slots.index(route[-1]) + 1 :][:1]
        route += [s for s in after if s.relation in RESTING and not s.negated and is_place(s.first)]
    if not route:
        route = _claim_landmark(frame)
    for slot in route:
        slot.role = True
    world = talk.scene.world
    said = [slot for slot in frame.free((*DIRECTED, "in")) if names_room(slot.first.phrase, world)]
    if not route:
        route = [slot for slot in said if slot.relation in DIRECTED][-1:] or said[-1:]
        for slot in route:
            slot.role = True
    else:
        for slot in (s for s in said if s.relation in DIRECTED or not _in_room(talk, frame, s)):
            frame.slots.remove(slot)  # In "to the bedroom, on the bed", the room is the bed's.
            frame.slots.insert(frame.slots.index(route[-1]) + 1, slot)
    return route


def _in_room(talk: Discourse, frame: Frame, slot: Slot) -> bool:
    """Whether a room may say where the objects are now: one is there, or may be."""
    scene = talk.scene
    found = rooms_named(slot.first.phrase, scene.world, scene.here)
    objects = (obj for one in frame.objects for obj in scene.find(one))
    there = any(scene.world.is_in_room(obj, room) for obj in objects for room in found)
    return there or not scene.world.complete or any(not one.phrase.types for one in frame.objects)


def _describes_object(talk: Discourse, frame: Frame, first: Slot, second: Slot) -> bool:
    """ "The apple on the table in the fridge", against "in the drawer in the desk"."""
    if first.relation not in RESTING or second.onward or not frame.objects:
        return False
    if first.first.has("pickupable") or second.first.phrase.kind is not Kind.THING:
        return lies_there(talk, frame, first) and second.first.phrase.kind is Kind.THING
    between = frame.slots[frame.slots.index(first) + 1 : frame.slots.index(second)]
    if lies_there(talk, frame, first):
        return True
    if between or _SIDES.intersection(second.first.phrase.parts):
        return False
    return (first.relation, second.relation) == ("on", "in")


def _claim_landmark(frame: Frame) -> list[Slot]:
    """ "Next to the TV", "on the laptop": places that hold nothing themselves."""
    slots = [
        slot
        for slot in frame.free((*DIRECTED, *RESTING, *BESIDE))
        if slot.first.phrase.kind in (Kind.THING, Kind.PRONOUN, Kind.UNMODELLED)
        and slot.relation != "away"
    ]
    return ([slot for slot in slots if slot.relation not in BESIDE] or slots)[:1]


def send(talk: Discourse, things: Sequence[Referent], route: Sequence[Slot]) -> None:
    """Want the things at each place of the route in turn."""
    loads = [t for t in things if talk.carrier(t) is t or talk.carrier(t) not in things]
    for slot in route:
        place = _place(talk, slot, things)
        inside = slot.relation in ("on", "onto") and kinds.kind(place.types[0]).encloses
        if inside:
            talk.dialogue.note(f"Nothing can be put on {place.words}, so it goes inside.")
        for at, load in enumerate(_served(talk, load, place) for load in loads):
            whole_loaf = load.types[0] == "Bread" and not talk.wanted(Predicate.SLICED, load)
            if whole_loaf and place.types[0] == "Toaster":
                talk.dialogue.note("Only a slice of bread fits in a toaster.")
                talk.want_state(load, "sliced")
            draft = talk.want(Predicate.IN, load, place)
            draft.ordered = slot.onward and at == 0
            draft.approximates = f"put it on {place.words}" if inside else place.stands_for
        place.stands_for = ""
        if place.can(portable):
            loads = [place]


def _served(talk: Discourse, load: Referent, place: Referent) -> Referent:
    """In "fry an egg and put it on a plate", the egg goes there without its pan."""
    held = [w.subject for w in talk.drafts if w.predicate is Predicate.IN and w.target is load]
    apart = place.can(portable) and not kinds.fits(load.types[0], place.types[0])
    return (held[-1] if held and apart else None) or load


def _place(talk: Discourse, slot: Slot, things: Sequence[Referent]) -> Referent:
    _as_whole(talk, slot)
    phrase = slot.first.phrase
    if names_room(phrase, talk.scene.world):
        return _surfaces_in(talk, slot, things)
    if (
        slot.relation in ("on", "onto")
        and phrase.types[:1] == ("Cabinet",)
        and talk.scene.substitute
    ):
        # What has a top to put things on is not one of AI2-THOR's cabinets.
        tops = ("Dresser", "SideTable", "CounterTop", "Cabinet")
        slot.first.phrase = replace(phrase, types=tops)
    hollow = any(kinds.kind(name).encloses or kinds.kind(name).basin for name in phrase.types[:1])
    if hollow and slot.relation != "in" and _SIDES.intersection(phrase.parts):
        inside = kinds.kind(phrase.types[0]).basin and slot.relation != "at"
        slot.relation = slot.relation if inside or slot.relation == "into" else "near"
    direct = slot.relation in (*RESTING, *DIRECTED, "at")
    landmark = talk.other(slot, holder if direct else anything, things, several=direct)
    direct |= slot.relation == "under" and landmark.types[0] == "CoffeeMachine"
    into = slot.relation in ("in", "into") and landmark.types[0] != "Faucet"
    drawers = _drawers_of(talk, landmark) if into and landmark.types[0] in _SURFACES else None
    if not drawers and (into or (direct and landmark.can(holder))):
        return landmark
    if landmark.every or landmark.count > 1:
        raise Unreadable(f"I cannot put things {slot.words}. Where should they go?", settled=True)
    slot.first.settled = True
    for partner in slot.mentions[1:] if slot.relation == "between" else ():
        partner.settled = True
    if drawers:
        return drawers
    if landmark.types[0] == "Faucet" and slot.relation not in ("near", "by"):
        return talk.assumed("the sink", ("SinkBasin", "BathtubBasin"))
    surface = _surface_by(talk, landmark, slot, things)
    surface.stands_for = f"put it {slot.words}"
    return surface


def _as_whole(talk: Discourse, slot: Slot) -> None:
    """ "The top shelf of the fridge" is the fridge, whose shelves are no objects of their own."""
    mention, scene = slot.first, talk.scene
    phrase = mention.phrase
    hints = [hint for hint in mention.hints[:1] if hint.relation in ("of", "in")]
    whole = hints[0].first.phrase if hints else phrase.owner
    if phrase.types[:1] != ("Shelf",) or whole is None or not whole.types:
        return
    if not (kinds.kind(whole.types[0]).encloses and whole.types[0] in scene.world.by_type):
        return
    owners = scene.find(Mention(whole))
    if owners and not any(built_into(o, owner) for o in scene.find(mention) for owner in owners):
        mention.phrase = replace(whole, parts=(phrase.head,))
        mention.hints = mention.hints[len(hints) :]
        slot.relation = kinds.kind(whole.types[0]).preposition
        talk.dialogue.note(f"Could not check the spot that '{phrase.words}' names.")
        for hint in hints:
            hint.settle()


def _surfaces_in(talk: Discourse, slot: Slot, things: Sequence[Referent]) -> Referent:
    """To take a thing to a room is to put it on anything there that takes it, or on the floor."""
    world, room = talk.scene.world, talk.other(slot, anything, things, several=True)
    if room.every or room.count > 1:
        raise Unreadable(f"I cannot put things {slot.words}. Which room?", settled=True)
    slot.first.settled = True
    enter(talk, room)
    surfaces = [
        obj
        for obj in world.of_type(*_SURFACES, "Shelf", "Bed", "Sofa")
        if any(world.is_in_room(obj, there) for there in talk.scene.here)
        and all(kinds.fits(t.types[0], obj.object_type, free=world.free_placement) for t in things)
    ]
    if not (surfaces or world.complete):
        talk.scene.require_all_of([*_SURFACES, *(there.room_id for there in talk.scene.here)])
    return replace(talk.scene.of_objects(room.words, surfaces or room.objects), every=False)


def _drawers_of(talk: Discourse, furniture: Referent) -> Referent | None:
    """ "In the nightstand" is in its drawer."""
    owners = [obj for obj in furniture.objects if obj.object_type == furniture.types[0]]
    drawers = talk.scene.world.of_type("Drawer")
    found = [drawer for drawer in drawers if any(built_into(drawer, owner) for owner in owners)]
    if not found:
        return None
    talk.dialogue.note(f"Took 'in {furniture.words}' to mean in its drawer.")
    return replace(talk.scene.of_objects(furniture.words, found), every=False)


def _surface_by(
    talk: Discourse, landmark: Referent, slot: Slot, things: Sequence[Referent]
) -> Referent:
    """What the landmark stands on, or else the nearest surface or cupboard."""
    scene, world = talk.scene, talk.scene.world
    said = f"{slot.said or slot.relation} {landmark.words}"
    if planned := talk.wanted(Predicate.IN, landmark):
        return planned.target or landmark
    marks = [obj for obj in landmark.objects if obj.object_type == landmark.objects[0].object_type]
    cupboard = slot.relation in ("under", "above") and not landmark.can(portable)
    types = ("Cabinet", "Shelf") if cupboard else (*_SURFACES, "Shelf")
    if not marks:
        return talk.assumed(said, types)
    under = [
        place
        for mark in marks
        for place in world.parents(mark)
        if not (cupboard or place.pickupable or place.object_type in ("Floor", "SinkBasin"))
        and not any(
            world.is_in(obj, place) for thing in things for obj in thing.objects[:1] if marks[1:]
        )
    ]

    def distance(place: WorldObject) -> float:
        rise = place.position.y - marks[0].position.y
        wrong_side = cupboard and (rise > 0) != (slot.relation == "above")
        return min(gap(place, mark) for mark in marks) + 10 * wrong_side + 0.01 * abs(rise)

    others = [place for place in world.of_type(*types) if place not in marks]
    best = min(under, key=lambda p: kinds.kind(p.object_type).encloses, default=None)
    best = best or min(others, key=distance, default=None)
    if cupboard and world.complete and (best is None or distance(best) > BESIDE_M):
        question = f"I cannot put anything {said}. Where should it go?"
        raise Unreadable(question, settled=True)
    if best is None:
        return talk.assumed(said, ("Floor",))
    word = kinds.kind(best.object_type).preposition
    talk.dialogue.note(f"Took '{said}' to mean {word} the {kinds.words(best.object_type)} there.")
    return scene.of_objects(said, [best])


def ask_where(talk: Discourse, things: Sequence[Referent], question: str = "") -> Referent:
    """Raises the question, unless it has been answered."""
    world, load = talk.scene.world, things[0].types[0]
    pinned = talk.scene.pinned
    if pinned and pinned.receptacle and not any(pinned in thing.objects for thing in things):
        return talk.scene.of_objects("there", [pinned])
    fitting = [
        f"the {kinds.words(name)}"
        for name, objects in world.by_type.items()
        if objects[0].receptacle and not objects[0].pickupable and kinds.fits(load, name)
    ]
    types = talk.dialogue.types(question or f"Where should {things[0].words} go?", sorted(fitting))
    return talk.scene.of_types("that place", types)
