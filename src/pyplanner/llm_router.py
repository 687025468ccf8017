"""Where the earlier PyPlanner library kept `LLMRouterPlanner`."""

from pyplanner.library.builtin import LLMRouterPlanner

__all__ = ["LLMRouterPlanner"]
