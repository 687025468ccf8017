"""Reading steps out of a model's reply, in whichever shape it wrote them, for any domain."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from pyplanner.core.step_syntax import StepSyntax
from pyplanner.core.steps import Step
from pyplanner.files import read_yaml
from pyplanner.methods.plan_lines import (
    list_items,
    plan_lines,
    split_numbered,
    table_rows,
    without_number,
)
from pyplanner.methods.prompting import FOLDER
from pyplanner.models.reader import answer_in, fold, json_values, unreadable
from pyplanner.stopwatch import loading

_MAX_STEP_CHARS = 500
_MAX_ACTION_WORDS = 5
_MAX_ARGUMENTS = 50
_REMARK = re.compile(
    r"\s+(?:[-–—]+|#|//)\s+|,?\s+(?=(?:so that|because|in order to)\b)"
    r"|,\s+(?=(?:if|which|where|\w+ing)\s)"
)
_TITLED = re.compile(r"([^:]{1,100}):\**\s+(?=(?!(?:in|on|into|onto|to)\b)\S+\s+\w)")
_ASIDE = re.compile(r"(?<=\w)\s+\(([^()]*[^\W\d][^()]*)\)\W*$")
_JOINT = re.compile(
    r"(?:\s*(?:[,;|]|[-=]+>|→|\.(?= )|\b(?:and|then)\b(?![-_])(?<![-_]and)))+\s*(?![^(]*\))"
    r"|(?<=\))\s+(?=\()",
    re.IGNORECASE,
)
_UNJOINED = re.compile(r"(?<=\s)[A-Z]\w*(\s+)(?=([A-Z]\w+) [A-Z])")
_SEVERAL = re.compile(r"\s(?:and|then)\s|[;.|]\s+\w|=>|,\s+\w+\s+(?:the|an?)\s", re.IGNORECASE)
_CLAUSE = re.compile(r",\s+\w+\s+\w")
_OPENING = re.compile(
    r"^(?:(?:first|then|next|finally|now|and)\b,?\s+|robot: |I will )+", re.IGNORECASE
)
_CALL = re.compile(r"(?:\w+\.)?([\w -]+?) ?\(([^()]*)\)|\(([^\s()]+)([^()]*)\)(?: *\[[\d.]+\])?")
_SCRIPT_LINE = re.compile(r"\[([\w ]+)\]((?: ?<[\w ]+>(?: ?\([\d.]+\))?)+)")
"""VirtualHome's: "[PutIn] <apple> (1) <fridge> (1)"."""
_FULL_WIDTH = str.maketrans({"\uff0c": ", ", "\uff1a": ": ", "\uff1b": "; "})
_NUMBERED_KEY = re.compile(r"(?:step)?\d+")
_FIELD = re.compile(r"(\w+): *([^,;]*)")


@cache
@loading()
def _spellings() -> dict[str, Any]:
    return dict(read_yaml(FOLDER / "spellings.yaml"))


def read_steps(text: str, syntax: StepSyntax) -> tuple[Step, ...]:
    """Return the reply's final plan, whole: a step that cannot be read is never just left out.

    Raises `PlannerError` with MODEL_UNREADABLE.
    """
    text = _unquoted(text).translate(_FULL_WIDTH)
    return _plan_of(answer_in(text, lambda part: _is_plan(part, syntax)), syntax)


def _unquoted(text: str) -> str:
    """What a reply says if it was encoded twice, and so is one JSON string."""
    with contextlib.suppress(ValueError):
        return str(json.loads(text)) if text.lstrip().startswith('"') else text
    return text


def _is_plan(part: str, syntax: StepSyntax) -> bool:
    """Whether a part of a reply is a plan, even one with a line that cannot be read."""
    try:
        values = list(json_values(part, lambda _: False))
    except ValueError:
        return False
    if any(_plan_in(value, syntax) is not None or _is_record(value) for value in values):
        return True
    lines = plan_lines(part, lambda line: _starts_step(line, syntax))
    steps = [one for line in lines for one in _parts(line, syntax) if _starts_step(one, syntax)]
    return len(steps) > 1 or bool(steps and list_items(part))


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and bool(_field(value, "action"))


def _plan_of(text: str, syntax: StepSyntax) -> tuple[Step, ...]:
    try:
        values = list(json_values(text, lambda _: False))
    except ValueError as error:
        raise unreadable(text, str(error)) from None
    for value in reversed(values):
        if (entries := _plan_in(value, syntax)) is not None:
            return _each(entries, text, syntax)
    if lone := list(filter(_is_record, values)):
        return _each(lone, text, syntax)
    if any(map(_is_record, rows := table_rows(text))) and not list_items(text):
        return _each(rows, text, syntax)
    lines = plan_lines(text, lambda line: _starts_step(line, syntax))
    steps = _each(lines, text, syntax, known_only=True)
    # One line of prose that happens to start with a verb, such as "Take care", is no plan.
    lone_prose = len(steps) == 1 and not list_items(text) and "(" not in text
    if not steps or (lone_prose and syntax.write(steps[0]) != lines[0]):
        raise unreadable(text, "it holds no list of steps")
    return steps


def listed_lines(text: str) -> list[str]:
    """The items of a numbered or bulleted list."""
    return list_items(answer_in(text))


def read_step(entry: object, syntax: StepSyntax) -> Step | None:
    """Read a mapping, a list like ["move", "r1", "dock"], or words like "move r1 dock"."""
    if isinstance(entry, str):
        return _from_words(entry, syntax)
    if isinstance(entry, Mapping) and len(entry) == 1 and not _field(entry, "action"):
        [(key, given)] = entry.items()
        if syntax.action_named(str(key)) and isinstance(given, (str, list)):
            return read_step(f"{key} {given}" if isinstance(given, str) else [key, *given], syntax)
    if isinstance(entry, list) and entry:
        entry = {"action": entry[0], "arguments": entry[1:]}
    if not isinstance(entry, Mapping):
        return None
    action, arguments = _field(entry, "action"), _field(entry, "arguments")
    if isinstance(action, Mapping):
        return read_step(action, syntax)
    named = dict(arguments) if isinstance(arguments, Mapping) else {}
    names = [_field(entry, key) or "" for key in ("object", "target")]
    if not any(names) and (objects := _objects_in(named)):
        arguments, named = objects, {k: v for k, v in named.items() if v not in objects}
    if not any(names) and isinstance(arguments, list):
        names = [name or "" for name in (*arguments, "", "")][: max(len(arguments), 2)]
    reason = _field(entry, "reason") or ""
    if not all(isinstance(text, str) for text in (action, reason, *names)) or not fold(action):
        return None
    reason, *names = (
        "" if fold(t) in ("none", "null", "na") else _plain(t) for t in (reason, *names)
    )
    if any(names):
        step: Step | None = syntax.make_step(syntax.action_named(action) or _plain(action), names)
    else:
        step = _from_words(action, syntax)
    if step is None:
        return None
    named = {**step.arguments, **named}
    return dataclasses.replace(step, arguments=named, reason=reason or step.reason)


def _objects_in(named: Mapping[Any, Any]) -> list[Any]:
    """Of arguments given by name: the object and the target, or else a domain's own, in order."""
    words = [value for value in named.values() if isinstance(value, str)]
    roles = [_field(named, key) for key in ("object", "target")]
    if len(words) <= len(roles) and (roles[0] or (roles[1] and len(words) == 1)):
        return roles
    return words if 1 < len(words) == len(named) <= _MAX_ARGUMENTS else []


def _each(
    entries: Sequence[Any], text: str, syntax: StepSyntax, *, known_only: bool = False
) -> tuple[Step, ...]:
    parts = [part for entry in entries for part in _parts(entry, syntax)]
    while len(parts) > 1 and _is_ending(parts[-1], syntax):
        parts.pop()
    steps: list[Step] = []
    for number, part in enumerate(parts, 1):
        step = read_step(part, syntax)
        if step is None or (known_only and not _starts_step(part, syntax)):
            raise unreadable(text, f"step {number}, {str(part)[:80]!r}, is not one known action")
        steps.append(_without_pronouns(step, steps))
    return tuple(steps)


def _parts(entry: object, syntax: StepSyntax) -> Iterator[Any]:
    """The entry itself, or each of the steps that its words run together."""
    if not isinstance(entry, str) or not entry.strip():
        yield entry
        return
    for item in (part for text in entry.splitlines() for part in split_numbered(text)):
        line, start = without_number(" ".join(item.split())), 0
        told = _without_remark(line[: 20 * _MAX_STEP_CHARS], syntax)[0]
        joints = [joint.span() for joint in _JOINT.finditer(told)]
        joints += [m.span(1) for m in _UNJOINED.finditer(told) if syntax.action_named(m[2]) == m[2]]
        for begin, end in sorted(joints):
            before, after = line[start:begin], line[end:]
            follows = _starts_step(after, syntax) or _is_ending(after, syntax)
            if follows and _OPENING.sub("", f"{before} ").strip():
                yield before
                start = end
        if line:
            yield line[start:]


def _without_remark(line: str, syntax: StepSyntax) -> tuple[str, str]:
    """A step's own words, and the explanation after a dash, a "because" or a colon."""
    if titled := _TITLED.match(line):
        words = _undecorated(titled[1]).split()
        if (action := _action_in(words, syntax)) and words[action[1] :]:
            line = f"{titled[1]} - {line[titled.end() :]}"
    told, remark, *_ = (*_REMARK.split(line, maxsplit=1), "")
    return told, remark


def _is_ending(entry: object, syntax: StepSyntax) -> bool:
    step = read_step(entry, syntax)
    if step is None or syntax.action_named(step.action):
        return False
    return fold(step.action + step.object) in _spellings()["endings"]


def _without_pronouns(step: Step, earlier: Sequence[Step]) -> Step:
    """ "It" is the latest object other than the one that the step names itself."""
    for role, other in (("object", step.target), ("target", step.object)):
        if getattr(step, role).lower() == "it":
            named = (s.object for s in reversed(earlier) if fold(s.object) not in ("", fold(other)))
            meant: dict[str, Any] = {role: next(named, "it")}
            return dataclasses.replace(step, **meant)
    return step


def _plan_in(value: object, syntax: StepSyntax) -> list[Any] | None:
    """Find the steps in a JSON value. A bare list may be a footnote, so it must show a step."""
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], Mapping) and _field(value[0], "steps"):
            return _plan_in(value[0], syntax)
        return value if any(_is_step(entry, syntax) for entry in value) else None
    while isinstance(value, Mapping):
        if value and all(_NUMBERED_KEY.fullmatch(fold(key)) for key in value):
            return _plan_in(list(value.values()), syntax)
        if (listed := _field(value, "steps")) is None:
            return _wrapped_plan(value, syntax)
        value = listed
    if isinstance(value, str):
        return plan_lines(value, lambda line: _starts_step(line, syntax)) or None
    return value if isinstance(value, list) else None


def _wrapped_plan(value: Mapping[Any, Any], syntax: StepSyntax) -> list[Any] | None:
    """The only plan in an object whose keys are the model's own, such as "robot_plan"."""
    if syntax.action_named(str(_field(value, "action"))) or _field(value, "object"):
        return None
    inner = (_plan_in(one, syntax) for one in value.values() if isinstance(one, (list, Mapping)))
    plans = list(filter(None, inner))
    return plans[0] if len(plans) == 1 else None


def _is_step(entry: object, syntax: StepSyntax) -> bool:
    if isinstance(entry, str):
        return _starts_step(entry, syntax)
    return read_step(entry, syntax) is not None


def _starts_step(line: str, syntax: StepSyntax) -> bool:
    words = re.sub(r"^\w+\.(?=\w+\()|^action: ", "", _undecorated(line[:100]), flags=re.IGNORECASE)
    return _action_in(re.sub(r"[():,;]", " ", words).split(), syntax) is not None


def _action_in(words: Sequence[str], syntax: StepSyntax) -> tuple[str, int] | None:
    """The action that the most of the first words name, and how many they are."""
    for count in range(min(len(words), _MAX_ACTION_WORDS), 0, -1):
        if fold(words[count - 1]) and (action := syntax.action_named(" ".join(words[:count]))):
            return action, count
    return None


def _field(entry: Mapping[Any, Any], name: str) -> Any:
    folded = {fold(str(key)): value for key, value in entry.items()}
    found = (folded.get(key) for key in _spellings()["keys"][name])
    return next((value for value in found if isinstance(value, (str, list, Mapping))), None)


def _plain(name: str) -> str:
    """Without the backslash that Markdown puts before an underscore."""
    return name.replace("\\_", "_").strip()


def _undecorated(line: str) -> str:
    line = re.sub(r"""[*`"“”<\[\]]|(?<!-)>|(?<!\w)'|'(?!\w)""", "", without_number(_plain(line)))
    return _OPENING.sub("", line).strip(" .,;")


def _from_words(text: str, syntax: StepSyntax) -> Step | None:
    if len(text) > _MAX_STEP_CHARS:
        return None
    line, reason = _without_remark(re.sub(r"\[[\d.]+\]$", "", text), syntax)
    if scripted := _SCRIPT_LINE.fullmatch(line.strip()):
        line = f"{scripted[1]}({', '.join(re.findall('<(.*?)>', scripted[2]))})"
    line = _undecorated(line)
    if line.lower().startswith("action: ") and "," in line:
        return read_step(dict(_FIELD.findall(line)), syntax)
    line = re.sub(r"^action: ", "", line, flags=re.IGNORECASE)
    call = _CALL.fullmatch(line)
    if call and (call[3] or " " not in call[1] or syntax.action_named(call[1])):
        action = (call[1] or call[3]).rstrip(",")
        given = call[4].replace(",", " ").split() if call[3] else call[2].split(",")
        names = [re.sub(r"^\w+ ?= ?", "", name.strip()) for name in given]
        action = syntax.action_named(action) or action
    else:
        if aside := _ASIDE.search(line):
            line, reason = line[: aside.start()], aside[1]
        words = re.sub(r"[():]", " ", line).split()
        if not words or _SEVERAL.search(line):
            return None
        action, count = _action_in(words, syntax) or (words[0], 1)
        names = [" ".join(words[count:])]
    if not fold(action):
        return None
    step = syntax.make_step(action, names)
    if not step.target and _CLAUSE.search(step.object):
        return None
    return dataclasses.replace(step, reason=reason.strip())
