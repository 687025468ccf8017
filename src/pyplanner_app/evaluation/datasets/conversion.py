"""What the converters share."""

from __future__ import annotations

import contextlib
import struct
from collections.abc import Iterator
from typing import Any

from pyplanner.errors import invalid


@contextlib.contextmanager
def converting(what: str) -> Iterator[None]:
    """Name the download that does not have the form of the pinned one."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, SyntaxError, struct.error) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise invalid(f"Cannot convert {what}: {cause}. Is the source the pinned one?") from None


def rounded(value: Any, digits: int) -> Any:
    """A JSON value with every number in it rounded, and no negative zero."""
    if isinstance(value, float):
        return round(value, digits) + 0.0
    if isinstance(value, dict):
        return {key: rounded(item, digits) for key, item in value.items()}
    return [rounded(item, digits) for item in value] if isinstance(value, list) else value
