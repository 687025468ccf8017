"""The typed arguments of an action."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeGuard

_LARGEST = 1e30
"""Unity reads numbers as 32-bit floats."""

_WORDS = {
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "vector": "a mapping of x, y and z to numbers",
    "rotation": "a number, or a mapping with a number for y and 0 for x and z",
}


@dataclass(frozen=True)
class Argument:
    """One argument under AI2-THOR's own name. `above` is an exclusive lower bound."""

    name: str
    type: str
    help: str
    required: bool = False
    default: bool | float | None = None
    minimum: float | None = None
    above: float | None = None
    maximum: float | None = None
    multiple_of: float | None = None
    choices: tuple[str, ...] = ()

    def unmet(self, value: object) -> str:
        """What the value would have to be, such as "at most 60", or nothing if it is good."""
        if self.choices:
            return "" if value in self.choices else f"one of {', '.join(self.choices)}"
        if not self._has_type(value):
            return _WORDS[self.type]
        return self._unmet_bound(value) if _is_number(value) else ""

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value not in (None, ())}

    def _has_type(self, value: object) -> bool:
        match self.type:
            case "boolean":
                return isinstance(value, bool)
            case "integer":
                return _is_number(value) and isinstance(value, int)
            case "vector":
                return _is_point(value) and len(value) == 3
            case "rotation" if _is_point(value):
                return "y" in value and not value.get("x") and not value.get("z")
            case _:
                return _is_number(value)

    def _unmet_bound(self, value: float) -> str:
        if self.minimum is not None and value < self.minimum:
            return f"at least {self.minimum:g}"
        if self.above is not None and value <= self.above:
            return f"more than {self.above:g}"
        if self.maximum is not None and value > self.maximum:
            return f"at most {self.maximum:g}"
        if self.multiple_of and abs(math.remainder(value, self.multiple_of)) > 1e-6:
            return f"a multiple of {self.multiple_of:g}"
        return ""


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < _LARGEST


def _is_point(value: object) -> TypeGuard[Mapping[str, float]]:
    return isinstance(value, Mapping) and all(
        axis in ("x", "y", "z") and _is_number(number) for axis, number in value.items()
    )
