"""How many objects a goal's descriptions stand for, and which of them must be different ones."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from pyplanner.core.conditions import Condition, Predicate, Thing
from pyplanner.world import WorldObject, kinds
from pyplanner.world.ids import type_hint


def kinds_of(thing: Thing) -> set[str]:
    """The types of the wholes that a description can match."""
    names = thing.types or [type_hint(key) or key for key in thing.ids]
    return {kinds.whole_of(name) or name.removesuffix("Basin") for name in names}


def rivals(one: Thing, other: Thing) -> bool:
    """Whether two descriptions could match one object, but by their tags must not."""
    if one.tag == other.tag or one.every or other.every:
        return False
    return not (one.types and other.types and kinds_of(one).isdisjoint(kinds_of(other)))


def share(condition: Condition, goal: Sequence[Condition]) -> int:
    """How many objects of its own each of several places must get, or 0 if there is one place.

    "Two forks in every drawer" is two each. "Four forks in two drawers" and "every fork in every
    drawer" spread the forks, and leave no drawer without one. What is itself spread counts as
    several places.
    """
    subject, target = condition.subject, condition.target
    if condition.predicate is not Predicate.IN or condition.negated or not (subject and target):
        return 0
    if target.every:
        return 1 if subject.every else subject.count
    rest = [c for c in goal if c.subject != subject]
    return int(target.count > 1 or any(share(c, rest) for c in rest if c.subject == target))


def needed(
    thing: Thing, goal: Sequence[Condition], pools: Mapping[Thing, Sequence[WorldObject]]
) -> int:
    """The least number of objects for a description, given the `pools` of those that fit each."""

    def count(one: Thing, within: frozenset[Thing]) -> int:
        places = (
            share(c, goal) * count(c.target, within | {one})
            for c in goal
            if c.subject == one and c.target and c.target not in within and share(c, goal)
        )
        return max(len(pools[one]) if one.every else one.count, 1, *places)

    return count(thing, frozenset())


def allot(
    loads: Sequence[WorldObject],
    places: Sequence[WorldObject],
    each: int,
    suits: Callable[[WorldObject, WorldObject], bool],
) -> dict[str, WorldObject]:
    """The place of as many loads as can have one that `suits` them, with up to `each` to a place.

    It is a maximum bipartite matching, so a fork in a cup in a bowl counts for only one of them.
    """
    suited = [[load.object_id for load in loads if suits(load, place)] for place in places]
    owner: dict[str, int] = {}

    def serve(place: int, tried: set[str]) -> bool:
        free = next((key for key in suited[place] if key not in owner), None)
        for key in suited[place] if free is None else (free,):
            if key not in tried:
                tried.add(key)
                if key == free or serve(owner[key], tried):
                    owner[key] = place
                    return True
        return False

    for place in range(len(places)):
        for _ in range(each):
            if not serve(place, set()):
                break
    return {key: places[place] for key, place in owner.items()}
