"""Verbs that change a thing: wash, heat, cook, cool, slice, break, dirty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse, need_of
from pyplanner.household.language.frames import DIRECTED, MEANS, RESTING, Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import Need, Referent, anything, holder, portable
from pyplanner.household.language.syntax import Kind
from pyplanner.household.language.verbs.destinations import claim_route, is_place, lies_there, send
from pyplanner.world import kinds

_HEATERS = ("Microwave", "StoveBurner", "Toaster")
_COOKWARE = ("Pan", "Pot", "Kettle")
_WITH = (*RESTING, *MEANS, "at", "by", "under", "over", "into")
_ONLY_CLEANS = ("clean", "clean up", "wipe", "wipe down", "polish", "dust")


def _is(types: Sequence[str]) -> Need:
    return lambda obj: obj.object_type in types


def _claim_tool(frame: Frame, types: Sequence[str]) -> Slot | None:
    return frame.claim(_WITH, lambda mention: not set(mention.phrase.types[:2]).isdisjoint(types))


def _claim_rest(talk: Discourse, frame: Frame) -> list[Slot]:
    """ "Chill the cup on the table", when no cup is there, says where it should end up."""
    for slot in frame.free(RESTING):
        slot.relative = (
            not is_place(slot.first)
            or slot.first.phrase.kind is not Kind.THING
            or (not talk.scene.world.complete and not slot.first.has("pickupable"))
            or any(one.phrase.plural or "every" in one.phrase.determiners for one in frame.objects)
            or lies_there(talk, frame, slot)
        )
        if not (slot.relative or slot.first.has("pickupable")) and frame.objects:
            said = f"{slot.relation} {slot.first.phrase.words}"
            talk.dialogue.note(f"It is not {said} now, so that is where it is to end up.")
    for slot in frame.free(DIRECTED):
        slot.relative = not is_place(slot.first) or slot.first.phrase.kind is Kind.UNKNOWN
    return claim_route(talk, frame) if frame.free((*RESTING, *DIRECTED)) else []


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
    _claim_tool(frame, ("SinkBasin", "Sink", "Faucet", "BathtubBasin"))
    while tool := frame.claim(MEANS[:2], lambda one: one.phrase.kind is not Kind.UNKNOWN):
        if tool.first.phrase.kind is not Kind.LIQUID:
            talk.dialogue.note(
                f"Washing takes water alone, so {tool.first.phrase.words} is not used."
            )
    _treat(talk, frame, "clean" if frame.clause.verb in _ONLY_CLEANS else "washed")


def cool(talk: Discourse, frame: Frame) -> None:
    fridge = _claim_tool(frame, ("Fridge",))
    things = _treat(talk, frame, "cooled")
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
            types = vessel.first.phrase.types if vessel else ("Kettle", "Pot")
            mention.phrase, vessel = replace(mention.phrase, types=types), None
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
    # "Into pieces" and "in half" say nothing more.
    frame.claim(("into", "in"), lambda one: "sliced" in one.phrase.states and not one.phrase.types)
    frame.slots = [s for s in frame.slots if s.first.phrase.head not in ("half", "one")]
    route = _claim_rest(talk, frame)
    things = talk.themes(frame, need_of("sliced"))
    if knife and knife.first.phrase.kind is Kind.THING:
        tool = talk.other(knife, anything, things)
        if not tool.can(lambda obj: kinds.kind(obj.object_type).blade):
            talk.dialogue.note(f"Only a knife cuts, so {tool.words} is not used.")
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
    route = _claim_rest(talk, frame)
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
