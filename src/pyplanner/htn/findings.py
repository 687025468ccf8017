"""What is wrong with a file, where, and what to try."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from pyplanner.errors import ErrorCode, PlannerError

_MAX_SHOWN = 10


class Position(NamedTuple):
    """A place in a text. Both numbers count from 1."""

    line: int
    column: int


class Flaw(Enum):
    """The kinds of finding."""

    SYNTAX = "syntax"
    UNDECLARED = "undeclared"
    WRONG_CASE = "wrong_case"
    ARITY = "arity"
    TYPE = "type"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too_large"
    MEANING = "meaning"
    """Well formed, but not what was meant. The reader itself never reports this."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. It prints as ``source:line:column: message. suggestion``."""

    flaw: Flaw
    message: str
    suggestion: str = ""
    source: str = ""
    position: Position | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, *(self.position or ())) if part)
        return f"{place}{': ' if place else ''}{self.message}. {self.suggestion}".rstrip()


class ReadError(PlannerError):
    """A domain, problem or plan was refused. `findings` lists each reason, in file order."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        lines = [str(finding) for finding in findings[:_MAX_SHOWN]]
        if len(findings) > _MAX_SHOWN:
            lines.append(f"... and {len(findings) - _MAX_SHOWN} more.")
        super().__init__(ErrorCode.INVALID_REQUEST, "\n".join(lines))
        self.findings = tuple(findings)
