"""From drafts, in the order of their doing, to a goal with as few stages as will do."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence

from pyplanner.core.conditions import MAX_CONDITIONS
from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, base_type
from pyplanner.household.language.rooms import describe_rooms
from pyplanner.household.language.states import holds_now
from pyplanner.household.language.syntax import Unreadable
from pyplanner.world import WorldState

P = Predicate
_POSE = frozenset({P.NEAR, P.POSTURE})
_EVENTS = frozenset({P.POURED, P.BROKEN, P.DROPPED, P.THROWN})
_PLACE = frozenset({P.IN, P.HELD, P.DROPPED, P.THROWN})
_TREATMENTS = frozenset({P.WASHED, P.CLEAN, P.HEATED, P.COOLED, P.COOKED, P.SLICED, P.FILLED})
_NEEDS_HAND = _PLACE | _TREATMENTS | {P.POURED}
# Pairs (earlier, later) about one thing that are done in turn, whatever the planner prefers.
_IN_TURN = frozenset({
    (P.HEATED, P.COOLED), (P.COOKED, P.COOLED), (P.COOLED, P.HEATED), (P.COOLED, P.COOKED),
    (P.FILLED, P.WASHED), (P.FILLED, P.CLEAN), (P.FILLED, P.POURED), (P.IN, P.SLICED),
})  # fmt: skip


def prune(drafts: Sequence[GoalDraft], world: WorldState) -> list[GoalDraft]:
    """Drop the "pick it up" of "pick it up and put it away"; add what a microwave needs."""
    kept: list[GoalDraft] = []
    ordered = False
    for at, draft in enumerate(drafts):
        ordered |= draft.ordered
        later = [other for other in drafts[at + 1 :] if _supersedes(other, draft)]
        needed = later and (_is_undone(draft, later, world) or _is_taken_out(draft, later, world))
        if draft.incidental and later and not needed:
            continue
        if ordered and kept and _repeats(draft, kept[-1]):
            question = "I cannot check repetition. What should be so at the end?"
            raise Unreadable(question, settled=True)
        kept += _interlocks(draft, kept)
        for turn in _in_turn(dataclasses.replace(draft, ordered=ordered)):
            kept.append(turn)
            if turn.beside:
                kept.append(GoalDraft(P.NEAR, turn.beside, clause=turn.clause))
        ordered = False
    for draft, following in itertools.pairwise(kept):
        both = draft.predicate is following.predicate is P.HELD and draft.clause == following.clause
        if (
            both
            and draft.subject is not following.subject
            and not (draft.negated or draft.approximates)
        ):
            draft.approximates = "hold them at once"
    for draft in kept:
        if draft.predicate is P.NEAR and draft.subject and draft.subject.is_room:
            draft.value = describe_rooms(draft.subject, world)
    return kept


def _repeats(draft: GoalDraft, last: GoalDraft) -> bool:
    """ "Wash it, then wash it again": the first washing would be taken for both."""
    same = (draft.predicate, draft.subject) == (last.predicate, last.subject)
    return same and draft.predicate in (P.WASHED, P.HEATED, P.COOLED) and not last.incidental


def _is_undone(draft: GoalDraft, later: Sequence[GoalDraft], world: WorldState) -> bool:
    """Whether all that follows holds already, as in "take it out and put it back"."""
    moves = draft.predicate in _PLACE and all(other.subject is draft.subject for other in later)
    several = draft.subject and (draft.subject.every or draft.subject.count > 1)
    if not moves or (several and draft.predicate is P.HELD):
        return False
    return all(
        other.predicate in _PLACE and holds_now(other, world) for other in later[:1]
    ) and bool(draft.subject and draft.subject.objects)


def _is_taken_out(draft: GoalDraft, later: Sequence[GoalDraft], world: WorldState) -> bool:
    """Whether it is "take it out and slice it", since a thing can be sliced where it lies."""
    objects = draft.subject.objects if draft.subject and draft.predicate is P.HELD else []
    return bool(objects) and later[0].predicate is P.SLICED and all(map(world.shut_in, objects))


def _in_turn(draft: GoalDraft) -> list[GoalDraft]:
    """One hand holds several things one after another, and the robot visits places so."""
    thing = draft.subject
    if draft.predicate not in (P.HELD, P.NEAR) or draft.negated or thing is None:
        return [draft]
    if thing.every and thing.objects[1:]:
        each = [
            dataclasses.replace(thing, types=(base_type(obj),), objects=[obj], every=False)
            for obj in thing.likeliest()
        ]
    elif 1 < thing.count <= MAX_CONDITIONS and not thing.every:
        each = [dataclasses.replace(thing, count=1, counted=True) for _ in range(thing.count)]
    else:
        return [draft]
    return [dataclasses.replace(draft, subject=one) for one in each]


def stage(drafts: Sequence[GoalDraft], things: Mapping[Referent, Thing]) -> Goal:
    conditions: dict[Condition, None] = {}
    current: list[GoalDraft] = []
    held: GoalDraft | None = None
    number = 0

    def add(draft: GoalDraft) -> None:
        subject, target = (things[r] if r else None for r in (draft.subject, draft.target))
        condition = Condition(
            draft.predicate, subject, target, draft.value, draft.negated, number, draft.approximates
        )
        conditions[condition] = None

    for draft in drafts:
        if current and (draft.ordered or any(_precedes(earlier, draft) for earlier in current)):
            number, current = number + 1, []
        if max(number, len(conditions)) >= MAX_CONDITIONS - 1:
            raise Unreadable("That is too much for one task. Can you split it?", settled=True)
        current.append(draft)
        add(draft)
        if draft.predicate in _NEEDS_HAND:
            held = draft if draft.predicate is P.HELD and not draft.negated else None
    if held:
        add(held)  # What was picked up is still in the hand at the end.
    return tuple(conditions)


def _supersedes(later: GoalDraft, draft: GoalDraft) -> bool:
    same = later.subject is draft.subject
    if draft.predicate is P.NEAR:
        return later.predicate is not P.POSTURE and draft.subject in (later.subject, later.target)
    if draft.predicate in _PLACE:
        filled = draft.predicate is P.HELD and later.target is draft.subject
        return (same or filled) and later.predicate in _NEEDS_HAND
    return (
        same
        and later.clause == draft.clause
        and _precedes(draft, later)
        and (later.predicate is not P.POURED)
    )


def _precedes(earlier: GoalDraft, later: GoalDraft) -> bool:
    """Whether the two cannot be left to the planner to bring about together."""
    first, second = earlier.predicate, later.predicate
    if earlier.clause != later.clause and (first in _POSE or {first, second} & _EVENTS):
        return not (first is second and earlier.subject is later.subject and first in _POSE)
    if first is P.HELD and not earlier.negated and second in _NEEDS_HAND:
        return not (second is P.HELD and earlier.subject is later.subject and not later.negated)
    if first is P.NEAR and (second in _EVENTS or second is P.NEAR):
        return earlier.subject is not later.subject
    if earlier.subject is not later.subject:
        return False
    if first is second or {first, second} == {P.CLEAN, P.WASHED}:
        changes = earlier.value != later.value and earlier.value and later.value
        return bool(changes) or (earlier.negated, earlier.target) != (later.negated, later.target)
    return (first, second) in _IN_TURN or {first, second} <= _PLACE or second is P.BROKEN


def _interlocks(draft: GoalDraft, before: Sequence[GoalDraft]) -> Iterator[GoalDraft]:
    """A microwave is shut before it runs, and stopped before it is opened."""

    def last(predicate: Predicate, subject: Referent | None) -> GoalDraft | None:
        found = (w for w in reversed(before) if w.predicate is predicate and w.subject is subject)
        return next(found, None)

    oven, undone = draft.subject, P.OPEN if draft.predicate is P.SWITCHED_ON else P.SWITCHED_ON
    if draft.predicate in _PLACE and (place := last(P.IN, draft.subject)):
        oven = place.target
    elif draft.predicate not in (P.OPEN, P.SWITCHED_ON) or draft.negated:
        return
    earlier = last(undone, oven)
    if oven and oven.types[0] == "Microwave" and earlier and not earlier.negated:
        yield GoalDraft(undone, oven, negated=True, clause=draft.clause)
