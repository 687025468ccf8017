"""One executor thread for each node, and a process that stops cleanly on a signal."""

from __future__ import annotations

import gc
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.availability import require_ros

STOP_TIMEOUT_S = 2.0
"""How long any one part of a shutdown may take. launch escalates after 5 s."""

SUPERVISED = "PYPLANNER_SUPERVISED"
"""If this variable is set, the end of standard input means that the parent process is gone."""

_YOUNG_OBJECTS = 10_000  # With Python's 700, the collector runs several times in each step.


class Spinner:
    """Runs a node's callbacks on one thread. MultiThreadedExecutor would burn CPU.

    https://github.com/ros2/rclpy/issues/1223

    The executor is rclpy's own, unless the node has an `executor_type`.
    """

    def __init__(self, node: Any, *, on_crash: Callable[[], None] = lambda: None) -> None:
        from rclpy.executors import SingleThreadedExecutor

        kind = getattr(node, "executor_type", SingleThreadedExecutor)
        self._executor = kind(context=node.context)
        self._executor.add_node(node)
        self._stopping = False
        self._on_crash = on_crash
        self._thread = threading.Thread(target=self._spin, name="ros-executor", daemon=True)
        self._thread.start()

    def _spin(self) -> None:
        try:
            while not self._stopping:
                self._executor.spin_once()
        finally:
            if not self._stopping:
                self._on_crash()

    def stop(self) -> None:
        """Return once no callback runs, after which the node may be destroyed."""
        self._executor.create_task(setattr, self, "_stopping", True)
        self._thread.join(STOP_TIMEOUT_S)
        self._executor.shutdown()


def serve(make_node: Callable[[], Any], args: Sequence[str] | None = None) -> int:
    """Run a node until SIGINT or SIGTERM, and return the process's exit status.

    If the node has a `close()` method it is called first, while callbacks still run, so that work
    in progress can be ended and answered. A `PlannerError` from `make_node` is printed, and gives
    status 2 if it is the user's mistake.
    """
    endings: queue.SimpleQueue[int] = queue.SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: endings.put(0))
    if os.environ.pop(SUPERVISED, None):
        threading.Thread(target=_await_parent, args=(endings,), daemon=True).start()
    try:
        node = _start(make_node, args)
    except PlannerError as error:
        print(f"pyplanner: {error}", file=sys.stderr)
        return 2 if error.code is ErrorCode.INVALID_REQUEST else 1
    gc.freeze()  # A full collection of all that has been imported would hold up a step.
    gc.set_threshold(_YOUNG_OBJECTS)
    spinner = Spinner(node, on_crash=lambda: endings.put(1))
    status = endings.get()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # A terminal and launch each send one.
    if hasattr(node, "close"):
        node.close()
    spinner.stop()
    node.destroy_node()
    node.context.try_shutdown()
    return status


def _start(make_node: Callable[[], Any], args: Sequence[str] | None) -> Any:
    require_ros()
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    try:
        # rclpy's own handler would shut the context down before an active goal could be aborted.
        rclpy.init(args=args, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise PlannerError(ErrorCode.INVALID_REQUEST, f"Bad ROS arguments: {error}") from None
    return make_node()


def _await_parent(endings: queue.SimpleQueue[int]) -> None:
    while os.read(0, 1024):
        pass
    endings.put(0)
