"""The planner's diagnostics: the node, and its model."""

from __future__ import annotations

import socket
import threading
import time
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from pyplanner.core.result import Phase
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.models.providers import Endpoint, locate
from pyplanner_ros.monitoring.diagnostics import ERROR, OK, WARN, Health, node_health, report_health

_PEERS = {"skill_executor": "step_result", "goal_checker": "goal_verdict"}
_MODEL_CODES = range(ErrorCode.MODEL_UNREACHABLE, ErrorCode.NO_PLAN)
_LASTING = (ErrorCode.MODEL_UNREACHABLE, ErrorCode.MODEL_NOT_FOUND, ErrorCode.MODEL_BAD_KEY)
_KNOCK_EVERY_S = 5.0
_KNOCK_TIMEOUT_S = 2.0


class PlannerMonitor:
    """Reports on a `PlannerNode` from its own statuses. It never spends a model call."""

    def __init__(self, node: Any) -> None:
        self._node = node
        self._latest: Any = None
        self._last_model_use: Any = None
        self._outcomes: Counter[int] = Counter()
        self._knocker = _Knocker()
        node.status_listeners.append(self._note)
        report_health(node, lambda: (self._planner(), self._model()))

    def _note(self, status: Any) -> None:
        self._latest = status
        if status.phase == Phase.DONE:
            self._outcomes[status.outcome] += 1
            if status.metrics.llm_calls or status.error_code in _MODEL_CODES:
                self._last_model_use = status

    def _planner(self) -> Health:
        status = self._latest
        values: dict[str, object] = {
            f"{Outcome(outcome).name.lower()} tasks": count
            for outcome, count in sorted(self._outcomes.items())
        }
        doing = "Idle."
        if status is not None and status.phase != Phase.DONE:
            doing = f"Task {status.task_id}: {status.phase}."
            values |= {"task": status.task, "steps": f"{status.step_index}/{len(status.steps)}"}
        elif status is not None:
            values["last result"] = f"{Outcome(status.outcome).name.lower()}: {status.message}"
        return node_health(self._node, doing, _PEERS, **values)

    def _model(self) -> Health:
        settings, used = self._node.values(), self._last_model_use
        chosen = [settings[name] for name in ("provider", "host", "model")]
        if used is None and not any(chosen):
            return Health("model", OK, "None is configured, and none has been called.")
        try:
            endpoint = locate(*chosen)
        except PlannerError as error:
            return Health("model", ERROR, error.message)
        values = {"provider": endpoint.provider, "model": endpoint.model, "url": endpoint.url}
        if any(chosen) and (refusal := self._knocker.refusal(endpoint)):
            return Health("model", ERROR, f"{endpoint.url} is unreachable: {refusal}.", values)
        if used is None:
            return Health("model", OK, "It has not been called yet.", values)
        if used.error_code in _MODEL_CODES:
            level = ERROR if used.error_code in _LASTING else WARN
            return Health("model", level, f"In task {used.task_id}: {used.message}", values)
        metrics = used.metrics
        values |= {
            "model": metrics.model or endpoint.model,
            "calls": str(metrics.llm_calls),
            "tokens": f"{metrics.input_tokens} in, {metrics.output_tokens} out",
        }
        return Health("model", OK, f"It answered in task {used.task_id}.", values)


class _Knocker:
    """Finds out, aside and now and then, whether the user's own model server takes connections."""

    def __init__(self) -> None:
        self._refusal = ""
        self._next_at = 0.0

    def refusal(self, endpoint: Endpoint) -> str:
        """Why the last knock failed. A paid service, or one behind a proxy, is left alone."""
        from urllib.request import getproxies  # It loads OpenSSL, which only a model needs.

        if endpoint.hosted or (getproxies() and not endpoint.on_this_machine):
            return ""
        if time.monotonic() >= self._next_at:
            self._next_at = float("inf")
            threading.Thread(target=self._knock, args=(endpoint.url,), daemon=True).start()
        return self._refusal

    def _knock(self, url: str) -> None:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
        try:
            socket.create_connection((parts.hostname, port), _KNOCK_TIMEOUT_S).close()
            self._refusal = ""
        except OSError as error:
            self._refusal = error.strerror or str(error)
        self._next_at = time.monotonic() + _KNOCK_EVERY_S
