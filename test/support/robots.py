"""Simulated robots for tests: on the embedded simulator, the stand-in player, or real Unity.

Import `kitchen` with `any_simulator`, and each case runs on all three. Unity needs
RUN_UNITY_TESTS=1, and reads THOR_EXECUTABLE, THOR_PLATFORM and THOR_DISPLAY.
"""

import os
import shlex
import sys
import time

import psutil
import pytest

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode
from thor_sim_bridge import RobotSettings, SimRobot

SOURCES = os.pathsep.join(filter(None, sys.path))


def soon(seconds=120):
    return Deadline(seconds)


def stand_in_command(*options):
    return shlex.join([sys.executable, "-m", "thor_sim_bridge.standin", *map(str, options)])


def stand_in(*options, **settings):
    """Settings that put the real client in front of the stand-in player."""
    small = {"scene": "kitchen", "camera_width": 64, "camera_height": 48}
    command = stand_in_command(*options)
    return RobotSettings(sim="ai2thor", thor_executable=command, **small | settings)


def isolate(patch, home):
    """Keep the client from the user's own builds, displays and GPUs."""
    pytest.importorskip("ai2thor")
    patch.setenv("HOME", str(home))
    patch.setenv("PYTHONPATH", SOURCES)
    patch.setattr("thor_sim_bridge.unity.prerequisites.X_SOCKETS", home / "no-sockets")
    for name in ("DISPLAY", "CUDA_VISIBLE_DEVICES", "XDG_CACHE_HOME"):
        patch.delenv(name, raising=False)


@pytest.fixture
def thor_home(monkeypatch, tmp_path):
    """A scratch home for AI2-THOR's client. The test fails if it leaves a process behind."""
    isolate(monkeypatch, tmp_path)
    yield tmp_path
    assert eventually(lambda: not processes_at_home(tmp_path)), processes_at_home(tmp_path)


def processes_at_home(home):
    """The living processes that were started with this scratch home."""
    return [
        process
        for process in psutil.process_iter(["environ", "status"])
        if (process.info["environ"] or {}).get("HOME") == str(home)
        and process.info["status"] != psutil.STATUS_ZOMBIE
    ]


def eventually(condition, timeout_s=20):
    end = time.monotonic() + timeout_s
    while not condition():
        if time.monotonic() > end:
            return False
        time.sleep(0.02)
    return True


class Bench:
    """A robot that is given steps by type, and that keeps the name of each action it sends."""

    def __init__(self, robot):
        self.robot = robot
        self.sent = []
        robot.add_listener(lambda: self.sent.append(robot.event.metadata["lastAction"]))

    @classmethod
    def embedded(cls, **settings):
        return cls(SimRobot(RobotSettings(**settings)))

    @property
    def world(self):
        return self.robot.truth()

    def __getitem__(self, name):
        """The object with this id, or the first of this type that is not shut away."""
        world = self.world
        if name in world.by_id:
            return world.by_id[name]
        return min(world.by_type[name], key=lambda obj: (bool(world.shut_in(obj)), obj.object_id))

    def step(self, action, obj="", target="", **arguments):
        ids = [self[name].object_id if name else "" for name in (obj, target)]
        return Step(action, object_id=ids[0], target_id=ids[1], arguments=arguments)

    def run(self, step):
        return self.robot.execute(step, task_id="test", deadline=soon())

    def do(self, action, obj="", target="", **arguments):
        report = self.run(self.step(action, obj, target, **arguments))
        assert report.error_code is ErrorCode.NONE, report.message
        return report.world

    def go(self, action, obj="", target="", **arguments):
        """Navigate to where the step happens, and do it."""
        self.do("Navigate", target or obj)
        return self.do(action, obj, target, **arguments)

    def refused(self, action, obj="", target="", code=ErrorCode.PRECONDITION, **arguments):
        """The message of a step that must fail with `code` and change nothing."""
        before = self.world
        report = self.run(self.step(action, obj, target, **arguments))
        assert report.error_code is code, report.message
        assert (report.world.objects, report.world.agent) == (before.objects, before.agent)
        return report.message

    def raw(self, action, **arguments):
        return self.robot.command(action, soon(), **arguments)

    def force(self, action, obj, **arguments):
        event = self.raw(action, objectId=self[obj].object_id, forceAction=True, **arguments)
        assert event["lastActionSuccess"], event["errorMessage"]


_UNITY = ["real_unity"] if os.environ.get("RUN_UNITY_TESTS") == "1" else []


@pytest.fixture(scope="module", params=["embedded", "stand_in", *_UNITY])
def any_simulator(request, tmp_path_factory):
    """The built-in kitchen in process; FloorPlan1 through the real client."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "embedded":
            settings = RobotSettings()
        elif request.param == "stand_in":
            isolate(patch, tmp_path_factory.mktemp("home"))
            scenes = request.getfixturevalue("scene_dir")
            settings = stand_in("--scene-dir", scenes, scene="FloorPlan1")
        else:
            given = {name.lower(): value for name, value in os.environ.items()}
            thor = {name: value for name, value in given.items() if name.startswith("thor_")}
            settings = RobotSettings(sim="ai2thor").updated(thor)
        bench = Bench(SimRobot(settings))
        try:
            bench.robot.observe(soon(settings.longest_start_s))
        finally:
            patch.undo()
    with bench.robot:
        yield bench


@pytest.fixture
def kitchen(any_simulator):
    any_simulator.robot.reset("", soon())
    any_simulator.sent.clear()
    return any_simulator
