"""Where the earlier PyPlanner library kept `ReActPlanner`."""

from pyplanner.library.builtin import ReActPlanner

__all__ = ["ReActPlanner"]
