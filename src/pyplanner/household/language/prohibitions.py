"""What a negated clause forbids: the actions that would carry out its plain form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pyplanner.goals import Predicate
from pyplanner.household.language.goal_drafts import GoalDraft, Referent
from pyplanner.world import WorldState, kinds

P = Predicate
# The household domain's actions that bring each condition about.
_ACTIONS: dict[tuple[Predicate, bool], tuple[str, ...]] = {
    (P.HELD, False): ("grab",),
    (P.HELD, True): ("place", "drop"),
    (P.IN, False): ("place",),
    (P.IN, True): ("grab",),
    (P.OPEN, False): ("open",),
    (P.OPEN, True): ("close",),
    (P.SWITCHED_ON, False): ("turn-on",),
    (P.SWITCHED_ON, True): ("turn-off",),
    (P.SLICED, False): ("slice",),
    (P.CLEAN, False): ("wash", "wipe"),
    (P.WASHED, False): ("wash", "wipe"),
    (P.CLEAN, True): ("soil",),
    (P.FILLED, False): ("fill", "top-up"),
    (P.FILLED, True): ("pour", "pour-out", "empty"),
    (P.POURED, False): ("pour", "pour-out"),
    (P.BROKEN, False): ("break", "drop", "throw"),
    (P.DROPPED, False): ("drop",),
    (P.THROWN, False): ("throw",),
    (P.NEAR, False): ("navigate",),
}
_SOURCES = {P.HEATED: "is_heat_source", P.COOKED: "is_heat_source", P.COOLED: "is_cold_source"}
_HANDLING = ("grab", "open", "close", "turn-on", "turn-off", "slice", "wipe", "break", "soil")


@dataclass(frozen=True)
class Prohibition:
    """No step may do one of `actions` to the objects, or their pieces, at the targets.

    Actions have the household domain's names. Empty `object_ids` or `target_ids` mean any.
    """

    words: str
    actions: tuple[str, ...]
    object_ids: frozenset[str] = frozenset()
    target_ids: frozenset[str] = frozenset()

    def covers(self, action: Sequence[str]) -> bool:
        """Whether a ground action, a name and its arguments, is forbidden."""
        name, subject, target = (*action, "", "")[:3]
        ids = (subject, subject.rpartition("|")[0])
        return (
            name in self.actions
            and not (self.object_ids and self.object_ids.isdisjoint(ids))
            and not (self.target_ids and target not in self.target_ids)
        )


def _ids(thing: Referent | None) -> frozenset[str]:
    if thing is None:
        return frozenset()
    meant = thing.types if thing.any_type else (thing.types[0], *thing.rivals)
    objects = (
        obj
        for obj in thing.objects
        if (kinds.whole_of(obj.object_type) or obj.object_type) in meant
    )
    return frozenset(key for obj in objects for key in (obj.object_id, *obj.controlled_objects))


def against(words: str, want: GoalDraft, world: WorldState) -> Prohibition | None:
    """The prohibition on bringing a want about, or None if no action does that."""
    if source := _SOURCES.get(want.predicate):
        places = frozenset(obj.object_id for obj in world.objects if getattr(obj, source))
        return Prohibition(words, ("place",), _ids(want.subject), places)
    if want.predicate is P.POSTURE:
        return Prohibition(words, ("sit", "crouch") if want.value == "crouching" else ("stand",))
    actions = _ACTIONS.get((want.predicate, want.negated))
    target = None if want.negated else want.target
    return Prohibition(words, actions, _ids(want.subject), _ids(target)) if actions else None


def hands_off(words: str, thing: Referent) -> Iterator[Prohibition]:
    """The prohibitions on using a thing in any way."""
    if ids := _ids(thing):
        yield Prohibition(words, _HANDLING, ids)
        yield Prohibition(words, ("place", "pour"), target_ids=ids)


def avoiding(words: str, thing: Referent) -> Iterator[Prohibition]:
    """The prohibition on putting anything in a place, or on picking up a tool."""
    if ids := _ids(thing):
        is_tool = any(obj.pickupable and not obj.receptacle for obj in thing.objects)
        yield (
            Prohibition(words, ("grab",), ids)
            if is_tool
            else Prohibition(words, ("place",), target_ids=ids)
        )


def keeping(words: str, want: GoalDraft, world: WorldState) -> Prohibition | None:
    """The prohibition on undoing a want, or None if no action does that."""
    return against(words, replace(want, negated=not want.negated), world)


def out_of_order(words: str, thing: Referent, world: WorldState) -> Iterator[Prohibition]:
    """The prohibitions on using a thing that is said not to work."""
    yield Prohibition(words, ("turn-on",), _ids(thing))
    yield from avoiding(words, thing)
