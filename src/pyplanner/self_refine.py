"""Where the earlier PyPlanner library kept `SelfRefinePlanner`."""

from pyplanner.library.builtin import SelfRefinePlanner

__all__ = ["SelfRefinePlanner"]
