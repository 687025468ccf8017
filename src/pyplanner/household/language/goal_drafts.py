"""A goal while it is being composed: its things may still be of several types."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from pyplanner.goals import Predicate
from pyplanner.world import WorldObject, kinds

Need = Callable[[WorldObject], bool]
"""What a verb requires of a thing. It picks the meaning of "it", and of a word like "cup"."""

LAMPS = ("FloorLamp", "DeskLamp")


def anything(_: WorldObject) -> bool:
    return True


def portable(obj: WorldObject) -> bool:
    return obj.pickupable


def holder(obj: WorldObject) -> bool:
    return obj.receptacle or kinds.kind(obj.object_type).basin


def openable(obj: WorldObject) -> bool:
    return obj.openable


def switchable(obj: WorldObject) -> bool:
    return obj.toggleable or obj.is_heat_source


def sliceable(obj: WorldObject) -> bool:
    return obj.sliceable or bool(kinds.whole_of(obj.object_type))


def fillable(obj: WorldObject) -> bool:
    return obj.can_fill_with_liquid


def base_type(obj: WorldObject) -> str:
    """A piece goes by the name of its whole."""
    return kinds.whole_of(obj.object_type) or obj.object_type


@dataclass(eq=False)
class Referent:
    """The one thing, or group, that several phrases and pronouns of a request speak of.

    `types` are the readings that remain, likeliest first, and `objects` their instances that fit
    what was said. With `any_type` the word covers them all ("fruit"); otherwise one is chosen.
    `rivals` are readings as good as each other, and `expected` is the word's usual meaning. To
    take one of the `similar` types is a substitution.

    What was said of it and did not narrow it down is kept: `unchecked` if it only tells equal
    things apart ("white"), `unobservable` if it may mean more ("expired"), and `misfits` if it was
    checked and is true of none.
    """

    words: str
    types: tuple[str, ...]
    objects: list[WorldObject]
    expected: str = ""
    rivals: tuple[str, ...] = ()
    any_type: bool = False
    count: int = 1
    every: bool = False
    definite: bool = False
    other: bool = False
    counted: bool = False  # "one knife", which is not the "one knife" of the next clause
    is_room: bool = False  # its objects are the floors of rooms
    of_group: bool = False  # one of "all the dishes", with a draft of its own
    stands_for: str = ""  # what was said of a place that is only near it: "next to the sink"
    similar: frozenset[str] = frozenset()
    unchecked: list[str] = field(default_factory=list)
    unobservable: list[str] = field(default_factory=list)
    misfits: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def samples(self) -> list[WorldObject]:
        """Its objects, and a typical one for each type of which none has been seen."""
        seen = {base_type(obj) for obj in self.objects}
        unseen = (name for name in self.types if name not in seen)
        return [*self.objects, *(kinds.kind(name).example(name) for name in unseen)]

    def likeliest(self) -> list[WorldObject]:
        """Its objects, without those of a reading that is only a second choice."""
        usual = {*self.types[:1], *self.rivals}
        return [obj for obj in self.objects if self.any_type or base_type(obj) in usual]

    def can(self, need: Need) -> bool:
        return any(map(need, self.samples()))

    def narrow(self, keep: Need) -> bool:
        """Keep the objects that pass, if there are enough of them. Says whether there were."""
        kept = [obj for obj in self.objects if keep(obj)]
        cut_up = any(obj.sliceable for obj in kept) and not self.every
        if len(kept) < (1 if cut_up else self.count):
            return False
        self.objects = kept
        present = {base_type(obj) for obj in kept}
        self.types = tuple(name for name in self.types if name in present)
        return True

    def require(self, need: Need) -> None:
        """Drop the readings that cannot be meant, unless that would leave none."""
        able = {base_type(obj) for obj in self.samples() if need(obj)}
        if able:
            self.types = tuple(name for name in self.types if name in able)
            self.objects = [obj for obj in self.objects if base_type(obj) in able]


@dataclass(eq=False)
class GoalDraft:
    """One condition to be. An `incidental` one is dropped if a later one makes it pointless.

    It comes strictly after all earlier ones if it is `ordered`. A `lasting` one is also an
    invariant of the task.
    """

    predicate: Predicate
    subject: Referent | None = None
    target: Referent | None = None
    value: str = ""
    negated: bool = False
    approximates: str = ""
    clause: int = 0
    ordered: bool = False
    incidental: bool = False
    lasting: bool = False
    beside: Referent | None = None  # where the robot is to be with what it holds
