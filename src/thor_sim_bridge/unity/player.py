"""A Unity player under a watchdog. The client's calls can block for ever, so they run aside."""

from __future__ import annotations

import contextlib
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyplanner.deadline import POLL_S, Deadline
from thor_sim_bridge.settings import RobotSettings
from thor_sim_bridge.unity.supervisor import SIGNALLED, kill_group

if TYPE_CHECKING:
    from thor_sim_bridge.unity.client import Client

_EXIT_GRACE_S = 0.3
_CLEAN_UP_S = 3.0
_LOG_TAIL_BYTES = 2000


class PlayerLostError(Exception):
    """The player died or hung, and has been cleared away. The text says which."""


class _Call(threading.Thread):
    def __init__(self, work: Callable[[], object], limit_s: float, doing: str) -> None:
        super().__init__(name="ai2thor", daemon=True)
        self._work = work
        self.limit_s, self.doing = limit_s, doing
        self.began = time.monotonic()
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self._work()
        except Exception as error:  # The client raises plain Exception, too.
            self.error = error


class Player:
    """One player process, from launch to end. Calls come from one thread at a time."""

    def __init__(self) -> None:
        self._client: Client | None = None
        self._call: _Call | None = None
        self._ended = threading.Event()
        self._ending = threading.Lock()
        self._log = Path.home() / ".ai2thor" / "log" / "unity.log"
        self._log_start = self._log.stat().st_size if self._log.is_file() else 0

    @property
    def client(self) -> Client:
        if self._client is None:
            raise PlayerLostError("The player has not been launched.")
        return self._client

    @property
    def process(self) -> subprocess.Popen[bytes] | None:
        """The player's supervisor, which leads its process group."""
        server = self._client.server if self._client else None
        return server.unity_proc if server else None

    @property
    def alive(self) -> bool:
        process = self.process
        return not self._ended.is_set() and process is not None and process.poll() is None

    def launch(
        self, settings: RobotSettings, scene: str | dict[str, Any], deadline: Deadline
    ) -> None:
        """Start the player in a scene. The time to start counts from the end of any download."""

        def connect() -> None:
            from thor_sim_bridge.unity.client import Client

            self._client = Client(self._ended)
            self._client.connect(settings, scene)

        call = self._begin(connect, settings.thor_download_timeout_s, "the download")
        self._watch(call, deadline, until=lambda: self.process is not None)
        call.began, call.limit_s = time.monotonic(), settings.thor_start_timeout_s
        call.doing = "start-up"
        self.finish(deadline)

    def run(
        self, work: Callable[[], object], *, limit_s: float, doing: str, deadline: Deadline
    ) -> None:
        """Do `work` with the client. If the deadline ends the wait, `finish` can take it up."""
        if not self.alive:
            raise self._lose(self._fate("before " + doing) or "The player has been stopped.")
        self._begin(work, limit_s, doing)
        self.finish(deadline)

    def finish(self, deadline: Deadline) -> None:
        """Wait for the call in progress, if any. Its ValueError is passed on; it harms nothing."""
        if (call := self._call) is None:
            return
        self._watch(call, deadline, until=lambda: False)
        self._call = None
        if call.error is None:
            return
        if isinstance(call.error, ValueError) and not self._ended.is_set():
            raise call.error
        if self.process is not None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_EXIT_GRACE_S)
        cause = call.error.__context__ or call.error
        said = " ".join(str(cause).split()).rstrip(".")[:600]
        raise self._lose(self._fate("during " + call.doing) or f"{type(cause).__name__}: {said}.")

    def end(self) -> None:
        """Kill the player with everything that it started, and free what the client holds."""
        with self._ending:
            if self._ended.is_set():
                return
            self._ended.set()
            if self._client is None or self._client.server is None:
                return
            call, give_up = self._call, time.monotonic() + _CLEAN_UP_S
            while call is not None and call.is_alive() and time.monotonic() < give_up:
                self._kill()
                self._client.unblock()
                call.join(POLL_S)
            self._kill()
            if call is None or not call.is_alive():
                self._client.release()

    def _begin(self, work: Callable[[], object], limit_s: float, doing: str) -> _Call:
        self._call = _Call(work, limit_s, doing)
        self._call.start()
        return self._call

    def _watch(self, call: _Call, deadline: Deadline, *, until: Callable[[], bool]) -> None:
        while not until():
            call.join(POLL_S)
            if not call.is_alive():
                return
            if fate := self._fate("during " + call.doing):
                raise self._lose(fate)
            if time.monotonic() - call.began > call.limit_s:
                raise self._lose(f"There was no answer for {call.limit_s:g} s during {call.doing}.")
            deadline.check()

    def _fate(self, when: str) -> str:
        """A sentence on how the player ended, or nothing while it runs."""
        status = self.process.poll() if self.process else None
        if status is None:
            return ""
        if self._ended.is_set():
            return f"The player was stopped {when}."
        number = status - SIGNALLED if status > SIGNALLED else -status
        if number in signal.valid_signals():
            return f"The player died of signal {number} ({signal.strsignal(number)}) {when}."
        return f"The player exited with status {status} {when}."

    def _lose(self, cause: str) -> PlayerLostError:
        launched = self.process is not None
        self.end()
        self._call = None
        return PlayerLostError(cause + (self._last_words() if launched else ""))

    def _last_words(self) -> str:
        try:
            with self._log.open("rb") as log:
                log.seek(max(self._log_start, self._log.stat().st_size - _LOG_TAIL_BYTES))
                lines = log.read().decode(errors="replace").strip().splitlines()
        except OSError:
            return ""
        return f" The last line of {self._log} is {lines[-1].strip()[:300]!r}." if lines else ""

    def _kill(self) -> None:
        if (process := self.process) is None:
            return
        kill_group(process)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_CLEAN_UP_S)
