"""A simulated household robot: skills, the connection to AI2-THOR, and the embedded simulator."""

from thor_sim_bridge.robot import SimRobot
from thor_sim_bridge.settings import RobotSettings

__all__ = ["RobotSettings", "SimRobot"]
