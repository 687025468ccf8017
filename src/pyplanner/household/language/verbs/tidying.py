"""Verbs that leave it to the robot to know where things belong."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, RESTING, Frame, Mention
from pyplanner.household.language.geometry import resting_place
from pyplanner.household.language.goal_drafts import Referent, anything, base_type, holder, portable
from pyplanner.household.language.rooms import names_room
from pyplanner.household.language.syntax import Kind, Unreadable
from pyplanner.household.language.verbs import liquids, treating
from pyplanner.household.language.verbs.destinations import ask_where, claim_route, lies_there, send
from pyplanner.world import WorldObject, kinds

_NO_PLACE_FOR_THINGS = ("Floor", "Sofa", "ArmChair", "Chair", "Bed", "Ottoman")


def stow(talk: Discourse, frame: Frame) -> None:
    if _is_room(frame):
        tidy(talk, frame)
        return
    discards = frame.clause.action == "discard"
    for slot in frame.free(RESTING):
        in_bin = "GarbageCan" in slot.first.phrase.types
        describes = frame.clause.action != "return" and lies_there(talk, frame, slot)
        slot.relative = not in_bin and (discards or describes)
    for slot in frame.free(("in",)):  # "Put away the books in the bedroom"
        slot.relative |= bool(slot.first.phrase.room) and frame.clause.action != "return"
    route = claim_route(talk, frame) if frame.free((*RESTING, *DIRECTED)) else []
    things = talk.themes(frame, portable, moving=True)
    if route:
        send(talk, things, route)
        return
    for mention in frame.objects:
        mention.settled = True  # Each of a group has its own place, and so its own draft.
    for thing in things:
        if discards:
            talk.want(Predicate.IN, thing, talk.assumed("a bin", ("GarbageCan",)))
        elif thing.every and len(thing.types) > 1 and frame.clause.action != "return":
            _send_home(talk, thing.objects, ())
        elif frame.clause.action == "return":
            _send_back(talk, thing)
        else:
            home = _home(talk, thing.types[0], (), thing.likeliest())
            talk.want(Predicate.IN, thing, home or ask_where(talk, [thing]))


def _send_back(talk: Discourse, thing: Referent) -> None:
    """ "Back" is where this request found it, or else where an earlier task did."""
    scene, world = talk.scene, talk.scene.world
    scene.require_seen(thing)
    taken = any(draft.subject is thing for draft in talk.drafts)
    places: dict[WorldObject, WorldObject] = {}
    for obj in sorted(thing.likeliest(), key=world.distance):
        before = world.by_id.get(scene.origins.get(obj.object_id, ""))
        if place := (resting_place(obj, world) if taken else None) or before:
            places[obj] = place
    if not places or len(places) < (len(thing.objects) if thing.every else thing.count):
        question = f"I do not know where {thing.words} was. Where should it go?"
        talk.want(Predicate.IN, thing, ask_where(talk, [thing], question))
        return
    chosen = list(places)[: None if thing.every else thing.count]
    thing.narrow(chosen.__contains__)
    for obj in chosen:
        one = scene.of_objects(thing.words, [obj]) if chosen[1:] else thing
        talk.want(Predicate.IN, one, scene.of_objects("where it was", [places[obj]]))


def _home(
    talk: Discourse, name: str, not_these: Sequence[str], objects: Sequence[WorldObject]
) -> Referent | None:
    """Where a type belongs. A second-best place will not do for what is there already."""
    scene = talk.scene
    homes = [
        home
        for home in scene.lexicon.homes.get(name, ())
        if home not in not_these and kinds.fits(name, home)
    ]
    if scene.world.complete:
        homes = [home for home in homes if home in scene.world.by_type]
    now = {place.object_type for obj in objects for place in scene.world.parents(obj)}
    homes[1:] = [home for home in homes[1:] if home not in now]
    if not homes:
        return None
    place = scene.of_types("its place", homes)
    place.expected, place.any_type = "", True
    here = [scene.world.room_of(obj) for obj in objects[:1]]
    if scene.world.layout.rooms[1:] and "Food" not in kinds.kind(name).materials:
        place.narrow(lambda obj: scene.world.room_of(obj) in here)
    word, noun = kinds.kind(place.types[0]).preposition, kinds.words(place.types[0])
    talk.dialogue.note(f"Took the {kinds.words(name)} to belong {word} the {noun}.")
    return place


def _send_home(
    talk: Discourse, objects: Sequence[WorldObject], sources: Sequence[WorldObject]
) -> None:
    for obj in objects:
        thing = talk.scene.of_objects(kinds.words(obj.object_type), [obj])
        thing.of_group = True
        if home := _home(talk, base_type(obj), [source.object_type for source in sources], [obj]):
            talk.want(Predicate.IN, thing, home)
        elif sources:
            source = talk.scene.of_objects("there", sources)
            source.every = False
            talk.want(Predicate.IN, thing, source, negated=True)
        else:
            talk.want(Predicate.IN, thing, ask_where(talk, [thing]))


def _is_room(frame: Frame) -> bool:
    def whole_room(mention: Mention) -> bool:
        phrase = mention.phrase
        vague = phrase.kind is Kind.EVERYTHING or (
            phrase.kind is Kind.SOMETHING and not phrase.count
        )
        return (phrase.kind is Kind.REGION and not phrase.parts) or (
            vague and (phrase.plural or phrase.kind is Kind.EVERYTHING or "clutter" in phrase.words)
        )

    said = [slot for slot in frame.slots if slot.first.names_something]
    return bool(frame.objects) and all(map(whole_room, frame.objects)) and not said


def tidy(talk: Discourse, frame: Frame) -> None:
    """Put away what lies about in the room, or clear a surface."""
    world, homes = talk.scene.world, talk.scene.lexicon.homes
    if _is_room(frame) or not (frame.objects or frame.slots):
        talk.scene.require_all_of()
        named = [one for one in frame.objects if names_room(one.phrase, world)]
        named += [s.first for s in frame.free(("in",)) if names_room(s.first.phrase, world)]
        within = [
            room
            for one in named
            for room in talk.scene.one_room(one.phrase, talk.scene.rooms(one.phrase))
        ]
        for mention in (*frame.objects, *named):
            mention.settled = not mention.phrase.descriptions
        lying = [
            obj
            for obj in world.objects
            if not within or world.room_of(obj) in within
            for place in world.parents(obj)[:1]
            if obj.pickupable
            and place.object_type in _NO_PLACE_FOR_THINGS
            and place.object_type not in homes.get(obj.object_type, (place.object_type,))
            and any(home in world.by_type for home in homes[obj.object_type])
        ]
        if not lying:
            raise Unreadable("I see nothing lying about. What should I put away?", settled=True)
        _send_home(talk, lying, ())
    elif frame.objects and (
        frame.objects[0].has("pickupable") or not frame.objects[0].phrase.types
    ):
        stow(talk, frame)
    else:
        _clear(talk, frame)


def _clear(talk: Discourse, frame: Frame) -> None:
    talk.scene.require_all_of()
    world = talk.scene.world
    route = claim_route(talk, frame) if frame.free(DIRECTED) else []
    kept = frame.claim(("except",))
    spared = []
    for mention in kept.mentions if kept else ():
        spared += talk.scene.find(mention)
        mention.settled = bool(mention.phrase.types)
    for mention in frame.objects:
        mention.settled = True
    for place in talk.themes(frame, holder):
        place.narrow(lambda obj: any(inner.pickupable for inner in world.contents(obj)))
        sources = [obj for obj in place.objects if obj.object_type == place.types[0]]
        loads = [
            obj
            for source in sources
            for obj in world.contents(source)
            if obj.pickupable
            and obj not in spared
            and not any(parent.pickupable for parent in world.parents(obj))
        ]
        if not loads:
            raise Unreadable(f"I see nothing in or on {place.words} to take away.", settled=True)
        if route:
            send(talk, [talk.scene.of_objects(f"what is in {place.words}", loads)], route)
        else:
            _send_home(talk, list(dict.fromkeys(loads)), sources)


def clean_up(talk: Discourse, frame: Frame) -> None:
    washable = any(one.has("dirtyable") or one.phrase.kind is Kind.PRONOUN for one in frame.objects)
    (treating.wash if washable else tidy)(talk, frame)


def wash_or_tidy(talk: Discourse, frame: Frame) -> None:
    """ "Clean the room" is tidying."""
    (tidy if _is_room(frame) else treating.wash)(talk, frame)


def empty(talk: Discourse, frame: Frame) -> None:
    """Of liquid if it can hold any and has no things in it; otherwise of things."""
    world = talk.scene.world
    objects = [obj for mention in frame.objects for obj in talk.scene.find(mention)]
    wet = any(obj.is_filled_with_liquid for obj in objects)
    if (
        objects
        and not wet
        and (not objects[0].can_fill_with_liquid or any(map(world.contents, objects)))
    ):
        _clear(talk, frame)
    elif frame.free((*DIRECTED, *RESTING, "over")):
        liquids.pour(talk, frame)
    else:
        for thing in talk.themes(frame, anything):
            talk.drafts[:] = [
                w for w in talk.drafts if not (w.subject is thing and w.incidental and w.value)
            ]
            talk.want_state(thing, "empty")


MEANINGS = {
    "stow": stow,
    "return": stow,
    "discard": stow,
    "tidy": tidy,
    "clean_up": clean_up,
    "wash": wash_or_tidy,
    "empty": empty,
}
