"""Where the earlier PyPlanner library kept `HierarchicalPlanner`."""

from pyplanner.library.builtin import HierarchicalPlanner

__all__ = ["HierarchicalPlanner"]
