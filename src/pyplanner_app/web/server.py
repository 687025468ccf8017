"""Serving the console on a socket until it is told to stop."""

from __future__ import annotations

import socket
from types import FrameType

import uvicorn

from pyplanner.errors import invalid
from pyplanner_app.web.access import Access
from pyplanner_app.web.app import create_app
from pyplanner_app.web.console import Console

_SHUTDOWN_S = 2


def listen(bind: str, port: int) -> socket.socket:
    """Take the port before anything slow is started. Raises `INVALID_REQUEST` if that fails."""
    try:
        family = socket.AF_INET6 if ":" in bind else socket.AF_INET
        return socket.create_server((bind, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        raise invalid(
            f"Cannot listen on {bind[:100]!r}, port {port}: {error}. Change --bind or --port."
        ) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(uvicorn.Server):
    """On a signal it first cancels its run, so that an open stream still gets its last event."""

    def __init__(self, console: Console, access: Access) -> None:
        # An access log would hold the token of the first visit.
        super().__init__(
            uvicorn.Config(
                create_app(console, access),
                log_level="warning",
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=_SHUTDOWN_S,
            )
        )
        self._console = console

    def stop(self) -> None:
        self._console.stop_runs()
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.stop()
