"""`pyplanner send`: an action client for a running system."""

from __future__ import annotations

import argparse
import contextlib
import signal
from collections.abc import Callable, Iterator

from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner_app.cli import options
from pyplanner_app.cli.output import TaskPrinter
from pyplanner_ros.availability import require_ros
from pyplanner_ros.settings import PlannerSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_request(parser)
    add = parser.add_argument
    add("--method", help="The planning method. Default: the planner's own.")
    add("--scene", help="Reset to this scene first.")
    add("--model", help="The model for this task. Default: the planner's own.")
    add("--reply-to", metavar="TASK_ID", help="The task whose question --answer answers.")
    add("--namespace", default="", help="The namespace of the nodes.")
    add(
        "--connect-timeout-s",
        metavar="S",
        help=f"How long to wait for the planner. Default: {PlannerSettings.connect_timeout_s:g}.",
    )


def run(args: argparse.Namespace) -> int:
    if args.model:
        args.option.append(f"model={args.model}")
    request = options.read_request(args)
    timeout_s = PlannerSettings.pick(vars(args)).connect_timeout_s
    deadline = Deadline(float("inf"))
    with on_interrupt(deadline.cancel):
        return send(request, args.namespace, deadline, timeout_s, as_json=args.json)


def send(
    request: TaskRequest,
    namespace: str,
    deadline: Deadline,
    connect_timeout_s: float,
    *,
    as_json: bool,
) -> int:
    """Send one goal, print its progress and result, and return the exit status."""
    require_ros()
    from pyplanner_ros.client import PlannerClient

    printer = TaskPrinter(as_json=as_json)
    with PlannerClient(
        namespace, connect_timeout_s=connect_timeout_s, follow_world=as_json
    ) as client:
        return printer.finish(client.run(request, deadline=deadline, on_progress=printer.progress))


@contextlib.contextmanager
def on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    """Have Ctrl-C and SIGTERM call `stop`, so that a goal is canceled and its result printed."""
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, lambda *_: stop()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
