"""What an interrupted task leaves behind, and says that it does."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner_app.local import LocalSystem
from support.worlds import goal, steps
from thor_sim_bridge import SimRobot

CHORES = goal(
    *("switched_on Toaster", "open Fridge", "switched_on Faucet", "held Apple stage=1"),
    "near Book stage=2",
)


def running(system):
    return {o.object_type for o in system.robot.truth().objects if o.is_toggled} - {"LightSwitch"}


def interrupted(system, code=ErrorCode.CANCELED):
    """Stop the chores before their last step."""
    deadline = Deadline(60)

    def stop(progress):
        if progress.steps and progress.step_index == len(progress.steps) - 1:
            deadline.cancel(code, "Stopped.")

    return system.run(TaskRequest(goal=CHORES), deadline=deadline, on_progress=stop)


@pytest.mark.parametrize("code", [ErrorCode.CANCELED, ErrorCode.PREEMPTED, ErrorCode.TIMEOUT])
def test_the_message_names_what_is_left_running_open_and_held(code):
    system = LocalSystem()
    result = interrupted(system, code)
    assert (result.error_code, running(system)) == (code, {"Toaster", "Faucet"})
    assert result.message == (
        "Stopped. The task leaves the toaster running, the faucet running, the fridge open and "
        "the apple in the robot's hand."
    )


@pytest.mark.parametrize("code", [ErrorCode.CANCELED, ErrorCode.PREEMPTED, ErrorCode.TIMEOUT])
def test_make_safe_first_switches_off_what_the_task_switched_on_and_nothing_else(code):
    system = LocalSystem({"on_cancel": "make_safe"})
    result = interrupted(system, code)
    assert (result.error_code, running(system)) == (code, set())
    assert system.robot.truth().of_type("LightSwitch")[0].is_toggled
    assert "running" not in result.message
    assert "the fridge open" in result.message


def test_making_safe_has_a_deadline_of_its_own():
    values = {"on_cancel": "make_safe", "make_safe_timeout_s": 0.001, "navigation": "walk"}
    system = LocalSystem(values | {"walk_speed_m_s": 50})
    result = interrupted(system)
    assert result.outcome is Outcome.CANCELED
    assert running(system)
    assert "running" in result.message


@pytest.mark.parametrize(("mode", "left"), [("stop", {"Faucet"}), ("make_safe", set())])
def test_a_step_that_is_cut_short_may_have_had_its_effect(monkeypatch, mode, left):
    execute = SimRobot.execute

    def answer_too_late(robot, step, *, task_id, deadline):
        report = execute(robot, step, task_id=task_id, deadline=deadline)
        if step.action == "TurnOn":
            deadline.cancel()
            raise PlannerError(ErrorCode.CANCELED, "Stopped.")
        return report

    monkeypatch.setattr(SimRobot, "execute", answer_too_late)
    system = LocalSystem({"on_cancel": mode})
    result = system.run(TaskRequest(goal=goal("switched_on Faucet")))
    assert (result.outcome, running(system)) == (Outcome.CANCELED, left)
    assert ("(TurnOn Faucet) was not observed" in result.message) == bool(left)


def test_a_failure_says_so_too():
    system = LocalSystem({"max_steps": 4})
    result = system.run(TaskRequest(steps=steps("Open Fridge, Grab Egg, Place Egg Sink")))
    assert result.outcome is Outcome.FAILED
    assert "leaves the fridge open and the egg in the robot's hand." in result.message
