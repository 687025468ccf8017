"""Verbs of liquid: fill, pour, water."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, MEANS, RESTING, Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import Referent, anything, fillable, portable
from pyplanner.household.language.states import liquid_in
from pyplanner.household.language.syntax import Kind, Unreadable
from pyplanner.household.language.verbs.destinations import claim_route, send
from pyplanner.world import WorldObject, kinds

_AT = (*RESTING, *DIRECTED, "over", "at")
_SOURCES = {"Faucet": "water", "SinkBasin": "water", "CoffeeMachine": "coffee"}


def _is_liquid(mention: Mention) -> bool:
    return mention.phrase.kind is Kind.LIQUID


def _is_vessel(mention: Mention) -> bool:
    return not _is_liquid(mention) and mention.has("pickupable")


def _is_no_person(mention: Mention) -> bool:
    return mention.phrase.kind is not Kind.PERSON


def _pours(obj: WorldObject) -> bool:
    return obj.can_fill_with_liquid and obj.pickupable


def has_target(frame: Frame) -> bool:
    """ "Put water in the kettle" is pouring; "put the coffee on the table" moves a mug."""
    return any(
        slot.first.has("can_fill_with_liquid") or slot.first.phrase.kind is Kind.PRONOUN
        for slot in frame.free((*RESTING, *DIRECTED))[:1]
    )


def _claim_liquid(frame: Frame) -> str:
    slot = frame.claim((*MEANS, "of"), _is_liquid)
    if slot is None:
        return ""
    slot.first.settled = _is_plain(slot.first)
    return slot.first.phrase.liquid


def _is_plain(liquid: Mention) -> bool:
    """Whether it is "water", and not "hot water" or "two cups of water"."""
    phrase = liquid.phrase
    return not (
        phrase.states or phrase.descriptions or phrase.count or phrase.parts or liquid.alternatives
    )


def _claim_source(frame: Frame, liquid: str) -> tuple[Slot | None, str]:
    """The vessel to pour from, and the liquid. A tap or a coffee machine only says which liquid."""
    ways = ("from", "at", "in", "under", *MEANS)
    while tap := frame.claim(ways, lambda one: "".join(one.phrase.types[:1]) in _SOURCES):
        gives = _SOURCES[tap.first.phrase.types[0]]
        tap.first.settled, liquid = liquid in ("", gives), liquid or gives
    return frame.claim(("from", *MEANS), _is_vessel), liquid


def fill(talk: Discourse, frame: Frame) -> None:
    liquid = _claim_liquid(frame)
    for slot in frame.free(MEANS[::2]) if liquid else ():
        slot.relative = not slot.first.has("can_fill_with_liquid")  # "the bowl with a spoon in it"
    if not liquid and (
        goods := frame.claim(MEANS[::2], lambda one: not one.has("can_fill_with_liquid"))
    ):
        places = talk.themes(frame, anything)  # "fill the bowl with apples"
        for mention in goods.mentions:
            for thing in talk.refer(mention, portable, unlike=places):
                talk.want(Predicate.IN, thing, places[0])
        return
    source, liquid = _claim_source(frame, liquid)
    route = claim_route(talk, frame) if frame.free(DIRECTED) else []
    things = talk.themes(frame, fillable)
    vessel = talk.other(source, _pours, things) if source else None
    for thing in things:
        _wet(talk, thing, vessel, liquid or ("" if vessel else "water"), fills=True)
    for mention in frame.objects:
        mention.settled |= any(kinds.kind(name).basin for name in mention.phrase.types)
    send(talk, things, route)


def pour(talk: Discourse, frame: Frame) -> None:
    """ "Pour water from the mug on the plant", "pour the mug out", "pour me a glass of water"."""
    liquid = _claim_liquid(frame)
    aim = frame.claim(DIRECTED, _is_no_person) or frame.claim(_AT, _is_no_person)
    source, liquid = _claim_source(frame, liquid)
    served = frame.claim(DIRECTED, lambda one: one.phrase.kind is Kind.PERSON) is not None
    first = frame.objects[0] if frame.objects else None
    if first and not aim and (liquid or source) and not _is_liquid(first):
        aim, first = Slot("on", frame.objects), None  # "pour the plant with water"
    elif first and _is_liquid(first):
        liquid = first.phrase.liquid
    vessel = None
    if first and _is_liquid(first) and (source or aim):
        inside = frame.claim(RESTING, _is_vessel)  # "pour the wine in the bottle into the mug"
        source, first.settled = source or inside, _is_plain(first)
        frame.attach()
    elif first or not (aim and liquid):
        vessel = talk.themes(frame, _pours)[0]
        wasted = {"out", "away"} & {*frame.clause.particles, *frame.clause.verb.split()}
        drink = served or (first and first.phrase.liquid and not vessel.definite)
        if drink and not (aim or wasted):
            return  # Naming "a glass of water" has asked for it.
    else:
        frame.attach()
    if source:
        vessel = talk.other(source, _pours)
    if aim:
        target = talk.other(aim, anything, [vessel] if vessel else [], several=not vessel)
        _wet(talk, target, vessel, liquid, fills=False)
    elif vessel:
        _pour_from(talk, vessel, None, liquid)


def _wet(
    talk: Discourse, target: Referent, vessel: Referent | None, liquid: str, *, fills: bool
) -> None:
    takes_it = target.can(fillable)
    if vessel is None and (takes_it or fills):
        if target.can(lambda obj: kinds.kind(obj.object_type).basin):
            tap = talk.assumed("the tap", ("Faucet",))
            tap.narrow([talk.scene.world.tap_of(obj) for obj in target.likeliest()].__contains__)
            talk.want(Predicate.SWITCHED_ON, tap).approximates = f"fill {target.words}"
            talk.want(Predicate.SWITCHED_ON, tap, negated=True)
        else:
            talk.want(Predicate.FILLED, target, value=liquid)
        return
    if vessel is None:
        vessel = _vessel_for(talk, liquid or "water", [target])
    liquid = liquid or _contents(talk, vessel)
    _pour_from(talk, vessel, target, liquid)
    if takes_it:
        talk.want(Predicate.FILLED, target, value=liquid)


def _contents(talk: Discourse, vessel: Referent) -> str:
    """What a vessel will hold: what the request has put in it, or else what it holds now."""
    if filled := talk.wanted(Predicate.FILLED, vessel):
        return filled.value
    talk.scene.require_seen(vessel)
    if vessel.narrow(lambda obj: obj.is_filled_with_liquid):
        return liquid_in(vessel.objects[0])
    reason = f"There is nothing in {vessel.words} to pour."
    talk.dialogue.concede(f"what is in {vessel.words}", reason, "fill it with water first")
    return "water"


def _pour_from(talk: Discourse, vessel: Referent, target: Referent | None, liquid: str) -> None:
    vessel.require(_pours)
    vessel.narrow(lambda obj: obj.is_filled_with_liquid and liquid in ("", liquid_in(obj)))
    talk.want(Predicate.POURED, vessel, target, value=liquid)


def _vessel_for(talk: Discourse, liquid: str, unlike: Sequence[Referent]) -> Referent:
    vessel = talk.assumed(f"something to hold {liquid}", talk.scene.lexicon.vessels[liquid], _pours)
    if vessel in unlike:
        raise Unreadable(f"What should I pour the {liquid} from?", settled=True)
    return vessel


def water(talk: Discourse, frame: Frame) -> None:
    source, liquid = _claim_source(frame, _claim_liquid(frame) or "water")
    plants = talk.themes(frame, lambda obj: obj.object_type == "HousePlant")
    vessel = talk.other(source, _pours, plants) if source else None
    for plant in plants:
        _wet(talk, plant, vessel, liquid, fills=False)


MEANINGS = {"fill": fill, "pour": pour, "water": water}
