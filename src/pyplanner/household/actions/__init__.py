"""The AI2-THOR actions that may be sent as steps, their validation and their postconditions."""

from pyplanner.household.actions.arguments import Argument
from pyplanner.household.actions.effects import unmet_effect
from pyplanner.household.actions.entries import Action, catalogue, lookup
from pyplanner.household.actions.validation import validate

__all__ = ["Action", "Argument", "catalogue", "lookup", "unmet_effect", "validate"]
