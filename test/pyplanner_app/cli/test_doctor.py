import json
import sys

import pytest

from pyplanner.models import ModelSettings
from pyplanner_app.cli.main import main
from pyplanner_app.doctor import simulator
from pyplanner_app.doctor.finding import Probe, Status, probe
from pyplanner_app.doctor.model import check_model
from pyplanner_app.doctor.ros import check_ros
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, Fault, ScriptedServer, closed_url
from support.robots import stand_in_command, thor_home  # noqa: F401
from thor_sim_bridge import RobotSettings

# ruff: noqa: F811


def test_a_working_set_up_passes(thor_home, capsys):
    with ScriptedServer("Yes") as server:
        thor = ["--sim", "ai2thor", "--scene", "bedroom", "--thor-executable", stand_in_command()]
        status = main(["doctor", "--json", "--host", server.url, *thor])
    report = json.loads(capsys.readouterr().out)
    checks = {check["subject"]: check for check in report["checks"]}
    assert (status, report["ok"]) == (0, True), report
    assert {"ROS 2", "Interfaces", "Model", "AI2-THOR", "Display", "Vulkan"} < set(checks)
    assert "ai2thor (stand-in) loads bedroom" in checks["Player"]["detail"]
    assert all(check["fix"] for check in checks.values() if check["status"] != "ok")


def test_each_problem_is_printed_with_its_fix(thor_home, capsys):
    status = main(["doctor", "--host", closed_url(), "--sim", "ai2thor"])
    out = capsys.readouterr().out
    assert status == 1
    assert "Fix: Start it with `ollama serve`" in out
    assert "Fix: Set DISPLAY" in out
    assert out.endswith("To fix: Model, Display.\n")


@pytest.mark.parametrize(
    ("reply", "status", "fix"),
    [
        (Answer("Y", stop="length"), Status.OK, ""),
        (Fault(404, "model 'tiny' not found"), Status.PROBLEM, "ollama pull tiny"),
    ],
)
def test_the_model_server_is_asked_for_one_token(reply, status, fix):
    with ScriptedServer(reply) as server:
        (finding,) = check_model(ModelSettings(host=server.url, model="tiny"), "")
    assert (finding.status, fix in finding.fix) == (status, True)
    assert server.requests[0].body["options"]["num_predict"] == 1


def test_a_paid_service_is_only_checked_for_its_key(monkeypatch):
    monkeypatch.setattr("pyplanner.models.ChatModel.chat", lambda *a, **k: pytest.fail("paid"))
    (lacking,) = check_model(ModelSettings(provider="openai"), "")
    (keyed,) = check_model(ModelSettings(provider="openai"), "sk-proj-secret")
    assert (lacking.status, keyed.status) == (Status.PROBLEM, Status.OK)
    assert "OPENAI_API_KEY" in lacking.fix
    assert "secret" not in keyed.detail


def test_no_ros_is_a_choice_but_half_of_one_is_a_problem(monkeypatch):
    monkeypatch.setitem(sys.modules, "rclpy", None)
    monkeypatch.delenv("ROS_DISTRO", raising=False)
    assert {finding.status for finding in check_ros()} == {Status.OPTIONAL}
    monkeypatch.setenv("ROS_DISTRO", "jazzy")
    answers = iter([Probe(False, "no _rclpy"), Probe(True, "rmw_x"), Probe(False, "no msgs")])
    monkeypatch.setattr("pyplanner_app.doctor.ros.probe_python", lambda code: next(answers))
    ros, _ = check_ros()
    assert (ros.status, "Python that ROS 2 was built for" in ros.fix) == (Status.PROBLEM, True)
    _, interfaces = check_ros()
    assert (interfaces.status, "colcon build" in interfaces.fix) == (Status.PROBLEM, True)


@pytest.mark.parametrize(
    ("script", "status", "said"),
    [
        ("echo '  deviceName = Big GPU'", Status.OK, "Big GPU"),
        ("echo 'ERROR_INCOMPATIBLE_DRIVER' >&2; exit 1", Status.PROBLEM, "INCOMPATIBLE_DRIVER"),
    ],
)
def test_cloud_rendering_needs_a_vulkan_device(thor_home, monkeypatch, script, status, said):
    tool = thor_home / "vulkaninfo"
    tool.write_text(f"#!/bin/sh\n{script}\n")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(thor_home))
    monkeypatch.setattr("thor_sim_bridge.unity.prerequisites.has_vulkan", lambda: True)
    monkeypatch.setattr(simulator, "probe_python", lambda code: Probe(True, "5.0.0"))
    settings = RobotSettings(sim="ai2thor", thor_platform="CloudRendering")
    found = {f.subject: f for f in simulator.check_simulators(settings, start=False)}
    assert (found["Vulkan"].status, said in found["Vulkan"].detail) == (status, True)
    assert found["Display"].status is Status.OPTIONAL


def test_a_probe_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr("pyplanner_app.doctor.finding.PROBE_TIMEOUT_S", 0.2)
    hung = probe([sys.executable, "-c", "import time; time.sleep(60)"])
    assert hung == Probe(False, "no answer within 0.2 s")
