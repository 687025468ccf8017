"""What a planner of your own builds on. All of it is also offered by `pyplanner` itself."""

from typing import Any

from pyplanner.core.metrics import PlanMetrics
from pyplanner.errors import PlannerError
from pyplanner.household.prompts import household_prompts
from pyplanner.household.skills import Skill
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX
from pyplanner.library.planner import BasePlanner
from pyplanner.methods.parsing import read_steps
from pyplanner.methods.prompting import load_prompts
from pyplanner.models import LLMBackend
from pyplanner.models.providers import DEFAULT_HOST, DEFAULT_MODEL, DEFAULT_PROVIDER, PROVIDERS

__all__ = [
    "DEFAULT_BACKEND",
    "DEFAULT_HOST",
    "DEFAULT_MODEL",
    "JSON_EXAMPLE",
    "PROVIDER_MODELS",
    "ROBOT_ACTIONS",
    "STEP_SCHEMA",
    "BasePlanner",
    "LLMBackend",
    "PlanMetrics",
    "parse_steps",
]

DEFAULT_BACKEND = DEFAULT_PROVIDER
PROVIDER_MODELS = {name: list(service.models) for name, service in PROVIDERS.items()}
ROBOT_ACTIONS = [*(skill.value for skill in Skill), "PutIn", "Serve"]
STEP_SCHEMA = load_prompts(household_prompts())("step_schema", actions=", ".join(ROBOT_ACTIONS))
JSON_EXAMPLE = load_prompts(household_prompts())("json_example")


def parse_steps(raw: str) -> list[dict[str, Any]]:
    """Return the plan in a model's answer as dictionaries, or [] if it holds no whole plan.

    Each has `action`, `object` and `target` (empty when unused), and `reason` if one was given.
    """
    try:
        return [step.to_dict() for step in read_steps(raw or "", HOUSEHOLD_SYNTAX)]
    except PlannerError:
        return []
