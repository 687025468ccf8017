"""Sentences run to their verdicts through AI2-THOR's real client and the stand-in player."""

import json
import subprocess
import sys

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_app.cli.main import main
from pyplanner_app.local import LocalSystem
from support.robots import stand_in, stand_in_command, thor_home  # noqa: F401
from thor_sim_bridge import SimRobot

# ruff: noqa: F811

COFFEE = TaskRequest(task="make a cup of coffee")


def test_tasks_go_as_they_do_in_process(thor_home, scene_dir):
    tasks = [
        ("FloorPlan1", "put a chilled apple on the counter", Outcome.SUCCESS),
        ("FloorPlan1", "slice the bread", Outcome.SUCCESS),
        ("FloorPlan2", "make a cup of coffee", Outcome.SUCCESS),
        ("FloorPlan201", "sit on the sofa", Outcome.APPROXIMATE_SUCCESS),
    ]
    robot = SimRobot(stand_in("--scene-dir", scene_dir))
    lens = {"camera_width": 64, "camera_height": 48, "scene_dir": str(scene_dir)}
    with LocalSystem(robot=robot) as piped, LocalSystem(lens) as direct:
        for scene, task, outcome in tasks:
            request = TaskRequest(task=task, scene=scene)
            result, expected = piped.run(request), direct.run(request)
            assert (result.outcome, result.backend) == (outcome, "ai2thor (stand-in)"), (
                result.message
            )
            assert result.steps == expected.steps
            assert piped.robot.truth().objects == direct.robot.truth().objects


@pytest.mark.parametrize("fault", ["--crash-on", "--hang-on"])
def test_a_lost_player_ends_one_task_and_the_next_succeeds(thor_home, fault):
    settings = stand_in(fault, "PutObject", "--once", thor_home / "done", thor_step_timeout_s=2)
    with LocalSystem(robot=SimRobot(settings)) as system:
        lost = system.run(COFFEE)
        assert (lost.outcome, lost.error_code) == (Outcome.ERROR, ErrorCode.SIMULATOR_CRASH)
        assert system.run(COFFEE).outcome is Outcome.SUCCESS


@pytest.mark.parametrize(
    ("flags", "status", "outcome", "backend"),
    [
        ([], 1, "error", "ai2thor"),
        (["--allow-fallback"], 0, "success", "embedded (fallback)"),
    ],
)
def test_the_command_line_is_strict_unless_told(thor_home, capsys, flags, status, outcome, backend):
    thor = ["--sim", "ai2thor", "--thor-executable", stand_in_command("--crash-on", "launch")]
    assert main(["run", "make coffee", "--json", *thor, *flags]) == status
    result = json.loads(capsys.readouterr().out)
    assert (result["outcome"], result["backend"]) == (outcome, backend)


def test_the_stand_in_explains_itself_when_run_by_hand(thor_home):
    command = [sys.executable, "-m", "thor_sim_bridge.standin"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "--thor-executable" in done.stderr
