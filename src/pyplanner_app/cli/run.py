"""`pyplanner run`: one task in one process, without ROS."""

from __future__ import annotations

import argparse
import dataclasses
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyplanner import library
from pyplanner.core.result import TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError, invalid
from pyplanner.methods.verified import Verified
from pyplanner_app.cli import options
from pyplanner_app.cli.output import TaskPrinter
from pyplanner_app.local import LOCAL_SETTINGS, LocalSystem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_request(parser)
    options.add_api_key(parser)
    parser.add_argument(
        "--dump-hddl", type=Path, metavar="DIR", help="Write the task as HDDL domain and problem."
    )
    options.add_settings(parser, "settings", *LOCAL_SETTINGS)


def run(args: argparse.Namespace) -> int:
    printer = TaskPrinter(as_json=args.json)
    try:
        result = _run(args, printer)
    except PlannerError as error:
        result = TaskResult.from_error(error)
    return printer.finish(result)


def _run(args: argparse.Namespace, printer: TaskPrinter) -> TaskResult:
    # The robot starts in the scene, so the task need not load it again.
    request = dataclasses.replace(options.read_request(args), scene="")
    with LocalSystem(vars(args), api_key=args.api_key) as system:
        settings = system.runner.configuration.task
        verified = Verified() if args.dump_hddl else None
        if verified and (request.steps or library.lookup(settings.method).name != verified.name):
            raise invalid("--dump-hddl needs the Verified method, and a task or a goal.")
        if verified and args.dump_hddl.is_file():
            raise invalid(f"--dump-hddl takes a folder, and {args.dump_hddl} is a file.")
        deadline = Deadline(request.timeout_s if request.timeout_s > 0 else settings.task_timeout_s)
        with cancel_on_signal(deadline):
            result = system.run(
                request, deadline=deadline, on_progress=printer.progress, method=verified
            )
    if verified and verified.solution:
        system.runner.domain.export(verified.solution, args.dump_hddl)
    elif verified:
        print("pyplanner: no HDDL was written, because there is no plan.", file=sys.stderr)
    return result


@contextmanager
def cancel_on_signal(deadline: Deadline) -> Iterator[None]:
    """Ctrl-C cancels the task, so that it still has a result and the simulator is shut down."""
    stops = (signal.SIGINT, signal.SIGTERM)
    previous = [signal.signal(number, lambda *_: deadline.cancel()) for number in stops]
    try:
        yield
    finally:
        for number, handler in zip(stops, previous, strict=True):
            signal.signal(number, handler)
