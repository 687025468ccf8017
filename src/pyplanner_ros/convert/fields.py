"""Copying like-named fields between a record and a message."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

_M = TypeVar("_M")


def _sendable(value: Any) -> Any:
    """A lone surrogate, from a command line or a model, would crash the serialiser."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, (tuple, list)):
        return [_sendable(item) for item in value]
    return value


def fill(msg: _M, record: object = None, names: Iterable[str] = (), /, **values: Any) -> _M:
    """Set the fields of `msg` to `values` and to the attributes of `record` with these `names`."""
    for name, value in ({name: getattr(record, name) for name in names} | values).items():
        # The generated C code aborts on an int in a float field.
        is_float = isinstance(getattr(msg, name), float)
        setattr(msg, name, float(value) if is_float else _sendable(value))
    return msg


def take(msg: object, names: Iterable[str]) -> dict[str, Any]:
    """These fields of a message, with tuples for its lists."""
    return {
        name: tuple(value) if isinstance(value := getattr(msg, name), list) else value
        for name in names
    }
