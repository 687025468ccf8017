"""What a negated clause, an invariant, a stated fault or an owner rules out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pyplanner.goals import Predicate, Thing
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, base_type
from pyplanner.household.safety.constraints import Prohibition
from pyplanner.world import WorldState, kinds

__all__ = ["Prohibition", "against", "avoiding", "hands_off", "keeping", "out_of_order"]


def against(words: str, want: GoalDraft, world: WorldState) -> Prohibition | None:
    """The prohibition on bringing a want about, for any of the objects that it could mean."""
    subject, target = (_thing(referent) for referent in (want.subject, want.target))
    if (want.subject and not subject) or (want.target and not target):
        return None
    return Prohibition(words, want.predicate, subject, target, want.value, want.negated)


def keeping(words: str, want: GoalDraft, world: WorldState) -> Prohibition | None:
    """The prohibition on undoing a want."""
    return against(words, replace(want, negated=not want.negated), world)


def hands_off(words: str, thing: Referent) -> Iterator[Prohibition]:
    """The prohibition on using, moving or changing a thing in any way."""
    if subject := _thing(thing):
        yield Prohibition(words, None, subject)


def avoiding(words: str, thing: Referent) -> Iterator[Prohibition]:
    """The prohibition on putting anything in a place, or on picking up a tool."""
    if named := _thing(thing):
        if any(obj.pickupable and not obj.receptacle for obj in thing.samples()):
            yield Prohibition(words, Predicate.HELD, named)
        else:
            yield Prohibition(words, Predicate.IN, target=named)


def out_of_order(words: str, thing: Referent, world: WorldState) -> Iterator[Prohibition]:
    """The prohibitions on relying on a thing that is said not to work.

    It may still be emptied, and picked up if the goal is about it.
    """
    if named := _thing(thing):
        yield Prohibition(words, Predicate.SWITCHED_ON, named)
        yield Prohibition(words, Predicate.FILLED, named)
        yield Prohibition(words, Predicate.IN, target=named)
        yield Prohibition(words, Predicate.HELD, named, unless_asked=True)
    if taps := [tap.object_id for obj in thing.objects if (tap := world.tap_of(obj))]:
        yield Prohibition(words, Predicate.SWITCHED_ON, Thing(ids=_unique(taps)))


def _thing(referent: Referent | None) -> Thing | None:
    """Its objects, with what they switch; or its types, while none has been seen."""
    if referent is None or not referent.types:
        return None
    meant = referent.types if referent.any_type else (referent.types[0], *referent.rivals)
    objects = [obj for obj in referent.objects if {obj.object_type, base_type(obj)} & {*meant}]
    if not objects:
        basins = (f"{name}Basin" for name in meant if kinds.kind(name).basin)
        return Thing(_unique((*meant, *basins)))
    return Thing(ids=_unique(k for o in objects for k in (o.object_id, *o.controlled_objects)))


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
