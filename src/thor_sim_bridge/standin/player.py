"""A program that AI2-THOR's client can launch in place of Unity, and that fails on request."""

from __future__ import annotations

import argparse
import contextlib
import os
import resource
import signal
import sys
import threading
import time
from pathlib import Path

LAUNCH = "launch"
FIRST_EVENT = "first-event"

_SLOW_S = 1.0
_PIPES = ("AI2THOR_FIFO_SERVER_PIPE_PATH", "AI2THOR_FIFO_CLIENT_PIPE_PATH")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m thor_sim_bridge.standin",
        description="A stand-in for AI2-THOR's player. Give this command as --thor-executable.",
        epilog=f"A MOMENT is an action's name, `{LAUNCH}` or `{FIRST_EVENT}`.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--scene-dir", help="A folder of more scenes, and of ProcTHOR's asset database.")
    add("--crash-on", metavar="MOMENT", help="Die of a segmentation fault.")
    add("--hang-on", metavar="MOMENT", help="Never answer.")
    add("--slow-on", metavar="MOMENT", help=f"Answer {_SLOW_S:g} s late.")
    add("--once", metavar="FILE", type=Path, help="Fail only while FILE is absent, and create it.")
    for option in ("-screen-width", "-screen-height"):
        add(option, type=int, default=300, help=argparse.SUPPRESS)
    for option in ("-screen-fullscreen", "-screen-quality", "-force-device-index"):
        add(option, help=argparse.SUPPRESS)
    for option in ("-batchmode", "-nographics"):
        add(option, action="store_true", help=argparse.SUPPRESS)
    return parser


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if not all(name in os.environ for name in _PIPES):
        parser.error("AI2-THOR's client starts this program: give it as --thor-executable.")
    with contextlib.suppress(BrokenPipeError):
        _serve(options, *(Path(os.environ[name]) for name in _PIPES))
    return 0


def _serve(options: argparse.Namespace, to_client: Path, from_client: Path) -> None:
    _misbehave(options, LAUNCH)
    with to_client.open("wb") as events:
        _misbehave(options, FIRST_EVENT)
        from thor_sim_bridge.connection import swings_blinds
        from thor_sim_bridge.embedded import EmbeddedController
        from thor_sim_bridge.standin import wire

        simulator = EmbeddedController(
            scene_dir=options.scene_dir, width=options.screen_width, height=options.screen_height
        )
        wire.write_event(events, simulator.last_event, 0)
        # The client opens its end only after it has read the first event.
        with from_client.open("rb") as actions:
            while (action := wire.read_action(actions)) is not None:
                _misbehave(options, action.get("action"))
                if swings_blinds(action, simulator.last_event):
                    threading.Event().wait()
                # The client raises this error again when it reads the event's code.
                with contextlib.suppress(ValueError):
                    simulator.step(action)
                wire.write_event(events, simulator.last_event, action["sequenceId"])


def _misbehave(options: argparse.Namespace, moment: object) -> None:
    if moment is None or moment not in (options.crash_on, options.hang_on, options.slow_on):
        return
    if options.once:
        try:
            options.once.touch(exist_ok=False)
        except FileExistsError:
            return
    print(f"The stand-in player misbehaves on request at {moment}.", file=sys.stderr, flush=True)
    if moment == options.crash_on:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.kill(os.getpid(), signal.SIGSEGV)
    elif moment == options.hang_on:
        threading.Event().wait()
    else:
        time.sleep(_SLOW_S)
