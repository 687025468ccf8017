"""Reading direct commands, such as `Place mug -> CoffeeMachine`. The plan check resolves names."""

from __future__ import annotations

import dataclasses
import re

from pyplanner.core.steps import Step
from pyplanner.errors import invalid
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX
from pyplanner.methods.parsing import read_step
from pyplanner.methods.visual.answer import read_arguments

_ARGUMENTS = re.compile(r"\s(?=\w+\s*=)")
_ARROW = re.compile(r"->|→")


def read_commands(text: str) -> tuple[Step, ...]:
    """One step a line or between semicolons, each with any arguments as `name=value` at its end."""
    commands = [command for part in re.split(r"[;\r\n]", text) if (command := part.strip())]
    if not commands:
        raise invalid('The command is empty. Write one such as "Navigate apple".')
    return tuple(map(_read, commands))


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
