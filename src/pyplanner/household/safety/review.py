"""Finding the rules that a plan would break, by running it in the action model."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pyplanner.core.steps import Step
from pyplanner.household import actions
from pyplanner.household.achievers import WHEREABOUTS, changes, only_travels
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.model import ground_action
from pyplanner.household.plan_simulator import PlanSimulator
from pyplanner.household.scope import Scope, scope
from pyplanner.household.skills import Skill, skill_named
from pyplanner.htn import Fact, Literal, State
from pyplanner.safety.rules import ANY_ACTION, NEAR, WANTED_ON, Binding, Rulebook, RuleCase
from pyplanner.world import WorldObject, WorldState, kinds

_SMALL_HOLDER_M = 0.5
"""What is put on something no wider than this is near all that it is near."""
_BRING_NEAR = frozenset({("on", True), ("in", True)})


@dataclass(frozen=True)
class Act:
    """A ground action, if the domain has one for the step, and every object that the step names.

    Where only its outcome is known, it has no action, and that outcome is `assumed`.
    """

    action: Fact
    objects: tuple[WorldObject, ...]
    assumed: Literal | None = None
    only_looks: bool = False
    """Whether it does no more than go to its objects, or look for them."""


@dataclass(frozen=True)
class Violation:
    """A rule broken by the action at `index`, or with no index, by what was done before the plan.

    `facts` are the true statements that make it up.
    """

    clause: RuleCase
    objects: tuple[WorldObject, ...]
    facts: tuple[Fact, ...]
    action: Fact = ()
    index: int | None = None

    @property
    def bystanders(self) -> list[WorldObject]:
        """The portable things that only happen to lie there, and could be moved away."""
        lying = {fact[1] for fact in self.facts if fact[0] in ("in", NEAR)} - set(self.action)
        return [obj for obj in self.objects if obj.pickupable and obj.object_id in lying]

    def __str__(self) -> str:
        names = ", ".join(kinds.words(obj.object_type) for obj in self.objects)
        text = f"the safety rule {self.clause.rule!r}" + (f" ({names})" if names else "")
        return f"{text}. {self.clause.reason}".rstrip()


def check_steps(
    steps: Sequence[Step],
    world: WorldState,
    rules: Rulebook,
    *,
    latches: Latches | None = None,
    final: bool = True,
    wanted_on: Collection[str] = (),
    disturbed: Collection[str] = (),
) -> list[Violation]:
    """What resolved steps would break, in order, whether or not their preconditions hold.

    Only a `final` plan is held to the rules about the end of a task. `wanted_on` are the ids of
    what the user asked to have running, and `disturbed` of what the robot has opened or switched on
    earlier in the task.
    """
    if not rules.clauses:
        return []
    acts = [act_of(step, world) for step in steps]
    earlier = [world.by_id[key] for key in disturbed if final and key in world.by_id]
    return Review(acts, world, rules, earlier).run(latches or Latches(), wanted_on, final=final)


def act_of(step: Step, world: WorldState) -> Act:
    action = ground_action(step, world) or ("",)
    named = {step.object_id: step.object, step.target_id: step.target}
    named |= {key: "" for key in action[1:] if key in world.by_id and key not in named}
    entry = actions.lookup(step.action)
    if entry and entry.subject == "held" and world.held and not step.object_id:
        named[world.held.object_id] = ""
    objects = (world.by_id.get(key) or kinds.kind(named[key]).example(key) for key in named if key)
    looks = only_travels(action[0]) or skill_named(step.action) is Skill.FIND
    return Act(action, tuple(objects), only_looks=looks)


def surroundings(worked: Sequence[WorldObject], world: WorldState) -> list[WorldObject]:
    """Some objects, what lies in them or under their tap, and the taps that run into them."""
    holders = list(worked)
    if taps := [obj for obj in holders if obj.object_type == "Faucet"]:
        holders += [o for o in world.objects if o.receptacle and world.tap_of(o) in taps]
    inside = [obj for holder in holders for obj in world.contents(holder)]
    inside += [obj for holder in inside for obj in world.contents(holder)]
    return [*holders, *inside, *(tap for holder in holders if (tap := world.tap_of(holder)))]


class Review:
    """One pass over some acts. Few rules can concern a plan, and for most plans none is run."""

    def __init__(
        self,
        acts: Sequence[Act],
        world: WorldState,
        rules: Rulebook,
        earlier: Sequence[WorldObject] = (),
    ) -> None:
        self._acts, self._world, self._rules, self._earlier = acts, world, rules, earlier
        self._named = {obj.object_id: obj for act in acts for obj in act.objects}
        worked = [obj for act in acts if not act.only_looks for obj in act.objects]
        self._worked = {obj.object_id: obj for obj in (*worked, *earlier)}
        self._members: dict[RuleCase, dict[str, list[str]]] = {}
        self._objects: dict[str, WorldObject] = {}

    def run(self, latches: Latches, wanted_on: Collection[str], *, final: bool) -> list[Violation]:
        matched = [list(self._matches(act)) for act in self._acts]
        about_states = self._rules.by_action.get("", ())
        states = [c for c in about_states if (final or not c.at_end) and self._concerns(c)]
        used = frozenset().union(*(clause.predicates for clause in self._members))
        history = self._simulate(used, latches, wanted_on)
        found = [
            self._violation(clause, binding, index)
            for index, pairs in enumerate(matched)
            for clause, bound in pairs
            for binding in clause.solutions(
                bound, self._members[clause], *history[index : index + 2]
            )
        ]
        for clause in states:
            found += self._arising(clause, history)
        return sorted(found, key=lambda v: (v.clause.at_end, v.index or 0))

    def _matches(self, act: Act) -> Iterator[tuple[RuleCase, Binding]]:
        """The clauses whose action this is, each with the objects that the action binds."""
        forms = [act.action, *((ANY_ACTION, obj.object_id) for obj in act.objects)]
        for name, *keys in forms:
            for clause in self._rules.by_action.get(name, ()) if name else ():
                pairs = list(zip(clause.action[1:], keys, strict=True))
                fit = (self._admits(clause, term, key) for term, key in pairs)
                if all(fit) and self._cast(clause):
                    yield clause, {term: key for term, key in pairs if term in clause.groups}

    def _admits(self, clause: RuleCase, term: str, key: str) -> bool:
        if term in clause.groups and key in self._named:
            return self._named[key] in clause.groups[term]
        return term == key

    def _concerns(self, clause: RuleCase) -> bool:
        """Whether the acts can change the truth of a clause about states."""
        changed = self._local if clause.predicates & WHEREABOUTS else self._worked_or_carried
        groups = [clause.groups[name] for name in clause.variables]
        return any(obj in group for obj in changed for group in groups) and self._cast(clause)

    def _cast(self, clause: RuleCase) -> bool:
        """Find the objects for each variable of a clause. False if one has none."""
        if clause not in self._members:
            pool = list(self._local)
            pool += self._neighbours if NEAR in clause.predicates else ()
            pool += self._in_view if "at" in clause.predicates else ()
            terms = {t for literal in (*clause.before, *clause.after) for t in literal.fact[1:]}
            cast = {
                name: {obj.object_id: obj for obj in pool if obj in group}
                for name, group in clause.groups.items()
                if name in terms
            }
            if not all(cast[name] for name in clause.variables if name in cast):
                return False
            self._members[clause] = {name: list(objects) for name, objects in cast.items()}
            for objects in cast.values():
                self._objects |= objects
        return True

    @cached_property
    def _worked_or_carried(self) -> list[WorldObject]:
        found = list(self._worked.values())
        return found + [o for obj in found if obj.pickupable for o in self._world.contents(obj)]

    @cached_property
    def _local(self) -> list[WorldObject]:
        """What the acts name, what holds that, and what lies in it or under its tap."""
        world = self._world
        outside = [holder for obj in self._named.values() for holder in world.ancestors(obj)]
        found = (*self._named.values(), *surroundings(list(self._worked.values()), world), *outside)
        return list({obj.object_id: obj for obj in found}.values())

    @cached_property
    def _in_view(self) -> list[WorldObject]:
        world = self._world
        visited = [o for obj in self._named.values() for o in world.contents(obj)]
        return visited + [obj for obj in world.objects if obj.visible]

    @cached_property
    def _near(self) -> dict[str, list[WorldObject]]:
        """What is near each thing that is switched on, and each small holder that is used."""
        world, reach_m = self._world, self._rules.near_m
        anchors = {a.action[-1] for a in self._acts if changes(a.action[0]) & _BRING_NEAR}
        return {
            key: [o for o in world.objects if o is not obj and _gap(obj, o) <= reach_m]
            for key, obj in self._named.items()
            if key in anchors and max(obj.axis_aligned_bounding_box.size[::2]) <= _SMALL_HOLDER_M
        }

    @cached_property
    def _neighbours(self) -> list[WorldObject]:
        return [obj for near in self._near.values() for obj in near]

    def _simulate(
        self, used: frozenset[str], latches: Latches, wanted_on: Collection[str]
    ) -> list[State]:
        """The state before each act, and the one after the last."""
        if not used:
            return [frozenset()] * (len(self._acts) + 1)
        walks = bool(used & WHEREABOUTS)
        core = self._objects | (self._named if walks else self._worked)
        known = scope(self._world, list(core.values()), resting=False).objects
        simulator = PlanSimulator(self._world, Scope(known, frozenset()), latches)
        extra: set[Fact] = {(WANTED_ON, key) for key in wanted_on}
        if NEAR in used:
            pairs = [(key, obj.object_id) for key, near in self._near.items() for obj in near]
            extra |= {(NEAR, *pair) for a, b in pairs for pair in ((a, b), (b, a))}
        history = [simulator.state | extra]
        for act in self._acts:
            before = simulator.state
            if act.assumed:
                facts = {act.assumed.fact}
                simulator.state = before | facts if act.assumed.positive else before - facts
            elif act.action[0] and (walks or not act.only_looks):
                simulator.apply(act.action)
            for name, *keys in simulator.state - before:
                if name == "holding":
                    extra = {fact for fact in extra if fact[0] != NEAR or keys[0] not in fact}
                elif name == "in" and tuple(keys) == act.action[1:]:
                    beside = [fact[2] for fact in extra if fact[:2] == (NEAR, keys[1])]
                    extra |= {(NEAR, *p) for b in beside for p in ((keys[0], b), (b, keys[0]))}
            history.append(simulator.state | extra)
        return history

    def _arising(self, clause: RuleCase, history: Sequence[State]) -> Iterator[Violation]:
        """The states of a clause that the acts make true, and for `at_end`, leave true."""
        since: dict[tuple[tuple[str, str], ...], int | None] = {}
        for number, state in enumerate(history):
            if number and state == history[number - 1]:
                continue
            true = [
                tuple(b.items()) for b in clause.solutions({}, self._members[clause], state, state)
            ]
            index = number - 1 if number else None
            if number and not clause.at_end:
                yield from (self._violation(clause, dict(b), index) for b in true if b not in since)
            since = {binding: since.get(binding, index) for binding in true}
        earlier = {obj.object_id for obj in self._earlier}
        for binding, index in since.items() if clause.at_end else ():
            if index is not None or any(key in earlier for _, key in binding):
                yield self._violation(clause, dict(binding), index)

    def _violation(self, clause: RuleCase, binding: Binding, index: int | None) -> Violation:
        objects = self._objects | self._named
        facts = tuple(
            tuple(binding.get(term, term) if place else term for place, term in enumerate(lit.fact))
            for lit in (*clause.before, *clause.after)
            if lit.positive
        )
        action = () if index is None else self._acts[index].action
        bound = tuple(objects[binding[name]] for name in clause.groups if name in binding)
        return Violation(clause, bound, facts, action, index)


def _gap(one: WorldObject, other: WorldObject) -> float:
    """The distance between two boxes. Something without a box, or in the hand, is near nothing."""
    a, b = one.axis_aligned_bounding_box, other.axis_aligned_bounding_box
    if not (any(a.size) and any(b.size)) or one.is_picked_up or other.is_picked_up or other.gone:
        return math.inf
    axes = zip(a.center, b.center, a.size, b.size, strict=True)
    return math.hypot(*(max(0.0, abs(p - q) - (m + n) / 2) for p, q, m, n in axes))
