"""What the simulator said to an action, and whether a refusal is worth another try."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from pyplanner.errors import ErrorCode, PlannerError

# AI2-THOR gives no codes for these, and its wording varies between builds.
_POSE = re.compile(
    r"no valid positions|specified visibility|not interactable|failed to open|is blocking"
    r"|\b(collid|collision|clip|hits?\b)",
    re.IGNORECASE,
)
_LASTING = re.compile(
    r"already|cannot be|can't|is not an? |must (be|have)|is full|is closed|OutOfRange",
    re.IGNORECASE,
)
_MALFORMED = ("MissingArguments", "AmbiguousAction", "InvalidArgument")
_UNSUPPORTED = ("Unsupported", "InvalidAction")


class Cause(Enum):
    NONE = auto()
    PASSING = auto()
    """Nothing says that it would happen again."""
    POSE = auto()
    """It may work from somewhere else."""
    LASTING = auto()
    UNSUPPORTED = auto()


@dataclass(frozen=True)
class ActionResult:
    cause: Cause = Cause.NONE
    message: str = ""
    value: Any = None

    @classmethod
    def of(cls, metadata: Mapping[str, Any]) -> ActionResult:
        if metadata["lastActionSuccess"]:
            return cls(value=metadata["actionReturn"])
        # Unity appends a C# stack trace.
        message = str(metadata["errorMessage"] or "").partition("trace:")[0].strip()
        message = message.partition("\n")[0] or "The simulator gave no reason."
        if metadata["errorCode"] in _UNSUPPORTED:
            return cls(Cause.UNSUPPORTED, message)
        if metadata["errorCode"] in _MALFORMED:
            return cls(Cause.LASTING, message)
        if _POSE.search(message):
            return cls(Cause.POSE, message)
        return cls(Cause.LASTING if _LASTING.search(message) else Cause.PASSING, message)

    @property
    def ok(self) -> bool:
        return self.cause is Cause.NONE

    @property
    def final(self) -> bool:
        """Whether trying again, from here or from elsewhere, is pointless."""
        return self.cause not in (Cause.PASSING, Cause.POSE)

    def require(self, doing: str) -> Any:
        """The action's return value, or the step's error: "Could not `doing`"."""
        if self.ok:
            return self.value
        unsupported = self.cause is Cause.UNSUPPORTED
        code = ErrorCode.UNSUPPORTED if unsupported else ErrorCode.STEP_FAILED
        raise PlannerError(code, f"Could not {doing}: {self.message.rstrip('.')}.")


def unmet(message: str) -> PlannerError:
    """The error for a step that cannot start in the present state."""
    return PlannerError(ErrorCode.PRECONDITION, message)
