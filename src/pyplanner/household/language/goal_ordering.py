"""From wants, in the order of their doing, to a goal with as few stages as will do."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

from pyplanner.core.conditions import MAX_CONDITIONS
from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.language.goal_drafts import GoalDraft, Referent
from pyplanner.household.language.syntax import Unreadable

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


def prune(wants: Sequence[GoalDraft]) -> list[GoalDraft]:
    """Drop the "pick it up" of "pick it up and put it away"; add what a microwave needs."""
    kept: list[GoalDraft] = []
    ordered = False
    for at, want in enumerate(wants):
        ordered |= want.ordered
        if not (want.incidental and any(_supersedes(later, want) for later in wants[at + 1 :])):
            kept += _interlocks(want, kept)
            kept.append(dataclasses.replace(want, ordered=ordered))
            ordered = False
    return kept


def stage(wants: Sequence[GoalDraft], things: Mapping[Referent, Thing]) -> Goal:
    conditions: dict[Condition, None] = {}
    current: list[GoalDraft] = []
    held: GoalDraft | None = None
    number = 0

    def add(want: GoalDraft) -> None:
        subject, target = (things[r] if r else None for r in (want.subject, want.target))
        condition = Condition(
            want.predicate, subject, target, want.value, want.negated, number, want.approximates
        )
        conditions[condition] = None

    for want in wants:
        if current and (want.ordered or any(_precedes(earlier, want) for earlier in current)):
            number, current = number + 1, []
        if max(number, len(conditions)) >= MAX_CONDITIONS - 1:
            raise Unreadable("That is too much for one task. Can you split it?", settled=True)
        current.append(want)
        add(want)
        if want.predicate in _NEEDS_HAND:
            held = want if want.predicate is P.HELD and not want.negated else None
    if held:
        add(held)  # What was picked up is still in the hand at the end.
    return tuple(conditions)


def _supersedes(later: GoalDraft, want: GoalDraft) -> bool:
    same = later.subject is want.subject
    if want.predicate is P.NEAR:
        return later.predicate is not P.POSTURE and want.subject in (later.subject, later.target)
    if want.predicate in _PLACE:
        filled = want.predicate is P.HELD and later.target is want.subject
        return (same or filled) and later.predicate in _NEEDS_HAND
    return (
        same
        and later.clause == want.clause
        and _precedes(want, later)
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


def _interlocks(want: GoalDraft, before: Sequence[GoalDraft]) -> Iterator[GoalDraft]:
    """A microwave is shut before it runs, and stopped before it is opened."""

    def last(predicate: Predicate, subject: Referent | None) -> GoalDraft | None:
        found = (w for w in reversed(before) if w.predicate is predicate and w.subject is subject)
        return next(found, None)

    oven, undone = want.subject, P.OPEN if want.predicate is P.SWITCHED_ON else P.SWITCHED_ON
    if want.predicate in _PLACE and (place := last(P.IN, want.subject)):
        oven = place.target
    elif want.predicate not in (P.OPEN, P.SWITCHED_ON) or want.negated:
        return
    earlier = last(undone, oven)
    if oven and oven.types[0] == "Microwave" and earlier and not earlier.negated:
        yield GoalDraft(undone, oven, negated=True, clause=want.clause)
