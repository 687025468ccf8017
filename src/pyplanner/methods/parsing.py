"""Reading steps out of a model's answer, in whichever shape it wrote them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pyplanner.core.steps import Step
from pyplanner.errors import PlannerError
from pyplanner.files import read_yaml
from pyplanner.household.skills import Skill
from pyplanner.methods.prompting import FOLDER
from pyplanner.models.reader import fold, json_values, strip_thinking, unreadable
from pyplanner.world.kinds import kind

_MAX_STEP_CHARS = 500
_LISTED = re.compile(
    r"^[ \t]*(?:(?:step )?\d+[.):]|[-*•])[ \t]+(.+)$", re.IGNORECASE | re.MULTILINE
)
_NUMBER = re.compile(r"^(?:step )?\d+[.):]\s*", re.IGNORECASE)
_LINK = re.compile(r"\s*(?:->|→|,)\s*|\s+(?:in|on|into|onto|inside|to)\s+", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:the|an?)\s+", re.IGNORECASE)
_TARGETED = ("Place", "PutIn", "Serve", "Pour")


@cache
def _spellings() -> tuple[dict[str, str], dict[str, list[str]]]:
    data = read_yaml(FOLDER / "spellings.yaml")
    actions = {fold(skill.value): skill.value for skill in Skill}
    for name, others in data["actions"].items():
        actions |= dict.fromkeys((fold(name), *others), name)
    return actions, data["keys"]


def parse_steps(raw: str) -> list[dict[str, Any]]:
    """Return the plan in a model's answer as dictionaries, or [] if it holds no whole plan.

    Each has `action`, `object` and `target` (empty when unused), and `reason` if one was given.
    """
    try:
        return [step.to_dict() for step in read_steps(raw or "")]
    except PlannerError:
        return []


def read_steps(text: str) -> tuple[Step, ...]:
    """Return the last plan in `text`, whole: a step that cannot be read is never just left out.

    Raises `PlannerError` with MODEL_UNREADABLE.
    """
    try:
        values = list(json_values(text))
    except ValueError as error:
        raise unreadable(text, str(error)) from None
    for value in reversed(values):
        if (entries := _plan_in(value)) is not None:
            return _each(entries, text)
    # One object a line, or a list in words.
    if lone := [value for value in values if isinstance(value, dict) and _field(value, "action")]:
        return _each(lone, text)
    listed = listed_lines(text)
    if listed and all(map(_is_known_step, listed)):
        return _each(listed, text)
    raise unreadable(text, "it holds no list of steps")


def listed_lines(text: str) -> list[str]:
    """The items of a numbered or bulleted list."""
    return _LISTED.findall(strip_thinking(text))


def read_step(entry: object) -> Step | None:
    """Read a mapping, a list like ["Place", "Mug", "Sink"], or words like "Place Mug in Sink"."""
    if isinstance(entry, str):
        return _from_words(entry)
    if isinstance(entry, list) and 0 < len(entry) <= 3:
        entry = dict(zip(("action", "object", "target"), entry, strict=False))
    if not isinstance(entry, Mapping):
        return None
    action = _field(entry, "action")
    if isinstance(action, Mapping):
        return read_step(action)
    texts = [_field(entry, key) or "" for key in ("object", "target", "reason")]
    if not action or not all(isinstance(text, str) for text in (action, *texts)):
        return None
    name, target, reason = ("" if fold(t) in ("none", "null", "na") else t.strip() for t in texts)
    arguments = entry.get("arguments")
    arguments = arguments if isinstance(arguments, Mapping) else {}
    if not name and not target and (worded := _from_words(action)):
        return Step(worded.action, worded.object, worded.target, arguments=arguments, reason=reason)
    action = _spellings()[0].get(fold(action), action.strip())
    if not name and action not in _TARGETED:
        name, target = target, ""
    return Step(action, name, target, arguments=arguments, reason=reason)


def step_words(step: Step) -> str:
    """Write a step as the prompts ask for it."""
    link = f" {kind(step.target).preposition} {step.target}" if step.target else ""
    return f"{step.action} {step.object}".strip() + link


def _each(entries: list[Any], text: str) -> tuple[Step, ...]:
    steps = []
    for number, entry in enumerate(entries, 1):
        if (step := read_step(entry)) is None:
            raise unreadable(text, f"step {number} is not an action with an object")
        steps.append(step)
    return tuple(steps)


def _plan_in(value: object) -> list[Any] | None:
    """Find the steps in a JSON value. A bare list may be a footnote, so it must show a step."""
    if isinstance(value, list):
        return value if any(map(_is_step, value)) else None
    while isinstance(value, Mapping):
        value = _field(value, "steps")
    return value if isinstance(value, list) else None


def _is_step(entry: object) -> bool:
    return _is_known_step(entry) if isinstance(entry, str) else read_step(entry) is not None


def _is_known_step(words: str) -> bool:
    step = _from_words(words)
    return step is not None and fold(step.action) in _spellings()[0]


def _field(entry: Mapping[Any, Any], name: str) -> Any:
    folded = {fold(str(key)): value for key, value in entry.items()}
    found = (folded.get(key) for key in _spellings()[1][name])
    return next((value for value in found if isinstance(value, (str, list, Mapping))), None)


def _from_words(text: str) -> Step | None:
    words = re.sub(r"[()*`:]", " ", _NUMBER.sub("", text.strip())).strip(" .").split()
    if not words or len(text) > _MAX_STEP_CHARS:
        return None
    actions = _spellings()[0]
    length = 2 if len(words) > 1 and fold(words[0] + words[1]) in actions else 1
    action = actions.get(fold("".join(words[:length])), words[0])
    rest = words[length:]
    names = [" ".join(rest)]
    if action in _TARGETED:
        names = _LINK.split(f" {names[0]}", maxsplit=1)
        if len(names) == 1 and len(rest) == 2 and all(word[0].isupper() for word in rest):
            names = rest
    name, target, *_ = (_ARTICLE.sub("", name.strip()) for name in (*names, ""))
    return Step(action, name, target)
