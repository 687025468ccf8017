import subprocess
import sys

from pyplanner.errors import ErrorCode
from support.ros import ROOT

EXAMPLE = ROOT / "examples" / "another_robot.py"


def test_the_example_robot_does_a_task_through_the_real_planner_and_checker(system):
    system.start("planner", "goal_checker", connect_timeout_s=60.0)
    robot = system.start_script(EXAMPLE)
    result = system.run("put the mug on the shelf and turn on the lamp")
    assert result.success and result.backend == "rail robot", result.message
    assert result.world.by_id["mug"].parent_receptacles == ("shelf",)
    assert result.world.by_id["lamp"].is_toggled
    assert system.run("turn off the lamp", scene="kitchen").error_code is ErrorCode.UNKNOWN_SCENE
    assert system.run("turn off the lamp").success
    robot.terminate()
    assert robot.wait(15) == 0


def test_the_example_loads_no_simulator_code():
    code = f"import runpy, sys; runpy.run_path({str(EXAMPLE)!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert "pyplanner_ros.executor.server" in loaded and "thor_sim_bridge" not in loaded
