"""The `$variables` with which a step fills its goal."""

from __future__ import annotations

from pyplanner.core.domain import Domain
from pyplanner.core.steps import Step
from pyplanner.domains.domain import FileDomain
from pyplanner.errors import invalid
from pyplanner.world import WorldState

STEP_FIELDS = ("action", "object", "target", "object_id", "target_id")


def variables_of(domain: Domain, step: Step, world: WorldState) -> dict[str, str]:
    """The parameters of a PDDL or HDDL action. A skill has the step's fields and arguments."""
    if not isinstance(domain, FileDomain):
        fields = {name: getattr(step, name) for name in STEP_FIELDS}
        return {name: str(value) for name, value in {**step.arguments, **fields}.items()}
    if not (action := domain.ground_action(step, world)):
        raise invalid(f"'{step}' is not an action of the domain.")
    names = (parameter.name[1:].lower() for parameter in domain.model.actions[action[0]].parameters)
    return {"action": action[0], **dict(zip(names, action[1:], strict=True))}
