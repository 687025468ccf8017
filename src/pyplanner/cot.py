"""Where the earlier PyPlanner library kept `CoTPlanner`."""

from pyplanner.library.builtin import CoTPlanner

__all__ = ["CoTPlanner"]
