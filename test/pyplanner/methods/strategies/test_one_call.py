import json

import pytest

from pyplanner.deadline import Deadline
from pyplanner.household.plan_validator import check_plan
from pyplanner.household.prompts import household_prompts
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX
from pyplanner.household.world_from_text import world_from_text
from pyplanner.methods.parsing import read_step
from pyplanner.methods.prompting import load_prompts
from support.scripted_methods import RIGHT, competent, plan, words


def test_direct_asks_for_steps_alone_and_cot_for_reasoning_first():
    assert list(plan("Direct", competent())[2][0].body["format"]["properties"]) == ["steps"]
    _, metrics, (request,) = plan("CoT", competent())
    assert list(request.body["format"]["properties"]) == ["reasoning", "steps"]
    assert metrics.extra["reasoning"] == "Because."


def test_reasoning_in_prose_is_read_from_a_server_that_ignores_the_schema():
    answer = f"<reasoning>The fridge is shut.</reasoning>\n```json\n{json.dumps(RIGHT)}\n```"
    steps, metrics, _ = plan("CoT", answer)
    assert (words(steps), metrics.extra["reasoning"]) == (RIGHT, "The fridge is shut.")


def test_few_shot_shows_three_worked_examples_first():
    _, _, (request,) = plan("Few-Shot CoT", competent())
    roles = [message["role"] for message in request.body["messages"]]
    assert roles == ["system", *["user", "assistant"] * 3, "user"]


@pytest.mark.parametrize(
    "example", load_prompts(household_prompts()).examples, ids=lambda example: example["task"]
)
def test_the_worked_examples_pass_the_plan_check(example):
    steps = [read_step(step, HOUSEHOLD_SYNTAX) for step in example["steps"]]
    assert (
        check_plan(steps, world_from_text(example["scene"], []), deadline=Deadline(30)).faults == []
    )
