"""`pyplanner doctor`: check this machine, and print the fix for each problem."""

from __future__ import annotations

import argparse
import itertools
import json

from pyplanner.models import ModelSettings
from pyplanner_app.cli.options import add_api_key, add_settings
from pyplanner_app.doctor.bindings import check_bindings
from pyplanner_app.doctor.encoder import check_encoder
from pyplanner_app.doctor.finding import Finding, Status
from pyplanner_app.doctor.model import check_model
from pyplanner_app.doctor.ros import check_ros
from pyplanner_app.doctor.simulator import check_simulators
from pyplanner_ros.settings import DomainName, RobotFile
from thor_sim_bridge import RobotSettings

FORMAT_VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the findings as JSON.")
    parser.add_argument(
        "--start",
        action="store_true",
        help="Also start AI2-THOR, which downloads its player the first time.",
    )
    parser.add_argument("--namespace", default="", help="Where the robot's actions and topics are.")
    add_settings(parser, "The robot to check for", DomainName, RobotFile, RobotSettings)
    add_settings(parser, "The model to check for", ModelSettings)
    add_api_key(parser)


def run(args: argparse.Namespace) -> int:
    """Exit status 1 if something that the given settings need does not work."""
    robot, model = RobotSettings.pick(vars(args)), ModelSettings.pick(vars(args))
    findings = []
    for finding in itertools.chain(
        check_ros(),
        check_bindings(DomainName.pick(vars(args)).domain, args.robot_file or "", args.namespace),
        check_model(model, args.api_key),
        check_encoder(),
        check_simulators(robot, start=args.start),
    ):
        findings.append(finding)
        if not args.json:
            _show(finding)
    problems = [finding.subject for finding in findings if finding.status is Status.PROBLEM]
    if args.json:
        checks = [finding.to_dict() for finding in findings]
        print(json.dumps({"version": FORMAT_VERSION, "ok": not problems, "checks": checks}))
    elif problems:
        print(f"\nTo fix: {', '.join(dict.fromkeys(problems))}.")
    else:
        print("\nNothing that these settings need is missing.")
    return 1 if problems else 0


def _show(finding: Finding) -> None:
    status = "PROBLEM" if finding.status is Status.PROBLEM else finding.status.value
    print(f"{status:<10}{finding.subject:<12}{finding.detail}", flush=True)
    if finding.fix:
        print(f"{'':<22}Fix: {finding.fix}", flush=True)
