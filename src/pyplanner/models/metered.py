"""Counting a model's calls and tokens."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.model import Message, Model, Reply
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError

_ANSWERED = (ErrorCode.MODEL_REFUSAL, ErrorCode.MODEL_CUT_OFF, ErrorCode.MODEL_UNREADABLE)
_OUT_OF_TIME = (ErrorCode.TIMEOUT, ErrorCode.MODEL_TIMEOUT)


class MeteredModel:
    """A model that adds each answered call to `metrics`.

    A call's latency is the server's time to answer, also when it comes from the cache. Loading a
    client and waiting out a fault are taken off the time that the caller measures around it.
    """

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
        started_s = time.perf_counter()
        try:
            reply = self._model.chat(
                messages, deadline=deadline, schema=schema, max_tokens=max_tokens
            )
        except PlannerError as error:
            if error.code in _ANSWERED:
                self._count(getattr(error, "reply", Reply("")), started_s)
            elif error.code not in _OUT_OF_TIME:
                metrics.latency_s -= time.perf_counter() - started_s
            raise
        self._count(reply, started_s)
        return reply

    def _count(self, reply: Reply, started_s: float) -> None:
        metrics = self._metrics
        metrics.llm_calls += 1
        metrics.input_tokens += reply.input_tokens
        metrics.output_tokens += reply.output_tokens
        if reply.seconds:
            metrics.latency_s += reply.seconds - (time.perf_counter() - started_s)
        if reply.cached:
            metrics.extra["cached_calls"] = metrics.extra.get("cached_calls", 0) + 1
