"""A cancel in each phase. The planner runs in this process, so that it can be held in any."""

import functools
import threading

import pytest
from rclpy.parameter import Parameter

from pyplanner.errors import Outcome
from pyplanner.task.request import TaskRequest
from pyplanner.task.result import Phase
from pyplanner_ros.planner.node import PlannerNode
from pyplanner_ros.planner.task import Task
from support.ros import PATIENCE_S, Probe, System, until

HIDDEN = "pick up the egg"
"""The egg is in the fridge, so this needs a search."""


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    patient = [Parameter("connect_timeout_s", value=PATIENCE_S)]
    planner = functools.partial(PlannerNode, parameter_overrides=patient)
    with System(tmp_path_factory.mktemp("nodes")) as system:
        system.start("skill_executor", "goal_checker", knowledge="seen")
        with Probe(system.namespace, planner):
            yield system


@pytest.mark.parametrize("stuck", [False, True], ids=["", "stuck"])
@pytest.mark.parametrize("phase", [phase for phase in Phase if phase is not Phase.DONE])
def test_a_cancel_ends_the_goal_once_and_the_next_works(system, monkeypatch, phase, stuck):
    """A loop that is `stuck` ignores the cancel until the next goal has ended."""
    request = TaskRequest(HIDDEN, scene="kitchen")
    held, released, report = threading.Event(), threading.Event(), Task.report

    def hold(task, progress):
        report(task, progress)
        if progress.task_id == request.task_id and progress.phase is phase and not held.is_set():
            held.set()
            until(lambda: released.is_set() if stuck else task.deadline.canceled)

    monkeypatch.setattr(Task, "report", hold)
    if phase is Phase.REPLANNING:  # The first effect that is checked is found missing.
        faults = iter(["it slipped"])
        monkeypatch.setattr(
            "pyplanner.household.Expectation.unmet_effect", lambda *_: next(faults, "")
        )
        request = TaskRequest("open the fridge", scene="kitchen")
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
