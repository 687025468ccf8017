"""`pyplanner domain`: start a domain of your own, and check one."""

from __future__ import annotations

import argparse
import shlex
from pathlib import Path

from pyplanner import domains
from pyplanner.deadline import Deadline
from pyplanner.domains.check import check_folder
from pyplanner.errors import invalid
from pyplanner_ros.bindings import check as bindings

_TEMPLATE = Path(domains.__file__).with_name("template")
_CHECK_TIMEOUT_S = 30.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary, action in (
        ("new", "Write a small working domain, with comments.", _new),
        ("check", "Report each fault of a domain's files, and what is likely not meant.", _check),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("folder", type=Path, metavar="DIR", help="The domain's folder.")
        command.set_defaults(action=action)


def run(args: argparse.Namespace) -> int:
    status: int = args.action(args.folder.expanduser())
    return status


def _new(folder: Path) -> int:
    if folder.is_file():
        raise invalid(f"{folder} is a file. Name a new folder.")
    if taken := sorted([*folder.glob("domain.*"), *folder.glob("problem.*")]):
        raise invalid(f"{taken[0]} exists, and nothing was written. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(_TEMPLATE.iterdir()):
        (folder / path.name).write_bytes(path.read_bytes())
        print(f"Wrote {folder / path.name}")
    print(f'Try: pyplanner run --domain {shlex.quote(str(folder))} "take parcel 1 to the office"')
    return 0


def _check(folder: Path) -> int:
    report = check_folder(folder, Deadline(_CHECK_TIMEOUT_S))
    if report.domain:
        review = bindings.check(report.domain)
        report.errors += review.errors
        report.warnings += review.unchecked + review.warnings
    for label, entries in (("error", report.errors), ("warning", report.warnings)):
        for entry in entries:
            print(f"{label}: {entry}")
    if report.domain and not report.errors:
        files = report.domain.folder
        parts = {"action": files.model.actions, "object": files.objects, "fact": files.problem.init}
        counts = (f"{len(of)} {noun}{'s' * (len(of) != 1)}" for noun, of in parts.items())
        print(f"The domain {files.model.name} can be used: {', '.join(counts)}.")
    return int(bool(report.errors))
