"""The check that a step passes before any simulator sees it."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError, invalid, suggestion
from pyplanner.household.actions.arguments import Argument
from pyplanner.household.actions.entries import Action, catalogue, lookup, skill_arguments
from pyplanner.household.skills import Skill, skill_named
from pyplanner.world import WorldState

_NEVER = {
    "forceAction": "Steps are never forced. For ALFRED's forced PutObject, use placement=free.",
    "objectId": "Give the id as the step's object_id, or as its target_id for PutObject.",
}
_WITHOUT_OBJECT = (Skill.PLACE, Skill.POUR, Skill.DROP, Skill.WAIT)


def validate(step: Step, world: WorldState) -> None:
    """Reject a malformed skill or action. Whether it can be done now is not asked.

    Raises `INVALID_REQUEST` for an unknown action or bad arguments, and `MISSING_OBJECT` for an id
    that `world` does not have.
    """
    if skill := skill_named(step.action):
        _check_arguments(skill.value, skill_arguments(skill), step.arguments)
        subject = "" if skill in _WITHOUT_OBJECT else "object"
        if skill is Skill.PLACE:
            subject = "target"
    elif action := lookup(step.action):
        _check_arguments(action.name, action.arguments, step.arguments)
        _check_groups(action, step.arguments)
        subject = action.subject
    else:
        names = [*(known.value for known in Skill), *(known.name for known in catalogue())]
        hint = suggestion(step.action, names)
        raise invalid(f"Unknown action {reprlib.repr(step.action)}.{hint}")
    if subject == "object" and not (step.object or step.object_id):
        raise invalid(f"{step.action} needs an object.")
    if subject == "target" and not (step.target or step.target_id):
        raise invalid(f"{step.action} needs a target: the receptacle.")
    for object_id in filter(None, (step.object_id, step.target_id)):
        if object_id not in world.by_id:
            hint = suggestion(object_id, world.by_id)
            raise PlannerError(
                ErrorCode.MISSING_OBJECT, f"No object here has the id {object_id[:200]!r}.{hint}"
            )


def _check_arguments(action: str, declared: Sequence[Argument], given: Mapping[str, Any]) -> None:
    known = {argument.name: argument for argument in declared}
    for name, value in given.items():
        if name not in known:
            usual = suggestion(str(name), known) or f" It takes {', '.join(known) or 'none'}."
            hint = f" {_NEVER[name]}" if name in _NEVER else usual
            raise invalid(f"{action} has no argument {reprlib.repr(name)}.{hint}")
        if wanted := known[name].unmet(value):
            raise invalid(f"{action}'s {name} must be {wanted}, not {reprlib.repr(value)}.")
    if missing := [a.name for a in declared if a.required and a.name not in given]:
        raise invalid(f"{action} needs {' and '.join(missing)}.")


def _check_groups(action: Action, given: Mapping[str, Any]) -> None:
    used = [group for group in action.either if any(name in given for name in group)]
    if len(used) > 1 or (action.one_needed and not used):
        options = " or ".join(", ".join(group) for group in action.either)
        raise invalid(f"{action.name} takes either {options}{', not both' if used else ''}.")
    settled = action.with_defaults(given)
    for group in used:
        if missing := [name for name in group if name not in settled]:
            raise invalid(f"{action.name} also needs {' and '.join(missing)}.")
