"""What a safety rule is: groups of objects, and situations that must not come about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from pyplanner.htn import Fact, Literal, State
from pyplanner.world import WorldObject
from pyplanner.world.ids import whole_id

ANY_ACTION = "any"
"""Matches each object that a step names, whatever the step does."""
NEAR = "near"
WANTED_ON = "wanted-on"

Binding = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Group:
    """The objects that fit any of its tests and none of `excluded`."""

    everything: bool = False
    types: frozenset[str] = frozenset()
    materials: frozenset[str] = frozenset()
    traits: tuple[str, ...] = ()
    ids: frozenset[str] = frozenset()
    included: tuple[Group, ...] = ()
    excluded: tuple[Group, ...] = ()

    def __contains__(self, obj: WorldObject) -> bool:
        key = self._features(obj)
        if key not in self._known:
            self._known[key] = self._fits(obj) and not any(obj in one for one in self.excluded)
        return self._known[key]

    @cached_property
    def _known(self) -> dict[object, bool]:
        return {}

    @cached_property
    def _features(self) -> Callable[[WorldObject], object]:
        """All that membership depends on, so that objects which are alike are tested once."""
        return attrgetter("object_type", "salient_materials", *sorted(self._fields))

    @cached_property
    def _fields(self) -> frozenset[str]:
        own = frozenset((*self.traits, *["object_id"] * bool(self.ids)))
        return own.union(*(group._fields for group in (*self.included, *self.excluded)))

    def _fits(self, obj: WorldObject) -> bool:
        if self.everything or obj.object_type in self.types:
            return True
        if not self.materials.isdisjoint(obj.salient_materials):
            return True
        # A slice or a basin has the id of what it is part of, and then its own name.
        if self.ids and {obj.object_id, whole_id(obj.object_id)} & self.ids:
            return True
        if self.traits and any(getattr(obj, trait) for trait in self.traits):
            return True
        return bool(self.included) and any(obj in group for group in self.included)

    @property
    def empty(self) -> bool:
        tests = (self.everything, self.types, self.materials, self.traits, self.ids)
        return not any(tests) and all(group.empty for group in self.included)


@dataclass(frozen=True, eq=False)
class RuleCase:
    """One way to break a rule.

    With an `action`, a step breaks it if `before` and `after` hold around it. Without one, a step
    breaks it by making `after` true; with `at_end`, only if that is still so when the task ends.
    Different variables stand for different objects.
    """

    rule: str
    reason: str
    groups: Mapping[str, Group]
    action: Fact = ()
    before: tuple[Literal, ...] = ()
    after: tuple[Literal, ...] = ()
    at_end: bool = False

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """Those that need an object. One that is only ever negated means "there is none"."""
        facts = (self.action, *(lit.fact for lit in (*self.before, *self.after) if lit.positive))
        return tuple(dict.fromkeys(t for fact in facts for t in fact[1:] if t in self.groups))

    @cached_property
    def predicates(self) -> frozenset[str]:
        return frozenset(literal.fact[0] for literal in (*self.before, *self.after))

    def solutions(
        self, bound: Binding, members: Mapping[str, Sequence[str]], before: State, after: State
    ) -> Iterator[Binding]:
        """The ways to extend `bound` with `members` so that the literals hold."""
        for literals, state in ((self.before, before), (self.after, after)):
            for literal in literals:
                free = [t for t in literal.fact[1:] if t in self.groups and t not in bound]
                decidable = not any(name in self.variables for name in free)
                if decidable and _exists(literal.fact, bound, members, state) != literal.positive:
                    return
        name = next((name for name in self.variables if name not in bound), None)
        if name is None:
            yield bound
            return
        for key in members[name]:
            if key not in bound.values():
                yield from self.solutions({**bound, name: key}, members, before, after)


def _exists(fact: Fact, bound: Binding, members: Mapping[str, Sequence[str]], state: State) -> bool:
    ground = (fact[0], *(bound.get(term, term) for term in fact[1:]))
    free = next((term for term in fact[1:] if term in members and term not in bound), None)
    if free is None:
        return ground in state
    return any(_exists(fact, {**bound, free: key}, members, state) for key in members[free])


@dataclass(frozen=True, eq=False)
class Rulebook:
    """The rules in force. Two things are `near` if at most `near_m` lies between their boxes.

    The `spontaneous` actions also happen by themselves, as soon as their precondition allows.
    """

    clauses: tuple[RuleCase, ...] = ()
    near_m: float = 0.0
    spontaneous: tuple[str, ...] = ()

    @cached_property
    def by_action(self) -> dict[str, list[RuleCase]]:
        """The clauses of each action. Those about states alone are under the empty name."""
        index: dict[str, list[RuleCase]] = {}
        for clause in self.clauses:
            index.setdefault(clause.action[0] if clause.action else "", []).append(clause)
        return index
