"""Reading direct commands, such as `Place mug -> CoffeeMachine`. The plan check resolves names."""

from __future__ import annotations

import dataclasses
import re
from typing import Any

from pyplanner.core.steps import Step
from pyplanner.domains.steps import step_for
from pyplanner.errors import invalid
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX
from pyplanner.methods.parsing import read_step
from pyplanner.methods.visual.answer import read_arguments

_ARGUMENTS = re.compile(r"\s(?=\w+\s*=)")
_POINTER = re.compile(r"(this|that)( ?\w+)?|it|here|there|(the )?target", re.IGNORECASE)
_NAME = re.compile(r"\w[\w-]*")
_ARROW = re.compile(r"->|→")


def read_commands(text: str, target_object_id: str, *, own_domain: bool) -> tuple[Step, ...]:
    """One step a line or between semicolons, each with any arguments as `name=value` at its end.

    "This" and its like stand for the target. In a user's `own_domain`, a step is an action and its
    arguments, as in "(move forklift aisle dock)".
    """
    commands = [command for part in re.split(r"[;\r\n]", text) if (command := part.strip())]
    if not commands:
        raise invalid('The command is empty. Write one such as "Navigate apple".')
    if own_domain:
        return tuple(step_for(tuple(_NAME.findall(command)) or (command,)) for command in commands)
    return tuple(_pointed(_read(command), target_object_id) for command in commands)


def _pointed(step: Step, target_object_id: str) -> Step:
    for name in ("target", "object"):
        if pointer := _POINTER.fullmatch(getattr(step, name)):
            if pointer[0].lower() == "it" and name == "object" and step.target:
                return dataclasses.replace(step, object="")  # "Place it -> sink": what is held.
            if not target_object_id:
                raise invalid(f"{pointer[0]!r} needs a target. Click an object, or name it.")
            kind = target_object_id.partition("|")[0]
            named: dict[str, Any] = {name: kind, f"{name}_id": target_object_id}
            step = dataclasses.replace(step, **named)
    return step


def _read(command: str) -> Step:
    words, *arguments = _ARGUMENTS.split(command, maxsplit=1)
    words, *targets = (part.strip() for part in _ARROW.split(words))
    step = read_step(words, HOUSEHOLD_SYNTAX)
    given = read_arguments("".join(arguments))
    if step is None or len(targets) > 1 or "" in targets or (arguments and not given):
        raise invalid(
            f'{command[:100]!r} is not a command. Write "ACTION OBJECT", "ACTION OBJECT -> TARGET" '
            'or "ACTION name=value".'
        )
    return dataclasses.replace(step, target="".join(targets) or step.target, arguments=given)
