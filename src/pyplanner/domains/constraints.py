"""What a request forbids, and its enforcement on goals, plans and each step."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pyplanner import htn
from pyplanner.core.conditions import Goal
from pyplanner.core.domain import CheckedPlan
from pyplanner.core.protocols import Detour, Fault, Proposal
from pyplanner.core.steps import Step
from pyplanner.core.task_state import TaskState
from pyplanner.domains.observed import ObservedState, typed_objects
from pyplanner.domains.steps import resolve
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c


@dataclass(frozen=True)
class Constraint:
    """No step may make `invariant` false, name one of `objects`, or be one of `actions`."""

    words: str
    invariant: htn.Condition = c.TRUE
    objects: frozenset[str] = frozenset()
    actions: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return f"the instruction {self.words!r}"


def restricted(model: htn.Domain, constraints: Sequence[Constraint]) -> htn.Domain:
    """The model in which the forbidden actions, and all on forbidden objects, can never run."""
    objects = sorted({key for constraint in constraints for key in constraint.objects})
    names = {name for constraint in constraints for name in constraint.actions}
    if not objects and not names:
        return model
    actions = {}
    for name, action in model.actions.items():
        others = (
            Literal((c.EQUALS, p.name, key), False) for p in action.parameters for key in objects
        )
        precondition = c.Or() if name in names else c.And((action.precondition, *others))
        actions[name] = dataclasses.replace(action, precondition=precondition)
    return dataclasses.replace(model, actions=actions)


@dataclass
class ConstraintMonitor:
    """The planner keeps the constraints by itself. This checks it, and everyone else's plans."""

    model: htn.Domain
    state: TaskState

    def __post_init__(self) -> None:
        self._last = self.state.world

    def screen(self, goal: Goal) -> None:
        """Whether a goal can be reached within the constraints is found by planning."""

    def plan_around(self, propose: Callable[[Detour], Proposal]) -> Proposal:
        proposal = propose(Detour())
        for _, constraint in self._violations(proposal.steps):
            raise PlannerError(ErrorCode.UNSAFE, f"The plan would break {constraint}.")
        return proposal

    def faults(self, checked: CheckedPlan, *, final: bool) -> list[Fault]:
        faults = []
        for position, constraint in self._violations([step for _, step in checked.intended]):
            index, step = checked.intended[position]
            message = f"Step {index + 1} ({step}) breaks {constraint}."
            faults.append(Fault(ErrorCode.UNSAFE, message, step, index))
        return faults

    def closing_steps(self, steps: Sequence[Step]) -> list[Step]:
        return []

    def objection(self, step: Step) -> str:
        broken = (constraint for _, constraint in self._violations([step]))
        return next((f"{step} would now break {constraint}." for constraint in broken), "")

    def breach(self) -> str:
        """Whatever the model says of the step, the facts that were observed after it decide."""
        before, after = self._last, self.state.world
        self._last = after
        for one in self.state.constraints:
            old, new = (
                set(
                    htn.Simulator(self.model, typed_objects(world)).explain(
                        world.facts, one.invariant
                    )
                )
                for world in (before, after)
            )
            if broken := sorted(new - old, key=str):
                return f"It was observed that {c.negate(broken[0])}, which breaks {one}."
        return ""

    def _violations(self, steps: Sequence[Step]) -> Iterator[tuple[int, Constraint]]:
        constraints: Sequence[Constraint] = self.state.constraints
        if not constraints:
            return
        model = ObservedState(self.model, self.state.world)
        facts = model.facts
        for index, step in enumerate(steps):
            action = resolve(step, self.model, self.state.world)
            before, facts = facts, model.apply(facts, action)
            for one in constraints:
                broken = set(model.explain(facts, one.invariant))
                if (
                    action[0] in one.actions
                    or not one.objects.isdisjoint(action[1:])
                    or broken.difference(model.explain(before, one.invariant))
                ):
                    yield index, one
