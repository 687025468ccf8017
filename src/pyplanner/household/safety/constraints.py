"""What a request itself forbids, checked over the states that its steps pass through.

No action is named here. A step breaks a prohibition if its effects in the action model do, so side
effects count, and so does what happens to a thing that is carried inside another.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pyplanner.goals import Condition, Goal, Predicate, Thing
from pyplanner.household.achievers import changes, literal_of
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.goal_checker.predicate_evaluation import read
from pyplanner.household.plan_simulator import PlanSimulator
from pyplanner.household.safety.review import Act, Violation, surroundings
from pyplanner.household.scope import scope
from pyplanner.htn import Fact, Literal, State
from pyplanner.safety.rules import RuleCase
from pyplanner.world import WorldObject, WorldState
from pyplanner.world.ids import whole_id

P = Predicate
RULE = "as-instructed"
_ANY = "?"
_ANYTHING = Thing((_ANY,))

# What else a prohibition rules out. The model cannot tell whether a fall breaks a thing.
_ALSO = {P.CLEAN: (P.WASHED,), P.WASHED: (P.CLEAN,), P.BROKEN: (P.DROPPED,)}
_NOT_STATES = (P.NEAR, P.POSTURE, P.POURED, P.DROPPED, P.THROWN)


@dataclass(frozen=True)
class Prohibition:
    """No step may bring a condition about. `words` are those of the request.

    Without a `predicate`, no step may use, move or change the subject at all. A `subject` or
    `target` of None is anything. With `unless_asked`, what the goal itself is about is exempt.
    """

    words: str
    predicate: Predicate | None
    subject: Thing | None = None
    target: Thing | None = None
    value: str = ""
    negated: bool = False
    unless_asked: bool = False

    @property
    def reason(self) -> str:
        return f"The task says: {self.words!r}."

    @cached_property
    def conditions(self) -> list[Condition]:
        """The conditions that are forbidden, with stand-ins for their objects."""
        if self.predicate is None:
            return []
        subject = None if self.predicate is P.POSTURE else _ANYTHING
        target = _ANYTHING if self.predicate is P.IN else None
        predicates = (self.predicate, *(() if self.negated else _ALSO.get(self.predicate, ())))
        return [Condition(one, subject, target, self.value, self.negated) for one in predicates]


def _fits(thing: Thing | None, obj: WorldObject) -> bool:
    """A sink includes its basin."""
    return thing is None or thing.admits(obj) or whole_id(obj.object_id) in thing.ids


def observed(prohibition: Prohibition, world: WorldState, latches: Latches) -> dict[str, bool]:
    """For the id of each object concerned, whether the forbidden state can be seen to hold."""
    if prohibition.predicate in (None, *_NOT_STATES) or prohibition.unless_asked:
        return {}
    plain, target = replace(prohibition.conditions[0], negated=False), prohibition.target
    places = [obj for obj in world.objects if _fits(target, obj)]
    return {
        obj.object_id: prohibition.negated
        != any(
            read(plain, obj, place, world, latches)[0]
            for place in (places if target or plain.target else [None])
        )
        for obj in world.objects
        if _fits(prohibition.subject, obj) and not (obj.gone and plain.target)
    }


class ConstraintCheck:
    """One pass over some acts. `spontaneous` are the actions that also happen by themselves."""

    def __init__(
        self,
        acts: Sequence[Act],
        world: WorldState,
        latches: Latches,
        goal: Goal,
        spontaneous: Sequence[str],
    ) -> None:
        self._acts, self._spontaneous = acts, spontaneous
        self._asked = [condition.subject for condition in goal if condition.subject]
        named = [obj for act in acts for obj in act.objects]
        worked = [obj for act in acts if not act.only_looks for obj in act.objects]
        known = scope(world, [*named, *surroundings(worked, world)], resting=False)
        self._simulator = PlanSimulator(world, known, latches)
        self._objects = known.objects

    def run(self, prohibitions: Sequence[Prohibition]) -> Iterator[Violation]:
        simulator, events = self._simulator, list(self._events(prohibitions))
        unasked = self._possible(events)
        for index, act in enumerate(self._acts):
            before = simulator.state
            effects = simulator.effects(act.action) if act.action[0] else []
            if act.action[0]:
                simulator.apply(act.action)
            earlier, unasked = unasked, self._possible(events)
            effects += [e for event in unasked - earlier for e in simulator.effects(event)]
            effects = [e for e in effects if not _inherited(e, before)]
            for prohibition in prohibitions:
                if found := next(self._broken(prohibition, act, effects), None):
                    yield self._violation(prohibition, found, act, index, before)

    def _events(self, prohibitions: Sequence[Prohibition]) -> Iterator[Fact]:
        """What might happen by itself to a thing, in a way that some prohibition is about."""
        for name, prohibition in itertools.product(self._spontaneous, prohibitions):
            banned = [literal_of(condition) for condition in prohibition.conditions]
            if not banned or any((one.fact[0], one.positive) in changes(name) for one in banned):
                for key, obj in self._objects.items():
                    if obj.pickupable and _fits(prohibition.subject, obj):
                        yield name, key

    def _possible(self, events: Sequence[Fact]) -> set[Fact]:
        """The events that can happen now. They do not wait for the robot to be there."""
        unmet = self._simulator.unmet
        return {e for e in events if all(lack.fact == ("at", e[1]) for lack in unmet(e))}

    def _broken(
        self, prohibition: Prohibition, act: Act, effects: Sequence[Literal]
    ) -> Iterator[Fact]:
        """The facts that an act changes although it must not."""
        if prohibition.predicate is None:
            yield from self._touched(prohibition.subject, act, effects)
            return
        for condition in prohibition.conditions:
            banned = literal_of(condition, _ANY, _ANY)
            for effect in effects:
                pairs = zip(banned.fact, effect.fact, strict=False)
                same = effect.positive == banned.positive and all(a in (_ANY, b) for a, b in pairs)
                if same and self._concerns(prohibition, effect.fact, act):
                    yield effect.fact

    def _concerns(self, prohibition: Prohibition, fact: Fact, act: Act) -> bool:
        named = [self._objects[key] for key in fact[1:] if key in self._objects]
        if not named:
            return True
        if prohibition.unless_asked and any(thing.admits(named[0]) for thing in self._asked):
            return False
        # A pouring's target is in no fact, so it is the one that the step names.
        places = named[1:] or act.objects[1:]
        there = prohibition.target is None or any(_fits(prohibition.target, p) for p in places)
        return there and _fits(prohibition.subject, named[0])

    def _touched(self, thing: Thing | None, act: Act, effects: Sequence[Literal]) -> Iterator[Fact]:
        if act.only_looks:
            return
        keys = {key for key, obj in self._objects.items() if _fits(thing, obj)}
        yield from (("", obj.object_id) for obj in act.objects if obj.object_id in keys)
        state = self._simulator.state
        for fact, positive in ((effect.fact, effect.positive) for effect in effects):
            # Taking something off a table is no use of the table.
            if fact[0] != "at" and not keys.isdisjoint(fact[1:] if positive else fact[1:2]):
                yield fact
            elif fact[0] == "holding":
                yield from (f for key in keys if (f := ("in", key, fact[1])) in state)

    def _violation(
        self, prohibition: Prohibition, fact: Fact, act: Act, index: int, before: State
    ) -> Violation:
        """What is only caught up in the step, by lying where it does, is given as a bystander."""
        objects = tuple(self._objects[key] for key in fact[1:] if key in self._objects)
        lying = (f for f in before if f[:2] == ("in", *fact[1:2]) and prohibition.predicate)
        clause = RuleCase(RULE, prohibition.reason, {})
        return Violation(clause, objects, tuple(lying), act.action, index)


def _inherited(effect: Literal, before: State) -> bool:
    """A slice lies where its whole lay, and is as cooked, without anything being done to it."""
    name, *keys = effect.fact
    return bool(keys) and effect.positive and (name, whole_id(keys[0]), *keys[1:]) in before
