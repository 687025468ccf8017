"""What holds for all seven strategies."""

import re
from itertools import pairwise

import pytest

import pyplanner
from pyplanner.core.protocols import StepReport
from pyplanner.errors import ErrorCode, Outcome
from support.model_server import Answer, ScriptedServer
from support.scripted_methods import (
    HASTY,
    NAMES,
    RIGHT,
    SEVEN,
    TASK,
    act,
    competent,
    last_question,
    plan,
    words,
)
from thor_sim_bridge import RobotSettings, SimRobot

CALLS = dict(zip(SEVEN, (1, 1, 1, 2, 6, 2, 1), strict=True))


class SlipsOnce(SimRobot):
    slipped = False

    def execute(self, step, *, task_id, deadline):
        if step.action == "Grab" and not self.slipped:
            self.slipped = True
            return StepReport(self.observe(deadline), ErrorCode.STEP_FAILED, "It slipped.")
        return super().execute(step, task_id=task_id, deadline=deadline)


@pytest.mark.parametrize("method", SEVEN)
def test_the_metrics_count_what_the_server_saw(method):
    steps, metrics, requests = plan(method, competent())
    assert words(steps) == RIGHT
    assert metrics.llm_calls == len(requests) == CALLS[method]
    assert (metrics.input_tokens, metrics.output_tokens) == (11 * len(requests), 7 * len(requests))
    assert (metrics.method, metrics.backend, metrics.model) == (method, "ollama", "llama3.2")
    assert (metrics.num_steps, metrics.parse_ok, metrics.repair) == (5, True, False)


@pytest.mark.parametrize("method", SEVEN)
def test_each_call_only_adds_to_the_last_so_that_a_server_can_reuse_it(method):
    _, requests = act(method, competent(HASTY * 2), options={"repair": "false"})
    assert len(requests) > 1
    for earlier, later in pairwise(request.body["messages"] for request in requests):
        assert later[: len(earlier)] == earlier


@pytest.mark.parametrize("method", SEVEN)
def test_the_robot_reaches_the_goal_with_a_repaired_plan(method):
    result, _ = act(method, competent([*HASTY, "Close Fridge"]))
    assert result.outcome is Outcome.SUCCESS
    assert result.metrics.repair
    assert any(edit.startswith("Inserted Open Fridge") for edit in result.metrics.repairs)


@pytest.mark.parametrize("method", SEVEN)
def test_a_plan_that_cannot_be_mended_never_moves_the_robot(method):
    result, requests = act(method, competent(["Grab Fridge"] * 9))
    assert (result.error_code, result.steps) == (ErrorCode.INVALID_PLAN, ())
    assert "(Grab Fridge): The fridge cannot be picked up." in last_question(requests[-1])


@pytest.mark.parametrize("method", SEVEN)
def test_after_a_failure_on_the_robot_the_model_is_told_and_plans_again(method):
    script = [*RIGHT[:2], *RIGHT[1:]] if method == "ReAct" else RIGHT
    result, requests = act(method, competent(script), robot=SlipsOnce(RobotSettings()))
    assert (result.outcome, result.metrics.replans) == (Outcome.SUCCESS, 1)
    assert any("It slipped." in last_question(request) for request in requests)


@pytest.mark.parametrize("method", SEVEN)
def test_replan_in_the_library_says_what_was_done_and_what_failed(method):
    done = [{"action": "Navigate", "object": "Apple"}, {"action": "Grab", "object": "Apple"}]
    with ScriptedServer(competent(RIGHT[2:])) as server:
        steps, metrics = pyplanner.get(method, host=server.url).replan(
            task=TASK,
            completed=done,
            failed_step={"action": "Place", "object": "Apple", "target": "Fridge"},
            failure_reason="the door is shut",
            obs="You are in a kitchen.",
            visible_objects=NAMES,
        )
    assert (words(steps), metrics.llm_calls) == (RIGHT[2:], len(server.requests))
    for told in ("Navigate Apple, Grab Apple", "the door is shut", "You are in a kitchen."):
        assert told in server.requests[0].prompt


@pytest.mark.parametrize("method", SEVEN)
def test_a_cut_off_answer_gives_no_steps_even_if_it_reads_as_a_plan(method):
    steps, metrics, _ = plan(method, Answer('{"steps": ["Navigate Apple"]}', stop="length"))
    assert (steps, metrics.parse_ok, metrics.llm_calls) == ([], False, 1)
    assert metrics.extra["error_code"] == "MODEL_CUT_OFF"


def test_revisions_are_bounded():
    _, requests = act("Direct", {"steps": ["Grab Fridge"]}, options={"max_revisions": "4"})
    assert len(requests) == 5


def test_only_the_names_of_a_fully_known_scene_can_be_written():
    _, requests = act("Direct", competent())
    pattern = requests[0].body["format"]["properties"]["steps"]["items"]["pattern"]
    assert all(re.match(pattern, step) for step in (*RIGHT, "Grab AppleSliced", "Wait"))
    assert not any(re.match(pattern, step) for step in ("Grab Sofa", "Juggle Egg", "Place Egg"))


def test_reasoning_chars_sizes_the_schema_and_the_cap():
    short, long = (plan("CoT", competent(), reasoning_chars=n)[2][0].body for n in (100, 2100))
    assert long["format"]["properties"]["reasoning"]["maxLength"] == 2100
    assert long["options"]["num_predict"] - short["options"]["num_predict"] == 1000
