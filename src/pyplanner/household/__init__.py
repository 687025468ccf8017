"""The household action model at work: planning for a goal, and checking plans and steps."""

from pyplanner.household.checker import CheckedPlan, check_plan
from pyplanner.household.expectation import Expectation
from pyplanner.household.imagined import imagine
from pyplanner.household.planner import GoalPlanner

__all__ = ["CheckedPlan", "Expectation", "GoalPlanner", "check_plan", "imagine"]
