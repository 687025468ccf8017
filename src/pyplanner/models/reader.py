"""Read JSON out of what models really write.

Fences, prose, think blocks, trailing commas, single quotes, comments and other spellings of keys
are all accepted. JSON that was cut off is not: no part of an unfinished value is ever returned.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pyplanner.errors import ErrorCode, PlannerError

Schema = Mapping[str, Any]

_THINK_END = re.compile(r"</(?:think|thinking|thought)>", re.IGNORECASE)
_THINK_START = re.compile(r"<(?:think|thinking|thought)>", re.IGNORECASE)
_OPENER = re.compile(r"[{\[]")
_LOOKS_LIKE_JSON = re.compile(r"""[{\[]\s*(?:["'“{\[]|\w+\s*:|$)""")
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*")
      | (?P<quoted>(?<!\w)'(?:[^'\\\n]|\\.)*'|“[^”\n]*”)
      | (?P<comment>(?<!:)//[^\n]*|/\*.{0,2000}?\*/)
      | (?P<number>-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)
      | (?P<word>[^\W\d]\w*)
      | (?P<mark>\S)""",
    re.VERBOSE | re.DOTALL,
)
_LITERALS = {"true": "true", "false": "false", "null": "null", "none": "null"}
_MAX_STRAY_BRACKETS = 50
_MAX_DEPTH = 100


def fold(name: str) -> str:
    """Return `name` without case or separators, so that `turn_on` equals `TurnOn`."""
    return "".join(filter(str.isalnum, name.casefold()))


def strip_thinking(text: str) -> str:
    """Remove think blocks, including one whose opening or closing tag is missing."""
    kept = []
    *closed, last = _THINK_END.split(text)
    for part in closed:
        start = _THINK_START.search(part)
        kept.append(part[: start.start()] if start else "")
    kept.append(_THINK_START.split(last, maxsplit=1)[0])
    return "".join(kept).strip()


def json_values(text: str) -> Iterator[Any]:
    """Yield each outermost JSON object or array in `text`, in order.

    Raises:
        ValueError: A value starts and never ends, or nests too deeply.
    """
    text = strip_thinking(text)
    position = strays = 0
    while strays < _MAX_STRAY_BRACKETS and (opener := _OPENER.search(text, position)):
        span = _balanced(text, opener.start())
        if span is None:
            if _LOOKS_LIKE_JSON.match(text, opener.start()):
                raise ValueError("its JSON starts and never ends")
            position, strays = opener.end(), strays + 1
            continue
        source, position = span
        try:
            yield json.loads(source, strict=False)
        except ValueError:
            continue


def read_json(text: str, schema: Schema | None = None) -> Any:
    """Return the last JSON value in `text` that fits `schema`, spelt as the schema spells it.

    The last one counts, because models quote an example or a draft before their answer.

    Raises:
        PlannerError: MODEL_UNREADABLE, with the reason and the start of the text.
    """
    problem = "it holds no JSON"
    try:
        values = list(json_values(text))
    except ValueError as error:
        values, problem = [], str(error)
    faults = []
    for value in reversed(values):
        if schema is None:
            return value
        conformed = _conform(value, schema)
        fault = _fault(conformed, schema)
        if fault is None:
            return conformed
        faults.append(fault)
    raise unreadable(text, faults[0] if faults else problem)


def unreadable(text: str, reason: str) -> PlannerError:
    """Return the error for an answer that cannot be used."""
    excerpt = " ".join(strip_thinking(text).split())[:120]
    return PlannerError(
        ErrorCode.MODEL_UNREADABLE,
        f"The model's answer cannot be read: {reason}. It began {excerpt!r}. "
        "Try again, or use a larger model.",
    )


def _balanced(text: str, start: int) -> tuple[str, int] | None:
    """Rewrite the bracketed text at `start` as strict JSON; also return where it ends."""
    parts: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(text, start):
        piece = token.group()
        if token.lastgroup == "comment":
            continue
        if token.lastgroup == "quoted":
            piece = json.dumps(piece[1:-1].replace("\\'", "'"))
        elif token.lastgroup == "word":
            piece = _LITERALS.get(piece.lower()) or json.dumps(piece)
        elif piece in ("{", "["):
            depth += 1
            if depth > _MAX_DEPTH:
                raise ValueError(f"its JSON nests more than {_MAX_DEPTH} levels deep")
        elif piece in ("}", "]"):
            depth -= 1
            if parts[-1] == ",":
                parts.pop()
        parts.append(piece)
        if depth == 0:
            return " ".join(parts), token.end()
    return None


def _conform(value: Any, schema: Schema) -> Any:
    """Respell keys, enum members and scalars as `schema` has them. Nothing is invented."""
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        candidate = _conform(value, option)
        if _fault(candidate, {**schema, "anyOf": [option], "oneOf": [True]}) is None:
            return candidate
    if "properties" in schema:
        return _conform_object(value, schema)
    if isinstance(value, list) and isinstance(schema.get("items"), Mapping):
        return [_conform(item, schema["items"]) for item in value]
    if not isinstance(value, str):
        return value
    members = [schema["const"]] if "const" in schema else schema.get("enum", ())
    alike = [m for m in members if isinstance(m, str) and fold(m) == fold(value)]
    if len(alike) == 1:
        return alike[0]
    if schema.get("type") in ("boolean", "integer", "number"):
        try:
            return json.loads(value.lower())
        except ValueError:
            return value
    return value


def _conform_object(value: Any, schema: Schema) -> Any:
    properties: Mapping[str, Schema] = schema["properties"]
    if isinstance(value, list) and [p.get("type") for p in properties.values()] == ["array"]:
        value = dict.fromkeys(properties, value)
    if not isinstance(value, dict):
        return value
    names = {fold(name): name for name in properties}
    result = {}
    for key, item in value.items():
        name = key if key in properties else names.get(fold(key))
        if name is None:
            if schema.get("additionalProperties") is not False:
                result[key] = item
        elif item is not None or name in schema.get("required", ()):
            result[name] = _conform(item, properties[name])
    return result


def _fault(value: Any, schema: Schema) -> str | None:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    error = best_match(Draft202012Validator(dict(schema)).iter_errors(value))
    return None if error is None else f"at {error.json_path}, {error.message[:160]}"
