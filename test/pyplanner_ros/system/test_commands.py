"""scripts/demo, `pyplanner up` and `pyplanner send`, as a user runs them."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from pyplanner.errors import ErrorCode
from support.ros import PATIENCE_S, PYPLANNER, ROOT, until, waiting

WAIT = '[{"action": "Wait", "arguments": {"seconds": 30}}]'


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, **options)


def up(system):
    command = [*PYPLANNER, "up", "--namespace", system.namespace, "--connect-timeout-s", "60"]
    process = system.spawn("up", command, start_new_session=True)
    assert system.run("open the fridge").success
    return process, psutil.Process(process.pid).children(recursive=True)


def all_ended(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


@pytest.mark.skipif("PYPLANNER_PINS" not in os.environ, reason="not run by scripts/test")
def test_the_demo_makes_coffee_and_shows_goal_steps_and_evidence(tmp_path):
    # In a colcon workspace, the script would first spend minutes on a set-up of its own.
    is_set_up = Path(sys.prefix).is_relative_to(ROOT / ".ros-env")
    demo = [ROOT / "scripts" / "demo"] if is_set_up else [*PYPLANNER, "up", "--demo"]
    done = run(*demo, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    labels = [line.split()[0] for line in done.stdout.splitlines()]
    assert labels[0] == "Goal" and labels.count("Step") >= 4 and "Evidence" in labels
    assert "coffee" in done.stdout and "success" in done.stdout
    assert "Traceback" not in done.stderr


def test_send_prints_json_and_exits_by_outcome_and_ctrl_c_cancels_or_aborts(system):
    process, nodes = up(system)
    send = (*PYPLANNER, "send", "--namespace", system.namespace)

    done = run(*send, "make coffee", "--json")
    printed = json.loads(done.stdout)
    assert (done.returncode, printed["outcome"], printed["backend"]) == (0, "success", "embedded")
    assert any(obj["fillLiquid"] == "coffee" for obj in printed["world"]["objects"])
    assert run(*send, "flurble the wug").returncode == 1
    assert run(*send, "").returncode == 2

    seen = []
    system.client.watch(seen.append)
    sender = system.spawn("send", [*send, "--json", "--steps", WAIT], stdout=subprocess.PIPE)
    until(lambda: seen[-1].progress.phase == "executing")
    sender.send_signal(signal.SIGINT)
    assert json.loads(sender.communicate(timeout=PATIENCE_S)[0])["outcome"] == "canceled"

    running = system.send(waiting()).reach()
    os.killpg(process.pid, signal.SIGINT)
    assert running.result().error_code is ErrorCode.SHUTDOWN
    assert process.wait(PATIENCE_S) == 0
    assert len(nodes) == 3 and all_ended(nodes)
    assert "Traceback" not in system.log("up") + system.log("send")


def test_no_node_outlives_a_killed_up(system):
    process, nodes = up(system)
    process.kill()
    assert nodes and until(lambda: all_ended(nodes))


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ((*PYPLANNER, "up", "--sim", "gazebo"), 2, "sim must be one of"),
        ((*PYPLANNER, "up", "--method", "Verfied"), 2, "Did you mean"),
        ((*PYPLANNER, "send", "x", "--namespace", "no good"), 2, "not a ROS namespace"),
        (
            (sys.executable, "-m", "pyplanner_ros", "goal_checker", "--ros-args", "-p", "scen:=a"),
            2,
            "Did you mean 'scene'",
        ),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(command, status, cause):
    done = run(*command)
    assert done.returncode == status and cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("missing", "remedy"), [("rclpy", "scripts/env"), ("pyplanner_msgs", "ln -s")]
)
def test_a_missing_part_of_ros_is_explained(missing, remedy):
    code = (
        f"import sys; sys.modules[{missing!r}] = None\n"
        "from pyplanner_ros.main import run_node; sys.exit(run_node('planner'))"
    )
    done = run(sys.executable, "-c", code)
    assert done.returncode == 1 and remedy in done.stderr and "Traceback" not in done.stderr
