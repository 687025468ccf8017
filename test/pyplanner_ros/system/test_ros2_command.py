"""The launch file and the action, through ROS 2's own command line."""

import os
import shutil
import signal
import subprocess

import psutil
import pytest

from pyplanner.errors import ErrorCode
from support.ros import PATIENCE_S, is_restartable, until, waiting

pytestmark = pytest.mark.skipif(not shutil.which("ros2"), reason="the ros2 command is not on PATH")

LAUNCH = ("launch", "pyplanner_ros", "demo.launch.py")


def ros2(*arguments):
    done = subprocess.run(["ros2", *arguments], capture_output=True, text=True, timeout=PATIENCE_S)
    return done.stdout + done.stderr


@pytest.fixture(autouse=True)
def logs_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path))


def test_launch_and_send_goal_end_succeeded_and_ctrl_c_is_clean(system, tmp_path):
    params = tmp_path / "params.yaml"
    params.write_text("/**:\n  ros__parameters:\n    scene: bedroom\n    max_replans: 1\n")
    given = (f"namespace:={system.namespace}", f"params_file:={params}", "scene:=kitchen")
    launch = system.spawn("launch", ["ros2", *LAUNCH, *given], start_new_session=True)
    printed = ros2(
        *("action", "send_goal", "-f", f"{system.namespace}/plan_task"),
        *("pyplanner_msgs/action/PlanTask", "{task: 'make a cup of coffee'}"),
    )
    assert "Feedback" in printed and "success: true" in printed
    assert "Goal finished with status: SUCCEEDED" in printed
    node = f"{system.namespace}/planner"
    assert "is: 1" in ros2("param", "get", "--no-daemon", "--spin-time", "3", node, "max_replans")

    running = system.send(waiting()).reach()
    os.killpg(launch.pid, signal.SIGINT)
    assert running.result().error_code is ErrorCode.SHUTDOWN
    assert launch.wait(PATIENCE_S) == 0
    log = system.log("launch")
    assert log.count("process has finished cleanly") == 3 and "Traceback" not in log, log


def test_launch_starts_killed_nodes_again_and_the_next_goal_works(system):
    given = (f"namespace:={system.namespace}", "respawn:=true", "connect_timeout_s:=60")
    launch = system.spawn("launch", ["ros2", *LAUNCH, *given], start_new_session=True)
    assert system.run("open the fridge").success
    for child in psutil.Process(launch.pid).children():
        assert is_restartable(child)
        child.kill()
    until(lambda: system.log("launch").count("process started") == 6)
    until(lambda: system.run("make coffee").success)


def test_the_launch_arguments_are_described():
    printed = ros2(*LAUNCH, "--show-args")
    for name in ("sim", "scene_dir", "method", "namespace", "params_file", "log_level"):
        assert f"'{name}':" in printed
    assert "no description given" not in printed


@pytest.mark.parametrize(
    ("argument", "cause"),
    [("max_replans:=many", "must be a whole number"), ("scen:=bedroom", "Did you mean 'scene'")],
)
def test_a_bad_launch_argument_is_named(argument, cause):
    printed = ros2(*LAUNCH, argument)
    assert cause in printed and "Traceback" not in printed
