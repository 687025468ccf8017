"""The order in a goal: which conditions have to hold at each of its stages."""

from __future__ import annotations

from pyplanner.core.conditions import Condition, Goal, Predicate

_MOMENTARY = (Predicate.HELD, Predicate.NEAR, Predicate.POSTURE)
_PLACE = frozenset({Predicate.IN, Predicate.HELD, Predicate.DROPPED, Predicate.THROWN})
_HEAT = frozenset({Predicate.HEATED, Predicate.COOLED})
_DIRT = frozenset({Predicate.CLEAN, Predicate.WASHED})

# For a later predicate, the earlier ones about the same object that reaching it may undo.
_UNDOES: dict[Predicate, frozenset[Predicate]] = {
    **dict.fromkeys(_PLACE, _PLACE),
    **dict.fromkeys(_DIRT, _DIRT | _PLACE | {Predicate.FILLED}),
    **dict.fromkeys((*_HEAT, Predicate.COOKED), _HEAT | _PLACE),
    **dict.fromkeys((Predicate.FILLED, Predicate.POURED), _PLACE | {Predicate.FILLED}),
    Predicate.BROKEN: frozenset(Predicate),
}


def _same_objects(first: Condition, second: Condition) -> bool:
    one, other = first.subject, second.subject
    if one is None or other is None or one.tag != other.tag:
        return False
    if one.ids and other.ids:
        return not set(one.ids).isdisjoint(other.ids)
    return not set(one.types).isdisjoint(other.types)


def _undoes(later: Condition, earlier: Condition) -> bool:
    if later.predicate is Predicate.SLICED and earlier.predicate in _PLACE:
        return _same_objects(later, earlier)
    changed = _UNDOES.get(later.predicate, frozenset({later.predicate}))
    return earlier.predicate in changed and _same_objects(later, earlier)


def stages(goal: Goal) -> list[Goal]:
    """For each stage in turn, its own conditions and the earlier ones that must still hold."""
    result: list[Goal] = []
    for number in sorted({condition.stage for condition in goal}):
        own = tuple(condition for condition in goal if condition.stage == number)
        kept = tuple(
            earlier
            for earlier in (result[-1] if result else ())
            if earlier.predicate not in _MOMENTARY
            and not any(_undoes(later, earlier) for later in own)
        )
        result.append(kept + own)
    return result
