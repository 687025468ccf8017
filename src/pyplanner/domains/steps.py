"""How a domain's ground actions and a robot's steps stand for each other, and steps in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pyplanner import htn
from pyplanner.core.steps import ARGS, Step
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.htn import Fact
from pyplanner.models.reader import fold
from pyplanner.world import WorldState

_LINKS = frozenset(("from", "to", "at", "in", "on", "into", "onto", "with", "the"))


def step_for(action: Fact, reason: str = "") -> Step:
    """The first two arguments are also the step's object and target."""
    name, *arguments = action
    first, second = (*arguments, "", "")[:2]
    return Step(name, first, second, arguments={ARGS: arguments}, reason=reason)


def arguments_of(step: Step) -> list[str]:
    """A step's objects, as it names them."""
    listed = step.arguments.get(ARGS)
    if isinstance(listed, (list, tuple)):
        return list(map(str, listed))
    named = (step.object_id or step.object, step.target_id or step.target)
    return [name for name in named if name]


def resolve(step: Step, model: htn.Domain, world: WorldState) -> Fact:
    """The ground action of a step, whatever its case and separators. Raises if there is none."""
    name = action_named(step.action, model)
    if name is None:
        hint = suggestion(step.action, model.actions)
        message = f"The domain has no action {step.action[:100]!r}.{hint}"
        raise PlannerError(ErrorCode.INVALID_PLAN, message)
    written = arguments_of(step)
    if len(written) != len(model.actions[name].parameters):
        message = f"It has {len(written)} arguments, but the action is {signature(name, model)}."
        raise PlannerError(ErrorCode.INVALID_PLAN, message)
    return (name, *(_object_named(one, world) for one in written))


def action_named(words: str, model: htn.Domain) -> str | None:
    if words in model.actions:
        return words
    return next((name for name in model.actions if fold(name) == fold(words)), None)


def signature(name: str, model: htn.Domain) -> str:
    parameters = (f"{p.name} - {p.type}" for p in model.actions[name].parameters)
    return f"({' '.join((name, *parameters))})"


def _object_named(name: str, world: WorldState) -> str:
    if name in world.by_id:
        return name
    alike = [key for key in world.by_id if fold(key) == fold(name)]
    if len(alike) != 1:
        message = f"There is no object {name[:100]!r}.{suggestion(name, world.by_id)}"
        raise PlannerError(ErrorCode.MISSING_OBJECT, message)
    return alike[0]


@dataclass(frozen=True)
class ActionSyntax:
    """A `StepSyntax` for an action's name followed by its arguments."""

    model: htn.Domain

    def action_named(self, words: str) -> str | None:
        return action_named(words, self.model)

    def make_step(self, action: str, names: Sequence[str]) -> Step:
        words = [word for name in names for word in re.findall(r"[\w-]+", name)]
        known = self.model.actions.get(action)
        if known and len(words) > len(known.parameters):
            # "move robot 1 from hall to dock"
            spoken = " ".join(word for word in words if word.lower() not in _LINKS)
            words = re.sub(r" (?=\d+\b)", "", spoken).split()
        return step_for((action, *words))

    def write(self, step: Step) -> str:
        return " ".join((step.action, *arguments_of(step)))
