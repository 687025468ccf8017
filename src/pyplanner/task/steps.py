"""A public path to names that are defined in lower layers."""

from pyplanner.core.steps import Step, StepRecord
from pyplanner.household.skills import Skill, skill_named

__all__ = ["Skill", "Step", "StepRecord", "skill_named"]
