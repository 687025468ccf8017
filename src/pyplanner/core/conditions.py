"""The vocabulary of goals.

"Put two chilled apples in a bowl on the counter" is:

    apples, bowl = Thing(("Apple",), count=2), Thing(("Bowl",))
    goal = (
        Condition(Predicate.COOLED, apples),
        Condition(Predicate.IN, apples, bowl),
        Condition(Predicate.IN, bowl, Thing(("CounterTop",))),
    )
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from pyplanner.errors import invalid
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

MAX_CONDITIONS = 200
LIQUIDS = ("water", "coffee", "wine")
POSTURES = ("standing", "crouching")


class Predicate(str, Enum):
    """What a condition says about its object."""

    IN = "in"
    """In or on the target, directly or inside something portable."""
    HELD = "held"
    OPEN = "open"
    SWITCHED_ON = "switched_on"
    SLICED = "sliced"
    """A piece of the object (an egg: cracked). Its other conditions are about that piece."""
    CLEAN = "clean"
    """Not dirty; for what cannot get dirty, washed. Negated: dirty."""
    WASHED = "washed"
    """Seen under running water during the task, and not dirty."""
    FILLED = "filled"
    """Holds the liquid named by `value`, or any liquid."""
    HEATED = "heated"
    """Seen hot during the task. It stays true in a fridge, where a heated thing may be put."""
    COOLED = "cooled"
    """Seen cold during the task, and not heated since."""
    COOKED = "cooked"
    NEAR = "near"
    """In the robot's view and reach. Of a room's floor: the robot is in the room named `value`."""
    POSTURE = "posture"
    """The robot is standing or crouching, as `value` says. It has no object."""
    BROKEN = "broken"
    USED_UP = "used_up"
    POURED = "poured"
    """Seen full (of `value`, if given) and then emptied in the hand, at the target if given."""
    DROPPED = "dropped"
    """Seen in the hand and then out of it."""
    THROWN = "thrown"
    """Observed like `dropped`, but planned as a throw."""
    FACT = "fact"
    """The robot reports the action model's predicate `value` of the object, and of any target."""
    FORMULA = "formula"
    """`value` is a PDDL formula over a domain's own facts. It has no object."""


@dataclass(frozen=True)
class Thing:
    """A description that objects can match. Equal descriptions in a goal are the same objects.

    It matches any of `types`, the earlier ones preferred, and the pieces cut from them where a
    condition says `sliced`. With `ids`, only those objects (and their pieces) match. `count` of
    them must meet the goal, or with `every`, all. Things with different tags are different
    objects: "another apple". Each of several targets needs subjects of its own.
    """

    types: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    count: int = 1
    every: bool = False
    tag: int = 0

    def __post_init__(self) -> None:
        if not self.types and not self.ids:
            raise invalid("A goal's object needs a type or an id.")
        if not 1 <= self.count <= MAX_CONDITIONS:
            raise invalid(f"A count must be from 1 to {MAX_CONDITIONS}, not {self.count}.")

    def admits(self, obj: WorldObject) -> bool:
        """Whether an object, or the whole that it was cut from, fits this description."""
        whole = kinds.whole_of(obj.object_type)
        if self.types and obj.object_type not in self.types and whole not in self.types:
            return False
        if self.ids and obj.object_id not in self.ids:
            return bool(whole) and whole_id(obj.object_id) in self.ids
        return True

    def matches(self, world: WorldState) -> list[WorldObject]:
        """Everything that fits, pieces and remains included."""
        return [obj for obj in world.objects if self.admits(obj)]


@dataclass(frozen=True)
class Condition:
    """One thing that must be observed.

    Stages give order: the conditions of a stage must hold together before the next stage counts.
    An earlier condition must still hold at the end, unless it is about the robot itself (held,
    near, posture) or a later one changes the same thing. So "run the tap, then turn it off" is
    two stages. `approximates` names what was really asked for ("sit") when this condition is only
    the nearest thing that can be observed.
    """

    predicate: Predicate
    subject: Thing | None = None
    target: Thing | None = None
    value: str = ""
    negated: bool = False
    stage: int = 0
    approximates: str = ""

    def __post_init__(self) -> None:
        name = self.predicate.value
        if (self.subject is None) != (self.predicate in (Predicate.POSTURE, Predicate.FORMULA)):
            raise invalid(
                f"A {name!r} condition {'takes no' if self.subject else 'needs an'} object."
            )
        if self.predicate is Predicate.IN and self.target is None:
            raise invalid("An 'in' condition needs a target.")
        if self.target and self.predicate not in (Predicate.IN, Predicate.POURED, Predicate.FACT):
            raise invalid(f"A {name!r} condition takes no target.")
        values = _VALUES.get(self.predicate, ("",))
        if self.predicate in OPEN_ENDED:
            if not self.value.strip():
                raise invalid(f"A {name!r} condition needs a value.")
        elif self.value not in values and self.predicate is not Predicate.NEAR:
            listed = ", ".join(filter(None, values)) or "nothing"
            raise invalid(f"The value of {name!r} can be {listed}; it is {self.value!r}.")
        if not 0 <= self.stage <= MAX_CONDITIONS:
            raise invalid(f"A stage must be from 0 to {MAX_CONDITIONS}, not {self.stage}.")

    @property
    def things(self) -> tuple[Thing, ...]:
        return tuple(thing for thing in (self.subject, self.target) if thing)


OPEN_ENDED = (Predicate.FACT, Predicate.FORMULA)
"""The predicates whose meaning is in their value."""

_VALUES: dict[Predicate, tuple[str, ...]] = {
    Predicate.FILLED: ("", *LIQUIDS),
    Predicate.POURED: ("", *LIQUIDS),
    Predicate.POSTURE: POSTURES,
}

Goal = tuple[Condition, ...]
"""Conditions that must all hold. The empty goal means that there is nothing to check."""
