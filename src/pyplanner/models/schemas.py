"""Fitting a JSON value to a schema, and saying where it does not fit."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

Schema = Mapping[str, Any]


def fold(name: str) -> str:
    """Return `name` without case or separators, so that `turn_on` equals `TurnOn`."""
    return "".join(filter(str.isalnum, name.casefold()))


def conform(value: Any, schema: Schema) -> Any:
    """Respell keys, enum members and scalars as `schema` has them. Nothing is invented."""
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        candidate = conform(value, option)
        if misfit(candidate, {**schema, "anyOf": [option], "oneOf": [True]}) is None:
            return candidate
    if "properties" in schema:
        return _conform_object(value, schema)
    if isinstance(value, list) and isinstance(schema.get("items"), Mapping):
        return [conform(item, schema["items"]) for item in value]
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
            result[name] = conform(item, properties[name])
    return result


def misfit(value: Any, schema: Schema) -> str | None:
    import jsonschema
    from jsonschema.exceptions import best_match

    # Ubuntu 22.04's jsonschema 3.2 knows no later draft, and has no `json_path`.
    validator = getattr(jsonschema, "Draft202012Validator", jsonschema.Draft7Validator)
    error = best_match(validator(dict(schema)).iter_errors(value))
    if error is None:
        return None
    path = "".join(f"[{k}]" if isinstance(k, int) else f".{k}" for k in error.absolute_path)
    return f"at ${path}, {error.message[:160]}"
