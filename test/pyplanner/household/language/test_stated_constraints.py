"""Stated faults, owners and invariants, from the sentence to the robot's steps."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner.goals import Condition, Predicate, Thing
from pyplanner_app.local import LocalSystem
from support.reading import english, question, read


@pytest.fixture(scope="module")
def run():
    with LocalSystem() as system:
        yield lambda sentence: system.run(TaskRequest(sentence, scene="kitchen"))


def touched(result):
    return {name for record in result.steps for name in (record.step.object, record.step.target)}


@pytest.mark.parametrize(
    "sentence",
    [
        "the microwave is broken. heat the potato",
        "heat the potato, the microwave doesn't work",
        "heat the potato because the microwave is out of order",
        "the microwave door is stuck, so heat the potato",
        "someone is using the microwave. heat the potato",
        "the microwave belongs to my roommate. heat the potato",
        "the microwave is leaking so don't use it. heat the potato",
        "stay away from the microwave and heat the potato",
        "do not use the toaster or the microwave and heat the potato",
    ],
)
def test_a_faulty_appliance_is_planned_around(run, sentence):
    result = run(sentence)
    assert result.outcome is Outcome.SUCCESS
    assert "Microwave" not in touched(result)


@pytest.mark.parametrize(
    "fact",
    [
        "the apples are for my son",
        "the apples belong to Anna",
        "the apples are my sister's",
        "the apples are not ours",
        "the apples belong to my roommate",
        "my wife is using the apples",
        "don't touch the apples",
        "leave the apples alone",
    ],
)
def test_what_is_someones_is_left_out_of_a_group(fact):
    assert english(f"{fact}. Put all the fruit in the sink") == "every tomato is in a sink basin"


def test_to_handle_what_is_someones_takes_a_yes():
    sentence = "the mug is mine. Wash the mug"
    assert question(sentence).choices == ("yes",)
    assert english(sentence, answer="yes") == "a mug is washed"


def test_an_owner_given_as_the_reason_forbids_nothing():
    assert not read("wash the mug because it is for my son").constraints


@pytest.mark.parametrize(
    "sentence",
    [
        "the fridge must stay shut. put the egg in the sink",
        "the fridge must not be opened. put the egg in the sink",
        "leave the fridge closed and put the egg in the sink",
        "put the egg in the sink and don't open anything",
        "keep the faucet off and wash the mug",
        "wash the mug while the tap is off",
        "heat the potato without cooking it",
        "keep the apple out of the fridge and chill it",
        "cook the egg on the stove without a pot or a pan",
    ],
)
def test_an_invariant_with_no_way_round_stops_the_task(run, sentence):
    result = run(sentence)
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


def test_a_state_to_leave_something_in_is_no_invariant(run):
    assert run("put the apple in the fridge and leave it closed").outcome is Outcome.SUCCESS


@pytest.mark.parametrize(
    ("condition", "true"),
    [
        ("there are four apples on the counter", False),
        ("there are fewer than four apples in the fridge", True),
        ("there is exactly one egg in the fridge", True),
        ("there is more than one egg in the fridge", False),
        ("there is anything in the fridge", True),
        ("the fridge is empty", False),
    ],
)
def test_a_false_condition_moves_nothing(run, condition, true):
    result = run(f"if {condition}, turn on the toaster")
    assert result.outcome is Outcome.SUCCESS
    assert touched(result) - {""} == ({"Toaster"} if true else set())


def test_a_condition_on_the_unseen_is_looked_into_first():
    with LocalSystem({"knowledge": "seen"}) as system:
        result = system.run(TaskRequest("if the fridge is empty, open the microwave"))
    opened = [record.step.object for record in result.steps if record.step.action == "Open"]
    assert opened == ["Fridge"]
    assert "Observed that 'the fridge is empty' is false." in result.assumptions


def test_what_is_poured_is_what_the_vessel_holds():
    goal = read("fill the mug with coffee and pour it into the bowl").goal
    assert {condition.value for condition in goal} == {"coffee"}
    assert "nothing in the mug" in question("pour the mug into the bowl").message


def test_a_swap_exchanges_two_places(run):
    result = run("swap the bread and the egg")
    assert result.outcome is Outcome.SUCCESS
    bread, egg = (result.world.of_type(name)[0] for name in ("Bread", "Egg"))
    assert [place.object_type for place in result.world.parents(bread)] == ["Fridge"]
    assert [place.object_type for place in result.world.parents(egg)] != ["Fridge"]


@pytest.mark.parametrize(
    ("sentence", "outcome"),
    [
        ("do not open the fridge. Put the egg in the sink", Outcome.REFUSED),
        ("do not open the fridge. Frobnicate the egg", Outcome.NEEDS_CLARIFICATION),
        ("frobnicate the egg", Outcome.SUCCESS),
    ],
)
def test_what_a_sentence_forbids_holds_for_a_goal_given_beside_it(sentence, outcome):
    goal = (Condition(Predicate.IN, Thing(("Egg",)), Thing(("SinkBasin",))),)
    with LocalSystem() as system:
        assert system.run(TaskRequest(sentence, goal=goal)).outcome is outcome


def test_a_request_that_is_left_with_nothing_to_move_says_so():
    sentence = "the egg and the tomato and the lettuce are my daughter's. Empty the fridge"
    assert "not to be touched" in question(sentence).message
