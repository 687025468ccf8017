"""Where the earlier PyPlanner library kept `FewShotPlanner`."""

from pyplanner.library.builtin import FewShotPlanner

__all__ = ["FewShotPlanner"]
