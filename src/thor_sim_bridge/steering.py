"""Driving a robot that stands on a grid with velocity commands."""

from __future__ import annotations

import math
from typing import NamedTuple

from pyplanner.deadline import Deadline
from pyplanner.world import Agent
from thor_sim_bridge.robot import SimRobot
from thor_sim_bridge.skills.grid import CELL_M, Cell, cell_at


class Velocity(NamedTuple):
    """Metres and radians a second, as in ROS: ahead, to the left, and anticlockwise."""

    ahead: float = 0.0
    left: float = 0.0
    turn: float = 0.0


class Steering:
    """Integrates velocities, and moves the robot whenever the sum passes into another cell.

    AI2-THOR snaps each move to its grid, which would swallow a slow one and bend a diagonal one. So
    the remainder is kept here, and the robot goes one neighbouring cell at a time. The simulator
    refuses a cell that is not free, and the robot then slides along the obstacle.
    """

    def __init__(self, robot: SimRobot) -> None:
        self._robot = robot
        self._remainder = [0.0, 0.0]
        self._left_at: Agent | None = None

    def drive(self, velocity: Velocity, seconds: float, deadline: Deadline) -> bool:
        """Apply a velocity for a time, by at most a cell along each axis. True if it moved."""
        start = self._robot.truth().agent
        if start != self._left_at:
            self._remainder = [0.0, 0.0]
        turn = -math.degrees(velocity.turn * seconds)
        heading = math.radians(start.rotation.y + turn / 2)
        sine, cosine = math.sin(heading), math.cos(heading)
        speeds = (
            velocity.ahead * sine - velocity.left * cosine,
            velocity.ahead * cosine + velocity.left * sine,
        )
        cell, yaw = cell_at(start.position.x, start.position.z), (start.rotation.y + turn) % 360
        if turn:
            self._go(start, cell, yaw, deadline)
        for axis, speed in enumerate(speeds):
            offset = self._remainder[axis] + max(-CELL_M, min(CELL_M, speed * seconds))
            if abs(offset) > CELL_M / 2:
                sign = 1 if offset > 0 else -1
                beside = (cell[0] + sign, cell[1]) if axis == 0 else (cell[0], cell[1] + sign)
                if self._go(start, beside, yaw, deadline):
                    cell, offset = beside, offset - sign * CELL_M
                else:
                    offset = 0.0
            self._remainder[axis] = offset
        self._left_at = self._robot.truth().agent
        return self._left_at != start

    def _go(self, agent: Agent, cell: Cell, yaw: float, deadline: Deadline) -> bool:
        event = self._robot.command(
            "TeleportFull",
            deadline,
            position={"x": cell[0] * CELL_M, "y": agent.position.y, "z": cell[1] * CELL_M},
            rotation={"x": 0.0, "y": yaw, "z": 0.0},
            horizon=min(60.0, max(-30.0, agent.camera_horizon)),
            standing=agent.is_standing,
        )
        return bool(event["lastActionSuccess"])
