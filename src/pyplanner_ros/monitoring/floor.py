"""The floor as `nav_msgs`: where the robot can stand, and where it has been."""

from __future__ import annotations

import array
import math
from collections.abc import Sequence
from typing import Any

from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import OccupancyGrid, Path
from std_msgs.msg import Header

from pyplanner.world import Vec3
from pyplanner_ros.convert.geometry import FRAME
from pyplanner_ros.monitoring.frames import footprint
from thor_sim_bridge.scenes.geometry import STANDING_Y, Pose
from thor_sim_bridge.skills.grid import CELL_M, cell_at

FREE, OCCUPIED = 0, 100
MAX_PATH_POSES = 1000

_BORDER_CELLS = 2


def occupancy_grid(reachable: Sequence[Vec3], stamp: Any) -> OccupancyGrid:
    """A cell is free if the robot can stand in its middle, so obstacles come already inflated."""
    cells = [(ahead, -right) for right, ahead in (cell_at(p.x, p.z) for p in reachable)]
    columns, rows = zip(*cells, strict=True)
    left, bottom = min(columns) - _BORDER_CELLS, min(rows) - _BORDER_CELLS
    width, height = max(columns) + _BORDER_CELLS + 1 - left, max(rows) + _BORDER_CELLS + 1 - bottom
    data = array.array("b", [OCCUPIED]) * (width * height)
    for column, row in cells:
        data[(row - bottom) * width + column - left] = FREE
    msg = OccupancyGrid(header=Header(stamp=stamp, frame_id=FRAME), data=data)
    info = msg.info
    info.map_load_time, info.resolution, info.width, info.height = stamp, CELL_M, width, height
    corner = info.origin.position
    corner.x, corner.y = (left - 0.5) * CELL_M, (bottom - 0.5) * CELL_M
    corner.z = reachable[0].y - STANDING_Y
    return msg


def walked_path(points: Sequence[Vec3], stamp: Any) -> Path:
    """The latest part of the robot's trail, each pose facing the way that it came."""
    msg = Path(header=Header(stamp=stamp, frame_id=FRAME))
    points = points[-MAX_PATH_POSES:]
    for last, point in zip([*points[:1], *points], points, strict=False):
        yaw = math.degrees(math.atan2(point.x - last.x, point.z - last.z))
        msg.poses.append(PoseStamped(header=msg.header, pose=footprint(Pose(*point, yaw))))
    return msg
