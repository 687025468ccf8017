"""Asking a method for steps, and letting only checked ones through."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import CheckedPlan, check_plan
from pyplanner.household.names import Lexicon
from pyplanner.methods.verified import Verified
from pyplanner.models.protocol import Model
from pyplanner.task.journal import Journal
from pyplanner.task.protocols import Camera, Fault, Method, Proposal, Situation
from pyplanner.task.result import Phase
from pyplanner.task.settings import TaskSettings
from pyplanner.task.steps import Step

_FAULTS_SHOWN = 5


@dataclasses.dataclass(frozen=True)
class Planning:
    """The planning side of one task."""

    journal: Journal
    method: Method
    settings: TaskSettings
    lexicon: Lexicon
    model: Callable[[], Model]
    camera: Camera | None
    deadline: Deadline

    def next_steps(self, failure: Fault | None) -> Proposal:
        """The request's own steps or the method's, checked. Raises if none pass."""
        journal = self.journal
        with journal.thinking(Phase.REPLANNING if failure else Phase.PLANNING):
            situation = self.situation(failure)
            given = journal.request.steps
            for revision in range(1 if given else 1 + self.settings.max_revisions):
                proposal = Proposal(given) if given else self.method.propose(situation)
                self._record(proposal, failure, first=not revision)
                if isinstance(self.method, Verified) and not given:
                    return proposal  # The engine built it from the action model.
                journal.announce(Phase.CHECKING)
                checked = self._check(proposal.steps, repair=self.settings.repair)
                if proposal.steps and not (checked.steps or checked.faults or proposal.final):
                    # Repair dropped a step that was already done, which must not read as finished.
                    checked = self._check(proposal.steps, repair=False)
                if not checked.faults:
                    journal.metrics.repairs += checked.edits
                    journal.assume(checked.assumptions)
                    return dataclasses.replace(proposal, steps=tuple(checked.steps))
                faults = tuple(checked.faults[:_FAULTS_SHOWN])
                journal.decisions.append(f"Rejected a plan. {faults[0].message}")
                situation = dataclasses.replace(situation, rejected=proposal.steps, faults=faults)
        listed = " ".join(fault.message for fault in faults)
        raise PlannerError(ErrorCode.INVALID_PLAN, f"The plan did not pass its check. {listed}")

    def situation(self, failure: Fault | None = None) -> Situation:
        journal, request = self.journal, self.journal.request
        return Situation(
            task=request.task,
            world=journal.world,
            deadline=self.deadline,
            metrics=journal.metrics,
            model=self.model,
            check=lambda steps: self._check(steps, repair=False).faults,
            goal=journal.tracker.goal,
            observation=request.observation,
            history=tuple(journal.attempted),
            failure=failure,
            acting=not (request.plan_only or request.imagined),
            camera=self.camera,
            target_object_id=request.target_object_id,
            tracker=journal.tracker,
            answer=request.answer,
            lexicon=self.lexicon,
            record=journal.decisions.append,
        )

    def _check(self, steps: Sequence[Step], *, repair: bool) -> CheckedPlan:
        journal = self.journal
        return check_plan(
            steps,
            journal.world,
            deadline=self.deadline,
            repair=repair,
            lexicon=self.lexicon,
            latches=journal.tracker.latches,
            history=journal.attempted,
            target_object_id=journal.request.target_object_id,
        )

    def _record(self, proposal: Proposal, failure: Fault | None, *, first: bool) -> None:
        """Keep what the method wrote, before any check, so that benchmarks can score it raw."""
        metrics = self.journal.metrics
        if proposal.decision:
            self.journal.decisions.append(proposal.decision)
        if first and (not metrics.replans or (failure and metrics.replans == 1)):
            written = metrics.extra.setdefault("replanned" if failure else "first_plan", [])
            written += [
                {"action": step.action, "object": step.object, "target": step.target}
                for step in proposal.steps
            ]
