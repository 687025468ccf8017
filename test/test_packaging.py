"""What a user gets from pip and from rosdep."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = ("setup.py", "pyproject.toml", "package.xml", "plugin.xml", "MANIFEST.in", "LICENSE")
FOLDERS = ("src", "launch", "config", "resource", "scripts")
OPTIONAL = (
    *("rclpy", "pyplanner_msgs", "cv2", "ai2thor", "fastapi", "uvicorn"),
    *("ollama", "openai", "anthropic", "httpx"),
)
BARE = f"""
import os, signal, sys
sys.modules.update(dict.fromkeys({OPTIONAL}))
sys.modules.update(dict.fromkeys(("fcntl", "resource", "termios")))
del os.killpg, os.setsid, os.mkfifo, signal.SIGKILL, signal.SIGPIPE
import pyplanner
assert pyplanner.__file__.startswith(os.getcwd()), pyplanner.__file__
"""
"""Leaves Python with no extra, no ROS, and none of the Unix-only names that Windows lacks."""


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder into which pip has put a wheel built from this tree."""
    pytest.importorskip("pip")
    copy, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for name in SOURCES:
        shutil.copy(ROOT / name, copy)
    for name in FOLDERS:
        leftovers = shutil.ignore_patterns("__pycache__", "*.egg-info")
        shutil.copytree(ROOT / name, copy / name, ignore=leftovers)
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    python("-m", "pip", "install", *offline, "--target", target, copy)
    return target


def run_bare(installed, code):
    return python("-c", BARE + code, cwd=installed, env=os.environ | {"PYTHONPATH": ""})


def test_the_wheel_holds_every_source_and_data_file(installed):
    wanted = [
        path.relative_to(ROOT / "src")
        for package in ("pyplanner", "pyplanner_app", "pyplanner_ros", "thor_sim_bridge")
        for path in (ROOT / "src" / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    ]
    wanted += ["share/pyplanner_ros/launch/demo.launch.py", "bin/pyplanner"]
    assert [path for path in wanted if not (installed / path).is_file()] == []


def test_the_command_line_needs_no_extra_no_ros_and_no_unix(installed):
    code = "from pyplanner_app.cli.main import main; main(['run', 'make coffee', '--json'])"
    result = json.loads(run_bare(installed, code))
    assert result["outcome"] == "success", result["message"]


def test_the_library_needs_none_of_them_either(installed):
    code = """
steps, _ = pyplanner.verified().generate_plan("make coffee", "", ["Mug", "CoffeeMachine"])
print(*(step["action"] for step in steps))
"""
    assert "TurnOn" in run_bare(installed, code)


def test_package_xml_names_every_ros_package_that_is_imported():
    imported = set()
    for path in [*(ROOT / "src").rglob("*.py"), *(ROOT / "launch").glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                imported.add(node.module.partition(".")[0])
    from_ros = {
        name
        for name in imported
        if name.endswith(("_msgs", "_srvs", "_interfaces"))
        or name.startswith(("ament_", "launch", "rcl", "rosidl_", "tf2_"))
    }
    declared = {item.text for item in ElementTree.parse(ROOT / "package.xml").iter("exec_depend")}
    assert "rclpy" in from_ros and from_ros <= declared


def test_both_packages_have_one_version():
    manifests = (ROOT / "package.xml", ROOT / "src" / "pyplanner_msgs" / "package.xml")
    assert len({ElementTree.parse(path).findtext("version") for path in manifests}) == 1
