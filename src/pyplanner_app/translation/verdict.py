"""What the checker can say of an HDDL problem."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

from pyplanner.htn import Finding, Flaw, Plan, ReadError
from pyplanner.htn.findings import Position


class Grade(Enum):
    """In the order of the checks: a problem gets the first that applies."""

    NO_HDDL = "no_hddl"
    SYNTAX_ERROR = "syntax_error"
    UNSUPPORTED = "unsupported_feature"
    UNDECLARED_NAME = "undeclared_name"
    WRONG_ARITY_OR_TYPE = "wrong_arity_or_type"
    NO_TASK_NETWORK = "no_task_network"
    DIFFERS_FROM_SOURCE = "differs_from_source"
    UNSOLVABLE = "unsolvable"
    LIMIT = "time_or_memory_limit"
    MISSES_GOAL = "misses_goal"
    CORRECT = "correct"
    SOLVED = "solved"
    """A valid plan exists, and there was no source to compare with."""
    MODEL_ERROR = "model_error"
    ENGINE_ERROR = "engine_error"

    @property
    def good(self) -> bool:
        return self in (Grade.CORRECT, Grade.SOLVED)

    @property
    def judged(self) -> bool:
        """False when a tool failed, so that nothing is known of the translation."""
        return self not in (Grade.MODEL_ERROR, Grade.ENGINE_ERROR)


_VERDICTS = {
    Flaw.SYNTAX: Grade.SYNTAX_ERROR,
    Flaw.UNSUPPORTED: Grade.UNSUPPORTED,
    Flaw.TOO_LARGE: Grade.LIMIT,
    Flaw.UNDECLARED: Grade.UNDECLARED_NAME,
    Flaw.WRONG_CASE: Grade.UNDECLARED_NAME,
    Flaw.ARITY: Grade.WRONG_ARITY_OR_TYPE,
    Flaw.TYPE: Grade.WRONG_ARITY_OR_TYPE,
}


@dataclass(frozen=True)
class Judgement:
    """A verdict, one sentence of reason, the faults behind it, and the plan if one was found."""

    verdict: Grade
    message: str
    findings: tuple[Finding, ...] = ()
    plan: Plan | None = None
    warnings: tuple[Finding, ...] = ()

    @classmethod
    def refused(cls, error: ReadError) -> Judgement:
        """The judgement on a file that the reader refused."""
        verdict = min((_VERDICTS[f.flaw] for f in error.findings), key=list(Grade).index)
        return cls(verdict, "The problem cannot be read.", error.findings)

    @classmethod
    def solved(cls, plan: Plan) -> Judgement:
        return cls(Grade.SOLVED, f"A plan of {len(plan.actions)} actions was found.", plan=plan)

    def to_dict(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "message": self.message,
            "findings": [_finding(finding) for finding in self.findings],
            "warnings": [_finding(warning) for warning in self.warnings],
            "plan_length": None if self.plan is None else len(self.plan.actions),
        }

    def __str__(self) -> str:
        lines = [f"{self.verdict.value}: {self.message}"]
        lines += [f"  {finding}" for finding in self.findings]
        lines += [f"  warning: {warning}" for warning in self.warnings]
        return "\n".join(lines)


def _finding(finding: Finding) -> dict[str, Any]:
    place = finding.position._asdict() if finding.position else dict.fromkeys(Position._fields)
    return {
        "kind": finding.flaw.value,
        **place,
        "message": finding.message,
        "suggestion": finding.suggestion,
    }
