"""Methods side by side. The evaluation scores each run as an episode, and gives every figure."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner import library
from pyplanner.core.result import TaskResult
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.library.builtin import VisualPlanner
from pyplanner.world import WorldState
from pyplanner_app.evaluation.bench import SETUP_FAULTS, Trial, check_label, raise_outage, types_in
from pyplanner_app.evaluation.episode import episode_of, score_trial
from pyplanner_app.evaluation.report import summary
from pyplanner_app.evaluation.runner import recorded_settings
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.variants import Variant
from pyplanner_app.local import LOCAL_SETTINGS
from pyplanner_app.web.backend import Submission
from pyplanner_app.web.choices import offered_case, own_options, without_secrets
from pyplanner_app.web.history import PastRun
from pyplanner_app.web.views import Json

_LOST_PARTS = (
    *(ErrorCode.NO_PLANNER, ErrorCode.NO_EXECUTOR, ErrorCode.EXECUTOR_LOST, ErrorCode.NO_CHECKER),
    *(ErrorCode.BUSY, ErrorCode.INACTIVE, ErrorCode.SIMULATOR_CRASH),
)
_NO_BEARING = ("scene", "sim", "allow_fallback", "navigation", "walk_speed_m_s")
_FOR_PICTURES = ("camera_width", "camera_height")


def why_not_counted(submission: Submission, result: TaskResult, *, fresh: bool) -> str:
    """Nothing, if a method had a fair try at a sentence. `fresh`: in a scene as it was loaded."""
    request = submission.request
    reasons = {
        "It is a direct command.": request.steps or request.goal,
        "It was only planned.": request.plan_only,
        "It is a reply to the planner's question.": request.reply_to,
        "It is a question, not a task.": result.outcome is Outcome.ANSWERED,
        "It was canceled.": result.outcome is Outcome.CANCELED,
        "The set-up failed, not the method.": _is_setup_fault(result),
        "It had a target to help it.": request.target_object_id,
        "It began where an earlier run left off.": not fresh,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def _is_setup_fault(result: TaskResult) -> bool:
    try:
        raise_outage(result)
    except PlannerError:
        return True
    return result.error_code in (*SETUP_FAULTS, *_LOST_PARTS) or not result.metrics.method


def episode(
    submission: Submission,
    result: TaskResult,
    states: Sequence[WorldState],
    settings: Mapping[str, Any],
    *,
    every_state: bool,
) -> Json:
    """Score a run. A built-in task's label judges it, given `every_state` that it went through."""
    task, start = submission.request.task, states[0]
    case = offered_case(task, start.scene) or Case(id=task.strip(), instruction=task)
    case = dataclasses.replace(
        case, id=f"{case.id} in {start.scene}", label=case.label if every_state else None
    )
    trial = Trial(result, (), 0, *check_label(case, start, states[1:]))
    variant = Variant(result.metrics.method, _options(submission, result.metrics.method, settings))
    verdict = score_trial(case, trial, start, types_in(start))
    scored = episode_of(variant, case, dataclasses.replace(result, world=None), verdict)
    return scored | {"scene": start.scene, "options": dict(variant.options)}


def _options(submission: Submission, method: str, settings: Mapping[str, Any]) -> dict[str, str]:
    """All that shapes results and is not at its default, whether the server or the run set it."""
    asked = {
        key.strip().replace("-", "_"): text for key, text in submission.request.options.items()
    }
    planner = library.lookup(method)
    specs = {spec.name: spec for spec in own_options(planner)}
    own = {key: specs[key].parse(text) for key, text in asked.items() if key in specs}
    usual = recorded_settings({s.name: s.default for cls in LOCAL_SETTINGS for s in cls.describe()})
    usual |= {key: spec.default for key, spec in specs.items()}
    if asked.get("provider", settings.get("provider")) != settings.get("provider"):
        settings = {**settings, "model": ""}  # The configured model is another provider's.
    given = recorded_settings({**settings, **asked}) | own
    ignored = _NO_BEARING + (() if planner is VisualPlanner else _FOR_PICTURES)
    return {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in (given | without_secrets({"host": submission.host})).items()
        if value != usual.get(key, "") and key not in ignored and value is not None
    }


def compare(history: Sequence[PastRun]) -> Json:
    """One row for each method with its options and backend, and one for each run."""
    episodes = [
        past.episode | {"method": f"{past.episode['method']} on {past.episode['backend']}"}
        for past in history
        if past.episode and not summary.is_lost(past.episode)
    ]
    run = summary.Run(episodes, recorded_settings({}))
    return {
        "methods": [_method_row(own) for own in run.by_method.values()],
        "caveats": run.caveats,
        "runs": [_run_row(past) for past in history],
    }


def _method_row(episodes: Sequence[summary.Episode]) -> Json:
    first = episodes[0]
    # Where no label judges a task, the goal checker does.
    judged = [{**episode, "task_success": not episode["cause"]} for episode in episodes]
    reached = summary.mean_of(judged, "task_success")
    assert reached
    called = (episode["metrics"]["model"] for episode in episodes)
    return {
        "method": first["metrics"]["method"],
        "options": first["options"],
        "model": next(filter(None, called), first["options"].get("model", "")),
        "backend": first["backend"],
        "count": reached.count,
        "successes": reached.total,
        "interval": [reached.low, reached.high],
        "approximate": sum(e["outcome"] == "approximate_success" for e in episodes),
        "false_successes": sum(episode["false_success"] for episode in episodes),
    } | _costs(episodes)


def _run_row(past: PastRun) -> Json:
    run, verdict = past.run, past.run["verdict"]
    row = {key: run[key] for key in ("id", "task", "method", "source", "scene", "backend")}
    return row | {
        "title": run.get("title", run["task"]),
        "model": verdict["metrics"]["model"],
        "outcome": verdict["outcome"],
        "not_counted": past.not_counted,
        "cause": past.episode["cause"] if past.episode else "",
        "count": 1,
        "successes": int(verdict["outcome"] == "success"),
        "approximate": int(verdict["outcome"] == "approximate_success"),
        **_costs([verdict | {"id": run["id"], "cause": ""}]),
    }


def _costs(episodes: Sequence[summary.Episode]) -> Json:
    def mean(name: str) -> float | None:
        found = summary.mean_of(episodes, name)
        return found.mean if found else None

    return {
        "latency_s": mean("latency_s"),
        "llm_calls": mean("llm_calls"),
        "tokens_per_step": mean("tokens_per_step") or None,
        "parse_rate": mean("parse_ok"),
    }
