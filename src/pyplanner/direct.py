"""Where the earlier PyPlanner library kept `DirectPlanner`."""

from pyplanner.library.builtin import DirectPlanner

__all__ = ["DirectPlanner"]
