"""Reference plans: recording what really works, and verifying that it reaches the goal."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.core.verdict import MODEL_OPINION
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.world import WorldState
from pyplanner_app.evaluation.bench import (
    SETUP_FAULTS,
    Bench,
    Trial,
    observation,
    raise_outage,
    types_in,
)
from pyplanner_app.evaluation.settings import MethodLimits
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.tasks.formats import VERSION

SOURCES = ("manual", "llm", "verified")


def _stage(bench: Bench, case: Case) -> tuple[WorldState, str]:
    """Set a row up where its label can be met. The remark says if that is not its own scene."""
    world = bench.stage(case)
    lacking = case.label.lacking(world) if case.label else []
    if not lacking:
        return world, ""
    remark = f"{world.scene} lacks {', '.join(lacking)}"
    if case.built_in_room in ("", world.scene):
        return world, f"{remark}."
    return bench.stage(case, in_room=True), f"{remark}, so it ran in the built-in {case.room}."


@dataclass(frozen=True)
class Recording:
    """`row` is the row with what was recorded. `dropped` says why each other step is not kept."""

    row: dict[str, Any]
    kept: int = 0
    dropped: tuple[str, ...] = ()
    remark: str = ""


def record(bench: Bench, case: Case, source: str, *, method: str = "") -> Recording:
    """Execute a candidate plan, and keep the steps that succeeded with what was seen after each.

    `source` is one of `SOURCES`: the row's own steps, those of `method`, or Verified's, planned
    from the label where there is one. A row that cannot be set up is kept as it is.
    """
    try:
        start, remark = _stage(bench, case)
    except PlannerError as error:
        if error.code not in SETUP_FAULTS:
            raise
        return Recording({"version": VERSION, "id": case.id, **case.row}, remark=error.message)
    known = types_in(bench.known(case))
    if source == "manual":
        trials = _follow(bench, case)
    else:
        goal = case.label.goal if case.label and source == "verified" else ()
        name = "Verified" if source == "verified" else method or "CoT"
        options = {"judge": "false", **MethodLimits.pick(bench.values).options_for(name)}
        request = TaskRequest(case.instruction, name, goal=goal, options=options)
        trials = [bench.attempt(case, request)]
    steps, dropped = [], []
    for trial in trials:
        raise_outage(trial.result)
        for attempt, (step, world) in zip(trial.result.steps, trial.trace, strict=False):
            if attempt.success:
                steps.append(step.to_dict() | _seen(world))
            else:
                dropped.append(f"{step}: {attempt.message}")
        ended_early = trial.result.outcome not in (Outcome.UNVERIFIED, Outcome.SUCCESS)
        if ended_early and not trial.result.outcome.ok and _all_succeeded(trial):
            dropped.append(trial.result.message)
    row = {"version": VERSION, "id": case.id, **case.row, "scene": start.scene, **_seen(start)}
    row.pop("reference_plan", None)
    row |= {"known_objects": known, "reference": steps}
    row["recorded"] = {"by": source, "backend": start.backend, "dropped": dropped}
    if not trials:
        remark = "The row has no reference. Try --ref-source verified or llm."
    return Recording(row, len(steps), tuple(dropped), remark)


def _all_succeeded(trial: Trial) -> bool:
    return all(attempt.success for attempt in trial.result.steps)


def _seen(world: WorldState) -> dict[str, Any]:
    return {
        "observation": observation(world),
        "visible_objects": types_in(world, only_visible=True),
    }


def _follow(bench: Bench, case: Case) -> list[Trial]:
    """Run the row's steps as one plan, since each gives the others context, or else one by one."""

    def attempt(steps: Sequence[Step]) -> Trial:
        return bench.attempt(case, TaskRequest(steps=tuple(steps)))

    if not case.reference:
        return []
    whole = attempt(case.reference)
    raise_outage(whole.result)
    if whole.result.outcome is Outcome.UNVERIFIED:
        return [whole]
    _stage(bench, case)
    return [attempt([step]) for step in case.reference]


@dataclass(frozen=True)
class Check:
    """Whether a reference reaches its goal. None means that nothing could say."""

    passed: bool | None
    detail: str = ""
    by_model: bool = False


def verify(bench: Bench, case: Case) -> Check:
    """Replay a reference as it is written, without its row's injected failure, and judge the end.

    A label decides where there is one. Otherwise the goal that the sentence gives does, and
    failing that, the opinion of the configured model.
    """
    if not case.reference:
        return Check(False, "The row has no reference. `pyplanner record` makes one.")
    try:
        _, remark = _stage(bench, case)
    except PlannerError as error:
        if error.code not in SETUP_FAULTS:
            raise
        return Check(False, error.message)
    options = {"repair": str(bench.values.get("repair", case.outline))}
    request = TaskRequest(steps=case.reference, options=options)
    if not case.label:
        request = dataclasses.replace(request, task=case.instruction)
    trial = bench.attempt(case, request)
    raise_outage(trial.result)
    check = _judged(trial)
    return dataclasses.replace(check, detail=f"{check.detail} {remark}".strip())


def _judged(trial: Trial) -> Check:
    result = trial.result
    if result.error_code is not ErrorCode.NONE or not _all_succeeded(trial):
        return Check(False, result.message)
    if trial.unmet is not None:
        return Check(not trial.unmet, " ".join(trial.unmet))
    if result.outcome.ok:
        return Check(True, f"By the goal read from its sentence. {result.message}")
    for opinion in result.evidence:
        if opinion.source == MODEL_OPINION:
            sure = f"{opinion.detail} (confidence {opinion.confidence:.0%})"
            return Check(opinion.holds, sure, by_model=True)
    return Check(None, result.metrics.notes or "It has no conditions. Give --provider for a judge.")
