"""What a goal leaves behind when it is stopped in the middle of a step."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode
from support.ros import System, until, waiting

STEPS = (Step("Navigate", "Faucet"), Step("TurnOn", "Faucet"), *waiting().steps)


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with System(tmp_path_factory.mktemp("nodes")) as system:
        yield system.start("planner", preempt=True).start("skill_executor", "goal_checker")


@pytest.mark.parametrize("code", [ErrorCode.CANCELED, ErrorCode.PREEMPTED])
def test_a_tap_that_is_left_running_is_named(system, code):
    running = system.send(TaskRequest(scene="kitchen", steps=STEPS))
    until(lambda: any(p.step_index == 2 for p in running.progress) or running.future.done())
    if code is ErrorCode.CANCELED:
        running.deadline.cancel()
        running.result()
    after = system.send(waiting(0.01)).result()
    result = running.result()
    assert result.error_code is code
    assert "leaves the faucet running" in result.message
    assert after.world.of_type("Faucet")[0].is_toggled
