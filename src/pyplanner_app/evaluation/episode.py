"""One method on one row, as the object that `episodes.jsonl` holds."""

from __future__ import annotations

import dataclasses
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from pyplanner.core.domain import SYMBOLIC
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.errors import ErrorCode, Outcome, PlannerError, invalid
from pyplanner.models.transcript import Transcript
from pyplanner.world import WorldState
from pyplanner_app.evaluation.bench import SETUP_FAULTS, Bench, Trial, raise_outage, types_in
from pyplanner_app.evaluation.offline import plan_only, written
from pyplanner_app.evaluation.scoring import causes
from pyplanner_app.evaluation.scoring.metrics import Replan, Scores, score
from pyplanner_app.evaluation.settings import EvalSettings, RowSettings
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.tasks.case import ALFRED_RULES
from pyplanner_app.evaluation.variants import Variant

Episode = dict[str, Any]

_CLAIMS = (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS)


@dataclasses.dataclass(frozen=True)
class Job:
    """An episode to run. If it was `recorded`, its replies and its seconds are used again."""

    variant: Variant
    case: Case
    repeat: int = 0
    recorded: Mapping[str, Any] | None = None


def run_episode(
    bench: Bench, job: Job, waiting: Callable[[], AbstractContextManager[None]] = nullcontext
) -> Episode:
    """Raises `PlannerError` for an outage, after which other episodes would be lost too.

    `waiting` is entered during each model call.
    """
    settings, case, recorded = EvalSettings.pick(bench.values), job.case, job.recorded
    started_s, started_cpu_s = time.monotonic(), time.thread_time()
    if job.variant.file:
        job.variant.file.register()
    acting = job.variant.without_model() if settings.dry_run else _tuned(job.variant, settings)
    seed = RowSettings.pick(bench.values).seed + job.repeat
    transcript = Transcript(seed, recorded["calls"] if recorded else None, waiting)
    try:
        with transcript.recording():
            run = _offline if settings.offline else _online
            result, verdict = run(bench, dataclasses.replace(job, variant=acting))
    except PlannerError as error:
        if error.code not in (*SETUP_FAULTS, *causes.INFRASTRUCTURE):
            raise
        result = TaskResult.from_error(error, backend=bench.backend(case))
        scored = case.label is not None and not settings.offline
        verdict = {"task_success": False if scored else None, "cause": causes.NOT_STAGED}
    if _is_lost(result, transcript):
        verdict = {"cause": causes.LOST}
    values = bench.values_for(case)
    verdict |= {
        "repeat": job.repeat,
        "seed": seed,
        "dry_run": settings.dry_run,
        "rules": {name: values[name] for name in ALFRED_RULES if name in values},
        "scene_digest": bench.scene_digests.get(result.world.scene if result.world else "", ""),
        "wall_s": round(time.monotonic() - started_s, 6),
        "cpu_s": round(time.thread_time() - started_cpu_s, 6),
        "calls": transcript.calls,
    }
    episode = episode_of(job.variant, case, result, verdict)
    return _as_replayed(episode, recorded, transcript) if recorded else episode


def _tuned(variant: Variant, settings: EvalSettings) -> Variant:
    """With the options that the run sets for one method, unless it has its own."""
    options = {**settings.options_for(variant.method), **variant.options}
    return dataclasses.replace(variant, options=options)


def _is_lost(result: TaskResult, transcript: Transcript) -> bool:
    """Raises for an outage. A call's failure counts even if the method caught it and went on."""
    errors = [call["error"] for call in transcript.calls if "error" in call]
    if any(error["empty"] for error in errors):
        return True
    raise_outage(result)
    for error in errors:
        code = ErrorCode[error["code"]]
        # With no key for its verifier, the Router runs without one and says so.
        if code is not ErrorCode.MODEL_BAD_KEY or not result.metrics.llm_calls:
            raise_outage(TaskResult(error_code=code, message=error["message"]))
    codes = {result.error_code, *(ErrorCode[error["code"]] for error in errors)}
    return not codes.isdisjoint(causes.INFRASTRUCTURE)


def _as_replayed(episode: Episode, recorded: Mapping[str, Any], transcript: Transcript) -> Episode:
    which = f"{episode['method']} on {episode['id']}"
    if recorded["scene_digest"] != episode["scene_digest"]:
        raise invalid(f"{which} ran in another {recorded['scene']}. Give the run's --scene-dir.")
    if transcript.diverged or len(transcript.calls) != len(recorded["calls"]):
        raise invalid(
            f"{which} now asks the model something else than was recorded. Replay it with the "
            "version and the files that run.json names."
        )
    kept = ["wall_s", "cpu_s", "row_digest", "calls"]
    if episode["error_code"] == recorded["error_code"] == ErrorCode.MODEL_CUT_OFF.name:
        kept.append("message")  # It names the cap, which depends on the host.
    return episode | {name: recorded[name] for name in kept}


def _retime(result: TaskResult, recorded: Mapping[str, Any] | None) -> None:
    """Give a replayed result the seconds, and the model's name, that were recorded."""
    if recorded:
        metrics, past = result.metrics, recorded["metrics"]
        metrics.latency_s, metrics.model = past["latency_s"], past["model"]
        metrics.extra |= {key: past["extra"][key] for key in past["extra"].keys() & {"replan_s"}}
    result.metrics.latency_s = round(result.metrics.latency_s, 6)


def episode_of(variant: Variant, case: Case, result: TaskResult, verdict: Episode) -> Episode:
    """`verdict` holds what was found out beside the result, as `score_trial` gives it."""
    return {
        "id": case.id,
        "method": variant.name,
        "cell": variant.cell,
        "trial": case.trial,
        "instruction": case.instruction,
        "scene": (result.world.scene if result.world else "") or case.scene,
        "task_success": None,
        "false_success": False,
        "goal_condition_success": None,
        "path_weighted_success": None,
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


def _online(bench: Bench, job: Job) -> tuple[TaskResult, Episode]:
    case, variant = job.case, job.variant
    start = bench.stage(case, repeat=job.repeat)
    known = types_in(bench.known(case))
    reference_steps = bench.reference_length(case)
    request = TaskRequest(task=case.instruction, method=variant.method, options=variant.options)
    if bench.values.get("true_goal") and case.label:
        request = dataclasses.replace(request, goal=case.label.goal)
    trial = bench.attempt(case, request, inject=True)
    _retime(trial.result, job.recorded)
    verdict = score_trial(case, trial, start, known)
    if reference_steps and trial.unmet is not None:
        weight = reference_steps / max(reference_steps, len(trial.trace))
        verdict["path_weighted_success"] = 0.0 if trial.unmet else round(weight, 6)
    return trial.result, verdict | {"reference_steps": reference_steps or None}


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
    if case.label and not reached and (found := causes.impossibility(case.label, start)):
        cause, unmet = found[0], [found[1]]
    return {
        "task_success": success,
        "false_success": success is False and result.outcome in _CLAIMS,
        "goal_condition_success": trial.share_met,
        "met_at_start": trial.met_at_start,
        "unmet": unmet,
        "cause": cause,
        "injected_failures": trial.injected,
        # The formulas speak of the household's skills.
        "scores": None if result.backend == SYMBOLIC else _rounded(scores),
    }


def _offline(bench: Bench, job: Job) -> tuple[TaskResult, Episode]:
    case = job.case
    result, visible, replan = plan_only(bench, job.variant, case)
    if replan:
        result.metrics.extra["replan_s"] = replan.seconds
    _retime(result, job.recorded)
    replan = replan and dataclasses.replace(replan, seconds=result.metrics.extra["replan_s"])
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
