"""Saving a simulator's scene in the format that `scene_dir` holds."""

from __future__ import annotations

from pathlib import Path

from pyplanner.deadline import Deadline
from thor_sim_bridge.robot import SimRobot
from thor_sim_bridge.scenes import save_scene, scene_from_metadata
from thor_sim_bridge.skills.answers import ActionResult
from thor_sim_bridge.skills.grid import CELL_M


def record_scene(robot: SimRobot, scene: str, folder: str | Path, deadline: Deadline) -> Path:
    """Load a scene afresh and write it to `folder`, whole or not at all. Returns the file."""
    robot.reset(scene, deadline)
    # Containment is found by overlap on a physics tick, so the first event can lack it.
    robot.command("Pass", deadline)
    metadata = robot.command("GetReachablePositions", deadline)
    reachable = ActionResult.of(metadata).require(f"map the floor of {scene}")
    return save_scene(scene_from_metadata(metadata, reachable, grid_size=CELL_M), folder)
