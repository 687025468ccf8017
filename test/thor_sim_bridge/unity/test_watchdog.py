"""The real client in front of a stand-in player that crashes and hangs."""

import dataclasses
import shlex
import subprocess
import sys
import threading
import time

import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from support.robots import (  # noqa: F401
    Bench,
    eventually,
    processes_at_home,
    soon,
    stand_in,
    stand_in_command,
    thor_home,
)
from thor_sim_bridge import SimRobot

# ruff: noqa: F811


def error_of(call, *arguments, **options):
    with pytest.raises(PlannerError) as raised:
        call(*arguments, **options)
    return raised.value


def client_threads():
    return [thread for thread in threading.enumerate() if thread.name == "ai2thor"]


@pytest.mark.parametrize(
    ("fault", "said"),
    [("--crash-on", "died of signal 11"), ("--hang-on", "no answer for 2 s")],
)
def test_a_player_that_is_lost_in_a_step_is_replaced_for_the_next_task(thor_home, fault, said):
    settings = stand_in(fault, "PickupObject", "--once", thor_home / "done", thor_step_timeout_s=2)
    with SimRobot(settings) as robot:
        bench = Bench(robot)
        last = bench.do("Navigate", "Apple")
        error = error_of(bench.run, bench.step("Grab", "Apple"))
        assert error.code is ErrorCode.SIMULATOR_CRASH
        assert said in error.message
        assert "during PickupObject" in error.message
        assert not robot.alive
        assert eventually(lambda: not processes_at_home(thor_home))
        assert client_threads() == []
        assert robot.truth() is last
        assert error_of(bench.run, Step("Wait")).code is ErrorCode.SIMULATOR_CRASH

        assert robot.observe(soon()).epoch == last.epoch + 1
        assert bench.go("Grab", "Apple").held


def test_a_player_that_dies_while_idle_is_replaced_but_no_stale_step_runs(thor_home):
    with SimRobot(stand_in()) as robot:
        robot.reset("bedroom", soon())
        for process in processes_at_home(thor_home):
            process.kill()
        assert eventually(lambda: not robot.alive)
        report = robot.execute(Step("Crouch"), task_id="next", deadline=soon())
        assert report.error_code is ErrorCode.PRECONDITION
        assert "restarted" in report.message
        assert (report.world.scene, report.world.agent.is_standing) == ("bedroom", True)


@pytest.mark.parametrize(
    ("fault", "moment", "said"),
    [
        ("--crash-on", "launch", "died of signal 11"),
        ("--crash-on", "first-event", "died of signal 11"),
        ("--crash-on", "Initialize", "died of signal 11"),
        ("--hang-on", "launch", "no answer for 1 s during start-up"),
        ("--hang-on", "first-event", "no answer for 1 s during start-up"),
    ],
)
def test_a_start_that_fails_says_why_and_how_to_mend_it(thor_home, fault, moment, said):
    limit_s = 1 if fault == "--hang-on" else 60
    with SimRobot(stand_in(fault, moment, thor_start_timeout_s=limit_s)) as robot:
        error = error_of(robot.observe, soon())
        assert error.code is ErrorCode.SIMULATOR_START
        assert said in error.message
        assert "--thor-platform CloudRendering" in error.message
        assert fault == "--hang-on" or f"on request at {moment}" in error.message
        assert client_threads() == []


def test_a_cancel_does_not_wait_for_a_start_that_hangs(thor_home):
    deadline = soon()
    watcher = threading.Thread(
        target=lambda: (eventually(lambda: processes_at_home(thor_home)), deadline.cancel())
    )
    watcher.start()
    robot = SimRobot(stand_in("--hang-on", "launch", allow_fallback=True))
    assert error_of(robot.observe, deadline).code is ErrorCode.CANCELED
    watcher.join()
    assert not robot.alive


def test_a_timeout_does_not_wait_for_a_slow_action_whose_effect_still_shows(thor_home):
    with SimRobot(stand_in("--slow-on", "Crouch")) as robot:
        first = robot.observe(soon())
        began = time.monotonic()
        error = error_of(robot.execute, Step("Crouch"), task_id="a", deadline=soon(0.2))
        assert (error.code, time.monotonic() - began < 0.9) == (ErrorCode.TIMEOUT, True)
        world = robot.observe(soon())
        assert (world.epoch, world.agent.is_standing) == (first.epoch, False)


def test_closing_ends_a_step_that_hangs(thor_home):
    robot = SimRobot(stand_in("--hang-on", "Crouch"))
    robot.observe(soon())
    closer = threading.Timer(0.3, robot.close)
    closer.start()
    error = error_of(robot.execute, Step("Crouch"), task_id="a", deadline=soon(20))
    closer.join()
    assert error.code is ErrorCode.SIMULATOR_CRASH


def test_blinds_are_refused_before_they_hang_the_player(thor_home):
    with SimRobot(stand_in(scene="bedroom", thor_step_timeout_s=5)) as robot:
        bench = Bench(robot)
        bench.do("Navigate", "Blinds")
        action = "Close" if bench["Blinds"].is_open else "Open"
        assert "hangs AI2-THOR" in bench.refused(action, "Blinds", code=ErrorCode.UNSUPPORTED)
        assert robot.alive


def test_an_unknown_scene_is_no_reason_to_fall_back_or_to_restart(thor_home):
    with SimRobot(stand_in(scene="kitchn", allow_fallback=True)) as robot:
        error = error_of(robot.observe, soon())
        assert (error.code, "'kitchen'" in error.message) == (ErrorCode.UNKNOWN_SCENE, True)
        before = robot.reset("kitchen", soon())
        assert error_of(robot.reset, "FloorPlan999", soon()).code is ErrorCode.UNKNOWN_SCENE
        assert robot.observe(soon()) is before
        assert before.backend == "ai2thor (stand-in)"


def test_the_children_of_a_wrapper_script_are_ended_too(thor_home):
    wrapper = thor_home / "my player.sh"
    wrapper.write_text(f'#!/bin/sh\nsleep 100 &\n{stand_in_command()} "$@"\n')
    wrapper.chmod(0o755)
    with SimRobot(dataclasses.replace(stand_in(), thor_executable=str(wrapper))) as robot:
        robot.observe(soon())
        assert "sleep" in [process.name() for process in processes_at_home(thor_home)]


@pytest.mark.parametrize("ending", ["os.kill(os.getpid(), 9)", "sys.exit(0)"])
def test_no_player_outlives_an_owner_that_does_not_close_it(thor_home, ending):
    program = f"""
import contextlib, os, sys
from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError
from thor_sim_bridge import RobotSettings, SimRobot
robot = SimRobot(RobotSettings(sim="ai2thor", scene="kitchen", thor_executable=sys.argv[1]))
robot.observe(Deadline(60))
with contextlib.suppress(PlannerError):
    robot.command("Crouch", Deadline(0.3))
print(robot.alive, flush=True)
{ending}
"""
    command = [sys.executable, "-c", program, stand_in_command("--hang-on", "Crouch")]
    owner = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (owner.stdout, owner.stderr) == ("True\n", "")


def test_the_settings_reach_the_player(thor_home):
    settings = stand_in(
        thor_quality="low", thor_display="4242", camera_width=320, camera_height=300
    )
    with SimRobot(settings) as robot:
        assert robot.event.frame.shape == (300, 320, 3)
        player = processes_at_home(thor_home)[-1]
        assert "-screen-quality 2 -screen-width 320" in shlex.join(player.cmdline())
        assert player.environ()["DISPLAY"] == ":4242"
