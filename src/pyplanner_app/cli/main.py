"""The entry point: picks the sub-command and turns its errors into messages and exit codes."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

import pyplanner
from pyplanner.errors import ErrorCode, PlannerError, invalid, suggestion
from pyplanner.files import ENCODING_VARIABLE, codec_name

COMMANDS = {
    "run": "Run a task in one process, without ROS.",
    "chat": "Give tasks and ask questions, one a line, in one scene.",
    "up": "Start the ROS 2 nodes.",
    "send": "Send a task to running nodes.",
    "domain": "Start a domain of your own, or check one.",
    "web": "Serve the web console.",
    "eval": "Compare planning methods on a task set.",
    "record": "Record reference plans for a task set.",
    "verify": "Check that reference plans reach their goals.",
    "data": "Fetch public data sets, or record a scene.",
    "htn": "Solve, check and translate HDDL problems.",
    "doctor": "Check this machine, and say how to fix what is missing.",
}


def _parser(chosen: str) -> argparse.ArgumentParser:
    """The whole parser, with the arguments of one command. Only that command is imported."""
    parser = argparse.ArgumentParser(
        prog="pyplanner", description="Turn a sentence into a verified robot task."
    )
    version = pyplanner.__version__ if chosen == "--version" else ""  # It is slow to look up.
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module = importlib.import_module(f"{__package__}.{name}")
            module.add_arguments(command)
            _add_encoding(command)
            command.set_defaults(entry_point=module.run)
    return parser


def _add_encoding(parser: argparse.ArgumentParser) -> None:
    """Add `--encoding` to a command, or to each of its sub-commands."""
    nested = [a.choices for a in parser._actions if isinstance(a, argparse._SubParsersAction)]
    for command in (command for choices in nested for command in choices.values()):
        _add_encoding(command)
    if not nested:
        parser.add_argument(
            "--encoding",
            metavar="NAME",
            help="The encoding of files that are not UTF-8 and too short to tell, such as gbk.",
        )


def _run(args: argparse.Namespace) -> int:
    if not args.encoding:
        return int(args.entry_point(args))
    before = os.environ.get(ENCODING_VARIABLE, "")
    os.environ[ENCODING_VARIABLE] = codec_name(args.encoding)
    try:
        return int(args.entry_point(args))
    finally:
        os.environ[ENCODING_VARIABLE] = before


def _flags(parser: argparse.ArgumentParser, words: Sequence[str]) -> list[str]:
    """The flags of the command, or sub-command, that `words` start with."""
    for action in parser._actions:
        if isinstance(action.choices, dict) and words and words[0] in action.choices:
            return _flags(action.choices[words[0]], words[1:])
    return [flag for action in parser._actions for flag in action.option_strings]


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _parser(words[0])
    args, unknown = parser.parse_known_args(words)
    for word in unknown:
        if word.startswith("-"):
            flag = word.partition("=")[0]
            raise invalid(f"unknown flag {flag}.{suggestion(flag, _flags(parser, words))}")
    if unknown:
        hint = " Put the whole sentence in quotes." if getattr(args, "task", "") else ""
        raise invalid(f"unexpected {' '.join(unknown)!r}.{hint}")
    return args


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 for what was asked, 2 for bad usage, 130 for Ctrl-C, 1 otherwise."""
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the letters of a task.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(_parse(words))
        sys.stdout.flush()
    except PlannerError as error:
        print(f"pyplanner: {error}", file=sys.stderr)
        return 2 if error.code is ErrorCode.INVALID_REQUEST else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"pyplanner: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
