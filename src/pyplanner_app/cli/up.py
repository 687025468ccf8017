"""`pyplanner up`: the nodes of demo.launch.py, where `ros2 launch` does not exist."""

from __future__ import annotations

import argparse
import dataclasses
import os
import sys
import threading
import time

from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_app.cli import options
from pyplanner_app.cli.send import on_interrupt, send
from pyplanner_ros.availability import require_ros
from pyplanner_ros.bringup.description import describe
from pyplanner_ros.bringup.params_file import default_params_file
from pyplanner_ros.bringup.supervisor import Supervisor
from pyplanner_ros.settings import API_KEY_VARIABLE, LaunchSettings
from pyplanner_ros.tunables import NODE_SETTINGS, parameters_of

DEMO_TASK = "make a cup of coffee"
_POLL_S = 0.1
_START_TIMEOUT_S = 60.0  # Only a slow machine waits so long: a node that dies ends the wait.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Given a task, it sends it to the nodes, shows its progress and stops them."
    options.add_request(parser)
    parser.set_defaults(task=None)
    parser.add_argument("--demo", action="store_true", help=f'With no task, send "{DEMO_TASK}".')
    parser.add_argument(
        "--print-config",
        action="store_true",
        help="Print a parameter file with every default, and start nothing.",
    )
    options.add_api_key(parser)
    options.add_settings(parser, "launch", LaunchSettings)
    added: list[str] = []
    for node, classes in NODE_SETTINGS.items():
        options.add_settings(parser, node, *classes, skip=added)
        added += parameters_of(node)


def run(args: argparse.Namespace) -> int:
    if args.print_config:
        print(default_params_file(), end="")
        return 0
    request = _request(args)
    if request:  # Its own namespace keeps the task from any robot that is already running.
        args.namespace = args.namespace or f"demo_{os.getpid()}"
        args.log_level = args.log_level or "warn"
    nodes = describe(vars(args))
    require_ros()
    stop = Deadline(float("inf"))
    variables = {API_KEY_VARIABLE: args.api_key} if args.api_key else {}
    with on_interrupt(stop.cancel), Supervisor(nodes, variables) as supervisor:
        if request:
            return _send_one(request, args, supervisor, stop)
        names = ", ".join(node.executable if node.package else "the console" for node in nodes)
        print(f"Started {names} in {nodes[0].namespace}. Ctrl-C stops them.", file=sys.stderr)
        while not stop.canceled and supervisor.poll():
            time.sleep(_POLL_S)
    return int(supervisor.failed)


def _request(args: argparse.Namespace) -> TaskRequest | None:
    explicit = args.goal or args.steps
    if args.task is None and not (explicit or args.demo):
        return None
    if args.task is None:
        args.task = "" if explicit else DEMO_TASK
    # The executor starts in the scene, so the goal need not load it again.
    return dataclasses.replace(options.read_request(args), scene="")


def _send_one(
    request: TaskRequest, args: argparse.Namespace, supervisor: Supervisor, stop: Deadline
) -> int:
    sent = threading.Event()

    def watch_nodes() -> None:
        try:
            while not sent.wait(_POLL_S) and not supervisor.failed:
                supervisor.poll()
        except PlannerError as error:
            stop.cancel(error.code, error.message)
        if supervisor.failed:
            stop.cancel(ErrorCode.INTERNAL, "A node has ended; its messages above say why.")

    watcher = threading.Thread(target=watch_nodes)
    watcher.start()
    try:
        return send(request, args.namespace, stop, _START_TIMEOUT_S, as_json=args.json)
    finally:
        sent.set()
        watcher.join()
