"""Answers, refusals and new requests, after a question of the robot's."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner.language.replies import is_no, is_yes
from pyplanner_app.local import LocalSystem

SPILL = "I spilled my tea"


@pytest.fixture(params=["as replies", "as tasks"])
def talk(request):
    """Says some lines in a fresh kitchen, and gives the last result."""

    def say(*lines):
        result = None
        for line in lines:
            asked = result and result.outcome is Outcome.NEEDS_CLARIFICATION
            replies = asked and request.param == "as replies"
            fields = {"reply_to": result.task_id, "answer": line} if replies else {"task": line}
            result = system.run(TaskRequest(**fields))
        return result

    with LocalSystem() as system:
        yield say


@pytest.mark.parametrize(
    ("said", "yes", "no"),
    [
        *((one, True, False) for one in ("Y", "yeah, go ahead!", "sure, why not", "1", "好的")),
        *((one, False, True) for one in ("nah", "No thanks.", "ok but not now", "forget it")),
        *((one, False, False) for one in ("yes but wash it first", "no, the mug", "thanks", "")),
    ],
)
def test_only_a_whole_yes_or_no_is_one(said, yes, no):
    assert (is_yes(said), is_no(said)) == (yes, no)


def test_an_offer_is_taken_up_after_a_yes(talk):
    assert talk(SPILL, "that'd be great, thank you").world.held.object_type == "PaperTowelRoll"


@pytest.mark.parametrize(
    "lines",
    [("nah", "yes"), ("yes but not the paper towel",), ("where is the mug?", "yes")],
)
def test_an_offer_that_was_declined_or_passed_over_is_not_taken_up(talk, lines):
    result = talk(SPILL, *lines)
    assert result.outcome is Outcome.NEEDS_CLARIFICATION and not result.world.held


def test_an_answer_may_have_talk_around_it(talk):
    assert "sink" in talk("put the apple", "um, in the sink I guess").message
    assert talk("pick up the gizmo", "I mean the kettle").world.held.object_type == "Kettle"


def test_a_new_request_takes_the_place_of_an_open_question(talk):
    assert "paper towel" in talk("pick up the gizmo", SPILL).message
    assert talk("no, get me the bread instead").world.held.object_type == "Bread"


def test_what_an_unread_request_forbids_binds_the_next(talk):
    result = talk("fetch the gizmo. Do not open the fridge.", "put the egg in the sink")
    assert result.outcome is Outcome.REFUSED and not result.steps


def test_a_constraint_binds_an_undo(talk):
    assert (
        talk("put the egg in the sink", "don't open the fridge", "undo").outcome is Outcome.REFUSED
    )
