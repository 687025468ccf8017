from pathlib import Path

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from support.talking import needs_encoder

WAREHOUSE = Path(__file__).parents[4] / "examples" / "warehouse"


@pytest.fixture
def say():
    with LocalSystem({"domain": str(WAREHOUSE)}) as system:
        yield lambda task: system.run(TaskRequest(task))


def test_talk_is_set_aside_and_the_task_is_remembered(say):
    result = say("Morning! We are running late, so um take box 2 no wait box 1 to the dock, thanks")
    assert result.success
    assert {("box_at", "box1", "dock"), ("box_at", "box2", "shelves")} <= result.world.facts
    assert "Set aside 'we are running late'." in result.assumptions
    assert "box1" in say("what did you do?").message
    assert say("do that again").success


def test_a_remark_about_an_object_keeps_the_plan_off_it(say):
    result = say("The lab smells of paint. Take box 1 to the dock.")
    assert result.success
    assert not any("lab" in str(record.step) for record in result.steps)


def test_what_may_bear_on_the_task_is_asked_about(say):
    assert say("Hello. Take box 1 to the dock tomorrow.").outcome is Outcome.NEEDS_CLARIFICATION


@needs_encoder
def test_a_place_is_found_by_its_description(say):
    result = say("take box 1 to the place where the trucks get loaded")
    assert ("box_at", "box1", "dock") in result.world.facts
