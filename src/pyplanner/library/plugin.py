"""Lets a planner that only has `generate_plan` and `replan` drive the task loop."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.library.planner import BasePlanner, Plan
from pyplanner.methods.conversation import listed
from pyplanner.methods.parsing import read_step
from pyplanner.models import LLMBackend
from pyplanner.models.backend import read_messages


class _TaskBackend(LLMBackend):
    """Sends a planner's calls to the task's own model, with its key, deadline and meter."""

    def __init__(self, situation: Situation, replaced: LLMBackend) -> None:
        vars(self).update(vars(replaced))
        self._situation = situation

    def chat(
        self, messages: Sequence[Mapping[str, Any]], temperature: float | None = None, **shape: Any
    ) -> tuple[str, int, int]:
        shape["deadline"] = self._situation.deadline
        reply = self._situation.model().chat(read_messages(messages), **shape)
        return reply.text, reply.input_tokens, reply.output_tokens


class PlannerMethod:
    """A plan that failed its check goes to `replan`, like one that failed on the robot."""

    def __init__(self, planner: BasePlanner) -> None:
        self.name = planner.name
        self._planner = planner

    def propose(self, situation: Situation) -> Proposal:
        self._planner._backend = _TaskBackend(situation, self._planner._backend)
        metrics, calls_before = situation.metrics, situation.metrics.llm_calls
        written, own = self._ask(situation)
        situation.deadline.check()
        if metrics.llm_calls == calls_before:  # It has a client of its own, or none.
            metrics.llm_calls += own.llm_calls
            metrics.input_tokens += own.input_tokens
            metrics.output_tokens += own.output_tokens
        metrics.note(own.notes)
        syntax = situation.domain.vocabulary.syntax
        steps = [step for entry in written if (step := read_step(entry, syntax))]
        if len(steps) < len(written) or not (steps or own.parse_ok):
            message = f"{self.name} gave no readable plan. {own.notes}".strip()
            raise PlannerError(ErrorCode.INVALID_PLAN, message)
        return Proposal(tuple(steps))

    def _ask(self, situation: Situation) -> Plan:
        obs = situation.observation or situation.domain.vocabulary.describe(situation.world)
        names = sorted(situation.world.by_type)
        faults = situation.faults or ((situation.failure,) if situation.failure else ())
        if not faults:
            return self._planner.generate_plan(situation.task, obs, names)
        done = [record.step.to_dict() for record in situation.history if record.success]
        failed = (faults[0].step or Step("")).to_dict()
        return self._planner.replan(situation.task, done, failed, listed(faults), obs, names)
