"""Negation and conditions: neither may ever be run as its plain form."""

import random

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.sources import built_in
from pyplanner_app.local import LocalSystem
from support.reading import english, question, read, room
from support.worlds import changed

COMMANDS = ["put the apple in the fridge", "make coffee", "turn on the stove", "wash the mug"]
NOT_NOW = [
    "do not {}", "don't {}", "never {}", "please do not ever {}", "no need to {}",
    "you must not {}", "I don't want you to {}", "{} tomorrow", "{} if it rains",
    "if the microwave is open, {}", "{} unless the fridge is closed", "when the toaster is on, {}",
    "should I {}?", "I didn't say to {}", "remind me to {}", "{}, actually no, don't",
    "{} if there is a banana on the table", "{} only if the tap is running",
]  # fmt: skip


@pytest.fixture(scope="module")
def system():
    with LocalSystem() as running:
        yield running


@pytest.mark.parametrize("form", NOT_NOW)
def test_a_negated_or_unmet_command_does_not_move_the_robot(system, form):
    for command in COMMANDS:
        result = system.run(TaskRequest(form.format(command), scene="kitchen"))
        assert result.steps == ()
        assert result.outcome in (Outcome.NEEDS_CLARIFICATION, Outcome.SUCCESS)


@pytest.mark.parametrize("sentence", ["不要打开微波炉", "如果冰箱开着就关上", "别把苹果放进冰箱"])
def test_nor_does_a_chinese_one(sentence):
    assert question(sentence).code.outcome is Outcome.NEEDS_CLARIFICATION


@pytest.mark.parametrize(
    ("sentence", "goal"),
    [
        ("if the fridge is closed, open it", "a fridge is open"),
        ("open the fridge if it is closed", "a fridge is open"),
        ("open the fridge unless it is open", "a fridge is open"),
        ("if there is an egg in the fridge, put it in the pan", "an egg is in a pan"),
        (
            "if the mug is dirty wash it, otherwise fill it with coffee",
            "a mug is filled with coffee",
        ),
        ("if the fridge is open and the tap is off, grab the egg. Wash the mug", "a mug is washed"),
        ("if the fridge is open or the tap is off, grab the egg", "an egg is held"),
        ("wash the mug, and if the fridge is open, grab the egg", "a mug is washed"),
    ],
)
def test_a_condition_is_decided_from_the_observed_state(sentence, goal):
    assert english(sentence) == goal


def test_a_false_condition_is_itself_the_evidence():
    reading = read("if the fridge is open, put the apple in it")
    assert english("if the fridge is open, put the apple in it") == "a fridge is closed"
    assert reading.assumptions == ("Observed that 'the fridge is open' is false.",)


def test_a_condition_that_an_earlier_clause_may_change_is_a_question():
    error = question("open the fridge, and if the fridge is open, grab the egg")
    assert "before I have done what comes first" in error.message


def test_closing_means_the_one_that_is_open():
    drawer = room().of_type("Drawer")[-1].object_id
    (condition,) = read("close the drawer", changed(room(), drawer, is_open=True)).goal
    assert condition.subject.ids == (drawer,)


@pytest.mark.parametrize(
    "sentence",
    [
        "heat the potato without using the microwave",
        "heat the potato without the microwave",
        "heat the potato, but not in the microwave",
        "heat the potato but do not use the microwave",
        "do not open the microwave. Heat the potato",
    ],
)
def test_a_prohibition_is_planned_around(system, sentence):
    result = system.run(TaskRequest(sentence, scene="kitchen"))
    assert result.outcome is Outcome.SUCCESS
    assert not [r for r in result.steps if "Microwave" in (r.step.object, r.step.target)]


def test_a_prohibition_with_no_way_round_stops_the_task(system):
    result = system.run(TaskRequest("chill the apple without opening the fridge", scene="kitchen"))
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


def test_any_words_give_a_goal_or_a_typed_error():
    lexicon = Lexicon([built_in(name) for name in ("household", "en", "en.things")])
    verbs, small = (sorted(map(" ".join, t)) for t in (lexicon.verbs, lexicon.function_words))
    senses = sorted(map(" ".join, lexicon.senses))
    common = [
        "the",
        "a",
        "it",
        "them",
        "and",
        "in",
        "on",
        "with",
        "to",
        "of",
        "not",
        "if",
        ",",
        ".",
        "apple",
        "mug",
        "fridge",
        "water",
        "slice",
        "lamp",
    ]
    chance, goals = random.Random(1), 0
    for _ in range(4000):
        pools = chance.choices((common, small, senses, verbs), (8, 2, 2, 1), k=chance.randrange(8))
        sentence = " ".join(chance.choice(pool) for pool in (verbs, *pools))
        try:
            goals += bool(read(sentence).goal)
        except PlannerError as error:
            assert error.code in (
                ErrorCode.NOT_UNDERSTOOD,
                ErrorCode.AMBIGUOUS,
                ErrorCode.MISSING_OBJECT,
            ), sentence
    assert goals > 50
