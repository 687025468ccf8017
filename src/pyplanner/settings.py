"""Typed, described settings, from which flags, ROS parameters and the sample file derive."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pyplanner.errors import invalid, suggestion

Value = bool | int | float | str
_V = TypeVar("_V", bound=Value)
_S = TypeVar("_S", bound="Settings")

_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Setting:
    """The description of one tunable value. Its type is the type of its default."""

    name: str
    default: Value
    help: str
    choices: tuple[str, ...] = ()
    minimum: float | None = None
    maximum: float | None = None

    def parse(self, raw: object) -> Value:
        """Convert a value or its text to this setting's type; `INVALID_REQUEST` if it is bad."""
        if self.choices:
            return self._choice(raw)
        kind = type(self.default)
        text = str(raw).strip()
        # Spreadsheets and data frames write a whole number as 2.0.
        text = text.removesuffix(".0") if kind in (int, bool) else text
        try:
            value: Value = _BOOLEANS[text.lower()] if kind is bool else kind(text)
        except (KeyError, ValueError):
            raise invalid(f"{self.name} must be {_KINDS[kind]}, not {raw!r}.") from None
        if isinstance(value, (int, float)):
            if isinstance(value, float) and not math.isfinite(value):
                raise invalid(f"{self.name} must be a finite number, not {raw!r}.")
            if self.minimum is not None and value < self.minimum:
                raise invalid(f"{self.name} must be at least {self.minimum:g}, not {raw!r}.")
            if self.maximum is not None and value > self.maximum:
                raise invalid(f"{self.name} must be at most {self.maximum:g}, not {raw!r}.")
        return value

    def _choice(self, raw: object) -> str:
        # YAML reads an unquoted `off` as false.
        text = ("on" if raw else "off") if isinstance(raw, bool) else str(raw).strip()
        for choice in self.choices:
            if choice.lower() == text.lower():
                return choice
        listed = ", ".join(filter(None, self.choices))
        hint = suggestion(text, self.choices)
        raise invalid(f"{self.name} must be one of {listed}, not {text!r}.{hint}")


def setting(
    default: _V,
    description: str,
    *,
    choices: tuple[str, ...] = (),
    minimum: float | None = None,
    maximum: float | None = None,
) -> _V:
    """Declare a field of a `Settings` class."""
    spec = Setting("", default, description, choices, minimum, maximum)
    return dataclasses.field(default=default, metadata={"setting": spec})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Base of a frozen, keyword-only dataclass of `setting` fields, validated on construction."""

    def __post_init__(self) -> None:
        for spec in self.describe():
            object.__setattr__(self, spec.name, spec.parse(getattr(self, spec.name)))

    @classmethod
    def describe(cls) -> tuple[Setting, ...]:
        return tuple(
            dataclasses.replace(field.metadata["setting"], name=field.name)
            for field in dataclasses.fields(cls)
        )

    @classmethod
    def pick(cls: type[_S], values: Mapping[str, Any]) -> _S:
        """Build from those of `values` that are this class's and are not None."""
        return cls().updated(values)

    def updated(self: _S, values: Mapping[str, Any]) -> _S:
        """A copy with those of `values` that are this class's and are not None."""
        names = (field.name for field in dataclasses.fields(self))
        changes = {name: values[name] for name in names if values.get(name) is not None}
        return dataclasses.replace(self, **changes) if changes else self
