"""Checking a plan that someone else wrote, and repairing what it mechanically lacks."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Sequence

from pyplanner.core.domain import CheckedPlan
from pyplanner.core.protocols import Fault
from pyplanner.core.steps import Step, StepRecord, failed_actions
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import actions, explain
from pyplanner.household.facts import ROLES
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.model import action_name, ground_action, step_for
from pyplanner.household.names import TypeLookup
from pyplanner.household.plan_simulator import PlanSimulator, mechanical
from pyplanner.household.resolver import IN_HAND, Reference, Resolver
from pyplanner.household.routing import Router
from pyplanner.household.scope import scope
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState, kinds


def check_plan(
    steps: Sequence[Step],
    world: WorldState,
    *,
    deadline: Deadline,
    repair: bool = False,
    lexicon: TypeLookup = lambda _: (),
    latches: Latches | None = None,
    history: Sequence[StepRecord] = (),
    target_object_id: str = "",
) -> CheckedPlan:
    """Resolve each step's names and run the plan in the action model.

    With `repair`, routine steps (go there, open, put down, pick up) are inserted where a
    precondition needs them, and steps that cannot run because they are already done are removed.
    `history` and `target_object_id` guide the choice between instances.
    """
    if refused := CheckedPlan.too_long(steps):
        return refused
    resolver = Resolver(world, lexicon, steps)
    checked = CheckedPlan(assumptions=resolver.assumptions)
    references: dict[int, Reference] = {}
    for index, step in enumerate(steps):
        try:
            references[index] = resolver.resolve(step)
        except PlannerError as error:
            checked.faults.append(_fault(error.code, index, step, error.message))
    avoid = set(failed_actions(history, lambda step: ground_action(step, world)))
    named = [obj for ref in references.values() for obj in (*ref.subjects, *ref.targets)]
    named += [world.by_id[target_object_id]] if target_object_id in world.by_id else []
    work = (ref.action for ref in references.values())
    known = scope(world, [*named, *resolver.receptacles(named)], work, avoid=avoid, resting=repair)
    walk = _Walk(PlanSimulator(world, known, latches or Latches()), world, resolver, avoid, checked)
    walk.recall(history, target_object_id)
    ordered = list(references.values())
    for position, (index, reference) in enumerate(references.items()):
        deadline.check()
        try:
            walk.take(index, reference, ordered[position + 1 : position + 4], repair, deadline)
        except PlannerError as error:
            deadline.check()
            checked.faults.append(_fault(error.code, index, steps[index], error.message))
    checked.faults.sort(key=lambda fault: fault.index or 0)
    return checked


def _fault(code: ErrorCode, index: int, step: Step, why: str) -> Fault:
    return Fault(code, f"Step {index + 1} ({str(step)[:200]}): {why}", step, index)


class _Walk:
    """Goes through a plan, choosing instances by the state that each step will meet."""

    def __init__(
        self,
        simulator: PlanSimulator,
        world: WorldState,
        resolver: Resolver,
        avoid: set[Fact],
        checked: CheckedPlan,
    ) -> None:
        self._simulator, self._world, self._resolver = simulator, world, resolver
        self._avoid, self._checked = avoid, checked
        self._router = Router(world)
        self._stuck = {fact[-1] for fact in avoid}
        self._mentioned: dict[str, int] = {}
        self._delivered: set[str] = set()
        self._clock = itertools.count(1)
        self._pinned = self._last_visit = ""

    def recall(self, history: Sequence[StepRecord], pinned: str) -> None:
        self._pinned = pinned
        for record in history:
            if record.success:
                self._remember(record.step)

    def take(
        self, index: int, ref: Reference, ahead: list[Reference], repair: bool, deadline: Deadline
    ) -> None:
        simulator, edits = self._simulator, self._checked.edits
        label = f"step {index + 1} ({ref.step})"
        if ref.action == "place" and not ref.targets:
            ref = self._with_target(ref, repair)
            edits.append(f"Gave {label} the target {ref.targets[0].object_type}.")
        step = self._choose(ref, ahead)
        actions.validate(self._validatable(step), self._world)
        action = ground_action(step, self._world)
        if action is None:
            simulator.drift()
        elif unmet := simulator.unmet(action):
            if repair and simulator.is_idle(action) and all(map(mechanical, unmet)):
                edits.append(f"Removed {label}, which is already done.")
                return
            routine = simulator.prepare(action, self._avoid, deadline) if repair else None
            if routine is None:
                self._checked.intended.append((index, step))
                # Beside what no routine step can repair, the rest would only mislead the model.
                hopeless = [lack for lack in unmet if not mechanical(lack)]
                if not hopeless:
                    simulator.apply(action)  # Later steps are judged as if this one had run.
                worst = (hopeless or unmet)[:3]
                why = " and ".join(explain.problem(lack, simulator.objects) for lack in worst)
                raise PlannerError(ErrorCode.PRECONDITION, f"{why[0].upper()}{why[1:]}.")
            for extra in routine:
                self._keep(index, step_for(extra, simulator.objects, f"repair, before {step}"))
                edits.append(f"Inserted {self._checked.steps[-1]} before {label}.")
        if action:
            simulator.apply(action)
        self._keep(index, step)

    def _keep(self, index: int, step: Step) -> None:
        for each in self._router.with_way(step):
            self._checked.intended.append((index, each))
            self._checked.steps.append(each)
        self._remember(step)

    def _remember(self, step: Step) -> None:
        name = action_name(step)
        for key in (step.object_id, step.target_id):
            self._mentioned[key] = next(self._clock)
        if name == "navigate":
            self._last_visit = step.object_id
        elif name == "grab":
            self._delivered.discard(step.object_id)
        elif name == "place" and _is_destination(step.target):
            self._delivered.add(step.object_id)

    def _validatable(self, step: Step) -> Step:
        """The catalogue knows only real ids, so a future piece goes by its whole's."""
        obj = self._simulator.objects.get(step.object_id)
        real = self._resolver.real(obj) if obj else None
        return dataclasses.replace(step, object_id=real.object_id) if real else step

    def _with_target(self, ref: Reference, repair: bool) -> Reference:
        """Read "Place Fridge", or "Place Mug" at a table, the way that it must be meant."""
        held = self._simulator.held
        visited = self._simulator.objects.get(self._last_visit)
        places = self._resolver.receptacles(ref.subjects)
        if repair and held and places and all(o.receptacle and o.object_id != held for o in places):
            return dataclasses.replace(ref, subjects=(), targets=places)
        if repair and visited and visited.receptacle and visited.object_id != held:
            return dataclasses.replace(ref, targets=self._resolver.receptacles([visited]))
        raise PlannerError(ErrorCode.INVALID_PLAN, "It names no target to put the object in or on.")

    def _choose(self, ref: Reference, ahead: list[Reference]) -> Step:
        objects = self._simulator.objects
        subjects = self._instances(ref.subjects)
        if not subjects and ref.action in IN_HAND:
            if not self._simulator.held:
                raise PlannerError(ErrorCode.PRECONDITION, "The robot is holding nothing.")
            subjects = [objects[self._simulator.held]]
        wanted = [obj for later in ahead if later.action == "grab" for obj in later.subjects]
        options = [
            dataclasses.replace(
                ref.step,
                object=subject.object_type if subject else "",
                object_id=subject.object_id if subject else "",
                target=target.object_type if target else "",
                target_id=target.object_id if target else "",
            )
            for subject in subjects or (None,)
            for target in self._instances(ref.targets) or (None,)
        ]
        return (
            options[0] if len(options) == 1 else min(options, key=lambda s: self._rank(s, wanted))
        )

    def _instances(self, named: Sequence[WorldObject]) -> list[WorldObject]:
        """Those named, and unless an id was given, others of their type that the plan touches."""
        if len(named) < 2 or named[0].object_id in self._world.layout.by_id:
            return list(named)
        types = {obj.object_type for obj in named}
        more = [o for o in self._simulator.objects.values() if o.object_type in types]
        return list({obj.object_id: obj for obj in (*named, *more)}.values())

    def _rank(self, step: Step, wanted: list[WorldObject]) -> tuple[int, ...]:
        action = ground_action(step, self._world)
        unmet = self._simulator.unmet(action) if action else []
        keys = (step.object_id, step.target_id)
        state = self._simulator.state
        return (
            sum(not mechanical(literal) for literal in unmet),
            self._pinned not in keys or not self._pinned,
            not self._stuck.isdisjoint(keys),
            self._router.is_off_route(step),
            len(unmet),
            not any(("in", obj.object_id, step.object_id) in state for obj in wanted),
            step.object_id in self._delivered,
            -sum(self._mentioned.get(key, 0) for key in keys if key),
        )


def _is_destination(object_type: str) -> bool:
    """Whether a thing put there is probably finished with, so that "the apple" is the next one."""
    kind = kinds.kind(object_type)
    return not (
        object_type in ROLES or kind.basin or {"is_cold_source", "pickupable"} & kind.traits
    )
