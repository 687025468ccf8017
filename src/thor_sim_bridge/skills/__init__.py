"""The robot's skills, written once against AI2-THOR's `step` and event metadata."""

from thor_sim_bridge.skills.dispatch import perform

__all__ = ["perform"]
