"""Find the answer, and the JSON in it, in what models really write.

This module finds where a value starts and ends; `json_repair` repairs what lies between. JSON that
was cut off is never repaired: no part of an unfinished value is ever returned.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models.schemas import Schema, conform, misfit
from pyplanner.models.schemas import fold as fold

_THINK_TAGS = "think|thinking|thought|scratchpad"
_THINK_START = re.compile(
    rf"<(?:{_THINK_TAGS})>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis",
    re.IGNORECASE,
)
_THINK_END = re.compile(
    rf"</(?:{_THINK_TAGS})>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>"
    r"|<\|channel\|>final.{0,40}?<\|message\|>|assistantfinal",
    re.IGNORECASE,
)
_NEXT_TURN = re.compile(
    r"""<\|(?:im_end|im_start|eot_id|endoftext|end|user)\|>|</s>|<end_of_turn>|\[INST\]
      | (?:^|(?<=[}\]]))[ \t#*>]{0,20}(?:(?:new|next|another|your)\ )?
        (?P<label>task|instruction|user|human|scene|question|q|example|observation)
        (?:\ description)?(?P<number>\ \d+)?\**(?::|[ \t]*$)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LISTED = re.compile(r"(?:^|: )[ \t*]{0,20}(?:(?:step )?\d+[.):]|[-*•]|action:) ", re.I | re.M)
_BARE_STEPS = re.compile(r"^(?:[^:.\n]{3,80}\n){2}|^\W{0,4}(?:plan|steps)\W{1,6}\w|->", re.I | re.M)
_OPENER = re.compile(r"[{\[]")
_STRAY_OPENER = re.compile(r"""(?:\{[^:{\[]{0,20}|\[")(?=\{\s*"\w)""")
_LOOKS_LIKE_JSON = re.compile(r"""[{\[]\s*(?:["'“{\[]|\w+\s*:|(?:\#|//)\ |$)""")
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.){0,2000}'|“[^”\n]{0,2000}”)
      | (?P<comment>(?<![:\w])(?://|\#)[^\n]*|/\*.{0,2000}?\*/)
      | (?P<gap>\.\.\.|…|\?+)
      | [{}\[\]]""",
    re.VERBOSE | re.DOTALL,
)
_MAX_TURNS = 20
_MAX_STRAY_BRACKETS = 50
_MAX_DEPTH = 100
_MAX_REPAIRED_CHARS = 20_000


def strip_thinking(text: str) -> str:
    """Remove think blocks, including one whose opening or closing tag is missing."""
    kept = []
    *closed, last = _THINK_END.split(text)
    for part in closed:
        start = _THINK_START.search(part)
        kept.append(part[: start.start()] if start else "")
    kept.append(_THINK_START.split(last, maxsplit=1)[0])
    return "".join(kept).strip()


def without_think_tags(text: str) -> str:
    return _THINK_START.sub("", _THINK_END.sub("", text))


def with_last_brace(text: str) -> str:
    """Close an object that lacks only the brace after its list, as in a finished reply."""
    body = text.rstrip("` \n")
    closed = body + "}"
    return closed if body.endswith("]") and not _has_json(body) and _has_json(closed) else text


def answer_in(text: str, is_answer: Callable[[str], bool] | None = None) -> str:
    """The reply without its thinking, and without the turns that it went on to invent.

    A model that misses its stop token writes a new task and answers that too. One that echoes
    its prompt writes the task first, so the reply ends only after a part that `is_answer`.
    """
    text, start, has_parts = strip_thinking(text), 0, False
    for turn, _ in zip(_NEXT_TURN.finditer(text), range(_MAX_TURNS), strict=False):
        label, before = (turn["label"] or "").lower(), text[start : turn.start()]
        # "Task 1", "Task 2" and observations also stand between the lines of a single plan.
        has_parts |= turn["number"] == " 1"
        inside_list = label == "observation" or bool(has_parts and turn["number"])
        if before.lower().lstrip(" #*>").startswith("example"):
            start = turn.start()
        elif (is_answer or _may_be_answer)(before) and (not inside_list or _has_json(before)):
            return before.strip()
    return text[start:]


def holds_answer(text: str) -> bool:
    """Whether there is whole JSON or a list in `text`, rather than only prose."""
    return _has_json(text) or _is_list(text)


def whole_answer(text: str) -> str:
    """The answer in a reply that reached its cap, if it was complete before that; or else ""."""
    answer = answer_in(text)
    if answer != strip_thinking(text) and not strip_thinking(text).endswith(answer):
        return answer
    opener = _OPENER.search(answer)
    try:
        span = _bracketed(answer, opener.start()) if opener else None
    except ValueError:
        return ""
    if not opener or not span or not _has_json(span[0]):
        return ""
    if (
        text.removesuffix("\n").endswith(answer[opener.start() : span[1]])
        and answer.count(span[0]) == 1
    ):
        return ""  # Nothing shows that it was the last value, and not the first of several steps.
    before, value = answer[: opener.start()], answer[opener.start() : span[1]]
    after = answer[span[1] :].replace(value, "").strip("` \n")
    # After prose it may be a draft.
    opens = fold(before) in ("", "json") and not _OPENER.search(after)
    second_thoughts = re.search(r"\b(?:wait|actually|instead|however|but)\b", after, re.IGNORECASE)
    return value if value.startswith(after) or (opens and not second_thoughts) else ""


def json_values(text: str, is_answer: Callable[[str], bool] | None = None) -> Iterator[Any]:
    """Yield each outermost JSON object or array in the answer, in order.

    Raises:
        ValueError: A value never ends or nests too deeply, or the last cannot be repaired whole.
    """
    tasks: list[object] = []
    for value in _values(answer_in(text, is_answer)):
        if isinstance(value, dict) and any(isinstance(item, list) for item in value.values()):
            if tasks and value.get("task", tasks[0]) != tasks[0]:
                return
            tasks.append(value.get("task"))
        yield value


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
        conformed = conform(value, schema)
        fault = misfit(conformed, schema)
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


def _has_json(text: str) -> bool:
    try:
        values = list(_values(text))
    except ValueError:
        return False
    return any(v and (isinstance(v, dict) or not isinstance(v[0], (int, float))) for v in values)


def _may_be_answer(text: str) -> bool:
    """For a reader that knows no steps. It had rather stop early than take an invented answer."""
    return holds_answer(text) or (_BARE_STEPS.search(text) is not None and "{" not in text)


def _is_list(text: str) -> bool:
    return _LISTED.search(text) is not None and text.count("{") == text.count("}")


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)
    position = strays = 0
    loss = ""
    while strays < _MAX_STRAY_BRACKETS and (opener := _OPENER.search(text, position)):
        start = opener.start()
        if stray := _STRAY_OPENER.match(text, start):
            try:
                decoder.raw_decode(text, stray.end())
                start = stray.end()
            except (ValueError, RecursionError):
                pass
        span = _bracketed(text, start)
        looks_like_json = _LOOKS_LIKE_JSON.match(text, start)
        if span is None:
            if looks_like_json:
                raise ValueError("its JSON starts and never ends")
            position, strays = opener.end(), strays + 1
            continue
        source, position = span
        try:
            value = decoder.decode(source)
        except ValueError:
            # The prompt's own pattern, {"steps": [...]}, is often quoted.
            if not looks_like_json or re.search(r"\[\s*(?:\.\.\.|…)\s*\]", source):
                continue
            try:
                value = _repaired(source)
            except ValueError as error:
                loss = str(error)
                continue
        loss = ""
        yield value
    if loss:
        raise ValueError(loss)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if any(value[key] != item for key, item in pairs):
        raise ValueError("a key repeats")
    return value


def _bracketed(text: str, start: int) -> tuple[str, int] | None:
    """The bracketed text at `start` without its comments, and where it ends."""
    parts: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token.lastgroup == "comment":
            parts.append(text[start : token.start()])
            start = token.end()
        depth += (token.group() in ("{", "[")) - (token.group() in ("}", "]"))
        if depth > _MAX_DEPTH:
            raise ValueError(f"its JSON nests more than {_MAX_DEPTH} levels deep")
        if depth == 0:
            return "".join([*parts, text[start : token.end()]]), token.end()
    return None


def _repaired(source: str) -> Any:
    """Repair broken JSON. Raises ValueError if that would lose a word of it, or hide a gap."""
    try:
        import json_repair
    except ImportError:  # rosdep has no key for it.
        raise ValueError(
            "its JSON is broken, and repairing it needs `pip install json-repair`"
        ) from None
    if len(source) > _MAX_REPAIRED_CHARS:
        raise ValueError("its JSON is broken")
    if gap := next((t for t in _TOKEN.finditer(source) if t.lastgroup == "gap"), None):
        raise ValueError(f"its JSON has {gap.group()!r} in place of a value")
    try:
        value = json_repair.loads(source, skip_json_loads=True)
    except RecursionError:
        value = None
    if not isinstance(value, (dict, list)):
        raise ValueError("its JSON is broken")
    if lost := _words(source) - _words(json.dumps(value, ensure_ascii=False)):
        raise ValueError(f"its JSON is broken near {next(iter(lost))!r}")
    return value


def _words(source: str) -> Counter[str]:
    plain = re.sub(r"\\+[nrt]|\\u\w{4}|\b(?:none|null)\b", " ", source.lower())
    return Counter(re.findall(r"[a-z]+", plain))
