"""A test of one field of a message, such as `error_code != 0`."""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyplanner.errors import invalid
from pyplanner_ros.bindings import messages

_OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_FORM = re.compile(rf"\s*([\w.\[\]]+)\s*({'|'.join(_OPERATORS)})\s*(\S.*?)\s*")


@dataclass(frozen=True)
class Comparison:
    """`value` is a number, a word, a `$variable`, or the name of one of the message's constants."""

    path: str
    sign: str
    value: str

    def __str__(self) -> str:
        return f"{self.path} {self.sign} {self.value}"

    @classmethod
    def parse(cls, text: object) -> Comparison:
        if not (found := _FORM.fullmatch(str(text))):
            signs = " ".join(_OPERATORS)
            raise invalid(f"{text!r} must be a field, one of {signs} and a value.")
        return cls(found[1], found[2], found[3].strip("'\""))

    def holds(self, msg: Any, variables: Mapping[str, str]) -> bool | None:
        """None if the field is NaN, as sensors say that they do not know."""
        actual = messages.read(msg, self.path)
        if not isinstance(actual, (bool, int, float, str)):
            raise invalid(f"{self.path} is not a single value, so it cannot be compared.")
        written = messages.substitute(self.value, variables)
        holder = messages.read(msg, self.path.rpartition(".")[0])
        constant = getattr(holder, written, written) if written.isupper() else written
        wanted = messages.scalar(constant, actual, self.path)
        if isinstance(actual, str):  # The domain's names have no letter case.
            actual, wanted = actual.strip().lower(), str(wanted).lower()
        return bool(_OPERATORS[self.sign](actual, wanted)) if actual == actual else None
