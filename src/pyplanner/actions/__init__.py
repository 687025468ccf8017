"""The AI2-THOR actions that may be sent as steps, their validation and their postconditions."""

from pyplanner.actions.arguments import Argument
from pyplanner.actions.effects import unmet_effect
from pyplanner.actions.entries import Action, catalogue, lookup
from pyplanner.actions.validation import validate

__all__ = ["Action", "Argument", "catalogue", "lookup", "unmet_effect", "validate"]
