"""Flags that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.errors import invalid
from pyplanner.files import parse_yaml, read_text
from pyplanner.goals import goal_from_data
from pyplanner.settings import Settings

_EXAMPLES = {
    "--goal": "[{predicate: in, object: Apple, target: Fridge}]",
    "--steps": "[{action: Grab, object: Mug}]",
}


def add_settings(
    parser: argparse.ArgumentParser,
    title: str,
    *classes: type[Settings],
    skip: Collection[str] = (),
) -> None:
    """Add a flag for each setting. An absent flag is None: read with `cls.pick(vars(args))`."""
    group = parser.add_argument_group(title)
    for spec in (spec for cls in classes for spec in cls.describe() if spec.name not in skip):
        shape: dict[str, Any] = {"metavar": "|".join(filter(None, spec.choices)) or "VALUE"}
        if isinstance(spec.default, bool):
            shape = {"action": argparse.BooleanOptionalAction}
        default = f" Default: {spec.default}." if spec.default != "" else ""
        text = (spec.help + default).replace("%", "%%")
        group.add_argument(f"--{spec.name.replace('_', '-')}", help=text, **shape)


def add_api_key(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--api-key",
        default="",
        metavar="KEY",
        help="The provider's key. Other users can see a command line, so prefer its variable.",
    )


def add_request(parser: argparse.ArgumentParser) -> None:
    """Add the flags of one task, but for `--method` and `--scene`, which are also settings."""
    add = parser.add_argument
    add("task", nargs="?", default="", metavar="TASK", help='Such as "make coffee".')
    add("--json", action="store_true", help="Print the result as one JSON object.")
    add("--plan-only", action="store_true", help="Plan and check, but do not move.")
    add(
        "--goal",
        metavar="YAML",
        help="Conditions to reach, as YAML or JSON or a file of them; or a PDDL formula.",
    )
    add("--steps", metavar="YAML", help="Steps to check and run, likewise.")
    add("--target-object-id", default="", metavar="ID", help="The instance that the task means.")
    add("--timeout-s", type=float, default=0.0, metavar="S", help="This task's time limit.")
    add("--answer", default="", help="The answer to the question that this task raised before.")
    add(
        "--option",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="A setting for this task or its method, such as max_iterations=3. Repeatable.",
    )


def _listed(value: str | None, flag: str) -> list[Any]:
    if not value:
        return []
    if value.lstrip().startswith("("):
        return [value]
    inline = value.lstrip().startswith(("[", "{", "- "))
    if not inline and " " in value and not Path(value[:200]).exists():
        raise invalid(f"{flag} takes a file, or a list such as '{_EXAMPLES[flag]}'.")
    data = parse_yaml(value if inline else read_text(Path(value)), source=flag if inline else value)
    return data if isinstance(data, list) else [data]


def key_values(pairs: list[str]) -> dict[str, str]:
    """Read repeated `--option KEY=VALUE` flags."""
    for pair in pairs:
        if "=" not in pair:
            raise invalid(f"--option takes KEY=VALUE, not {pair!r}.")
    return {key.strip(): value for key, _, value in (pair.partition("=") for pair in pairs)}


def read_request(args: argparse.Namespace) -> TaskRequest:
    """The task that the flags describe. `method`, `scene` and `reply_to` are read if present."""
    return TaskRequest(
        task=args.task,
        method=getattr(args, "method", None) or "",
        scene=getattr(args, "scene", None) or "",
        plan_only=args.plan_only,
        goal=goal_from_data(_listed(args.goal, "--goal"), source="--goal"),
        steps=tuple(Step.from_dict(s, source="--steps") for s in _listed(args.steps, "--steps")),
        target_object_id=args.target_object_id,
        timeout_s=args.timeout_s,
        reply_to=getattr(args, "reply_to", None) or "",
        answer=args.answer,
        options=key_values(args.option),
    )
