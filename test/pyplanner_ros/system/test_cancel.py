"""A cancel in each phase. The planner runs in this process, so that it can be held in any."""

import functools
import threading

import pytest
from rclpy.parameter import Parameter

from pyplanner.core.protocols import StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_ros.planner.node import PlannerNode
from pyplanner_ros.planner.robot import TopicRobot
from pyplanner_ros.planner.task import Task
from support.ros import PATIENCE_S, Probe, System, until

REQUESTS = {
    Phase.SEARCHING: {"task": "pick up the egg"},  # It is in the fridge, out of sight.
    Phase.CHECKING: {"steps": (Step("RotateLeft"),)},
}


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    patient = [Parameter("connect_timeout_s", value=PATIENCE_S)]
    planner = functools.partial(PlannerNode, parameter_overrides=patient)
    with System(tmp_path_factory.mktemp("nodes")) as system:
        system.start("skill_executor", "goal_checker", knowledge="seen")
        with Probe(system.namespace, planner):
            yield system


def slipping(unlucky_id, execute=TopicRobot.execute):
    def slip(robot, step, *, task_id, deadline):
        if task_id == unlucky_id and step.action == "Open":
            return StepReport(robot.observe(deadline), ErrorCode.STEP_FAILED, "It slipped.")
        return execute(robot, step, task_id=task_id, deadline=deadline)

    return slip


@pytest.mark.parametrize(
    ("phase", "stuck"),
    [(phase, False) for phase in Phase if phase is not Phase.DONE] + [(Phase.EXECUTING, True)],
)
def test_a_cancel_ends_the_goal_once_and_the_next_works(system, monkeypatch, phase, stuck):
    """A loop that is `stuck` ignores the cancel until the next goal has ended."""
    request = TaskRequest(scene="kitchen", **REQUESTS.get(phase, {"task": "open the fridge"}))
    held, released, report = threading.Event(), threading.Event(), Task.report

    def hold(task, progress):
        report(task, progress)
        if progress.task_id == request.task_id and progress.phase is phase and not held.is_set():
            held.set()
            until(lambda: released.is_set() if stuck else task.deadline.canceled)

    monkeypatch.setattr(Task, "report", hold)
    if phase is Phase.REPLANNING:
        monkeypatch.setattr(TopicRobot, "execute", slipping(request.task_id))
    seen = []
    stop_watching = system.client.watch(seen.append)
    running = system.send(request)
    until(lambda: held.is_set() or running.future.done())
    running.deadline.cancel()
    assert running.result().outcome is Outcome.CANCELED
    assert system.run("close the fridge").success
    released.set()
    stop_watching()
    assert sum(bool(s.result and s.result.task_id == request.task_id) for s in seen) == 1


def test_with_make_safe_a_canceled_step_is_followed_by_switching_off(tmp_path):
    with System(tmp_path) as system:
        system.start(on_cancel="make_safe", connect_timeout_s=PATIENCE_S)
        steps = (Step("TurnOn", "Faucet"), Step("Wait", arguments={"seconds": 30}))
        running = system.send(TaskRequest(steps=(*steps, Step("TurnOff", "Faucet"))))
        until(lambda: any(p.step_index > 1 for p in running.progress))
        running.deadline.cancel()
        result = running.result()
        assert result.outcome is Outcome.CANCELED and result.steps[-1].step.action == "TurnOff"
        assert not result.world.of_type("Faucet")[0].is_toggled
