"""One method on one row, as the object that `episodes.jsonl` holds."""

from __future__ import annotations

import dataclasses
import time
from typing import Any

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.errors import Outcome, PlannerError
from pyplanner.world import WorldState
from pyplanner_app.evaluation.bench import SETUP_FAULTS, Bench, Trial, raise_outage, types_in
from pyplanner_app.evaluation.offline import plan_only, written
from pyplanner_app.evaluation.scoring import causes
from pyplanner_app.evaluation.scoring.metrics import Replan, Scores, score
from pyplanner_app.evaluation.settings import EvalSettings
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.variants import Variant

Episode = dict[str, Any]

_CLAIMS = (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS)


def run_episode(bench: Bench, variant: Variant, case: Case) -> Episode:
    settings = EvalSettings.pick(bench.values)
    started_s, started_cpu_s = time.monotonic(), time.process_time()
    acting = variant.without_model() if settings.dry_run else variant
    try:
        if settings.offline:
            result, verdict = _offline(bench, acting, case)
        else:
            result, verdict = _online(bench, acting, case, true_goal=settings.true_goal)
    except PlannerError as error:
        if error.code not in SETUP_FAULTS:
            raise
        result = TaskResult.from_error(error, backend=bench.robot(case).backend)
        scored = case.label is not None and not settings.offline
        verdict = {"task_success": False if scored else None, "cause": causes.NOT_STAGED}
    raise_outage(result)
    values = bench.values_for(case)
    verdict |= {
        "dry_run": settings.dry_run,
        "rules": {name: values[name] for name in ("placement", "safety") if name in values},
        "wall_s": round(time.monotonic() - started_s, 6),
        "cpu_s": round(time.process_time() - started_cpu_s, 6),
    }
    return episode_of(variant, case, result, verdict)


def episode_of(variant: Variant, case: Case, result: TaskResult, verdict: Episode) -> Episode:
    """`verdict` holds what was found out beside the result, as `score_trial` gives it."""
    return {
        "id": case.id,
        "method": variant.name,
        "instruction": case.instruction,
        "scene": (result.world.scene if result.world else "") or case.scene,
        "task_success": None,
        "false_success": False,
        "approximate": any(c.approximates for c in (case.label.goal if case.label else ())),
        "met_at_start": False,
        "unmet": [],
        "cause": "",
        "injected_failures": 0,
        "scores": None,
        "dry_run": False,
        "rules": {},
        "groups": {"difficulty": case.difficulty, "room": case.room, "task_type": case.task_type},
        "tags": dict(case.tags),
        "row_digest": case.digest,
        **verdict,
        **result.to_dict(),
    }


def _online(
    bench: Bench, variant: Variant, case: Case, *, true_goal: bool
) -> tuple[TaskResult, Episode]:
    start = bench.stage(case)
    known = types_in(bench.known(case))
    request = TaskRequest(task=case.instruction, method=variant.method, options=variant.options)
    if true_goal and case.label:
        request = dataclasses.replace(request, goal=case.label.goal)
    trial = bench.attempt(case, request, inject=True)
    return trial.result, score_trial(case, trial, start, known)


def score_trial(case: Case, trial: Trial, start: WorldState, known: list[str]) -> Episode:
    """`start` is the true state before the trial, and `known` the types that the robot knew."""
    result, extra = trial.result, trial.result.metrics.extra
    success = None if trial.unmet is None else not trial.unmet
    reached = result.outcome in _CLAIMS if success is None else success
    replan = None
    if result.metrics.replans:
        replan = Replan(written(extra.get("replanned", ())), extra.get("replan_s", 0.0), reached)
    scores = score(
        written(extra.get("first_plan", ())),
        expected=case.expected_objects,
        visible=known,
        seconds=result.metrics.latency_s,
        calls=result.metrics.llm_calls,
        replan=replan,
        injected=case.failure is not None,
        attempts=[record.success for record in result.steps if record.success is not None],
        task_success=success,
    )
    cause, unmet = "" if reached else causes.cause(result), trial.unmet or []
    if case.label and not reached and (obstacle := causes.obstacle(case.label, start)):
        cause, unmet = obstacle[0], [obstacle[1]]
    return {
        "task_success": success,
        "false_success": success is False and result.outcome in _CLAIMS,
        "met_at_start": trial.met_at_start,
        "unmet": unmet,
        "cause": cause,
        "injected_failures": trial.injected,
        "scores": _rounded(scores),
    }


def _offline(bench: Bench, variant: Variant, case: Case) -> tuple[TaskResult, Episode]:
    result, visible, replan = plan_only(bench, variant, case)
    scores = score(
        written(result.metrics.extra.get("first_plan", ())),
        expected=case.expected_objects,
        visible=visible,
        seconds=result.metrics.latency_s,
        calls=result.metrics.llm_calls,
        replan=replan,
        injected=case.failure is not None,
    )
    return result, {
        "cause": "" if result.outcome.ok else causes.cause(result),
        "injected_failures": int(replan is not None),
        "scores": _rounded(scores),
    }


def _rounded(scores: Scores) -> dict[str, Any]:
    fields = dataclasses.asdict(scores).items()
    return {name: round(value, 6) if isinstance(value, float) else value for name, value in fields}
