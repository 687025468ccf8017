"""From a row as someone wrote it to a `Case`."""

from __future__ import annotations

import contextlib
import difflib
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.errors import PlannerError, invalid, suggestion
from pyplanner.files import MAX_NESTING, check_keys, parse_yaml
from pyplanner.goals import Goal, Predicate, goal_from_data
from pyplanner.household import actions
from pyplanner.household.skills import Skill, skill_named
from pyplanner.settings import Setting
from pyplanner.world import kinds
from pyplanner_app.evaluation.scene_setup import STAGEABLE
from pyplanner_app.evaluation.scoring.alfred import AlfredLabel
from pyplanner_app.evaluation.scoring.conditions import ConditionLabel
from pyplanner_app.evaluation.scoring.final_state import FinalStateLabel
from pyplanner_app.evaluation.scoring.label import Label
from pyplanner_app.evaluation.tasks.alfred_rows import LAYOUT_KEYS, read_layout, read_outline
from pyplanner_app.evaluation.tasks.case import Case, Failure, Layout
from pyplanner_app.evaluation.tasks.domain_rows import DomainRows
from pyplanner_app.evaluation.tasks.formats import check_format_version

_ALFRED = ("task_type", "object", "receptacle", "movable_receptacle", "toggle")
_NESTED = ("goal", "final_state", "setup", "failure", "reference", "reference_plan")
_NAME_LISTS = ("expected_objects", "visible_objects", "known_objects")
_FIELDS = (
    *("version", "id", "instruction", "scene", "room", "difficulty", "observation", "sliced"),
    *_ALFRED,
    *_NESTED,
    *_NAME_LISTS,
)
_ALIASES = {
    "task": "instruction",
    "task_desc": "instruction",
    "sentence": "instruction",
    "command": "instruction",
    "task_id": "id",
    "floor_plan": "scene",
    "scene_name": "scene",
    "goal_conditions": "goal",
    "reference_steps": "reference",
    "obs": "observation",
    "fail_injection": "failure",
}
_NOTHING = ("", "null", "none", "nan", "n/a", "na", "-", "\\n")


def _plain(key: object) -> str:
    return "".join(filter(str.isalnum, str(key))).lower()


_SPELLINGS = {_plain(key): key for key in _FIELDS} | {_plain(k): v for k, v in _ALIASES.items()}


def is_instruction(column: str) -> bool:
    return _SPELLINGS.get(_plain(column)) == "instruction"


def read_case(raw: object, source: str, number: int, domain: DomainRows | None = None) -> Case:
    """Read the `number`th row. `INVALID_REQUEST` names `source` and what is wrong."""
    try:
        return _case(raw, source, number, domain)
    except PlannerError as error:
        # Within a YAML file, the readers of a row's parts know a nearer line.
        detail = error.message.removeprefix(source)
        if detail.startswith(", line ") and getattr(raw, "lines", None):
            raise invalid(source.rpartition(", ")[0] + detail) from None
        raise invalid(f"{source}: {re.sub(r'^(, line [0-9]+)?:? ', '', detail)}") from None


def _case(raw: object, source: str, number: int, domain: DomainRows | None) -> Case:
    row, tags = _sorted_out({"instruction": raw} if isinstance(raw, str) else raw, source)
    check_format_version(row.pop("version", 1), source)
    label = domain.label(row, source) if domain else _label(row, source)
    listed = {key: _names(row, key) for key in _NAME_LISTS}
    scene = _text(row, "scene").removesuffix(".0")
    outline = "reference" not in row and "reference_plan" in row
    case = Case(
        id=_text(row, "id") or str(number),
        instruction=_text(row, "instruction"),
        scene=f"FloorPlan{scene}" if scene.isdigit() else scene,
        room=re.sub(r"[\s-]+", "_", _text(row, "room").lower()),
        difficulty=_text(row, "difficulty").lower(),
        setup=(domain.setup if domain else _setup)(row.get("setup", []), source),
        failure=_failure(row["failure"], source, domain) if "failure" in row else None,
        label=label,
        expected_objects=listed["expected_objects"] or (label.types if label else ()),
        reference=(
            read_outline(row["reference_plan"], source)
            if outline
            else domain.steps(row.get("reference", []))
            if domain
            else _steps(row.get("reference", []), source)
        ),
        outline=outline,
        observation=_text(row, "observation"),
        visible_objects=listed["known_objects"] or listed["visible_objects"],
        tags={key: value for key, value in tags.items() if not isinstance(value, (list, dict))},
        row=_as_json(row | tags),
        source=source,
    )
    if not case.instruction:
        raise invalid("the row has no instruction.")
    seen = {"observation": case.observation, "visible_objects": case.visible_objects}
    TaskRequest(task=case.instruction, steps=case.reference, **seen).validate()  # type: ignore[arg-type]
    return case


@lru_cache(maxsize=1024)
def _field(key: str) -> str:
    """The field that a key spells, or nothing for a column of the user's own."""
    plain = _plain(key)
    if plain in _SPELLINGS:
        return _SPELLINGS[plain]
    # A misspelt label must not pass for a remark, or the row would silently go unscored.
    close = difflib.get_close_matches(plain[:100], _SPELLINGS, n=1, cutoff=0.85)
    for name in close + [known for known in _SPELLINGS if sorted(known) == sorted(plain)]:
        raise invalid(f"unknown key {key!r}. Did you mean {_SPELLINGS[name]!r}?")
    return ""


def _sorted_out(raw: object, source: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The row's fields under their proper names, without the empty ones, and its other keys."""
    if not isinstance(raw, Mapping):
        raise invalid("a row must be a mapping with an 'instruction', or a sentence.")
    row: dict[str, Any] = {}
    tags: dict[str, Any] = {}
    for key, value in raw.items():
        name = _field(str(key))
        if value is None or value in ("", [], {}):
            continue
        if not name:
            tags[str(key)] = value
        elif name in row:
            raise invalid(f"{name!r} is given twice, the second time as {key!r}.")
        elif not isinstance(value, str) or name in ("id", "instruction"):
            row[name] = value
        elif value.strip().lower() not in _NOTHING:
            nested = name in _NESTED or (name in _NAME_LISTS and value.startswith("["))
            if parsed := _cell(value, name, source) if nested else value:
                row[name] = parsed
    _check_depth(row | tags)
    return row, tags


def _check_depth(row: Mapping[Any, Any]) -> None:
    level: list[Any] = [row]
    for _ in range(MAX_NESTING):
        inner = (one.values() if isinstance(one, Mapping) else one for one in level)
        level = [item for items in inner for item in items if isinstance(item, (list, dict))]
        if not level:
            return
    raise invalid(f"the row is nested deeper than {MAX_NESTING} levels.")


def _cell(text: str, name: str, source: str) -> Any:
    """A table's cell that holds JSON or YAML."""
    if not re.match(r"\s*([\[{]|- |\w+: )", text):
        return text
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    return parse_yaml(text, source=f"{source}: in the {name!r} cell")


def _as_json(value: Any) -> Any:
    try:
        return json.loads(json.dumps(value))
    except (TypeError, ValueError) as error:
        raise invalid(
            f"the row holds something other than text, numbers and lists: {error}."
        ) from None


def _text(row: Mapping[str, Any], key: str) -> str:
    value = row.get(key, "")
    if isinstance(value, (list, dict)):
        raise invalid(f"{key} must be text, not {str(value)[:80]}.")
    return str(value).strip()


def _names(row: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = row.get(key, [])
    names = re.split(r"[,;\n]", value) if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise invalid(f"{key} must be a list of names.")
    return tuple(_type(name.strip()) for name in names if name.strip())


@lru_cache(maxsize=1024)
def _type(name: str) -> str:
    known = (*kinds.all_kinds(), "Glassbottle")
    return next((one for one in known if one.lower() == _plain(name)), name)


@lru_cache(maxsize=1024)
def _check_spelling(name: str) -> None:
    """A slip in a label would be scored as a miss. A type of the user's own is no slip."""
    known = kinds.all_kinds()
    if name not in known and (close := difflib.get_close_matches(name[:100], known, 1, 0.85)):
        raise invalid(f"unknown object type {name!r}. Did you mean {close[0]!r}?")


def _label(row: Mapping[str, Any], source: str) -> Label | None:
    given = [key for key in ("goal", "task_type", "final_state") if key in row]
    if len(given) > 1:
        raise invalid(f"a row has one label, but this has {' and '.join(given)}.")
    if "goal" in row:
        label = ConditionLabel(goal_from_data(row["goal"], source=source))
        for name in label.types:
            _check_spelling(_type(name))
        return label
    if "final_state" in row:
        return FinalStateLabel.from_data(row["final_state"], source=source)
    if "task_type" in row:
        task_type, thing, receptacle, carrier, toggle = (_type(_text(row, k)) for k in _ALFRED)
        sliced = Setting("sliced", False, "").parse(row.get("sliced", False))
        return AlfredLabel(task_type.lower(), thing, receptacle, carrier, toggle, bool(sliced))
    return None


def _setup(data: object, source: str) -> Goal | Layout:
    if isinstance(data, Mapping) and {_plain(k) for k in data} & set(map(_plain, LAYOUT_KEYS)):
        return read_layout(data, source)
    conditions = goal_from_data(data, source=source)
    for condition in conditions:
        one_way = condition.predicate in (Predicate.IN, Predicate.HELD) and condition.negated
        if condition.predicate not in STAGEABLE or one_way:
            listed = ", ".join(predicate.value for predicate in STAGEABLE)
            raise invalid(f"a set-up can bring about {listed}, and negate all but in and held.")
    return conditions


def _failure(data: object, source: str, domain: DomainRows | None) -> Failure | None:
    record = {"action": data} if isinstance(data, str) else data
    keys = ("action", "object", "times", "message", "at_step", "failure_reason")
    record = check_keys(record, keys, source=source)
    message = _text(record, "message") or _text(record, "failure_reason") or Failure.message
    if "at_step" in record:
        if record["at_step"] is None:
            return None
        index = Setting("at_step", 0, "", minimum=0).parse(record["at_step"])
        return Failure("", message=message, at_step=int(index))
    action = _text(record, "action")
    entry = None if domain else skill_named(action) or actions.lookup(action)
    known = entry.value if isinstance(entry, Skill) else entry.name if entry else None
    known = domain.action(action) if domain else known
    if known is None:
        hint = "" if domain else suggestion(action, (skill.value for skill in Skill))
        raise invalid(f"a failure needs the action that fails, and {action!r} is none.{hint}")
    return Failure(
        known,
        _text(record, "object") if domain else _type(_text(record, "object")),
        int(Setting("times", 1, "", minimum=1).parse(record.get("times", 1))),
        message,
    )


def _steps(data: object, source: str) -> tuple[Step, ...]:
    """Steps as records, or as text such as `Place Mug -> CoffeeMachine`."""
    entries = re.split(r"[,;\n]", data) if isinstance(data, str) else data
    if not isinstance(entries, list):
        raise invalid("reference must be a list of steps.")
    steps = []
    for entry in entries:
        if not isinstance(entry, str):
            # What `record` saw after a step is for people to read.
            if isinstance(entry, Mapping):
                entry = {k: v for k, v in entry.items() if k not in ("observation", *_NAME_LISTS)}
            steps.append(Step.from_dict(entry, source=source))
        elif entry.strip():
            first, _, target = entry.replace("→", "->").partition("->")
            action, _, thing = first.strip().partition(" ")
            steps.append(Step(action, thing.strip(), target.strip()))
    return tuple(steps)
