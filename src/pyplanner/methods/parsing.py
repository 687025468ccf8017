"""Reading steps out of a model's reply, in whichever shape it wrote them, for any domain."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from pyplanner.core.step_syntax import StepSyntax
from pyplanner.core.steps import Step
from pyplanner.files import read_yaml
from pyplanner.methods.plan_lines import list_items, plan_lines, split_numbered, without_number
from pyplanner.methods.prompting import FOLDER
from pyplanner.models.reader import answer_in, fold, json_values, unreadable

_MAX_STEP_CHARS = 500
_MAX_ACTION_WORDS = 5
_REMARK = re.compile(r"\s+(?:[-–—]+|#|//)\s+|,?\s+(?=(?:so that|because|in order to)\b)")
_ASIDE = re.compile(r"(?<=\w)\s+\(([^()]*[^\W\d][^()]*)\)\W*$")
_JOINT = re.compile(
    r"(?:\s*(?:[,;]|->|→|\.(?= )|\b(?:and|then)\b(?![-_])(?<![-_]and)))+\s*(?![^(]*\))"
    r"|(?<=\))\s+(?=\()",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r"\s(?:and|then)\s|[;.]\s+\w|,\s+\w+\s+(?:the|an?)\s", re.IGNORECASE)
_OPENING = re.compile(r"^(?:first|then|next|finally|now|and)\b,?\s+", re.IGNORECASE)
_CALL = re.compile(r"(?:\w+\.)?([\w -]+?) ?\(([^()]*)\)|\(([^\s()]+)([^()]*)\)(?: *\[[\d.]+\])?")
_FIELD = re.compile(r"(\w+): *([^,;]*)")


@cache
def _spellings() -> dict[str, Any]:
    return dict(read_yaml(FOLDER / "spellings.yaml"))


def read_steps(text: str, syntax: StepSyntax) -> tuple[Step, ...]:
    """Return the reply's final plan, whole: a step that cannot be read is never just left out.

    Raises `PlannerError` with MODEL_UNREADABLE.
    """
    return _plan_of(answer_in(text, lambda part: _is_plan(part, syntax)), syntax)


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
    if isinstance(entry, list) and entry:
        entry = {"action": entry[0], "arguments": entry[1:]}
    if not isinstance(entry, Mapping):
        return None
    action, arguments = _field(entry, "action"), _field(entry, "arguments")
    if isinstance(action, Mapping):
        return read_step(action, syntax)
    names = [_field(entry, key) or "" for key in ("object", "target")]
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
    named = {**step.arguments, **(arguments if isinstance(arguments, Mapping) else {})}
    return dataclasses.replace(step, arguments=named, reason=reason or step.reason)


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
        remark = _REMARK.search(line[:_MAX_STEP_CHARS])
        for joint in _JOINT.finditer(line[: remark.start() if remark else 20 * _MAX_STEP_CHARS]):
            before, after = line[start : joint.start()], line[joint.end() :]
            follows = _starts_step(after, syntax) or _is_ending(after, syntax)
            if follows and _OPENING.sub("", f"{before} ").strip():
                yield before
                start = joint.end()
        if line:
            yield line[start:]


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
        value = _field(value, "steps")
    if isinstance(value, str):
        return plan_lines(value, lambda line: _starts_step(line, syntax)) or None
    return value if isinstance(value, list) else None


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
    line, reason, *_ = (*_REMARK.split(re.sub(r"\[[\d.]+\]$", "", text), maxsplit=1), "")
    line = _undecorated(line)
    if line.lower().startswith("action: ") and "," in line:
        return read_step(dict(_FIELD.findall(line)), syntax)
    line = re.sub(r"^action: ", "", line, flags=re.IGNORECASE)
    call = _CALL.fullmatch(line)
    if call and (call[3] or " " not in call[1] or syntax.action_named(call[1])):
        action = call[1] or call[3]
        given = call[4].split() if call[3] else call[2].split(",")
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
    return dataclasses.replace(syntax.make_step(action, names), reason=reason.strip())
