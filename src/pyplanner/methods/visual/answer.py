"""What a model says in one turn: the shape that it is asked for, and reading what it wrote."""

from __future__ import annotations

import dataclasses
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner.core.step_syntax import StepSyntax
from pyplanner.core.steps import Step
from pyplanner.methods.conversation import field_of
from pyplanner.methods.parsing import read_step, read_steps
from pyplanner.models.reader import fold, strip_thinking, unreadable

FINISH = "Finish"
ASK = "Ask"
ANSWER_TOKENS = 500

_SENTENCE_CHARS = 160
_NAME_CHARS = 80
_MAX_ITEMS = 8
_ENDINGS = ("finish", "finished", "done", "stop", "end", "complete", "completed")
_ARGUMENT = re.compile(r"(\w+)\s*[=:]\s*(\{[^{}]*\}|[^,\s]+)")


@dataclasses.dataclass(frozen=True)
class VisualReply:
    """One turn. `seen` and `summary` are the model's own claims; its thinking is not kept.

    `subgoals` is empty if the plan stays as it is, and `subgoal` counts from 1, or is 0 if unsaid.
    """

    step: Step
    seen: str = ""
    summary: str = ""
    subgoals: tuple[str, ...] = ()
    subgoal: int = 0
    choices: tuple[str, ...] = ()


def schema(actions: Sequence[str]) -> dict[str, Any]:
    """Every field is required, as OpenAI's strict mode demands, and may be empty."""
    sentence = {"type": "string", "maxLength": _SENTENCE_CHARS}
    name = {"type": "string", "maxLength": _NAME_CHARS}
    names = {"type": "array", "items": name, "maxItems": _MAX_ITEMS}
    fields = {
        "seen": sentence,
        "subgoals": names,
        "subgoal": {"type": "integer", "enum": list(range(1, _MAX_ITEMS + 1))},
        "action": {"type": "string", "enum": [*actions, FINISH, ASK]},
        "object": name,
        "target": name,
        "arguments": name,
        "summary": sentence,
        "choices": names,
    }
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def read_answer(text: str, syntax: StepSyntax) -> VisualReply:
    """Read an answer, also from a server that enforces no schema. Raises `MODEL_UNREADABLE`."""
    subgoal = field_of(text, "subgoal")
    return VisualReply(
        _step(text, syntax),
        _line(field_of(text, "seen"), _SENTENCE_CHARS),
        _line(field_of(text, "question", "summary"), _SENTENCE_CHARS),
        _lines(field_of(text, "subgoals")),
        subgoal if isinstance(subgoal, int) else 0,
        _lines(field_of(text, "choices")),
    )


def _step(text: str, syntax: StepSyntax) -> Step:
    action = field_of(text, "action", "step")
    said = fold(action if isinstance(action, str) else strip_thinking(text))
    if said in _ENDINGS or (not action and field_of(text, "done", "finished") is True):
        return Step(FINISH)
    if said == fold(ASK):
        return Step(ASK)
    step = read_step(
        {
            "action": action,
            "object": field_of(text, "objectid") or field_of(text, "object"),
            "target": field_of(text, "targetid") or field_of(text, "target"),
            "arguments": read_arguments(field_of(text, "arguments")),
        },
        syntax,
    )
    steps = (step,) if step else read_steps(text, syntax)
    if len(steps) != 1:
        raise unreadable(text, f"it names {len(steps)} actions, not one")
    return steps[0]


def read_arguments(value: object) -> Mapping[str, Any]:
    """A mapping as it is, or text like "degrees=30"."""
    if isinstance(value, Mapping):
        return value
    pairs = _ARGUMENT.findall(value[:500]) if isinstance(value, str) else ()
    return {name: _value(raw) for name, raw in pairs}


def _value(raw: str) -> Any:
    try:
        return json.loads(raw)
    except ValueError:
        return raw


def _line(value: object, limit: int) -> str:
    return " ".join(value.split())[:limit] if isinstance(value, str) else ""


def _lines(value: object) -> tuple[str, ...]:
    lines = (_line(item, _NAME_CHARS) for item in value) if isinstance(value, list) else ()
    return tuple(dict.fromkeys(filter(None, lines)))[:_MAX_ITEMS]
