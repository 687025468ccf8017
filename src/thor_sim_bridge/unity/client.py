"""AI2-THOR's own `Controller`, with its timeouts and restarts handed over to our watchdog."""

from __future__ import annotations

import contextlib
import os
import shlex
import sys
import threading
from pathlib import Path
from typing import Any

import ai2thor.controller
import ai2thor.exceptions
import ai2thor.fifo_server
import ai2thor.platform

from thor_sim_bridge.settings import RobotSettings
from thor_sim_bridge.unity import prerequisites
from thor_sim_bridge.unity.supervisor import kill_group

_SUPERVISOR = Path(__file__).with_name("supervisor.py")


class _Pipes(ai2thor.fifo_server.FifoServer):  # type: ignore[misc]
    def receive(self, timeout: float | None = None) -> Any:
        # With any timeout the client spins on a dead player's pipe until the time is up.
        try:
            return super().receive()
        except ai2thor.exceptions.UnityCrashException as error:
            # The client would answer this by starting a new player behind the task's back.
            raise EOFError(str(error)) from None

    def stop(self) -> None:
        # The client calls this at exit. Closing a pipe waits for any thread that is reading it,
        # which with a hung player is for ever.
        if self.unity_proc is not None and self.unity_proc.poll() is None:
            kill_group(self.unity_proc)
        with contextlib.suppress(OSError):
            super().stop()


class Client(ai2thor.controller.Controller):  # type: ignore[misc]
    """A controller that exists before it connects, so that another thread can end its player."""

    def __init__(self, abandoned: threading.Event) -> None:
        self._abandoned = abandoned
        self.server: Any = None
        self.last_event: Any = None

    def connect(self, settings: RobotSettings, scene: str | dict[str, Any]) -> None:
        """Find or download a player, start it and load a scene. This may block for ever."""
        own = settings.thor_executable
        display = prerequisites.display(settings)
        if own and not prerequisites.has_display(settings):
            display = ":0"  # Without any, the client fails before the player can show its needs.
        super().__init__(
            scene=scene,
            local_executable_path=shlex.join(prerequisites.player_command(settings))
            if own
            else None,
            platform=ai2thor.platform.STR_PLATFORM_MAP.get(settings.thor_platform),
            x_display=display or None,
            width=settings.camera_width,
            height=settings.camera_height,
            quality=settings.thor_quality,
            server_timeout=None,
            renderDepthImage=True,
            renderInstanceSegmentation=True,
        )

    def start(self, **options: Any) -> Any:
        self.server = _Pipes(width=self.width, height=self.height, timeout=None)
        return super().start(**options)

    def unity_command(self, width: int, height: int, headless: bool) -> list[str]:
        if self._abandoned.is_set():
            raise RuntimeError("The start was given up.")
        player = super().unity_command(width, height, headless)
        return [sys.executable, "-I", "-S", str(_SUPERVISOR), str(os.getpid()), *player]

    def unblock(self) -> None:
        """Wake a thread that waits for a dead player to open its end of a pipe."""
        ends = (
            (self.server.server_pipe_path, os.O_WRONLY),
            (self.server.client_pipe_path, os.O_RDONLY),
        )
        for path, mode in ends:
            with contextlib.suppress(OSError):
                os.close(os.open(path, mode | os.O_NONBLOCK))

    def release(self) -> None:
        """Free the pipes, the lock on the build and the pictures. An exit hook keeps the rest."""
        self.server.stop()
        self.server.tmp_dir.cleanup()
        self._build.unlock()
        self.last_event = self.server.last_event = None
        self.server.raw_files = self.server.raw_metadata = None
