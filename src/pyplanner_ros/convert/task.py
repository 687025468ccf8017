"""A task's request, progress and result, as `PlanTask` and `TaskStatus` carry them."""

from __future__ import annotations

import dataclasses
from typing import Any

from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.errors import Outcome
from pyplanner_ros.convert import records
from pyplanner_ros.convert.fields import fill, take
from pyplanner_ros.convert.world import StateId

TASK_ID_BYTES = 6

_CONVERTED = ("goal", "steps", "options", "task_id")
_REQUEST = [field.name for field in dataclasses.fields(TaskRequest) if field.name not in _CONVERTED]
_PROGRESS = ("task_id", "task", "method", "assumptions", "step_index", "replans", "decisions")
_RESULT = ("task_id", "message", "assumptions", "choices", "decisions", "backend")


def task_id_of(goal_id: Any) -> str:
    """A task is named after its goal's UUID, so that a client knows the id before any reply."""
    return bytes(goal_id.uuid)[:TASK_ID_BYTES].hex()


def request_to_msg(request: TaskRequest) -> PlanTask.Goal:
    return fill(
        PlanTask.Goal(),
        request,
        _REQUEST,
        goal=records.goal_to_msg(request.goal),
        steps=[records.step_to_msg(step) for step in request.steps],
        options=[fill(msgs.KeyValue(), key=k, value=str(v)) for k, v in request.options.items()],
    )


def request_from_msg(msg: PlanTask.Goal | msgs.TaskRequest, task_id: str) -> TaskRequest:
    """Raises `INVALID_REQUEST` for a bad condition or step."""
    return TaskRequest(
        task_id=task_id,
        goal=records.goal_from_msg(msg.goal),
        steps=tuple(map(records.step_from_msg, msg.steps)),
        options={option.key: option.value for option in msg.options},
        **take(msg, _REQUEST),
    )


def feedback_to_msg(progress: Progress) -> PlanTask.Feedback:
    msg = PlanTask.Feedback(
        task_id=progress.task_id,
        phase=progress.phase.value,
        step_index=progress.step_index,
        step_count=len(progress.steps),
        replans=progress.replans,
        elapsed=records.duration_to_msg(progress.elapsed_s),
    )
    if progress.step_index < len(progress.steps):
        msg.step = records.record_to_msg(progress.steps[progress.step_index])
    return msg


def progress_to_msg(progress: Progress, boot_id: str) -> msgs.TaskStatus:
    return fill(
        msgs.TaskStatus(),
        progress,
        _PROGRESS,
        boot_id=boot_id,
        phase=progress.phase.value,
        goal=records.goal_to_msg(progress.goal),
        steps=[records.record_to_msg(record) for record in progress.steps],
        elapsed=records.duration_to_msg(progress.elapsed_s),
    )


def progress_from_msg(msg: msgs.TaskStatus) -> Progress:
    return Progress(
        phase=Phase(msg.phase),
        goal=records.goal_from_msg(msg.goal),
        steps=tuple(map(records.record_from_msg, msg.steps)),
        elapsed_s=records.duration_from_msg(msg.elapsed),
        **take(msg, _PROGRESS),
    )


def result_to_msg(result: TaskResult, state: StateId) -> PlanTask.Result:
    return fill(
        PlanTask.Result(),
        result,
        _RESULT,
        outcome=int(result.outcome),
        success=result.success,
        error_code=int(result.error_code),
        goal=records.goal_to_msg(result.goal),
        steps=[records.record_to_msg(record) for record in result.steps],
        evidence=records.evidence_to_msg(result.evidence),
        metrics=records.metrics_to_msg(result.metrics),
        state=state.to_msg(),
    )


def final_status_to_msg(progress: Progress, result: PlanTask.Result) -> msgs.TaskStatus:
    """A task's last status, which holds every field of its result."""
    last = dataclasses.replace(progress, phase=Phase.DONE, goal=(), steps=())
    msg = progress_to_msg(last, result.state.boot_id)
    msg.step_index = sum(step.attempted for step in result.steps)
    return fill(msg, result, result.get_fields_and_field_types())


def result_from_msg(msg: PlanTask.Result | msgs.TaskStatus) -> TaskResult:
    """Read an action's result, or a task's last status. `world` is left out."""
    return TaskResult(
        outcome=Outcome(msg.outcome),
        error_code=records.code_from_msg(msg.error_code),
        goal=records.goal_from_msg(msg.goal),
        steps=tuple(map(records.record_from_msg, msg.steps)),
        evidence=records.evidence_from_msg(msg.evidence),
        metrics=records.metrics_from_msg(msg.metrics),
        **take(msg, _RESULT),
    )
