"""A simulated household robot: skills, the connection to AI2-THOR, and the embedded simulator."""

from typing import TYPE_CHECKING

from thor_sim_bridge.settings import RobotSettings

__all__ = ["RobotSettings", "SimRobot"]

if TYPE_CHECKING:
    from thor_sim_bridge.robot import SimRobot
else:

    def __getattr__(name: str) -> object:
        """Every node reads the settings, and only one needs the robot."""
        if name != "SimRobot":
            raise AttributeError(f"module 'thor_sim_bridge' has no attribute {name!r}")
        from thor_sim_bridge.robot import SimRobot

        return SimRobot
