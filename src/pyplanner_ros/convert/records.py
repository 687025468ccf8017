"""The parts that task messages are made of: conditions, steps, evidence, errors and the like."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterable, Mapping
from typing import Any

from builtin_interfaces.msg import Duration
from pyplanner_msgs import msg as msgs
from sensor_msgs.msg import CompressedImage

from pyplanner.core.conditions import MAX_CONDITIONS
from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.model import Image
from pyplanner.core.steps import Step, StepRecord
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.files import parse_json
from pyplanner.goals import Evidence, Goal, condition_from_dict, condition_to_dict, goal_from_data
from pyplanner_ros.convert.fields import fill, take

_STEP = ("action", "object", "target", "object_id", "target_id", "reason")
_EVIDENCE = [field.name for field in dataclasses.fields(Evidence)]
_METRICS = [field.name for field in dataclasses.fields(PlanMetrics) if field.name != "extra"]


def _json(values: Mapping[str, Any]) -> str:
    return json.dumps(dict(values), default=str) if values else ""


def _from_json(text: str, source: str) -> dict[str, Any]:
    values = parse_json(text, source=source) if text.strip() else {}
    if not isinstance(values, dict):
        raise invalid(f'{source} must be a JSON object, such as {{"degrees": 30}}.')
    return values


def code_from_msg(number: int) -> ErrorCode:
    """A code that this release does not know reads as `INTERNAL`, never as no error."""
    try:
        return ErrorCode(number)
    except ValueError:
        return ErrorCode.INTERNAL


def error_to_msg(msg: Any, error: PlannerError) -> Any:
    """Set the `error_code` and `message` of any message that has them."""
    return fill(msg, error_code=int(error.code), message=error.message)


def raise_error(msg: Any) -> None:
    """Raise the error that a message carries, if it does."""
    if msg.error_code:
        raise PlannerError(code_from_msg(msg.error_code), msg.message)


def duration_to_msg(seconds: float) -> Duration:
    whole, nanoseconds = divmod(round(seconds * 1e9), 10**9)
    return Duration(sec=whole, nanosec=nanoseconds)


def duration_from_msg(msg: Duration) -> float:
    return float(msg.sec + msg.nanosec / 1e9)


def goal_to_msg(goal: Goal) -> list[msgs.Condition]:
    return [fill(msgs.Condition(), **condition_to_dict(condition)) for condition in goal]


def goal_from_msg(conditions: Iterable[msgs.Condition]) -> Goal:
    """Raises `INVALID_REQUEST` for conditions that make no sense."""
    data = [take(msg, msg.get_fields_and_field_types()) for msg in conditions]
    # Conditions with their text came from `goal_to_msg`. A person's may state a count only once.
    exact = len(data) <= MAX_CONDITIONS and all(record["text"] for record in data)
    return tuple(map(condition_from_dict, data)) if exact else goal_from_data(data)


def step_to_msg(step: Step, kind: Any = msgs.Step) -> msgs.Step:
    """`kind` may be the message's plain stand-in."""
    return fill(kind(), step, _STEP, arguments=_json(step.arguments))


def step_from_msg(msg: msgs.Step) -> Step:
    """Raises `INVALID_REQUEST` if the arguments are not a JSON object."""
    arguments = _from_json(msg.arguments, f"The arguments of {msg.action or 'a step'}")
    return Step(arguments=arguments, **take(msg, _STEP))


def record_to_msg(record: StepRecord) -> msgs.Step:
    return fill(
        step_to_msg(record.step),
        attempted=record.success is not None,
        success=bool(record.success),
        error_code=int(record.error_code),
        message=record.message,
    )


def record_from_msg(msg: msgs.Step) -> StepRecord:
    success = msg.success if msg.attempted else None
    return StepRecord(step_from_msg(msg), success, code_from_msg(msg.error_code), msg.message)


def evidence_to_msg(evidence: Iterable[Evidence]) -> list[msgs.Evidence]:
    return [fill(msgs.Evidence(), item, _EVIDENCE) for item in evidence]


def evidence_from_msg(evidence: Iterable[msgs.Evidence]) -> tuple[Evidence, ...]:
    return tuple(Evidence(**take(msg, _EVIDENCE)) for msg in evidence)


def metrics_to_msg(metrics: PlanMetrics) -> msgs.Metrics:
    return fill(msgs.Metrics(), metrics, _METRICS, extra=_json(metrics.extra))


def metrics_from_msg(msg: msgs.Metrics) -> PlanMetrics:
    values = {name: getattr(msg, name) for name in _METRICS}
    return PlanMetrics(extra=_from_json(msg.extra, "The metrics' extra"), **values)


def image_to_msg(image: Image) -> CompressedImage:
    msg = CompressedImage(format=image.media_type.removeprefix("image/"))
    msg.data.frombytes(image.data)
    return msg


def image_from_msg(msg: CompressedImage) -> Image:
    return Image(bytes(msg.data), "image/png" if "png" in msg.format else "image/jpeg")
