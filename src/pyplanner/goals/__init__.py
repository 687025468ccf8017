"""Goals as typed conditions over observed state, and the check that decides whether they hold."""

from pyplanner.core.condition_codec import condition_from_dict, condition_to_dict, goal_from_data
from pyplanner.core.condition_text import describe, describe_goal
from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.core.verdict import Evidence, Verdict

__all__ = [
    "Condition",
    "Evidence",
    "Goal",
    "Predicate",
    "Thing",
    "Verdict",
    "condition_from_dict",
    "condition_to_dict",
    "describe",
    "describe_goal",
    "goal_from_data",
]
