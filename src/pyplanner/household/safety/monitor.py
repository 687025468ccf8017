"""The safety rules at work in one task: on its goal, on each plan, and before each step."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Sequence

from pyplanner.core.domain import CheckedPlan
from pyplanner.core.protocols import Detour, Fault, Proposal
from pyplanner.core.steps import Step
from pyplanner.core.task_state import TaskState
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Goal, describe_goal
from pyplanner.household.achievers import actions_for, changes
from pyplanner.household.goal_checker.tracker import latches_of
from pyplanner.household.history import disturbed
from pyplanner.household.model import ground_action, step_for
from pyplanner.household.safety.constraints import ConstraintCheck, Prohibition, observed
from pyplanner.household.safety.goal_precheck import check_goal, wanted_on
from pyplanner.household.safety.review import Violation, act_of, check_steps
from pyplanner.htn import Literal
from pyplanner.safety.rules import Rulebook
from pyplanner.world import kinds

MAX_DETOURS = 40


@dataclasses.dataclass(frozen=True)
class SafetyMonitor:
    """Unless it is `enforcing`, a broken rule only leaves a warning."""

    state: TaskState
    rules: Rulebook
    enforcing: bool
    _seen: dict[tuple[str, int, str], bool] = dataclasses.field(default_factory=dict, init=False)

    def screen(self, goal: Goal) -> None:
        """Refuse a goal that cannot be reached within the rules, whether or not it can at all."""
        if found := self._binding(check_goal(goal, self.state.world, self.rules)):
            raise _refusal(f"The goal that {describe_goal(goal)} would break", found[0])

    def plan_around(self, propose: Callable[[Detour], Proposal]) -> Proposal:
        """The first safe plan of a planner that can do without an action, or clear a thing away."""
        detour, met = Detour(), list[Violation]()
        for _ in range(MAX_DETOURS):
            try:
                proposal = propose(detour)
            except PlannerError as error:
                if error.code is not ErrorCode.NO_PLAN or not met:
                    raise
                wider = self._clearing(detour, met)
            else:
                if not (found := self._check(proposal.steps, final=True)):
                    return dataclasses.replace(proposal, decision=_account(proposal, detour, met))
                met += found
                wider = dataclasses.replace(detour, avoid=detour.avoid | {v.action for v in found})
            if wider == detour:
                break
            detour = wider
        raise _refusal("Every plan that was found would break", met[0])

    def faults(self, checked: CheckedPlan, *, final: bool) -> list[Fault]:
        """The rules that a written plan breaks, even with steps that could not run anyway."""
        steps = [step for _, step in checked.intended]
        faults = []
        for found in self._check(steps, final=final and not checked.faults):
            if found.clause.at_end or found.index is None:
                faults.append(Fault(ErrorCode.UNSAFE, f"The plan's end breaks {found}"))
            else:
                index, step = checked.intended[found.index]
                message = f"Step {index + 1} ({step}) breaks {found}"
                faults.append(Fault(ErrorCode.UNSAFE, message, step, index))
        return faults

    def closing_steps(self, steps: Sequence[Step]) -> list[Step]:
        """Steps that switch off, or shut, what a finished plan must not leave as it is."""
        objects = self.state.world.by_id
        undoing = (
            action
            for found in self._check(steps, final=True)
            for fact in found.facts
            if found.clause.at_end
            for action in actions_for(Literal(fact, False))
            if changes(action[0]) == {(fact[0], False)} and action[1:] == fact[1:]
        )
        return [
            step_for(action, objects, "repair, for safety") for action in dict.fromkeys(undoing)
        ]

    def objection(self, step: Step) -> str:
        """Why a step must not run in the state just observed, or nothing."""
        self._watch()
        found = self._check([step], final=False)
        return f"{step} would now break {found[0]}" if found else ""

    def breach(self) -> str:
        """How the state just observed breaks a constraint that held before, or nothing."""
        for prohibition, key in self._watch():
            name = kinds.words(self.state.world.by_id[key].object_type)
            return f"The {name} was observed to change as it must not. {prohibition.reason}"
        return ""

    def _watch(self) -> list[tuple[Prohibition, str]]:
        """Note the forbidden states that hold now, and give those that did not last time."""
        state, fresh = self.state, []
        for number, prohibition in enumerate(state.constraints):
            for key, holds in observed(prohibition, state.world, latches_of(state)).items():
                if holds and self._seen.get((prohibition.words, number, key)) is False:
                    fresh.append((prohibition, key))
                self._seen[prohibition.words, number, key] = holds
        return fresh

    def allows(self, steps: Sequence[Step]) -> bool:
        return not self._check(steps, final=False)

    def _check(self, steps: Sequence[Step], *, final: bool) -> list[Violation]:
        state = self.state
        found = check_steps(
            steps,
            state.world,
            self.rules,
            latches=latches_of(state),
            final=final,
            wanted_on=self._asked_for(steps) if final else (),
            disturbed=disturbed(state.attempted, state.world) if final else (),
        )
        return [*self._banned(steps), *self._binding(found)]

    def _banned(self, steps: Sequence[Step]) -> Iterator[Violation]:
        """What the task's own words forbid. That holds whether or not the rules are enforced."""
        state = self.state
        if state.constraints:
            acts = [act_of(step, state.world) for step in steps]
            check = ConstraintCheck(
                acts, state.world, latches_of(state), state.tracker.goal, self.rules.spontaneous
            )
            yield from check.run(state.constraints)

    def _asked_for(self, steps: Sequence[Step]) -> set[str]:
        """What may be left running. A direct command with no goal is itself what was asked."""
        state = self.state
        if state.tracker.goal or not state.request.steps:
            return wanted_on(state.tracker.goal, state.world)
        actions = (ground_action(step, state.world) for step in steps)
        return {action[1] for action in actions if action and ("on", True) in changes(action[0])}

    def _binding(self, found: list[Violation]) -> list[Violation]:
        if self.enforcing:
            return found
        for violation in found:
            self.state.metrics.note(f"Warning: this breaks {violation}")
        return []

    def _clearing(self, detour: Detour, met: Sequence[Violation]) -> Detour:
        """Start anew, by first moving away something that only happens to be in the way."""
        world, goal = self.state.world, self.state.tracker.goal
        for found in met:
            for obj in found.bystanders:
                key = obj.object_id
                wanted = any(thing.admits(obj) for c in goal for thing in c.things)
                if key in world.by_id and key not in detour.clear and not wanted:
                    moved = (*detour.clear, key)
                    back = (
                        ("place", item, holder.object_id)
                        for item in moved
                        for holder in world.ancestors(world.by_id[item])
                    )
                    return Detour(frozenset(back), moved)
        return detour


def _account(proposal: Proposal, detour: Detour, met: Sequence[Violation]) -> str:
    """A proposal's own decision, and what was done about the rules."""
    rules = ", ".join(dict.fromkeys(repr(found.clause.rule) for found in met))
    moving = f", by first moving {' and '.join(detour.clear)} away" if detour.clear else ""
    around = f"Planned around the safety rule {rules}{moving}." if met else ""
    return f"{proposal.decision} {around}".strip()


def _refusal(lead: str, found: Violation) -> PlannerError:
    return PlannerError(ErrorCode.UNSAFE, f"{lead} {found}")
