"""Asking a method for steps, and letting only checked ones through."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

from pyplanner.core.domain import CheckedPlan, Domain, Monitor
from pyplanner.core.model import Model
from pyplanner.core.protocols import Camera, Fault, Method, Needs, Proposal, Situation, needs_of
from pyplanner.core.result import Phase
from pyplanner.core.steps import ARGS, Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.task.journal import Journal
from pyplanner.task.settings import TaskSettings

_FAULTS_SHOWN = 5


def no_camera(method: Method) -> PlannerError:
    """The error for a method that needs a camera, in a task that has none."""
    return invalid(
        f"{method.name} chooses each action from a picture, so it needs a robot with a camera and "
        "cannot plan from words alone. Run the task on a robot, or choose another method."
    )


@dataclasses.dataclass(frozen=True)
class Planning:
    """The planning side of one task."""

    journal: Journal
    method: Method
    settings: TaskSettings
    domain: Domain
    model: Callable[[], Model]
    camera: Camera | None
    monitor: Monitor
    deadline: Deadline
    look_for: Callable[[Sequence[Step]], None] = lambda _: None
    """Searches for what some steps name and the robot has not seen."""

    @property
    def needs_validation(self) -> bool:
        """Whether the steps come from a person or a model, and not from a planner."""
        return bool(self.journal.request.steps) or Needs.GOAL not in needs_of(self.method)

    def next_steps(self, failure: Fault | None) -> Proposal:
        """The request's own steps or the method's, checked. Raises if none pass."""
        phase = Phase.REPLANNING if failure else Phase.PLANNING
        if self.needs_validation:
            return self._written(failure, phase)
        with self.journal.thinking(phase):
            # A planner builds its plans from the action model, so only the rules are left.
            situation = self.situation(failure)
            proposal = self.monitor.plan_around(
                lambda detour: self.method.propose(dataclasses.replace(situation, detour=detour))
            )
        self._record(proposal, failure, first=True)
        return proposal

    def _written(self, failure: Fault | None, phase: Phase) -> Proposal:
        journal, given = self.journal, self.journal.request.steps
        rejected: tuple[Step, ...] = ()
        faults: tuple[Fault, ...] = ()
        for revision in range(1 if given else 1 + self.settings.max_revisions):
            with journal.thinking(phase):
                asked = dataclasses.replace(
                    self.situation(failure), rejected=rejected, faults=faults
                )
                proposal = Proposal(given) if given else self.method.propose(asked)
                self._record(proposal, failure, first=not revision)
            named = self.domain.vocabulary.syntax.action_named
            if not given and proposal.steps and not any(named(s.action) for s in proposal.steps):
                journal.metrics.extra["unparsed"] = True  # Prose, which reads as unknown actions.
            self.look_for(proposal.steps)
            with journal.thinking(Phase.CHECKING):
                checked = self._vetted(proposal)
            if not checked.faults:
                journal.metrics.repairs += checked.edits
                journal.assume(checked.assumptions)
                return dataclasses.replace(proposal, steps=tuple(checked.steps))
            rejected, faults = proposal.steps, tuple(checked.faults[:_FAULTS_SHOWN])
            journal.decisions.append(f"Rejected a plan. {faults[0].message}")
        if faults[0].code is ErrorCode.UNSAFE:
            raise PlannerError(ErrorCode.UNSAFE, faults[0].message)
        listed = " ".join(fault.message for fault in faults)
        raise PlannerError(ErrorCode.INVALID_PLAN, f"The plan did not pass its check. {listed}")

    def _vetted(self, proposal: Proposal) -> CheckedPlan:
        """Check a written plan, with repair if that is on. Faults of safety come first."""
        repair = self.settings.repair
        checked = self._check(proposal.steps, repair=repair)
        if proposal.steps and not (checked.steps or checked.faults or proposal.final):
            # Repair dropped a step that was already done, which must not read as finished.
            checked = self._check(proposal.steps, repair=False)
        repairable = repair and proposal.final and not checked.faults
        if repairable and (closing := self.monitor.closing_steps(checked.steps)):
            checked = self._check((*proposal.steps, *closing), repair=True)
            checked.edits += [f"Appended {step}, which safety requires." for step in closing]
        checked.faults[:0] = self.monitor.faults(checked, final=proposal.final)
        return checked

    def faults(self, steps: Sequence[Step]) -> list[Fault]:
        """What is wrong with some steps as they stand, if more may follow."""
        checked = self._check(steps, repair=False)
        return [*self.monitor.faults(checked, final=False), *checked.faults]

    def situation(self, failure: Fault | None = None) -> Situation:
        journal, request = self.journal, self.journal.request
        return Situation(
            task=request.task,
            world=journal.world,
            deadline=self.deadline,
            metrics=journal.metrics,
            model=self.model,
            check=self.faults,
            goal=journal.tracker.goal,
            observation=request.observation,
            history=tuple(journal.attempted),
            failure=failure,
            acting=not (request.plan_only or request.has_own_world),
            camera=self.camera,
            target_object_id=request.target_object_id,
            tracker=journal.tracker,
            answer=request.answer,
            lexicon=self.domain.vocabulary.types_named,
            record=journal.decisions.append,
            constraints=journal.constraints,
            domain=self.domain,
        )

    def _check(self, steps: Sequence[Step], *, repair: bool) -> CheckedPlan:
        return self.domain.validate(steps, self.journal, self.deadline, repair=repair)

    def _record(self, proposal: Proposal, failure: Fault | None, *, first: bool) -> None:
        """Keep what the method wrote, before any check, so that benchmarks can score it raw."""
        metrics = self.journal.metrics
        if proposal.decision:
            self.journal.decisions.append(proposal.decision)
        if first and (not metrics.replans or (failure and metrics.replans == 1)):
            written = metrics.extra.setdefault("replanned" if failure else "first_plan", [])
            written += [
                {"action": step.action, "object": step.object, "target": step.target}
                | ({"arguments": dict(step.arguments)} if ARGS in step.arguments else {})
                for step in proposal.steps
            ]
