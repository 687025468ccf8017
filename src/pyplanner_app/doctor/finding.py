"""What a check found, and running a probe where it can do no harm."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

PROBE_TIMEOUT_S = 20.0


class Status(Enum):
    OK = "ok"
    OPTIONAL = "optional"
    """It does not work, and the chosen settings do not need it."""
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    subject: str
    status: Status
    detail: str
    fix: str = ""

    @classmethod
    def lack(cls, subject: str, detail: str, fix: str, *, needed: bool) -> Finding:
        return cls(subject, Status.PROBLEM if needed else Status.OPTIONAL, detail, fix)

    def to_dict(self) -> dict[str, str]:
        return vars(self) | {"status": self.status.value}


@dataclass(frozen=True)
class Probe:
    """How a command ended. `text` is its output, or the last line of its complaint."""

    ok: bool
    text: str


def probe(command: Sequence[str]) -> Probe:
    """Run a command in a process of its own, since a broken library may crash or hang."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PROBE_TIMEOUT_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Probe(False, f"no answer within {PROBE_TIMEOUT_S:g} s")
    except OSError as error:
        return Probe(False, str(error))
    if done.returncode == 0:
        return Probe(True, done.stdout.strip())
    lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
    # rclpy follows its own errors with a line of advice, which says less than they do.
    errors = [line for line in lines if "Error" in line.partition(":")[0]]
    return Probe(False, (errors or lines)[-1].strip().rstrip(".")[:300])


def probe_python(code: str, *arguments: str) -> Probe:
    return probe([sys.executable, "-c", code, *arguments])
