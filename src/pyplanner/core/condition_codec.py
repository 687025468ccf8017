"""Conditions as flat records, the form that JSON, YAML and ROS messages share.

    {"predicate": "in", "object": "Apple", "count": 2, "target": "Fridge"}

`object` and `target` are a type, several types separated by commas, or an object id. `Apple#1` is
a different apple from `Apple`. `object_ids` and `target_ids` limit the choice of instances.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner.core.condition_text import describe
from pyplanner.core.conditions import MAX_CONDITIONS, Condition, Goal, Predicate, Thing
from pyplanner.errors import PlannerError, invalid, suggestion
from pyplanner.files import check_keys, locate
from pyplanner.settings import Setting
from pyplanner.world import kinds

_KEYS = (
    *("predicate", "object", "target", "value", "negated", "stage", "approximates", "text"),
    *("count", "every", "object_ids", "target_count", "target_every", "target_ids"),
)


def _scalar(record: Mapping[str, Any], key: str, empty: bool | int | str) -> Any:
    return Setting(key, empty, "").parse(record[key]) if record.get(key) else empty


def _type(name: str) -> str:
    plain = "".join(filter(str.isalnum, name)).lower()
    return next((known for known in kinds.all_kinds() if known.lower() == plain), name)


def _thing(record: Mapping[str, Any], role: str, prefix: str) -> Thing | None:
    text = _scalar(record, role, "")
    ids = record.get(f"{role}_ids") or ()
    if isinstance(ids, str) or not isinstance(ids, Sequence):
        raise invalid(f"{role}_ids must be a list of object ids.")
    if "|" in text:
        text, ids = "", (text, *ids)
    names, _, tag = text.partition("#")
    if not names and not ids:
        return None
    return Thing(
        types=tuple(_type(name.strip()) for name in names.split(",") if name.strip()),
        ids=tuple(map(str, ids)),
        count=_scalar(record, f"{prefix}count", 0) or 1,
        every=_scalar(record, f"{prefix}every", False),
        tag=_scalar({"the number after #": tag}, "the number after #", 0),
    )


def condition_from_dict(data: object, *, source: str = "goal") -> Condition:
    """Read one record, or a formula. Only `predicate` and what it needs are required."""
    if isinstance(data, str) and data.lstrip().startswith("("):
        return Condition(Predicate.FORMULA, value=data.strip())
    record = check_keys(data, _KEYS, source=source)
    try:
        name = _scalar(record, "predicate", "").lower().replace(" ", "_")
        names = [predicate.value for predicate in Predicate]
        if name == "on":
            name = "in" if record.get("target") or record.get("target_ids") else "switched_on"
        if name not in names:
            hint = suggestion(name, names) or f" Predicates: {', '.join(names)}."
            raise invalid(f"Unknown predicate {name!r}.{hint}")
        value = _scalar(record, "value", "")
        return Condition(
            Predicate(name),
            _thing(record, "object", ""),
            _thing(record, "target", "target_"),
            value=value if name == Predicate.FORMULA else value.lower(),
            negated=_scalar(record, "negated", False),
            stage=_scalar(record, "stage", 0),
            approximates=_scalar(record, "approximates", ""),
        )
    except PlannerError as error:
        raise invalid(f"{locate(data, source)}: {error}") from None


def goal_from_data(data: object, *, source: str = "goal") -> Goal:
    """Read a list of records. A count stated once for an object holds wherever it is named."""
    records = [data] if isinstance(data, Mapping) else data
    if isinstance(records, str) or not isinstance(records, Sequence):
        raise invalid(f"{source}: a goal is a list of conditions.")
    if len(records) > MAX_CONDITIONS:
        raise invalid(f"{source}: a goal may have at most {MAX_CONDITIONS} conditions.")
    goal = [condition_from_dict(record, source=source) for record in records]
    counted = {
        dataclasses.replace(thing, count=1, every=False): thing
        for condition in goal
        for thing in condition.things
        if thing.count > 1 or thing.every
    }
    return tuple(
        dataclasses.replace(
            condition,
            subject=condition.subject and counted.get(condition.subject, condition.subject),
            target=condition.target and counted.get(condition.target, condition.target),
        )
        for condition in goal
    )


def condition_to_dict(condition: Condition) -> dict[str, Any]:
    """The record of a condition, without its empty fields and with its English as `text`."""
    record: dict[str, Any] = {"text": describe(condition), "predicate": condition.predicate.value}
    for thing, role, prefix in (
        (condition.subject, "object", ""),
        (condition.target, "target", "target_"),
    ):
        if thing:
            record[role] = ",".join(thing.types) + (f"#{thing.tag}" if thing.tag else "")
            record[f"{role}_ids"] = list(thing.ids)
            record[f"{prefix}count"] = thing.count if thing.count > 1 else 0
            record[f"{prefix}every"] = thing.every
    for key in ("value", "negated", "stage", "approximates"):
        record[key] = getattr(condition, key)
    return {key: value for key, value in record.items() if value}
