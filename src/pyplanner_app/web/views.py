"""A task as the page shows it, ready for JSON."""

from __future__ import annotations

import dataclasses
from typing import Any

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import STEP_PHASES, Phase, Progress, TaskResult
from pyplanner.core.steps import StepRecord
from pyplanner.goals import describe_goal

Json = dict[str, Any]


def task_view(request: TaskRequest, progress: Progress, result: TaskResult | None) -> Json:
    """`task` is what was said, and `title` also has the goal that an answer led to.

    `verdict` is None until the task has ended. The reward is 1 for each successful step.
    """
    latest = result or progress
    method = (result.metrics.method if result else "") or progress.method
    current = progress.step_index if not result and progress.phase in STEP_PHASES else None
    return {
        "id": request.task_id,
        "task": request.title,
        "title": request.title_with(latest.goal),
        "reply_to": request.reply_to,
        "plan_only": request.plan_only,
        "target_object_id": request.target_object_id,
        "method": "Direct command" if request.steps else method,
        "phase": (Phase.DONE if result else progress.phase).value,
        "elapsed_s": round(progress.elapsed_s, 3),
        "goal": describe_goal(latest.goal) if latest.goal else "",
        "assumptions": list(latest.assumptions),
        "steps": [_step(record, index == current) for index, record in enumerate(latest.steps)],
        "replans": result.metrics.replans if result else progress.replans,
        "reward": sum(bool(record.success) for record in latest.steps),
        "decisions": [*latest.decisions, *(result.metrics.repairs if result else ())],
        "verdict": _verdict(result) if result else None,
    }


def _step(record: StepRecord, running: bool) -> Json:
    status = {True: "done", False: "failed", None: "running" if running else "planned"}
    return record.step.to_dict() | {
        "text": str(record.step),
        "status": status[record.success],
        "reward": None if record.success is None else int(record.success),
        "observation": record.message,
    }


def _verdict(result: TaskResult) -> Json:
    record = dataclasses.replace(result, world=None).to_dict()
    kept = ("outcome", "error_code", "message", "evidence", "choices", "metrics", "backend")
    return {key: record[key] for key in kept}
