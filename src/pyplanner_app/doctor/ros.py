"""Checks of ROS 2 and of the built interfaces."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Iterator

from pyplanner_app.doctor.finding import Finding, Status, probe_python

_MIDDLEWARE = """
import rclpy.node, rclpy.utilities
print(rclpy.utilities.get_rmw_implementation_identifier())
"""
_INTERFACES = """
import os, pyplanner_msgs
from pyplanner_msgs.action import PlanTask
from rclpy.type_support import check_for_type_support
check_for_type_support(PlanTask)
print(os.path.dirname(pyplanner_msgs.__file__))
"""
_GET_ROS = (
    "Source your ROS 2 (`source /opt/ros/jazzy/setup.bash`), or in a clone run "
    "`scripts/env pyplanner doctor`, which sets one up."
)
_BUILD = (
    "In a clone, `scripts/env` builds them. In a workspace, run `colcon build`, then source "
    "install/setup.bash."
)


def check_ros() -> Iterator[Finding]:
    """No ROS at all is a choice, since `pyplanner run` needs none. Half of one is a problem."""
    distro = os.environ.get("ROS_DISTRO", "")
    installed = importlib.util.find_spec("rclpy") is not None
    if not installed and not distro:
        detail = "rclpy is not here. Only `up`, `send` and the launch file need it."
        yield Finding("ROS 2", Status.OPTIONAL, detail, _GET_ROS)
        yield Finding("Interfaces", Status.OPTIONAL, "Not checked without ROS 2.", _BUILD)
        return
    middleware = probe_python(_MIDDLEWARE)
    if not middleware.ok:
        fix = f"Use the Python that ROS 2 was built for. {_GET_ROS}"
        yield Finding("ROS 2", Status.PROBLEM, f"rclpy does not load: {middleware.text}.", fix)
        yield Finding("Interfaces", Status.OPTIONAL, "Not checked without ROS 2.", _BUILD)
        return
    yield Finding("ROS 2", Status.OK, f"{distro or 'rclpy'} with {middleware.text}.")
    interfaces = probe_python(_INTERFACES)
    if interfaces.ok:
        yield Finding("Interfaces", Status.OK, f"pyplanner_msgs is built in {interfaces.text}.")
    else:
        detail = f"pyplanner_msgs does not load: {interfaces.text}."
        yield Finding("Interfaces", Status.PROBLEM, detail, _BUILD)
