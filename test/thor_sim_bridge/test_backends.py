"""Strictness and the labelled fallback. No test here lets AI2-THOR look for a download."""

import sys
import threading

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from support.robots import Bench, soon, stand_in, thor_home  # noqa: F401
from thor_sim_bridge import RobotSettings, SimRobot
from thor_sim_bridge.unity import prerequisites

# ruff: noqa: F811


def without_a_player(home, **settings):
    return RobotSettings(sim="ai2thor", thor_executable=str(home / "absent"), **settings)


def test_ai2thor_that_cannot_start_is_an_error(thor_home):
    robot = SimRobot(without_a_player(thor_home))
    with pytest.raises(PlannerError, match=r"no program at .*--thor-executable") as raised:
        robot.observe(soon())
    assert (raised.value.code, robot.backend) == (ErrorCode.SIMULATOR_START, "ai2thor")


def test_the_fallback_is_named_in_every_state(thor_home):
    bench = Bench(SimRobot(without_a_player(thor_home, allow_fallback=True)))
    states = [bench.world, bench.go("Grab", "Mug"), bench.robot.reset("bedroom", soon())]
    assert {state.backend for state in states} == {"embedded (fallback)"}
    assert "no program at" in bench.robot.fallback_reason


def test_a_player_that_dies_at_launch_falls_back_too(thor_home):
    with SimRobot(stand_in("--crash-on", "launch", allow_fallback=True)) as robot:
        assert robot.observe(soon()).backend == "embedded (fallback)"


def test_the_fallback_does_not_swap_one_scene_for_another(thor_home):
    robot = SimRobot(without_a_player(thor_home, allow_fallback=True, scene="FloorPlan7"))
    with pytest.raises(PlannerError, match=r"cannot start.*no scene 'FloorPlan7'") as raised:
        robot.observe(soon())
    assert raised.value.code is ErrorCode.UNKNOWN_SCENE


@pytest.fixture
def linux_pc(thor_home, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr(prerequisites, "has_vulkan", lambda: False)
    monkeypatch.setenv("PATH", str(thor_home))
    return monkeypatch


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({}, "There is no X display. Set DISPLAY"),
        ({"thor_platform": "CloudRendering"}, "apt install libvulkan1"),
        ({"thor_executable": "'unclosed"}, "cannot be read as a command"),
        ({"thor_executable": __file__}, "chmod +x"),
        ({"thor_executable": "x" * 5000}, "no program at"),
    ],
)
def test_what_is_missing_is_named_with_its_fix(linux_pc, settings, said):
    assert said in str(prerequisites.first_obstacle(RobotSettings(**settings)))


def test_the_machine_and_the_environment_are_checked(linux_pc):
    settings = RobotSettings(thor_display=":0")
    assert prerequisites.first_obstacle(settings) is None
    linux_pc.setenv("CUDA_VISIBLE_DEVICES", "0")
    assert "runs vulkaninfo" in str(prerequisites.first_obstacle(settings))
    linux_pc.setattr("platform.machine", lambda: "aarch64")
    assert "Linux on aarch64" in str(prerequisites.first_obstacle(settings))
    linux_pc.setattr("platform.system", lambda: "Windows")
    assert "WSL 2" in str(prerequisites.first_obstacle(settings))
    linux_pc.setitem(sys.modules, "ai2thor", None)
    assert "pip install ai2thor==5.0.0" in str(prerequisites.first_obstacle(settings))


@pytest.mark.parametrize("hangs", [False, True])
def test_the_platform_is_passed_on_and_a_download_that_fails_is_explained(linux_pc, hangs):
    asked, release = [], threading.Event()

    def find_build(self, local_build, commit_id, branch, platform):
        asked.append(platform.name())
        release.wait(60 if hangs else 0)
        raise ValueError("Invalid commit_id: f08 - no build exists for arch=Linux")

    linux_pc.setattr("ai2thor.controller.Controller.find_build", find_build)
    linux_pc.setattr(prerequisites, "has_vulkan", lambda: True)
    settings = RobotSettings(
        sim="ai2thor", thor_platform="cloudrendering", thor_download_timeout_s=1
    )
    with pytest.raises(PlannerError, match="check the network") as raised:
        SimRobot(settings).observe(soon())
    release.set()
    assert ("no answer for 1 s" if hangs else "no build exists") in raised.value.message
    assert asked == ["CloudRendering"]
