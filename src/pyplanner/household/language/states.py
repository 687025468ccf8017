"""The lexicon's states: the condition that each asks for, and how it is observed."""

from __future__ import annotations

from pyplanner.goals import Predicate
from pyplanner.household.language.goal_drafts import (
    GoalDraft,
    Need,
    Referent,
    anything,
    fillable,
    openable,
    portable,
    sliceable,
    switchable,
)
from pyplanner.world import WorldObject, WorldState, kinds

# For each of the lexicon's states: the predicate, whether it is negated, and what it needs.
_STATES: dict[str, tuple[Predicate, bool, Need]] = {
    "clean": (Predicate.CLEAN, False, anything),
    "washed": (Predicate.WASHED, False, anything),
    "dirty": (Predicate.CLEAN, True, lambda obj: obj.dirtyable),
    "heated": (Predicate.HEATED, False, portable),
    "cooled": (Predicate.COOLED, False, portable),
    "cooked": (Predicate.COOKED, False, portable),
    "toasted": (Predicate.COOKED, False, portable),
    "sliced": (Predicate.SLICED, False, sliceable),
    "whole": (Predicate.SLICED, True, sliceable),
    "open": (Predicate.OPEN, False, openable),
    "closed": (Predicate.OPEN, True, openable),
    "running": (Predicate.SWITCHED_ON, False, switchable),
    "stopped": (Predicate.SWITCHED_ON, True, switchable),
    "full": (Predicate.FILLED, False, fillable),
    "empty": (Predicate.FILLED, True, fillable),
    "alone": (Predicate.HELD, True, anything),
    "broken": (Predicate.BROKEN, False, lambda obj: obj.breakable),
}
BROUGHT_ABOUT = ("clean", "washed", "heated", "cooled", "cooked", "toasted", "sliced", "full")


def need_of(state: str) -> Need:
    """What a thing must be like to be brought into a state."""
    return _STATES[state][2]


def condition_of(state: str) -> tuple[Predicate, bool]:
    """A state's predicate, and whether that is negated."""
    return _STATES[state][:2]


def in_state(obj: WorldObject, state: str, world: WorldState) -> bool:
    """Whether an object is observed in one of the lexicon's states."""
    piece = bool(kinds.whole_of(obj.object_type))
    empty = not obj.is_filled_with_liquid and not world.contents(obj)
    return {
        "clean": not obj.is_dirty,
        "washed": not obj.is_dirty,
        "dirty": obj.is_dirty,
        "heated": obj.temperature == "Hot",
        "cooled": obj.temperature == "Cold",
        "cooked": obj.is_cooked,
        "toasted": obj.is_cooked,
        "sliced": piece,
        "whole": not piece,
        "open": obj.is_open,
        "closed": obj.openable and not obj.is_open,
        "running": world.is_on(obj),
        "stopped": not world.is_on(obj),
        "full": not empty,
        "empty": empty,
        "broken": obj.is_broken,
        "alone": not obj.is_picked_up,
    }[state]


def liquid_in(obj: WorldObject) -> str:
    """AI2-THOR does not name the liquid that a wine bottle starts with."""
    if not obj.is_filled_with_liquid:
        return ""
    return obj.fill_liquid or ("wine" if obj.object_type == "WineBottle" else "")


def cooks(thing: Referent, state: str) -> bool:
    """Bread is baked already: only toasting cooks it."""
    known = kinds.kind(thing.types[0])
    if known.name == "Bread":
        return state == "toasted"
    return "cookable" in known.traits | kinds.kind(known.piece).traits


def holds_now(draft: GoalDraft, world: WorldState) -> bool:
    """Whether a draft may be met with no step. What has not been seen may be as it asks."""
    if draft.subject is None:
        return False
    if draft.predicate is Predicate.IN and draft.target:
        places = draft.target.objects
        found = [any(world.is_in(obj, p) for p in places) for obj in draft.subject.objects]
    else:
        states = [state for state in _STATES if _STATES[state][0] is draft.predicate]
        if not states:
            return False
        inverse = _STATES[states[0]][1]
        found = [in_state(obj, states[0], world) != inverse for obj in draft.subject.objects]
    return not found or any(one != draft.negated for one in found)
