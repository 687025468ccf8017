"""Explaining what is missing when ROS 2 or the built interfaces cannot be imported."""

from __future__ import annotations

import importlib

from pyplanner.errors import ErrorCode, PlannerError

_NO_ROS = (
    "ROS 2 is not available ({cause}). Source a ROS 2 installation, or run this through "
    "scripts/env in a clone. `pyplanner run` needs no ROS."
)
_NO_INTERFACES = (
    "pyplanner_msgs is not built or not sourced ({cause}). colcon stops at the first package.xml, "
    "so in a workspace the clone hides it. Run `ln -s CLONE/src ws/src/pyplanner_src`, build "
    "again and source install/setup.bash; or run this through scripts/env."
)


def require_ros() -> None:
    """Raise `PlannerError` with the remedy unless rclpy and pyplanner_msgs can be used."""
    for module, name, remedy in (
        ("rclpy", "init", _NO_ROS),
        # The source folder alone imports as an empty namespace package, hence the name.
        ("pyplanner_msgs.action", "PlanTask", _NO_INTERFACES),
    ):
        try:
            getattr(importlib.import_module(module), name)
        except (ImportError, AttributeError) as error:
            cause = str(error).splitlines()[0]
            raise PlannerError(ErrorCode.NO_PLANNER, remedy.format(cause=cause)) from None
