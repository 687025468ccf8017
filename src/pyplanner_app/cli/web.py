"""`pyplanner web`: the console, attached to running nodes or with the loop in process."""

from __future__ import annotations

import argparse
import contextlib
import importlib.util
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner_app.cli import options
from pyplanner_app.local import LOCAL_SETTINGS
from pyplanner_app.web.backend import ConsoleBackend
from pyplanner_app.web.settings import TOKEN_VARIABLE, WebSettings
from pyplanner_ros.availability import require_ros
from pyplanner_ros.settings import absolute_namespace
from pyplanner_ros.spinning import SUPERVISED

_SEARCH_S = 3.0
_NEEDED = ("fastapi", "uvicorn", "numpy", "cv2")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_settings(parser, "console", WebSettings)
    parser.add_argument(
        "--token",
        default="",
        help=f"What clients must present. Prefer {TOKEN_VARIABLE}. Default: made when needed.",
    )
    options.add_api_key(parser)
    options.add_settings(parser, "settings of the loop in process", *LOCAL_SETTINGS)
    # `ros2 launch` appends these to every process.
    parser.add_argument("--ros-args", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    if missing := [name for name in _NEEDED if importlib.util.find_spec(name) is None]:
        raise PlannerError(
            ErrorCode.UNSUPPORTED,
            f'The console needs {", ".join(missing)}. In a clone, run: pip install ".[web]"',
        )
    from pyplanner_app.web.access import Access
    from pyplanner_app.web.console import Console
    from pyplanner_app.web.history import History, default_folder
    from pyplanner_app.web.server import Server, address_of, listen

    settings = WebSettings.pick(vars(args))
    token = args.token or os.environ.get(TOKEN_VARIABLE, "")
    access = Access.for_address(settings.bind, token, settings.allowed_hosts)
    folder = Path(settings.history_dir).expanduser() if settings.history_dir else default_folder()
    with (
        listen(settings.bind, settings.port) as listener,
        contextlib.closing(Console(_backend(args, settings), History(folder))) as console,
    ):
        server = Server(console, access)
        if os.environ.pop(SUPERVISED, None):
            threading.Thread(target=_await_parent, args=(server.stop,), daemon=True).start()
        mode = "attached to ROS" if console.backend.attached else "running tasks in process"
        query = f"/?token={quote(access.token, safe='')}" if access.token else ""
        print(f"The console is at {address_of(listener)}{query} ({mode}).", flush=True)
        server.run([listener])
    return 0


def _backend(args: argparse.Namespace, settings: WebSettings) -> ConsoleBackend:
    """Settings of the loop ask for the loop, since running nodes would not heed them."""
    from pyplanner_app.web.local_backend import LocalBackend

    names = (*(spec.name for cls in LOCAL_SETTINGS for spec in cls.describe()), "api_key")
    given = [name for name in names if getattr(args, name) not in (None, "")]
    namespace = absolute_namespace(settings.namespace)
    required = settings.ros == "on" or (settings.ros == "auto" and bool(settings.namespace))
    if required and given:
        flag = given[0].replace("_", "-")
        raise invalid(f"--{flag} is for the loop in process. Attached to ROS, set it on the nodes.")
    if required or (settings.ros == "auto" and not given and _has_ros()):
        require_ros()
        from pyplanner_app.web.ros_backend import attach

        if backend := attach(namespace, search_s=None if required else _SEARCH_S):
            return backend
    return LocalBackend(vars(args), args.api_key)


def _has_ros() -> bool:
    try:
        require_ros()
    except PlannerError:
        return False
    return True


def _await_parent(stop: Callable[[], None]) -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    stop()
