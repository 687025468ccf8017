"""Imports run downward only: between the packages, and between the layers of `pyplanner`."""

import ast
import re
from pathlib import Path

import pytest

from pyplanner.world import kinds

SRC = Path(__file__).parents[1] / "src"
LIBRARY = SRC / "pyplanner"
ROS = {"rclpy", "pyplanner_msgs", "launch", "launch_ros"}
FORBIDDEN = {
    "pyplanner": {"thor_sim_bridge", "pyplanner_ros", "pyplanner_app", "ai2thor", *ROS},
    "thor_sim_bridge": {"pyplanner_ros", "pyplanner_app", *ROS},
    "pyplanner_ros": {"pyplanner_app"},
}
LAYERS = [
    {"errors"},
    {"deadline", "digest", "settings", "stopwatch", "yaml_reader"},
    {"files"},
    {"world"},
    {"core"},
    {"goals", "htn", "models"},
    {"language", "safety"},
    {"household", "domains"},
    {"methods"},
    {"trace"},
    {"task"},
    {"library"},
]
"""From the bottom up. The other top-level modules are public faces on the library."""
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
RE_EXPORT = LIBRARY / "task" / "steps.py"
"""Release 1 offered the household's `Skill` under this path."""
DOMAIN_FREE = [
    path
    for folder in (
        "pyplanner/task",
        "pyplanner/methods",
        "pyplanner_ros/planner",
        "pyplanner_ros/checker",
    )
    for path in sorted((SRC / folder).rglob("*.py"))
    if path != RE_EXPORT
]


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imported(path):
    """Each import's dotted path, as a list, also those in functions and those only for types."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import."
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def parts_used(path):
    return {names[1] for names in imported(path) if names[0] == "pyplanner" and names[1:]}


@pytest.mark.parametrize("package", FORBIDDEN)
def test_a_package_imports_nothing_above_it(package):
    files = list((SRC / package).rglob("*.py"))
    assert files
    assert not [(p, n) for p in files for n in imported(p) if n[0] in FORBIDDEN[package]]


def test_every_sub_package_has_a_layer():
    assert {path.parent.name for path in LIBRARY.glob("*/__init__.py")} <= LEVEL.keys()


@pytest.mark.parametrize("part", LEVEL)
def test_a_layer_imports_only_from_those_below_it(part):
    files = [*LIBRARY.glob(f"{part}.py"), *LIBRARY.glob(f"{part}/**/*.py")]
    upward = [
        (path.name, used)
        for path in files
        for used in parts_used(path) - {part}
        if LEVEL.get(used, len(LAYERS)) >= LEVEL[part]
    ]
    assert files
    assert not upward


def test_the_loop_the_methods_and_their_nodes_import_no_domain():
    assert not [path for path in DOMAIN_FREE if parts_used(path) & {"household", "domains"}]


def test_they_name_no_household_type():
    texts = (
        (path.name, node.value)
        for path in DOMAIN_FREE
        for node in nodes(path)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )
    types = kinds.all_kinds().keys()
    assert not [(name, text) for name, text in texts if types & set(re.findall(r"\w+", text))]
