"""Verbs that name the state itself: open, switch off, leave running, should be clean."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, MEANS, PLACES, RESTING, Frame, Mention
from pyplanner.household.language.goal_drafts import Referent, anything, portable, switchable
from pyplanner.household.language.lexicon import FACT_ACTION
from pyplanner.household.language.states import need_of
from pyplanner.household.language.syntax import BOUNDS, Kind, Unreadable
from pyplanner.household.language.verbs import attending, moving
from pyplanner.household.language.verbs.destinations import claim_route, is_place, send
from pyplanner.language.words import split
from pyplanner.world import kinds

_STATE_OF = {"open": "open", "close": "closed", "switch_on": "running", "switch_off": "stopped"}
_TRAIT_OF = {
    "open": "openable",
    "closed": "openable",
    "running": "toggleable",
    "stopped": "toggleable",
}
_STOVE = ("StoveBurner", "StoveKnob")


def _as_tap(mention: Mention) -> None:
    """To turn on the water, or the sink, is to turn on the tap."""
    phrase = mention.phrase
    if phrase.head == "water" or any(kinds.kind(name).basin for name in phrase.types[:1]):
        basin = None if phrase.liquid else phrase
        mention.phrase = replace(phrase, kind=Kind.THING, types=("Faucet",), liquid="", owner=basin)


def _as_device(talk: Discourse, frame: Frame) -> None:
    """The switch of the toaster, or on it, is the toaster."""
    for mention in frame.objects:
        phrase = mention.phrase
        if split(phrase.head) not in talk.scene.lexicon.controls:
            continue
        slots = [s for s in frame.free(("of", "on", "for")) if _is_device(s.first)][:1]
        device = slots[0].first if slots else Mention(phrase.owner or phrase)
        if _is_device(device):
            mention.phrase = (
                replace(device.phrase, words=phrase.words, plural=False)
                if not slots
                else device.phrase
            )
            device.settled = True
            frame.slots = [slot for slot in frame.slots if slot not in slots]


def _is_device(mention: Mention) -> bool:
    return mention.has("toggleable") or mention.has("is_heat_source")


def _as_all_that_can(mention: Mention, state: str, *, forbidden: bool) -> None:
    """ "Close everything" means all that opens, and "switch off anything" all that has a switch."""
    phrase = mention.phrase
    undoes = phrase.words == "anything" and (forbidden or state in ("closed", "stopped"))
    if state in _TRAIT_OF and (phrase.kind is Kind.EVERYTHING or undoes):
        known = kinds.all_kinds().items()
        types = tuple(name for name, kind in known if _TRAIT_OF[state] in kind.traits)
        mention.phrase = replace(phrase, kind=Kind.THING, types=types, plural=True, head="device")


def bring_about(talk: Discourse, frame: Frame, states: list[str]) -> list[Referent]:
    switches = states[0] in ("running", "stopped")
    if switches:
        _as_device(talk, frame)
    for mention in frame.objects:
        if switches:
            _as_tap(mention)
        _as_all_that_can(mention, states[0], forbidden=frame.clause.negated)
    for mention in frame.objects:  # "close the open drawers" with none open is no error
        said = mention.phrase.states
        kept = tuple(
            s for s in said if need_of(s) is not need_of(states[0]) or not mention.phrase.plural
        )
        mention.phrase = replace(mention.phrase, states=kept)
    timed = any(slot.first.phrase.kind is Kind.TIME for slot in frame.free(("for",)))
    held = frame.claim(MEANS[:2], lambda one: switches and one.has("pickupable"))
    inside = frame.claim(
        MEANS[2:],
        lambda one: switches and one.has("pickupable") and not one.phrase.determiners & {"none"},
    )
    things = talk.themes(frame, need_of(states[0]))
    if held and "none" not in held.first.phrase.determiners:
        talk.want(Predicate.HELD, talk.other(held, portable, things))
    if inside:
        load = talk.other(inside, portable, things)
        can_hold = things[0].can(lambda obj: obj.receptacle)
        talk.want(Predicate.IN, load, things[0]) if can_hold else talk.want(Predicate.HELD, load)
    for thing in things:
        if thing.types[0] in _STOVE:
            thing = _burner(talk, thing, states[0])
            for mention in frame.objects:
                mention.settled |= not set(_STOVE).isdisjoint(mention.phrase.types)
        for state in states:
            talk.want_state(thing, state)
        if timed and states == ["running"]:
            talk.want_state(thing, "stopped")
    return things


def _burner(talk: Discourse, stove: Referent, state: str) -> Referent:
    """ "The stove" is on if the burner in use is, and off only if all are."""
    for draft in reversed(talk.drafts):
        for used in (draft.target, draft.subject):
            if used and used.types[0] in _STOVE:
                return used
    stove.every |= state == "stopped" and not stove.unchecked
    return stove


def set_state(talk: Discourse, frame: Frame) -> None:
    state = _STATE_OF[frame.clause.action]
    if frame.clause.verb == "put on" and all(one.has("pickupable") for one in frame.objects):
        moving.put(talk, frame)
        return
    device = any(map(_is_device, frame.objects))
    door = all(one.has("openable") for one in frame.objects)
    if frame.clause.action in ("open", "close") and device and not door:
        state = "running" if state == "open" else "stopped"  # "close the tap"
    later = [result for result in frame.results if result != state and not frame.objects[1:]]
    bring_about(talk, frame, [state, *later] if frame.clause.action == "switch_on" else [state])


def switch(talk: Discourse, frame: Frame) -> None:
    if frame.results:
        bring_about(talk, frame, frame.results)
    elif not frame.objects:
        attending.go(talk, frame)  # "turn to the sink"
    elif frame.clause.particles:  # "turn the stove down"
        said = frame.objects[0].phrase.words
        question = f"I cannot {frame.clause.words}. Should I switch {said} on, or off?"
        choices = (f"turn on {said}", f"turn off {said}")
        raise Unreadable(question, choices=choices, settled=True)
    elif (
        len(frame.objects) + len(frame.free(("with",))) == 2
        and all(one.has("pickupable") for one in frame.objects)
        and frame.clause.verb == "switch"
    ):
        moving.swap(talk, frame)
    else:
        _as_device(talk, frame)
        for thing in talk.themes(frame, switchable):
            if not thing.can(switchable):
                raise Unreadable(f"I could not read '{frame.clause.words}'.")
            is_on = any(map(talk.scene.world.is_on, thing.objects[:1]))
            talk.want_state(thing, "stopped" if is_on else "running")


def be(talk: Discourse, frame: Frame) -> None:
    """ "Leave the tap running", "I want the mug in the sink", "make toast"."""
    action = frame.clause.action
    if any(one.phrase.determiners & BOUNDS for one in frame.objects):
        raise Unreadable(f"I cannot tell what '{frame.clause.words}' rules out.", settled=True)
    places = [slot for slot in frame.free((*RESTING, *DIRECTED)) if is_place(slot.first)]
    if frame.results:
        route = claim_route(talk, frame) if places and action != "make" else []
        things = bring_about(talk, frame, frame.results)
        send(talk, [thing for thing in things if thing.can(portable)], route)
    elif action == "make":
        _make(talk, frame)
    elif action == "leave" and not any(
        slot.first.phrase.types or slot.first.phrase.room for slot in frame.free(PLACES)
    ):
        _leave(talk, frame)
    elif action == "want" and not (
        places or any(s.first.phrase.room for s in frame.free(DIRECTED))
    ):
        before = len(talk.drafts)
        if any(one.phrase.liquid or "toasted" in one.phrase.states for one in frame.objects):
            talk.themes(frame, anything)
        if len(talk.drafts) == before:
            moving.take(talk, frame)
    else:
        moving.put(talk, frame)


def _make(talk: Discourse, frame: Frame) -> None:
    """The thing's own description says what is wanted: "coffee", "a baked potato"."""
    frame.claim(("to",), lambda one: one.phrase.kind is Kind.PERSON)
    brews = any(one.phrase.liquid == "coffee" for one in frame.objects)
    usual = ("CoffeeMachine" if brews else "Toaster",)
    if machine := frame.claim((*RESTING, *MEANS), lambda one: one.phrase.types[:1] == usual):
        machine.first.settled = True
    vessel = frame.claim((*RESTING, *MEANS), lambda one: one.has("can_fill_with_liquid"))
    for mention in frame.objects if vessel else ():
        if vessel and mention.phrase.kind is Kind.LIQUID:
            mention.phrase = replace(
                vessel.first.phrase,
                liquid=mention.phrase.liquid,
                states=vessel.first.phrase.states + mention.phrase.states,
            )
            vessel.role, vessel.first.settled = False, True
    route = claim_route(talk, frame) if frame.free((*RESTING, *DIRECTED)) else []
    things = talk.themes(frame, anything)
    for thing in things:
        described = [draft for draft in talk.drafts if draft.subject is thing]
        for draft in described:
            draft.incidental = False
        if not described and thing.types[0] in ("Egg", "Potato"):
            talk.want_state(thing, "cooked")
        elif not described:
            raise Unreadable(f"I do not know how to make {thing.words}. What should I do?")
    send(talk, things, route)


def _leave(talk: Discourse, frame: Frame) -> None:
    """ "... and leave it there" adds nothing."""
    for slot in frame.slots:
        if slot.first.phrase.head == "there":
            slot.settle()
    if not all(
        any(w.subject is thing for w in talk.drafts) for thing in talk.themes(frame, anything)
    ):
        raise Unreadable(f"What should I do, if I '{frame.clause.words}'?", settled=True)


def get(talk: Discourse, frame: Frame) -> None:
    """ "Get the mug clean" names a state; the "off" of "take it off" is none."""
    device = all(map(_is_device, frame.objects))
    names_state = not {"running", "stopped"}.issuperset(frame.results)
    switches = frame.results and frame.objects and device and frame.clause.verb == "get"
    (be if names_state or switches else moving.remove)(talk, frame)


def stand(talk: Discourse, frame: Frame) -> None:
    """ "Stand the bat on the bed" is putting."""
    (moving.put if frame.objects else attending.pose)(talk, frame)


def use(talk: Discourse, frame: Frame) -> None:
    if not all(map(_is_device, frame.objects)):
        raise Unreadable(f"What should I do with {frame.objects[0].phrase.words}?")
    bring_about(talk, frame, ["running"])


def make_true(talk: Discourse, frame: Frame) -> None:
    """A verb of the lexicon's `facts`: a predicate of the action model, or "not" and one."""
    words = frame.clause.action.removeprefix(FACT_ACTION).split()
    slot = frame.claim((*DIRECTED, "with"))
    things = talk.themes(frame, anything)
    target = talk.other(slot, anything, things) if slot else None
    for thing in things:
        talk.want(Predicate.FACT, thing, target, value=words[-1], negated=words[0] == "not")


MEANINGS = {
    **dict.fromkeys(_STATE_OF, set_state),
    **dict.fromkeys(("be", "exist", "leave", "make", "want"), be),
    "switch": switch,
    "take": get,
    "stand": stand,
    "use": use,
}
