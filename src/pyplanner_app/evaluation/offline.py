"""Planning for a row without executing anything."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from pyplanner import library
from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.core.steps import Step, StepRecord
from pyplanner.errors import Outcome, PlannerError
from pyplanner.household.world_from_text import world_from_text
from pyplanner.library.offline import Setback, plan_offline
from pyplanner.models.transcript import EmptyReplyError
from pyplanner.task.configuration import Configuration
from pyplanner_app.evaluation.bench import Bench, observation, raise_outage, types_in
from pyplanner_app.evaluation.scoring.causes import is_unasked
from pyplanner_app.evaluation.scoring.metrics import Replan
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.variants import Variant


def written(records: Sequence[Any]) -> list[Step]:
    """Unlike `Step.from_dict`, this takes whatever a model wrote, even with no action."""
    return [Step(one["action"], one["object"], one["target"]) for one in records]


def plan_only(
    bench: Bench, variant: Variant, case: Case
) -> tuple[TaskResult, list[str], Replan | None]:
    """The plan, the types that it could name, and the new plan after the row's failure.

    A row that brings its own observation is planned from that, with no simulator.
    """
    request = TaskRequest(case.instruction, variant.method, plan_only=True, options=variant.options)
    if case.observation or case.visible_objects:
        text, names = case.observation, case.visible_objects
        request = dataclasses.replace(request, observation=text, visible_objects=names)
        visible = [*names, *types_in(world_from_text(text, names))]
    else:
        bench.stage(case)
        world = bench.known(case)
        text, names = observation(world), tuple(types_in(world))
        visible = list(names)
    result = bench.system(case).run(request, deadline=bench.stop)
    request = dataclasses.replace(request, observation=text, visible_objects=names)
    if is_unasked(result):
        result = _regardless(bench, case, request, result)
    return result, visible, _replan(bench, case, request, result)


def _regardless(bench: Bench, case: Case, request: TaskRequest, stopped: TaskResult) -> TaskResult:
    """The reader's questions guard a robot. Here none moves, so the method gets the sentence."""
    metrics = PlanMetrics(method=stopped.metrics.method)
    try:
        steps = _ask(bench, case, request, metrics)
    except PlannerError as error:
        result = TaskResult.from_error(error)
    else:
        metrics.extra.setdefault("first_plan", steps)
        metrics.num_steps = len(steps)
        result = TaskResult(outcome=Outcome.PLANNED, steps=tuple(map(StepRecord, written(steps))))
    return dataclasses.replace(
        result,
        task_id=stopped.task_id,
        metrics=metrics,
        backend=stopped.backend,
        world=stopped.world,
    )


def _ask(
    bench: Bench,
    case: Case,
    request: TaskRequest,
    metrics: PlanMetrics,
    setback: Setback | None = None,
) -> list[dict[str, Any]]:
    """As the library's `generate_plan` and `replan` do."""
    config = Configuration.pick(bench.values_for(case), bench.api_key).overridden(request.options)
    method = library.create(request.method, config.method_options, settings=config.model)
    told = request.task, request.observation, request.visible_objects
    return plan_offline(method, config, metrics, *told, setback)


def _replan(bench: Bench, case: Case, request: TaskRequest, first: TaskResult) -> Replan | None:
    """Tell the method that the step which the row's failure strikes has failed."""
    plan = written(first.metrics.extra.get("first_plan", ()))
    index = next(
        (i for i, s in enumerate(plan) if case.failure and case.failure.strikes(s, i)), None
    )
    if case.failure is None or index is None:
        return None
    *done, failed = (step.to_dict() for step in plan[: index + 1])
    metrics = PlanMetrics()
    try:
        steps = _ask(bench, case, request, metrics, Setback(done, failed, case.failure.message))
    except PlannerError as error:
        if not isinstance(error, EmptyReplyError):
            raise_outage(TaskResult.from_error(error))
        steps = []
    return Replan(written(steps), metrics.latency_s, success=bool(steps))
