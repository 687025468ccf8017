"""Counting a model's calls and tokens."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.model import Message, Model, Reply
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError

_ANSWERED = (ErrorCode.MODEL_REFUSAL, ErrorCode.MODEL_CUT_OFF, ErrorCode.MODEL_UNREADABLE)


class MeteredModel:
    """A model that adds each answered call to `metrics`; a cached one at its original cost."""

    def __init__(self, model: Model, metrics: PlanMetrics) -> None:
        self._model = model
        self._metrics = metrics
        self.provider = model.provider
        self.name = model.name

    def chat(
        self,
        messages: Sequence[Message],
        *,
        deadline: Deadline,
        schema: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
    ) -> Reply:
        metrics = self._metrics
        metrics.model, metrics.backend = (
            metrics.model or self.name,
            metrics.backend or self.provider,
        )
        try:
            reply = self._model.chat(
                messages, deadline=deadline, schema=schema, max_tokens=max_tokens
            )
        except PlannerError as error:
            if error.code in _ANSWERED:
                self._count(getattr(error, "reply", Reply("")))
            raise
        self._count(reply)
        return reply

    def _count(self, reply: Reply) -> None:
        metrics = self._metrics
        metrics.llm_calls += 1
        metrics.input_tokens += reply.input_tokens
        metrics.output_tokens += reply.output_tokens
        if reply.cached:
            metrics.latency_s += reply.seconds
            metrics.extra["cached_calls"] = metrics.extra.get("cached_calls", 0) + 1
