"""Deciding "if the fridge is open" from the observed state."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyplanner.goals import Predicate
from pyplanner.household.language import rooms
from pyplanner.household.language.complements import OPPOSITES
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import RESTING, Mention, Slot, frames_of
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, anything
from pyplanner.household.language.states import condition_of, in_state, liquid_in, need_of
from pyplanner.household.language.syntax import BOUNDS, Clause, Kind, Mood, Unreadable
from pyplanner.world import WorldObject

_COMPARISONS = {
    "": operator.ge,
    "only": operator.eq,
    "fewer_than": operator.lt,
    "at_most": operator.le,
}
_MAX_WITNESSES = 12
_SHOWN_BY_A_CONDITION = ("open", "closed", "running", "stopped", "dirty", "clean", "full", "empty")


@dataclass(frozen=True)
class Finding:
    """Whether a statement is true, and conditions that hold now and show it, if any can."""

    true: bool
    witness: tuple[GoalDraft, ...] = ()


def decide(talk: Discourse, clause: Clause, earlier: Sequence[GoalDraft]) -> Finding:
    """Raises a question for what cannot be told by looking, or may change through `earlier`."""
    frames, scene = frames_of(clause), talk.scene
    frame = frames[0]
    plain = clause.mood is Mood.STATEMENT and clause.action in ("be", "exist")
    if not plain or clause.unchecked or frames[1:] or len(frame.objects) != 1:
        raise _cannot_tell(clause)
    mention = frame.objects[0]
    phrase = mention.phrase
    states = [*frame.results, *(phrase.states if "definite" not in phrase.determiners else ())]
    if mention.alternatives or not (states or frame.slots or clause.action == "exist"):
        raise _cannot_tell(clause)
    thing = _subject(talk, mention, states, clause)
    objects = thing.objects
    if any(_may_change(draft, thing, states) for draft in earlier):
        raise _cannot_tell(clause, "before I have done what comes first")
    if objects and not all(_can_show(thing, state) for state in states):
        raise _cannot_tell(clause)

    places = [(slot, _place(talk, slot, clause, earlier)) for slot in frame.slots]
    fitting = [
        obj
        for obj in objects
        if all(in_state(obj, state, scene.world) for state in states)
        and all((obj in there) != slot.negated for slot, there in places)
    ]
    the = "definite" in phrase.determiners or phrase.kind is Kind.PRONOUN
    everyone = "every" in phrase.determiners or (the and phrase.plural and not phrase.count)
    bound = next(iter(phrase.determiners & BOUNDS), "")
    if bound and not phrase.count:
        raise _cannot_tell(clause)
    needed = max(1, phrase.count, len(objects) if everyone else 0)
    found = _COMPARISONS[bound](len(fitting), needed)
    if not objects and the and scene.world.complete:
        raise _cannot_tell(clause, "of what is not here")
    hollow = [obj for obj in objects if obj.receptacle and not scene.world.contents(obj)]
    if hollow and {"empty", "full"}.intersection(states):
        scene.require_all_of(
            [obj.object_id for obj in hollow]
        )  # Nothing has been seen in it, which is not to say it is empty.
    if everyone or bound or not (found or (objects and the)):
        scene.require_all_of(_where_to_look(talk, frame.slots) or phrase.types)
    shown = fitting if found or not everyone else []
    witness = _witness(talk, shown or [o for o in objects if o not in fitting], states, frame.slots)
    if objects:
        thing.narrow((fitting if found else [o for o in objects if o not in fitting]).__contains__)
        thing.every = phrase.plural and len(thing.objects) > 1
        talk.introduce(thing)
    return Finding(found != (clause.negated != ("none" in phrase.determiners)), witness)


def _subject(talk: Discourse, mention: Mention, states: list[str], clause: Clause) -> Referent:
    """All that the condition may be about. A similar kind does not make it true."""
    phrase, scene = mention.phrase, talk.scene
    if phrase.kind is Kind.PRONOUN and not phrase.descriptions:
        return talk.fork().refer(Mention(phrase), need_of(states[0]) if states else anything)[0]
    if phrase.kind in (Kind.SOMETHING, Kind.EVERYTHING) and not phrase.descriptions:
        things = [obj for obj in scene.world.objects if obj.pickupable and not obj.gone]
        if states or phrase.kind is Kind.EVERYTHING:
            raise _cannot_tell(clause)
        return scene.of_objects(phrase.words, things)
    if phrase.kind not in (Kind.THING, Kind.LIQUID, Kind.UNMODELLED) or phrase.parts[1:]:
        raise _cannot_tell(clause)
    selects = phrase.states if "definite" in phrase.determiners else ()
    thing = scene.landmark(Mention(replace(phrase, states=selects)))
    if thing.unchecked or thing.unobservable:
        raise _cannot_tell(clause)
    if thing.misfits:
        return scene.of_objects(phrase.words, [])
    if phrase.liquid:
        vessels = scene.world.objects if phrase.kind is Kind.LIQUID else thing.objects
        return scene.of_objects(phrase.words, [o for o in vessels if liquid_in(o) == phrase.liquid])
    return thing


def _where_to_look(talk: Discourse, places: Sequence[Slot]) -> list[str]:
    """The ids of the place that a condition names. There may be more of what comes in numbers."""
    for slot in places:
        if slot.first.phrase.types and not slot.negated:
            mark = talk.scene.landmark(slot.first)
            talk.scene.require_seen(mark)
            if mark.objects[1:] or "definite" not in slot.first.phrase.determiners:
                talk.scene.require_all_of(mark.types)
            return [obj.object_id for obj in mark.objects]
    return []


def _can_show(thing: Referent, state: str) -> bool:
    """AI2-THOR has no dirt on an apple, so an apple is not observed to be clean."""
    if state in ("clean", "washed"):
        return thing.can(need_of("dirty"))
    if state in ("full", "empty"):
        return thing.can(
            lambda obj: obj.can_fill_with_liquid or (obj.receptacle and state == "empty")
        )
    return state in ("heated", "cooled") or thing.can(need_of(state))


def _place(
    talk: Discourse, slot: Slot, clause: Clause, earlier: Sequence[GoalDraft]
) -> list[WorldObject]:
    """All that is in or on a place. A vessel's own liquid counts as in it."""
    scene, world, phrase = talk.scene, talk.scene.world, slot.first.phrase
    if (
        slot.relation not in RESTING
        or slot.mentions[1:]
        or phrase.count > 1
        or "every" in phrase.determiners
    ):
        raise _cannot_tell(clause)
    if rooms.names_room(phrase, world):
        found = scene.rooms(phrase)
        return [obj for obj in world.objects if any(world.is_in_room(obj, room) for room in found)]
    mark = scene.landmark(slot.first)
    if not phrase.types or mark.unchecked or mark.unobservable or mark.misfits:
        raise _cannot_tell(clause)
    if any(draft.target and set(draft.target.types) & set(mark.types) for draft in earlier):
        raise _cannot_tell(clause, "before I have done what comes first")
    liquid = clause.complements[0].phrase.kind is Kind.LIQUID
    inside = [obj for obj in world.objects if scene.is_at(obj, mark.objects)]
    return inside + (mark.objects if liquid else [])


def _may_change(draft: GoalDraft, thing: Referent, states: list[str]) -> bool:
    others = (draft.subject, draft.target if {"full", "empty"}.intersection(states) else None)
    if not any(obj in thing.objects for other in others if other for obj in other.objects):
        return False
    return draft.predicate is not Predicate.NEAR and not (
        states and draft.predicate is Predicate.HELD
    )


def _witness(
    talk: Discourse, objects: list[WorldObject], states: list[str], places: list[Slot]
) -> tuple[GoalDraft, ...]:
    """What is observed of the deciding objects. It is read off them, so it takes no step."""
    scene, world = talk.scene, talk.scene.world
    drafts = []
    for obj in objects[:_MAX_WITNESSES]:
        thing = scene.of_objects(obj.object_type, [obj])
        for said in states:
            state = said if in_state(obj, said, world) else OPPOSITES.get(said, "")
            liquid = state not in ("full", "empty") or not world.contents(obj)
            if state in _SHOWN_BY_A_CONDITION and liquid and need_of(state)(obj):
                predicate, negated = condition_of(state)
                drafts.append(GoalDraft(predicate, thing, negated=negated))
        for inner in world.contents(obj)[:1] if {"full", "empty"}.intersection(states) else ():
            drafts.append(GoalDraft(Predicate.IN, scene.of_objects("", [inner]), thing))
        for parent in world.parents(obj)[: obj.pickupable] if places else ():
            place = scene.of_objects(parent.object_type, [parent])
            drafts.append(GoalDraft(Predicate.IN, thing, place))
    return tuple(drafts)


def _cannot_tell(clause: Clause, when: str = "") -> Unreadable:
    question = f"I cannot tell whether '{clause.words}' {when}".rstrip()
    return Unreadable(f"{question}. What should I do?", settled=True)
