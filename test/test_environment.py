"""The set-up behind scripts/env: what it redoes, and what it says when it cannot go on."""

import dataclasses
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STAGES = ["base", "pins-core", "interfaces", "package"]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the wheels exist only for Linux")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("scripts", "requirements", "launch", "config", "src/pyplanner_msgs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("setup.py", "package.xml"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("ROS_DISTRO", "PYPLANNER_ENV_DIR", "PYPLANNER_ROS_WHEELS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYPLANNER_PYTHON", sys.executable)
    return tmp_path


@pytest.fixture
def prepare(clone, monkeypatch):
    """Runs set-up with each stage's work left out, and returns the names of those that it began."""
    spec = importlib.util.spec_from_file_location("environment", clone / "scripts/environment.py")
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, module)
    spec.loader.exec_module(module)

    def prepare(interrupt=""):
        environment, begun = module.Environment(), []

        def work(name):
            begun.append(name)
            environment.python.parent.mkdir(parents=True, exist_ok=True)
            environment.python.touch()
            if name == interrupt:
                raise KeyboardInterrupt

        stages = [
            dataclasses.replace(stage, run=lambda name=stage.name: work(name))
            for stage in environment.stages("core")
        ]
        environment.stages = lambda _: stages
        environment.check_prerequisites = lambda: None
        environment.prepare("core")
        return begun

    return prepare


@pytest.mark.parametrize(
    ("changed", "redone"),
    [
        ("src/pyplanner_msgs/msg/Step.msg", ["interfaces"]),
        ("requirements/core.txt", ["pins-core"]),
        ("requirements/ros-jazzy.txt", STAGES),
        ("setup.py", ["package"]),
        ("config/pyplanner.yaml", []),
    ],
)
def test_a_change_redoes_only_what_depends_on_it(clone, prepare, changed, redone):
    assert prepare() == STAGES
    with (clone / changed).open("a") as file:
        file.write("# changed\n")
    assert prepare() == redone


def test_an_interrupted_set_up_goes_on_where_it_stopped(prepare):
    with pytest.raises(KeyboardInterrupt):
        prepare(interrupt="interfaces")
    assert prepare() == ["interfaces", "package"]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"CXX": "no-such-compiler"}, "a C++ compiler"),
        ({"PYPLANNER_PYTHON": "no-such-python"}, "PYPLANNER_PYTHON=no-such-python"),
        ({"PYPLANNER_ROS_WHEELS": "foxy"}, "ros-foxy.txt"),
    ],
)
def test_what_is_missing_is_named_before_anything_is_made(clone, variables, cause):
    command, variables = [clone / "scripts" / "demo"], os.environ | variables
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr and "Traceback" not in done.stderr
    assert not (clone / ".ros-env").exists()
