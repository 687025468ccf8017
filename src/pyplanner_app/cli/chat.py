"""`pyplanner chat`: tasks and questions, one a line, in one scene."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner.errors import Outcome, PlannerError, suggestion
from pyplanner_app.cli import options
from pyplanner_app.cli.output import TaskPrinter
from pyplanner_app.cli.run import cancel_on_signal
from pyplanner_app.local import LOCAL_SETTINGS, LocalSystem

_HELP = """\
Say what to do, or ask what the robot has observed. After a question, the next line answers it.
  /reset [SCENE]  start again, in this scene or another
  /help           show this
  /quit           leave, as Ctrl-D does. Ctrl-C cancels a task."""
_REMEMBERED_LINES = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print each result as a line of JSON.")
    options.add_api_key(parser)
    options.add_settings(parser, "settings", *LOCAL_SETTINGS)


def run(args: argparse.Namespace) -> int:
    """Exit status 0, however the tasks ended."""
    with LocalSystem(vars(args), api_key=args.api_key) as system, _line_editing():
        timeout_s = system.runner.configuration.task.task_timeout_s
        scene = system.simulated.observe(Deadline(timeout_s)).scene
        asked = ""  # The id of the task whose question is open.
        for line in _lines(scene):
            command, _, argument = line.partition(" ")
            if command in ("/quit", "/exit") or line in ("quit", "exit"):
                break
            if command == "/reset":
                try:
                    scene = system.simulated.reset(argument or scene, Deadline(timeout_s)).scene
                    asked = ""
                    _tell(f"The robot is in {scene}, and has forgotten its tasks.")
                except PlannerError as error:
                    _tell(f"pyplanner: {error}")
            elif command.startswith("/"):
                hint = suggestion(command, ("/reset", "/help", "/quit"))
                _tell(_HELP if command == "/help" else f"There is no {command}.{hint}")
            else:
                request = TaskRequest(reply_to=asked, answer=line) if asked else TaskRequest(line)
                printer, deadline = TaskPrinter(as_json=args.json), Deadline(timeout_s)
                with cancel_on_signal(deadline):
                    result = system.run(request, deadline=deadline, on_progress=printer.progress)
                printer.finish(result)
                sys.stdout.flush()
                asked = result.task_id if result.outcome is Outcome.NEEDS_CLARIFICATION else ""
    return 0


def _tell(text: str) -> None:
    print(text, file=sys.stderr)


def _lines(scene: str) -> Iterator[str]:
    """Those that are not blank. At a terminal, Ctrl-C drops the line that is being typed."""
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        _tell(f"The robot is in {scene}.\n{_HELP}")
    while True:
        try:
            if line := " ".join(input("> " if at_terminal else "").split()):
                yield line
        except EOFError:
            return
        except KeyboardInterrupt:
            if not at_terminal:
                raise
            _tell("")


@contextlib.contextmanager
def _line_editing() -> Iterator[None]:
    """Editing keys, and the lines of earlier chats, at a terminal that has readline."""
    try:
        import readline
    except ImportError:
        yield
        return
    state = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    path = Path(state, "pyplanner", "chat_history")
    with contextlib.suppress(OSError):
        readline.read_history_file(path)
    readline.set_history_length(_REMEMBERED_LINES)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            if sys.stdin.isatty():
                path.parent.mkdir(parents=True, exist_ok=True)
                readline.write_history_file(path)
