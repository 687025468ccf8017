"""Verbs that leave it to the robot to know where things belong."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, RESTING, Frame, Mention
from pyplanner.household.language.goal_drafts import Referent, anything, base_type, holder, portable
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
    route = claim_route(talk, frame) if frame.free((*RESTING, *DIRECTED)) else []
    things = talk.themes(frame, portable, moving=True)
    if route:
        send(talk, things, route)
        return
    for thing in things:
        if discards:
            talk.want(Predicate.IN, thing, talk.assumed("a bin", ("GarbageCan",)))
        elif thing.every and len(thing.types) > 1:
            _send_home(talk, thing.objects, ())
        else:
            home = _origin(talk, frame, thing) or _home(talk, thing.types[0], ())
            talk.want(Predicate.IN, thing, home or ask_where(talk, [thing]))


def _origin(talk: Discourse, frame: Frame, thing: Referent) -> Referent | None:
    """Where "back" is, for something that this request has taken from there."""
    if frame.clause.action != "return" or not any(w.subject is thing for w in talk.wants):
        return None
    world = talk.scene.world
    for obj in sorted(
        thing.objects, key=lambda o: (thing.types.index(base_type(o)), world.distance(o))
    ):
        for place in world.parents(obj):
            thing.narrow(lambda other, kept=obj: other is kept)  # type: ignore[misc]
            return talk.scene.of_objects("where it was", [place])
    return None


def _home(talk: Discourse, name: str, not_these: Sequence[str]) -> Referent | None:
    scene = talk.scene
    homes = [
        home
        for home in scene.lexicon.homes.get(name, ())
        if home not in not_these and kinds.fits(name, home)
    ]
    if scene.world.complete:
        homes = [home for home in homes if home in scene.world.by_type]
    if not homes:
        return None
    word = kinds.kind(homes[0]).preposition
    talk.dialogue.note(
        f"Took the {kinds.words(name)} to belong {word} the {kinds.words(homes[0])}."
    )
    place = scene.of_types("its place", homes)
    place.expected, place.any_type = "", True
    return place


def _send_home(
    talk: Discourse, objects: Sequence[WorldObject], sources: Sequence[WorldObject]
) -> None:
    for obj in objects:
        thing = talk.scene.of_objects(kinds.words(obj.object_type), [obj])
        if home := _home(talk, base_type(obj), [source.object_type for source in sources]):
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
        lying = [
            obj
            for obj in world.objects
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
    spared = [
        obj for mention in (kept.mentions if kept else ()) for obj in talk.scene.find(mention)
    ]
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
            talk.wants[:] = [
                w for w in talk.wants if not (w.subject is thing and w.incidental and w.value)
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
