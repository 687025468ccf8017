"""The running record of one task, from which its progress and its result are read."""

from __future__ import annotations

import dataclasses
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from pyplanner.core.reading import PastTask, Reading
from pyplanner.core.result import Phase, Progress, TaskResult, with_aftermath
from pyplanner.core.steps import Step, StepRecord
from pyplanner.core.task_state import TaskState
from pyplanner.errors import ErrorCode, Outcome
from pyplanner.goals import Evidence
from pyplanner.stopwatch import working_time_s
from pyplanner.trace.writer import TraceWriter
from pyplanner.world import WorldState

_CITED_STATE = re.compile(r"\bin state (\d+)")


@dataclass
class Journal(TaskState):
    """Only the checker gives `evidence`."""

    listener: Callable[[Progress], None] | None = None
    planned: list[Step] = field(default_factory=list)
    evidence: tuple[Evidence, ...] = ()
    trace: TraceWriter | None = None
    left_behind: tuple[str, ...] = ()
    breached: bool = False
    """Whether a constraint was seen to be broken, after which the task cannot succeed."""
    began_in: list[int] = field(default_factory=list)
    """The sequence number of the state in which each attempted step began."""
    history: Sequence[PastTask] = ()
    reading: Reading = field(default_factory=lambda: Reading(()))
    first_seen: WorldState | None = None
    """The first state, and each object that was seen later as it then was."""
    _started: float = field(default_factory=time.monotonic)

    def observe(self, world: WorldState) -> None:
        super().observe(world)
        first = self.first_seen = self.first_seen or world
        if not first.complete and (
            new := [o for o in world.objects if o.object_id not in first.by_id]
        ):
            self.first_seen = replace(first, objects=(*first.objects, *new))
        if self.trace:
            self.trace.state(world)

    def announce(self, phase: Phase) -> None:
        if not (self.listener or self.trace):
            return
        request, goal = self.request, self.tracker.goal
        progress = Progress(
            task_id=request.task_id,
            task=request.title_with(goal) if request.answer else request.task,
            method=self.metrics.method,
            phase=phase,
            goal=goal,
            assumptions=tuple(self.assumptions),
            steps=(*self.attempted, *map(StepRecord, self.planned)),
            step_index=len(self.attempted),
            replans=self.metrics.replans,
            elapsed_s=time.monotonic() - self._started,
            decisions=tuple(self.decisions),
            left_behind=self.left_behind,
        )
        if self.trace:
            self.trace.progress(progress)
        if self.listener:
            self.listener(progress)

    def close(self, result: TaskResult) -> None:
        """End the trace, if there is one. The result's notes say if it could not be written."""
        if self.trace:
            self.trace.result(result)
            self.trace.close()
            if self.trace.failure:
                result.metrics.note(f"The trace is incomplete: {self.trace.failure}.")

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Count some time as planning latency."""
        start = working_time_s()
        try:
            yield
        finally:
            self.metrics.latency_s += working_time_s() - start

    @contextmanager
    def thinking(self, phase: Phase) -> Iterator[None]:
        """Announce a phase, and time it."""
        self.announce(phase)
        metrics, before_s = self.metrics, self.metrics.latency_s
        try:
            with self.timing():
                yield
        finally:
            if phase is Phase.REPLANNING:
                spent_s = metrics.latency_s - before_s
                metrics.extra["replan_s"] = metrics.extra.get("replan_s", 0.0) + spent_s

    def result(
        self,
        outcome: Outcome,
        message: str,
        code: ErrorCode = ErrorCode.NONE,
        choices: tuple[str, ...] = (),
    ) -> TaskResult:
        planned = outcome is Outcome.PLANNED
        steps = tuple(map(StepRecord, self.planned) if planned else self.attempted)
        self.metrics.num_steps = len(steps)
        if code is not ErrorCode.NONE and outcome is not Outcome.NEEDS_CLARIFICATION:
            cut_short = self.attempted[-1].step if self.cut_short else None
            message = with_aftermath(message, self.left_behind, cut_short)
        return TaskResult(
            task_id=self.request.task_id,
            outcome=outcome,
            error_code=code,
            message=message,
            goal=self.tracker.goal,
            steps=steps,
            evidence=tuple(map(self._with_steps_named, self.evidence)),
            assumptions=tuple(self.assumptions),
            choices=choices,
            decisions=tuple(self.decisions),
            metrics=self.metrics,
            backend=self.world.backend,
            world=self.world if self.world.objects or self.world.facts else None,
        )

    def _with_steps_named(self, evidence: Evidence) -> Evidence:
        """The checker sees no plan, and cites states by number. A person wants the step."""

        def name(cited: re.Match[str]) -> str:
            number = sum(sequence < int(cited[1]) for sequence in self.began_in)
            if not number:
                return "at the start"
            return f"after step {number}, {self.attempted[number - 1].step}"

        return dataclasses.replace(evidence, detail=_CITED_STATE.sub(name, evidence.detail))
