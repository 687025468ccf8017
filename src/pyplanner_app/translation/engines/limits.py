"""Time and memory limits, for a search in this process or in other programs."""

from __future__ import annotations

import contextlib
import gc
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner_app.translation.engines.settings import EngineSettings

_MIB = 2**20


class LimitError(PlannerError):
    """A search ran out of time or memory."""

    def __init__(self, limit: str) -> None:
        super().__init__(ErrorCode.TIMEOUT, f"The search reached its {limit}.")


@dataclass(frozen=True)
class Finished:
    """A program's exit status, negative for a signal, and what it printed."""

    status: int
    stdout: str
    stderr: str


@contextlib.contextmanager
def no_collection() -> Iterator[None]:
    """Pause the cycle collector, which would spend up to half of a large search on live objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Budget(Deadline):
    """A deadline that also ends when this process has grown by the memory limit."""

    def __init__(self, settings: EngineSettings) -> None:
        super().__init__(settings.time_limit_s)
        self.settings = settings
        self._process = psutil.Process()
        self._baseline = self._process.memory_info().rss
        self._measured_at = time.monotonic()

    def check(self) -> None:
        if self.expired:
            raise LimitError(f"time limit of {self.settings.time_limit_s:g} s")
        if time.monotonic() - self._measured_at >= POLL_S:
            self._measured_at = time.monotonic()
            self._check_memory(self._process.memory_info().rss - self._baseline)

    def run(self, name: str, command: Sequence[str], folder: Path) -> Finished:
        """Run a program in `folder`, keeping its output there as NAME.stdout and NAME.stderr.

        The program and its children are ended when a limit is reached or the user interrupts.
        """
        out, err = folder / f"{name}.stdout", folder / f"{name}.stderr"
        environment = {**os.environ, "TMPDIR": str(folder.resolve())}
        with out.open("wb") as stdout, err.open("wb") as stderr:
            try:
                program = subprocess.Popen(
                    command,
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=stderr,
                )
            except OSError as error:
                raise invalid(f"Cannot run {command[0]}: {error.strerror}.") from None
        status = self._supervise(program)
        texts = (file.read_text(encoding="utf-8", errors="replace") for file in (out, err))
        return Finished(status, *texts)

    def _supervise(self, program: subprocess.Popen[bytes]) -> int:
        family: set[psutil.Process] = set()
        try:
            while True:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return program.wait(POLL_S)
                with contextlib.suppress(psutil.Error):
                    parent = psutil.Process(program.pid)
                    living = [parent, *parent.children(recursive=True)]
                    family.update(living[1:])
                    self._check_memory(sum(member.memory_info().rss for member in living))
                self.check()
        finally:
            program.kill()
            program.wait()
            for member in family:
                with contextlib.suppress(psutil.Error):
                    member.kill()

    def _check_memory(self, used_bytes: int) -> None:
        if used_bytes > self.settings.memory_limit_mb * _MIB:
            raise LimitError(f"memory limit of {self.settings.memory_limit_mb} MB")
