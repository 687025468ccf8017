"""AI2-THOR's actions. Importing a module here adds its actions to the registry."""

from thor_sim_bridge.embedded.actions import (
    arrangement,
    hand,
    movement,
    queries,
    session,
    states,
    unsupported,
)

__all__ = ["arrangement", "hand", "movement", "queries", "session", "states", "unsupported"]
