"""Runs the player in a process group of its own, and ends that group when its owner dies.

    python supervisor.py OWNER_PID PLAYER [ARGUMENT...]

An owner that is killed cannot clean up, and a player that hangs does not notice that its pipe has
closed. The exit status is the player's, with 128 added to the number of a fatal signal.
"""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

_LOOK_EVERY_S = 0.25
SIGNALLED = 128


def kill_group(supervisor: subprocess.Popen[bytes]) -> None:
    """For the owner: end a supervisor, its player and whatever that has started."""
    supervisor.kill()  # First, in case it has not yet made its group.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(supervisor.pid, signal.SIGKILL)


def _outlive(owner: int) -> None:
    while os.getppid() == owner:
        time.sleep(_LOOK_EVERY_S)
    os.killpg(0, signal.SIGKILL)


def main(owner: int, command: list[str]) -> int:
    # A session of its own also spares the player the terminal's Ctrl-C, so the owner ends it.
    os.setsid()
    threading.Thread(target=_outlive, args=(owner,), daemon=True).start()
    try:
        status = subprocess.call(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}.", file=sys.stderr)
        return 127
    # A wrapper script may have left children.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with contextlib.suppress(OSError):
        os.killpg(0, signal.SIGTERM)
    return status if status >= 0 else SIGNALLED - status


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
