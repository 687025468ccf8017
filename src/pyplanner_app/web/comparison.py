"""Runs side by side: one row a run, and one for each pair of method and model."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from pyplanner.core.result import TaskResult
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_app.web.runs import Run
from pyplanner_app.web.views import Json

_UNPARSED = (ErrorCode.MODEL_UNREADABLE, ErrorCode.MODEL_CUT_OFF)
_NO_ATTEMPT = (Outcome.PLANNED, Outcome.CANCELED)


def compare(runs: Sequence[Run]) -> Json:
    """Methods are compared on sentences that they tried to carry out.

    That leaves out direct commands, plans that were not run, and canceled or rejected requests.
    """
    ended = [(run, result) for run in runs if (result := run.result)]
    groups: dict[tuple[str, str], list[TaskResult]] = {}
    for run, result in ended:
        tried = result.outcome not in _NO_ATTEMPT and result.metrics.method
        if tried and run.progress.task and not run.request.steps:
            groups.setdefault((result.metrics.method, result.metrics.model), []).append(result)
    return {
        "methods": [
            {"method": method, "model": model} | _figures(results)
            for (method, model), results in groups.items()
        ],
        "runs": [_row(run, result) for run, result in ended],
    }


def _row(run: Run, result: TaskResult) -> Json:
    view = run.view()
    row = {key: view[key] for key in ("id", "task", "method", "source", "scene", "backend")}
    row |= {"model": result.metrics.model, "outcome": result.outcome.name.lower()}
    if run.request.steps:
        row["method"] = "Direct command"
    return row | _figures([result])


def _figures(results: Sequence[TaskResult]) -> Json:
    """Means over runs. `parse_rate` is over those that called a model, or None if none did."""
    metrics = [result.metrics for result in results]
    steps, tokens = sum(m.num_steps for m in metrics), sum(m.total_tokens for m in metrics)
    parsed = [
        result.metrics.parse_ok and result.error_code not in _UNPARSED
        for result in results
        if result.metrics.llm_calls
    ]
    return {
        "count": len(results),
        "successes": sum(result.success for result in results),
        "approximate": sum(result.outcome is Outcome.APPROXIMATE_SUCCESS for result in results),
        "latency_s": fmean(m.latency_s for m in metrics),
        "llm_calls": fmean(m.llm_calls for m in metrics),
        "tokens_per_step": tokens / steps if steps and tokens else None,
        "parse_rate": fmean(parsed) if parsed else None,
    }
