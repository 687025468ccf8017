"""Verbs that change a thing: wash, heat, cook, cool, slice, break, dirty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language import prohibitions
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, MEANS, RESTING, Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import Need, Referent, anything, holder, portable
from pyplanner.household.language.states import need_of
from pyplanner.household.language.syntax import Kind
from pyplanner.household.language.verbs.destinations import claim_route, is_place, lies_there, send
from pyplanner.world import kinds

_HEATERS = ("Microwave", "StoveBurner", "Toaster")
_BASINS = ("SinkBasin", "BathtubBasin")
_COOKWARE = ("Pan", "Pot", "Kettle")
_WITH = (*RESTING, *MEANS, "at", "by", "under", "over", "into")
_ONLY_CLEANS = ("clean", "clean up", "wipe", "wipe down", "polish", "dust")


def _is(types: Sequence[str]) -> Need:
    return lambda obj: obj.object_type in types


def _claim_tool(frame: Frame, types: Sequence[str]) -> Slot | None:
    return frame.claim(_WITH, lambda mention: not set(mention.phrase.types[:2]).isdisjoint(types))


def _claim_rest(talk: Discourse, frame: Frame, *, there: bool = False) -> list[Slot]:
    """ "Chill the cup on the table", when no cup is there, may say where it should end up.

    That is in doubt, unless the act is one that is done `there`, as breaking is.
    """
    for slot in frame.free(RESTING):
        slot.relative = (
            not is_place(slot.first)
            or slot.first.phrase.kind is not Kind.THING
            or (not talk.scene.world.complete and not slot.first.has("pickupable"))
            or any(one.phrase.plural or "every" in one.phrase.determiners for one in frame.objects)
            or lies_there(talk, frame, slot)
        )
        named = [one for one in frame.objects if one.phrase.kind is Kind.THING]
        if not (slot.relative or there) and named and not _has_been_put(talk, named[0], slot):
            said = f"{named[0].phrase.words} {slot.words}"
            talk.dialogue.concede(
                said, f"Nothing fits '{said}'.", f"put it {slot.words} afterwards"
            )
    for slot in frame.free(DIRECTED):
        slot.relative = not is_place(slot.first) or slot.first.phrase.kind is Kind.UNKNOWN
    return claim_route(talk, frame) if frame.free((*RESTING, *DIRECTED)) else []


def _has_been_put(talk: Discourse, mention: Mention, slot: Slot) -> bool:
    return any(
        draft.subject.types[0] in mention.phrase.types
        and draft.target.types[0] in slot.first.phrase.types
        for draft in talk.drafts
        if draft.subject and draft.target
    )


def _use_only(talk: Discourse, slot: Slot, others: Sequence[str]) -> None:
    """ "Wash it in the bathtub" rules out the sink."""
    slot.first.settled = True
    tool = talk.other(slot, anything)
    rest = [obj for obj in talk.scene.world.of_type(*others) if obj not in tool.objects]
    if tool.types[0] in others and rest and talk.scene.world.complete:
        # Another basin may be where it lies or is to end, so long as that basin's tap stays off.
        world = talk.scene.world
        own = [world.tap_of(obj) for obj in tool.objects]
        dry = {obj: tap for obj in rest if (tap := world.tap_of(obj)) and tap not in own}
        wet = [obj for obj in rest if obj not in dry or world.is_on(dry[obj])]
        for ban, objects in (
            (prohibitions.avoiding, wet),
            (prohibitions.hands_off, [*dry.values()]),
        ):
            talk.constraints += ban(slot.words, talk.scene.of_objects("", objects))


def _treat(talk: Discourse, frame: Frame, state: str) -> list[Referent]:
    route = _claim_rest(talk, frame)
    things = talk.themes(frame, need_of(state))
    for thing in things:
        fixed = not thing.can(lambda obj: obj.pickupable or obj.dirtyable)
        if fixed and state in ("clean", "washed"):
            thing.every = False  # AI2-THOR has no dirt on most furniture.
            talk.want(Predicate.NEAR, thing).approximates = f"clean {thing.words}"
            continue
        talk.want_state(thing, "clean" if state == "washed" and thing.every else state)
    send(talk, things, route)
    return things


def wash(talk: Discourse, frame: Frame) -> None:
    basins = list(iter(lambda: _claim_tool(frame, (*_BASINS, "Sink", "Faucet")), None))
    while tool := frame.claim((*MEANS[:2], "under", "in"), lambda one: _washes(one, frame)):
        tool.settle()
        for mention in tool.mentions:
            if mention.phrase.liquid != "water" or mention.phrase.states not in ((), ("running",)):
                reason = "I wash under the tap, with nothing else and at no set temperature."
                talk.dialogue.concede(tool.words, reason, f"do without {mention.phrase.words}")
    things = _treat(talk, frame, "clean" if frame.clause.verb in _ONLY_CLEANS else "washed")
    for basin in basins:
        _use_only(talk, basin, _BASINS)
    talk.introduce(*things)


def _washes(mention: Mention, frame: Frame) -> bool:
    slot = next(slot for slot in frame.slots if slot.first is mention)
    means = slot.relation in MEANS and mention.phrase.kind is not Kind.UNKNOWN
    return means or mention.phrase.kind is Kind.LIQUID


def cool(talk: Discourse, frame: Frame) -> None:
    fridge = _claim_tool(frame, ("Fridge",))
    things = _treat(talk, frame, "cooled")
    if fridge:
        _use_only(talk, fridge, ("Fridge",))
        talk.introduce(*things)
    for thing in things if fridge or frame.clause.verb in ("refrigerate", "freeze") else ():
        placed = talk.wanted(Predicate.IN, talk.carrier(thing))
        if not (placed and placed.clause == talk.clause):
            place = talk.assumed("the fridge", ("Fridge",))
            talk.want(Predicate.IN, talk.carrier(thing), place).incidental = True


def heat(talk: Discourse, frame: Frame) -> None:
    """Heat, cook, fry, boil, toast or microwave, in the vessel and the appliance that are named."""
    action = frame.clause.action
    source = _claim_tool(frame, _HEATERS)
    vessel = frame.claim(_WITH, lambda one: one.has("pickupable") and _holds_food(one))
    route = _claim_rest(talk, frame)
    on_stove = action in ("fry", "boil") or (
        source and "StoveBurner" in source.first.phrase.types[:1]
    )
    for mention in frame.objects:
        if mention.phrase.kind is Kind.LIQUID and (vessel or on_stove):
            mention.phrase = replace(mention.phrase, types=("Kettle", "Pot"))
            if vessel:
                mention.phrase = replace(vessel.first.phrase, liquid=mention.phrase.liquid)
                vessel.role, vessel.first.settled, vessel = False, True, None
    things = talk.themes(frame, portable)
    heater = talk.other(source, _is(_HEATERS), things) if source else None
    if action == "microwave":
        heater = heater or talk.assumed("the microwave", ("Microwave",))
    for thing in things:
        outer = talk.other(vessel, holder, things) if vessel else None
        loose = talk.carrier(thing) is thing and not thing.can(_is(_COOKWARE))
        if outer is None and on_stove and loose and not _rules_out_pans(frame):
            outer = talk.assumed("a pan", ("Pot", "Pan") if action == "boil" else ("Pan", "Pot"))
        if action == "boil" and (outer or thing).types[0] in ("Kettle", "Pot"):
            talk.want(Predicate.FILLED, outer or thing, value="water")
        cooks = action in ("cook", "fry") or (action == "boil" and thing.types[0] == "Potato")
        if action == "toast" and thing.types[0] == "Bread":
            talk.want_state(thing, "sliced")
        talk.want_state(thing, "toasted" if action == "toast" else "cooked" if cooks else "heated")
        if outer:
            talk.want(Predicate.IN, thing, outer)
        if heater:
            talk.want(Predicate.IN, talk.carrier(thing), heater)
    send(talk, things, route)


def _holds_food(mention: Mention) -> bool:
    return mention.phrase.kind is Kind.THING and (
        mention.has("receptacle") or mention.has("can_fill_with_liquid")
    )


def _rules_out_pans(frame: Frame) -> bool:
    without = (slot.first for slot in frame.slots if slot.relation == "without")
    return any(not set(mention.phrase.types).isdisjoint(_COOKWARE) for mention in without)


def cut(talk: Discourse, frame: Frame) -> None:
    knife = frame.claim(MEANS[:2], lambda one: one.phrase.kind in (Kind.THING, Kind.PRONOUN))
    for slot in frame.free(("into", "in", "to")):
        phrase = slot.first.phrase
        if not phrase.types and (
            "sliced" in phrase.states or phrase.count or "half" in phrase.parts
        ):
            slot.role, slot.first.settled = True, True  # "Into pieces" says nothing more.
            if phrase.count or phrase.descriptions or "sliced" not in phrase.states:
                talk.dialogue.concede(slot.words, "I cannot choose how a thing is cut.", "slice it")
    route = _claim_rest(talk, frame)
    things = talk.themes(frame, need_of("sliced"))
    if knife:
        tool = talk.other(knife, lambda obj: kinds.kind(obj.object_type).blade, things)
        knife.first.settled = True
        if not tool.can(lambda obj: kinds.kind(obj.object_type).blade):
            talk.dialogue.concede(knife.words, "Only a knife cuts.", f"do without {tool.words}")
        elif len(tool.types) == 1 and not talk.wanted(Predicate.HELD, tool):
            talk.want(Predicate.HELD, tool)
    for thing in things:
        talk.want_state(thing, "sliced")
    send(talk, things, route)


def smash(talk: Discourse, frame: Frame) -> None:
    """To break an egg into a bowl is to crack it."""
    into = any(slot.first.has("pickupable") for slot in frame.free((*RESTING, *DIRECTED)))
    if into and any(one.phrase.types == ("Egg",) for one in frame.objects):
        cut(talk, frame)
        return
    frame.claim(MEANS[:2])
    route = _claim_rest(talk, frame, there=True)
    things = talk.themes(frame, need_of("broken"))
    send(talk, [thing for thing in things if thing.can(portable)], route)
    for thing in things:
        talk.want_state(thing, "broken")


def crack(talk: Discourse, frame: Frame) -> None:
    eggs = all(one.phrase.types in ((), ("Egg",)) for one in frame.objects)
    (cut if eggs else smash)(talk, frame)


def soil(talk: Discourse, frame: Frame) -> None:
    frame.claim(MEANS[:2])
    for thing in talk.themes(frame, need_of("dirty")):
        talk.want_state(thing, "dirty")


MEANINGS = {
    **dict.fromkeys(("heat", "microwave", "cook", "fry", "boil", "toast"), heat),
    "cool": cool,
    "slice": cut,
    "crack": crack,
    "break": smash,
    "dirty": soil,
}
