"""Deciding "if the fridge is open" from the observed state."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pyplanner.goals import Predicate
from pyplanner.household.language.complements import OPPOSITES
from pyplanner.household.language.discourse import Discourse, need_of
from pyplanner.household.language.frames import RESTING, Frame, Mention, Slot, frames_of
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, anything
from pyplanner.household.language.grounding import in_state
from pyplanner.household.language.syntax import Clause, Kind, Mood, Unreadable
from pyplanner.world import WorldObject

_OBSERVABLE = ("open", "closed", "running", "stopped", "dirty", "full", "empty")


@dataclass(frozen=True)
class Finding:
    """Whether a statement is true, and conditions that hold now and show it, if any can."""

    true: bool
    witness: tuple[GoalDraft, ...] = ()


def decide(talk: Discourse, clause: Clause, earlier: Sequence[GoalDraft]) -> Finding:
    """Raises a question for what cannot be told by looking, or may change through `earlier`."""
    frames = frames_of(clause)
    frame = frames[0]
    if (
        clause.mood is not Mood.STATEMENT
        or clause.unchecked
        or frames[1:]
        or len(frame.objects) != 1
    ):
        raise _cannot_tell(clause)
    mention, scene = frame.objects[0], talk.scene
    phrase = mention.phrase
    if (
        phrase.descriptions
        or mention.alternatives
        or any(s.relation not in RESTING for s in frame.slots)
    ):
        raise _cannot_tell(clause)
    states = [*frame.results, *phrase.states]
    if phrase.kind is Kind.PRONOUN:
        thing = talk.refer(Mention(phrase), need_of(states[0]) if states else anything)[0]
        objects = thing.objects
    elif phrase.kind in (Kind.THING, Kind.LIQUID, Kind.UNMODELLED):
        objects = scene.find(mention)
        objects = [obj for obj in objects if phrase.liquid in ("", obj.fill_liquid)]
        thing = scene.of_objects(phrase.words, objects)
    else:
        raise _cannot_tell(clause)
    if any(_may_change(want, objects, states) for want in earlier):
        raise _cannot_tell(clause, "before I have done what comes first")

    fitting = [obj for obj in objects if _fits(talk, obj, states, frame.slots, clause)]
    everyone = "every" in phrase.determiners
    found = len(fitting) >= max(1, phrase.count, len(objects) if everyone else 0)
    if everyone or not (found or (objects and clause.action != "exist")):
        scene.require_all_of(phrase.types)
    true = found != (clause.negated != ("none" in phrase.determiners))
    if objects:
        failing = [obj for obj in objects if obj not in fitting]
        thing.narrow((fitting if found else failing).__contains__)
        thing.every = phrase.plural and len(thing.objects) > 1
        talk.introduce(thing)
    return Finding(true, _witness(talk, frame, thing, states, found=found) if objects else ())


def _may_change(want: GoalDraft, objects: list[WorldObject], states: list[str]) -> bool:
    if want.subject is None or not any(obj in objects for obj in want.subject.objects):
        return False
    return want.predicate is not Predicate.NEAR and not (
        states and want.predicate is Predicate.HELD
    )


def _fits(
    talk: Discourse, obj: WorldObject, states: list[str], places: list[Slot], clause: Clause
) -> bool:
    scene = talk.scene
    if any(not slot.first.phrase.types or slot.mentions[1:] for slot in places):
        raise _cannot_tell(clause)
    return all(in_state(obj, state, scene.world) for state in states) and all(
        scene.is_at(obj, scene.find(slot.first)) != slot.negated for slot in places
    )


def _witness(
    talk: Discourse, frame: Frame, thing: Referent, states: list[str], *, found: bool
) -> tuple[GoalDraft, ...]:
    scratch = talk.fork()
    scratch.wants = []
    if len(states) == 1 and not frame.slots and thing.can(need_of(states[0])):
        state = states[0] if found else OPPOSITES.get(states[0], "")
        if state in _OBSERVABLE or (state == "clean" and thing.can(need_of("dirty"))):
            scratch.want_state(thing, state)
    elif not states and len(frame.slots) == 1 and (places := talk.scene.find(frame.slots[0].first)):
        place = talk.scene.of_objects(frame.slots[0].first.phrase.words, places)
        place.every = False
        scratch.want(Predicate.IN, thing, place, negated=not found)
    return tuple(scratch.wants)


def _cannot_tell(clause: Clause, when: str = "") -> Unreadable:
    question = f"I cannot tell whether '{clause.words}' {when}".rstrip()
    return Unreadable(f"{question}. What should I do?", settled=True)
