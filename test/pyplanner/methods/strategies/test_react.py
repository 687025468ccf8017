import pytest

from pyplanner.errors import Outcome
from support.scripted_methods import RIGHT, act, competent, last_question, plan, words
from thor_sim_bridge import RobotSettings, SimRobot


def test_each_step_runs_before_the_next_call_which_is_told_what_was_observed():
    robot, held = SimRobot(RobotSettings()), []

    def answer(request):
        held.append(bool(robot.truth().held))
        return competent([*RIGHT, "Close Fridge"])(request)

    result, requests = act("ReAct", answer, robot=robot)
    assert result.outcome is Outcome.SUCCESS
    assert held == [False, False, True, True, True, False]
    assert "Apple in hand" in last_question(requests[2])
    assert "Fridge (open)" in last_question(requests[4])


def test_saying_finish_proves_nothing():
    result, requests = act("ReAct", {"thought": "It is done.", "step": "Finish"})
    assert result.outcome is Outcome.FAILED
    assert "It was not observed" in last_question(requests[-1])


def test_a_step_that_is_already_done_goes_back_to_the_model():
    result, requests = act("ReAct", competent([*RIGHT[:2], *RIGHT[1:]]))
    assert (result.outcome, result.metrics.replans) == (Outcome.SUCCESS, 0)
    assert "cannot run" in last_question(requests[3])


def test_max_steps_and_a_loop_both_stop_it_with_a_note():
    steps, metrics, _ = plan("ReAct", competent(), max_steps=2)
    assert (words(steps), metrics.llm_calls) == (RIGHT[:2], 2)
    assert "max_steps" in metrics.notes
    _, metrics, _ = plan("ReAct", {"thought": "", "step": "Navigate Apple"})
    assert (metrics.llm_calls, "kept repeating" in metrics.notes) == (4, True)


@pytest.mark.parametrize(
    ("step", "end"),
    [
        ("Thought: I need it.\nAction: Grab Apple", "Thought: That is all.\nAction: DONE"),
        ('Thought: so.\nAction: {"action": "Grab", "object": "Apple"}', "Finish"),
        ({"action": {"action": "grab", "object": "Apple"}}, {"thought": "No more.", "done": True}),
        ({"thought": "So.", "action": "Grab", "object": "Apple"}, {"action": "done"}),
    ],
)
def test_other_ways_to_write_a_turn(step, end):
    steps, metrics, _ = plan("ReAct", step, end)
    assert (words(steps), metrics.llm_calls) == (["Grab Apple"], 2)
