"""A domain from a folder, through the real nodes."""

import re
import subprocess
import sys

import pytest
from pyplanner_msgs.srv import GetFacts

from pyplanner.core.request import TaskRequest
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from support.ros import PATIENCE_S, ROOT, until

WAREHOUSE = ROOT / "examples" / "warehouse"
NODES = {"domain": str(WAREHOUSE), "connect_timeout_s": PATIENCE_S}


def test_the_warehouse_robot_loses_a_box_and_ends_in_an_observed_success(system):
    system.start("planner", "goal_checker", **NODES).start_script(WAREHOUSE / "robot.py")
    result = system.run("take box 1 to the dock")
    assert (result.outcome, result.backend) == (Outcome.SUCCESS, "forklift"), result.message
    assert result.metrics.replans == 1 and "proves only" not in result.message
    assert [record.step.action for record in result.steps].count("pick") == 2
    assert ("box_at", "box1", "dock") in result.world.facts
    assert re.search(r"replan 1: .*\(carrying forklift box1\) is false", system.log("planner"))


def test_the_warehouse_robot_imports_nothing_of_the_household():
    code = "import runpy, sys; runpy.run_path(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", code, WAREHOUSE / "robot.py"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "pyplanner_ros.executor.server" in modules
    assert not [name for name in modules if "household" in name or "thor_sim" in name]


def test_facts_and_objects_are_read_and_changed_while_the_symbolic_backend_runs(system, probe):
    system.start(**NODES)
    result = system.run("(box_at box1 dock)")
    assert result.success and result.backend == "symbolic" and "proves only" in result.message

    client = system.client
    client.update_facts(add_objects=["box9 - Box"], add=["(BOX_AT box9 Lab)"])
    client.update_facts(remove_objects=["box2"], remove=["(box_at box3 packing)"])
    known = probe.call(GetFacts, "get_facts", predicate="box_at")
    assert known.facts == ["(box_at box1 dock)", "(box_at box9 lab)"]
    assert "box9 - box" in known.objects and "box2 - box" not in known.objects
    assert system.run("take box 9 to the dock").success
    assert system.run("take box 3 to the dock").outcome is Outcome.INFEASIBLE

    with pytest.raises(PlannerError, match="Did you mean 'dock'") as caught:
        client.update_facts(add=["(scanned box1)", "(box_at box3 dok)"])
    assert caught.value.code is ErrorCode.INVALID_REQUEST
    assert probe.call(GetFacts, "get_facts", predicate="scanned").facts == []
    assert ("box_at", "box2", "shelves") in client.reset_scene().facts

    client.pause()
    running = system.send(TaskRequest("take box 2 to the dock"))
    until(lambda: any(progress.steps for progress in running.progress))
    client.update_facts(remove=["(box_at box2 shelves)"], add=["(box_at box2 packing)"])
    client.resume()
    result = running.result()
    assert result.success and "changed during the pause" in result.steps[0].message
    assert not any("shelves" in record.step.arguments["args"] for record in result.steps[1:])


def test_the_nav2_example_runs_on_upstreams_definitions(system):
    pytest.importorskip("nav2_msgs.action")
    pytest.importorskip("control_msgs.action")
    example = ROOT / "examples" / "nav2"
    remap = ("--ros-args", "-r", f"__ns:={system.namespace}")
    system.spawn("robot", [sys.executable, example / "pretend_robot.py", *remap])
    system.start(**NODES | {"domain": str(example)})
    until(lambda: (world := system.client.world) and not world.unknown)
    result = system.run("take parcel 1 to the office")
    assert result.success, result.message
    assert [r.step.action for r in result.steps] == ["undock", "go", "pick", "go", "drop"]
    assert system.run("recharge").success
