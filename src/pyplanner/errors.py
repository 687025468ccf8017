"""How a task can end, and the one exception that carries such an ending."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from enum import IntEnum


class Outcome(IntEnum):
    """What became of a task. The numbers are the ROS constants; JSON uses the lower-case name."""

    UNKNOWN = 0
    SUCCESS = 1
    APPROXIMATE_SUCCESS = 2
    PLANNED = 3
    UNVERIFIED = 4
    NEEDS_CLARIFICATION = 5
    REFUSED = 6
    INFEASIBLE = 7
    FAILED = 8
    CANCELED = 9
    ERROR = 10
    ANSWERED = 11

    @property
    def ok(self) -> bool:
        """Whether the caller got what it asked for: exit status 0, and SUCCEEDED in ROS."""
        return self in _OK


_OK = (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS, Outcome.PLANNED, Outcome.ANSWERED)


class ErrorCode(IntEnum):
    """Why a task or a step did not succeed. Each hundred is one stage of the task."""

    NONE = 0

    INVALID_REQUEST = 100
    BUSY = 101
    PREEMPTED = 102
    TIMEOUT = 103
    CANCELED = 104
    SHUTDOWN = 105
    NO_PLANNER = 106
    INACTIVE = 107
    NOT_UNDERSTOOD = 110
    AMBIGUOUS = 111

    MODEL_UNREACHABLE = 200
    MODEL_NOT_FOUND = 201
    MODEL_BAD_KEY = 202
    MODEL_RATE_LIMIT = 203
    MODEL_REFUSAL = 204
    MODEL_CUT_OFF = 205
    MODEL_PROMPT_TOO_LONG = 206
    MODEL_UNREADABLE = 207
    MODEL_TIMEOUT = 208
    MODEL_BAD_REQUEST = 209

    NO_PLAN = 300
    INVALID_PLAN = 301
    MISSING_OBJECT = 302
    UNSAFE = 303

    NO_EXECUTOR = 400
    EXECUTOR_LOST = 401
    PRECONDITION = 402
    STEP_FAILED = 403
    POSTCONDITION = 404
    REPLANS_USED_UP = 405
    UNSUPPORTED = 406

    SIMULATOR_START = 500
    SIMULATOR_CRASH = 501
    UNKNOWN_SCENE = 502

    NO_CHECKER = 600
    GOAL_NOT_MET = 601

    INTERNAL = 900

    @property
    def outcome(self) -> Outcome:
        """The outcome of a task that ends with this code."""
        return _OUTCOMES.get(self, Outcome.ERROR)


_OUTCOMES = {
    ErrorCode.NONE: Outcome.UNKNOWN,
    ErrorCode.CANCELED: Outcome.CANCELED,
    ErrorCode.PREEMPTED: Outcome.CANCELED,
    ErrorCode.SHUTDOWN: Outcome.CANCELED,
    ErrorCode.NOT_UNDERSTOOD: Outcome.NEEDS_CLARIFICATION,
    ErrorCode.AMBIGUOUS: Outcome.NEEDS_CLARIFICATION,
    ErrorCode.UNSAFE: Outcome.REFUSED,
    ErrorCode.NO_PLAN: Outcome.INFEASIBLE,
    ErrorCode.MISSING_OBJECT: Outcome.INFEASIBLE,
    ErrorCode.TIMEOUT: Outcome.FAILED,
    ErrorCode.INVALID_PLAN: Outcome.FAILED,
    ErrorCode.PRECONDITION: Outcome.FAILED,
    ErrorCode.STEP_FAILED: Outcome.FAILED,
    ErrorCode.POSTCONDITION: Outcome.FAILED,
    ErrorCode.REPLANS_USED_UP: Outcome.FAILED,
    ErrorCode.UNSUPPORTED: Outcome.FAILED,
    ErrorCode.GOAL_NOT_MET: Outcome.FAILED,
}


class PlannerError(Exception):
    """An expected failure, with a typed code and a message fit to show to a user.

    `choices` are possible answers when the message is a question. `missing` are the object types
    whose absence caused a `MISSING_OBJECT`.
    """

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        *,
        choices: Iterable[str] = (),
        missing: Iterable[str] = (),
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.choices = tuple(choices)
        self.missing = tuple(missing)

    def __str__(self) -> str:
        return self.message


def invalid(message: str) -> PlannerError:
    """The error for a caller's mistake."""
    return PlannerError(ErrorCode.INVALID_REQUEST, message)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, such as " Did you mean 'Mug'?", or nothing."""
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word[:100].lower(), by_lower, n=1, cutoff=0.7)
    return f" Did you mean {by_lower[close[0]]!r}?" if close else ""
