"""Goals as typed conditions over observed state, and the check that decides whether they hold."""

from pyplanner.goals.codec import condition_from_dict, condition_to_dict, goal_from_data
from pyplanner.goals.conditions import Condition, Goal, Predicate, Thing
from pyplanner.goals.english import describe, describe_goal
from pyplanner.goals.tracker import GoalTracker
from pyplanner.goals.verdict import Evidence, Verdict

__all__ = [
    "Condition",
    "Evidence",
    "Goal",
    "GoalTracker",
    "Predicate",
    "Thing",
    "Verdict",
    "condition_from_dict",
    "condition_to_dict",
    "describe",
    "describe_goal",
    "goal_from_data",
]
