"""Running the described nodes as child processes, where `ros2 launch` does not exist."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.bringup.description import PACKAGE, RESPAWN_DELAY_S, NodeDescription
from pyplanner_ros.monitoring.viewers import executable_of
from pyplanner_ros.spinning import SUPERVISED

STOP_TIMEOUT_S = 5.0
BAD_USAGE = 2


def command_of(node: NodeDescription) -> list[str]:
    """The command line that starts a node."""
    if node.package == PACKAGE:
        command = [sys.executable, "-m", PACKAGE, node.executable]
    else:
        command = [str(executable_of(node.package)) if node.package else node.executable]
    command += [*node.arguments, "--ros-args", "-r", f"__ns:={node.namespace}"]
    command += ["--log-level", node.log_level]
    for name, value in node.parameters.items():
        command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return command


class Supervisor:
    """Starts the nodes on entry and stops them on exit. They also stop if this process is killed.

    A node that dies is reported, and started again if it is to `respawn`. The others go on, so that
    a goal in progress still gets its result. The nodes' output goes to standard error.
    """

    def __init__(self, nodes: Sequence[NodeDescription], variables: Mapping[str, str]) -> None:
        self._nodes = nodes
        self._variables = {**os.environ, **variables, SUPERVISED: "1"}
        self._running: dict[NodeDescription, subprocess.Popen[bytes]] = {}
        self._restart_at: dict[NodeDescription, float] = {}
        self.failed = False
        """Whether any node has ended with a status other than 0, and is not to respawn."""

    def __enter__(self) -> Supervisor:
        try:
            for node in self._nodes:
                self._spawn(node)
        except BaseException:
            self.__exit__()
            raise
        return self

    def _spawn(self, node: NodeDescription) -> None:
        self._running[node] = subprocess.Popen(
            command_of(node),
            env=node.environment | self._variables,
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            start_new_session=True,  # Ctrl-C comes here, to stop them in order.
        )

    def poll(self) -> bool:
        """Whether any node still runs. Raises `INVALID_REQUEST` if one refused its settings."""
        for node, process in list(self._running.items()):
            if process.poll() is None:
                continue
            self._reap(node)
            if process.returncode == BAD_USAGE and node.package == PACKAGE:
                raise PlannerError(ErrorCode.INVALID_REQUEST, f"{node.executable} did not start.")
            if node.respawn:
                print(f"pyplanner: starting {node.executable} again.", file=sys.stderr)
                self._restart_at[node] = time.monotonic() + RESPAWN_DELAY_S
        for node in [node for node, due in self._restart_at.items() if due <= time.monotonic()]:
            del self._restart_at[node]
            self._spawn(node)
        return bool(self._running or self._restart_at)

    def __exit__(self, *_: object) -> None:
        # The planner comes first, and ends its goal while the executor can still hear of it.
        nodes = [node for node in self._nodes if node in self._running]
        for group in (nodes[:1], nodes[1:]):
            give_up = time.monotonic() + STOP_TIMEOUT_S
            for node in group:
                self._ask_to_stop(node)
            for node in group:
                try:
                    self._running[node].wait(max(0.0, give_up - time.monotonic()))
                except subprocess.TimeoutExpired:
                    self._running[node].kill()
                self._reap(node)

    def _ask_to_stop(self, node: NodeDescription) -> None:
        process = self._running[node]
        if node.package != PACKAGE:
            process.terminate()
        elif process.stdin:
            process.stdin.close()  # Unlike a signal, this is safe while Python is still starting.

    def _reap(self, node: NodeDescription) -> None:
        process = self._running.pop(node)
        with process:  # Closes its pipe, and waits.
            pass
        if process.returncode and node.package == PACKAGE:
            self.failed |= not node.respawn
            ending = f"{node.executable} ended with status {process.returncode}."
            print(f"pyplanner: {ending}", file=sys.stderr)
