"""One step of a plan, and the record of an attempt at it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.errors import ErrorCode, invalid
from pyplanner.files import check_keys

GroundAction = tuple[str, ...]
"""An action of a domain's model, and its arguments."""

MAX_STEPS = 1000
ARGS = "args"
_TEXT_FIELDS = ("action", "object", "target", "object_id", "target_id", "reason")


@dataclass(frozen=True)
class Step:
    """An action, with the object and the target that it is done to.

    `object` and `target` are names; the ids are filled in when the step is resolved in a scene.
    `arguments` holds JSON values. A step of a user's domain lists all its objects there, as `args`.
    """

    action: str
    object: str = ""
    target: str = ""
    object_id: str = ""
    target_id: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict, hash=False)
    reason: str = ""

    def __str__(self) -> str:
        if isinstance(listed := self.arguments.get(ARGS), (list, tuple)):
            return " ".join(map(str, (self.action, *listed)))
        text = f"{self.action} {self.object or self.object_id}".strip()
        target = self.target or self.target_id
        return f"{text} -> {target}" if target else text

    def to_dict(self) -> dict[str, Any]:
        """`action`, `object` and `target`, and whichever other fields are set."""
        extra = {
            "object_id": self.object_id,
            "target_id": self.target_id,
            "arguments": dict(self.arguments),
            "reason": self.reason,
        }
        record = {"action": self.action, "object": self.object, "target": self.target}
        return record | {key: value for key, value in extra.items() if value}

    @classmethod
    def from_dict(cls, data: Any, *, source: str = "step") -> Step:
        """Read what `to_dict` or `StepRecord.to_dict` wrote."""
        known = (*_TEXT_FIELDS, "arguments", "success", "error_code", "message")
        record = check_keys(data, known, source=source)
        arguments = record.get("arguments") or {}
        if not record.get("action"):
            raise invalid(f"{source}: a step needs an action.")
        if not isinstance(arguments, Mapping):
            raise invalid(f"{source}: a step's arguments must be a mapping of names to values.")
        texts = {key: str(record.get(key) or "").strip() for key in _TEXT_FIELDS}
        return cls(arguments=dict(arguments), **texts)


@dataclass(frozen=True)
class StepRecord:
    """A step and what became of it. `success` is None until it has been attempted.

    `message` is why it failed, or what was seen to come of it.
    """

    step: Step
    success: bool | None = None
    error_code: ErrorCode = ErrorCode.NONE
    message: str = ""

    def to_dict(self) -> dict[str, Any]:
        record = self.step.to_dict() | {"success": self.success}
        if self.error_code:
            record["error_code"] = self.error_code.name
        if self.message:
            record["message"] = self.message
        return record


def failed_actions(
    history: Iterable[StepRecord], ground: Callable[[Step], GroundAction | None]
) -> Counter[GroundAction]:
    """How often each ground action has failed since it last worked."""
    failures: Counter[GroundAction] = Counter()
    for record in history:
        if action := ground(record.step):
            if record.success:
                del failures[action]
            else:
                failures[action] += 1
    return failures
