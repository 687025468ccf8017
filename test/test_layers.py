"""Imports run downward only."""

import ast
from pathlib import Path

import pytest

SRC = Path(__file__).parents[1] / "src"
ROS = {"rclpy", "pyplanner_msgs", "launch", "launch_ros"}
FORBIDDEN = {
    "pyplanner": {"thor_sim_bridge", "pyplanner_ros", "pyplanner_app", "ai2thor", *ROS},
    "thor_sim_bridge": {"pyplanner_ros", "pyplanner_app", *ROS},
    "pyplanner_ros": {"pyplanner_app"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


@pytest.mark.parametrize("package", FORBIDDEN)
def test_a_package_imports_nothing_above_it(package):
    files = list((SRC / package).rglob("*.py"))
    upward = [
        (path, name) for path in files for name in imported(path) if name in FORBIDDEN[package]
    ]
    assert files
    assert not upward
