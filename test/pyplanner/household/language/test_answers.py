"""Questions about the scene and about past tasks, through the task loop."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem


def answers_after(*tasks, **settings):
    with LocalSystem(settings) as system:
        for task in tasks:
            assert system.run(TaskRequest(task)).outcome.ok

        def answer(question):
            result = system.run(TaskRequest(question))
            assert (result.outcome, result.steps) == (Outcome.ANSWERED, ()), result.message
            return result.message

        yield answer


@pytest.fixture(scope="module")
def kitchen():
    yield from answers_after("put the egg in the sink", "open the top drawer", "heat the potato")


@pytest.fixture(scope="module")
def house():
    yield from answers_after(scene="house")


@pytest.fixture(scope="module")
def unexplored():
    yield from answers_after("go to a cabinet", knowledge="seen")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("hey, wheres teh egg at", "The egg is in the sink basin."),
        ("do you know where I left the egg?", "The egg is in the sink basin."),
        ("I can't find the egg, have you seen it?", "The egg is in the sink basin."),
        ("got any tomatoes?", "Yes: the tomato is in the fridge."),
        ("what does the microwave contain", "In the microwave: a potato."),
        ("how many of the drawers r open", "There is 1 drawer open."),
        ("are there five cups?", "There are 2 cups."),
        ("are all the drawers closed?", "No: of 3, 1 drawer is not closed."),
        ("did I leave the fridge open?", "No: the fridge is not open."),
        ("the fridge is closed, right?", "Yes: the fridge is closed."),
        ("is the toaster on or off?", "The toaster is off."),
        ("is the tomato in the sink or in the fridge", "The tomato is in the fridge."),
        ("is there water in the mug?", "No: there is no water in the mug."),
        ("is the apple clean?", "I cannot observe whether the apple is clean."),
        ("which is heavier, the fork or the pot?", "The pot is heavier."),
        ("are the egg and the tomato both in the sink?", "No: the tomato is in the fridge."),
        ("which plates are not in a cabinet?", "A plate is not in a cabinet."),
        (
            "other than the lettuce, what's in the fridge?",
            "In the fridge: a tomato. That leaves out the lettuce.",
        ),
        (
            "is anything open besides the drawers?",
            "Nothing is open. That leaves out the drawers.",
        ),
        ("where was the egg before?", "The egg was in the fridge."),
        (
            "where's the tomato? is it cold?",
            "The tomato is in the fridge. Yes: the tomato is cold.",
        ),
    ],
)
def test_a_question_is_answered_however_it_is_put(kitchen, question, answer):
    assert kitchen(question) == answer


def test_what_cannot_be_checked_is_said(kitchen):
    assert kitchen("is there a green apple?").endswith("I cannot check 'green'.")


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("did you put the egg in the sink?", "Yes"),
        ("have you heated the potato yet", "Yes"),
        ("did you open the fridge?", "Yes"),
        ("why did you open the fridge?", "That was for 'put the egg in the sink'"),
        ("did you put the egg in the microwave?", "No"),
        ("did you wash the egg?", "No"),
        ("did you heat the egg?", "No"),
        ("did you open all the drawers?", "No"),
        ("did you wash the microwave?", ("No", "I cannot tell")),
    ],
)
def test_a_deed_is_owned_only_if_it_was_seen(kitchen, question, start):
    assert kitchen(question).startswith(start)


def test_a_question_can_be_asked_again_of_another_thing(kitchen):
    kitchen("where is the egg?")
    assert kitchen("and the tomato?") == "The tomato is in the fridge."


def test_rooms_are_places_and_tell_things_apart(house):
    assert house("how many rooms are there?").startswith("There are 6 rooms")
    assert house("is the tv in the bathroom?").startswith("No")
    assert house("is the light on in the kitchen?") == "Yes: the light switch is on."
    assert "kitchen" not in house("where is the mug in the bedroom?")
    assert house("is anything on in the hallway?") == "Nothing is on in the hallway."
    assert house("are any lights on in the bathroom?").startswith("No")
    assert house("are any lights on in the kitchen?").startswith("Yes")
    assert "kitchen" in house("which rooms have the light on?")


@pytest.mark.parametrize(
    "question", ["are all the cabinets closed?", "is any cabinet open?", "are there any forks?"]
)
def test_what_depends_on_the_unseen_gets_no_yes_or_no(unexplored, question):
    answer = unexplored(question)
    assert "not seen" in answer and not answer.startswith(("Yes", "No"))
