"""Questions and follow-ups in a user's domain, through the task loop."""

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
        yield lambda *lines: [system.run(TaskRequest(line)) for line in lines][-1]


def places(result):
    return {fact[1]: fact[2] for fact in result.world.facts if fact[0] == "box_at"}


def test_questions_are_answered_from_the_facts(say):
    for question, answer in {
        "where's box 1?": "Observed that (box_at box1 shelves).",
        "what is in packing": "Observed that (box_at box3 packing).",
        "how many boxes are at the shelves?": "2: box1, box2.",
        "which boxes are scanned?": "None.",
        "is there a box in the lab?": "No.",
        "are all the boxes at the shelves?": "No: (not (box_at box3 shelves)).",
        "which zone has a scanner?": "1: packing.",
        "where are you?": "Observed that (robot_at forklift aisle).",
        "what are you carrying": "Observed that (empty forklift).",
    }.items():
        result = say(question)
        assert (result.outcome, result.message, result.steps) == (Outcome.ANSWERED, answer, ())


@needs_encoder
def test_a_question_may_describe_its_place(say):
    assert "box3" in say("what's in the place where orders get wrapped?").message


def test_it_the_same_and_back_go_across_tasks(say):
    start = places(say("where is box 1?"))
    assert places(say("take it to the lab", "same for box 2"))["box2"] == "lab"
    assert places(say("what is in the lab?", "put them back")) == start


def test_the_other_one_is_the_other_that_was_there(say):
    result = say("take a box from the shelves to the dock", "now the other one")
    assert places(result) == {"box1": "dock", "box2": "dock", "box3": "packing"}


def test_a_swap_is_undone_and_a_scan_is_not(say):
    assert places(say("swap box 1 and box 3"))["box1"] == "packing"
    assert places(say("undo that"))["box1"] == "shelves"
    result = say("scan box 3", "undo that")
    assert result.outcome is Outcome.INFEASIBLE and "(scanned box3)" in result.message


def test_a_deed_on_the_way_counts_and_one_not_done_does_not(say):
    assert say("scan box 1", "did you pick up box 1?").message.startswith("Yes")
    assert say("did you scan box 2?").message.startswith("No")


def test_an_answer_names_what_was_not_read_and_a_constraint_stands(say):
    result = say("never enter the lab", "take the gizmo to the dock", "box 2")
    assert places(result)["box2"] == "dock"
    assert not any("lab" in str(record.step) for record in result.steps)
