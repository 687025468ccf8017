"""No word that bears on a task is dropped: it is in the goal, or it is asked about."""

import random

import pytest

from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.household.language import verbs
from support.reading import english, question, read, room, table

ALLOW = {"substitute": "allow"}

MEANINGS = table("""
a fork is in every drawer
    put a fork in every drawer
    place a fork in each of the drawers
a cup is in a sink basin and another cup is in a fridge
    put one cup in the sink and one cup in the fridge
    put one cup in the sink and one in the fridge
    put a cup in the sink and another in the fridge
an apple is in a bowl and another apple is on a plate
    put an apple in the bowl and an apple on the plate
a bowl is filled with water and a mug is filled with coffee
    fill the bowl with water and the mug with coffee
an apple is in a fridge and a potato is in the fridge
    get me an apple and a potato and set them in the fridge
a toaster is on
    press the switch of the toaster
    flip the toaster's switch
    push the button on the toaster
an egg is held; then the egg is in a fridge
    take the egg out of the fridge and then put it back
    get the egg and put it back in the fridge
an apple is held; then the apple is not held
    pick up the apple and put it down
an apple is in a fridge; then the apple is in a sink basin
    put the apple in the fridge and then the sink
an apple is in a fridge
    make sure there is an apple in the fridge
    there should be an apple in the fridge
    put the apple on the top shelf of the fridge
every apple is not on a counter top
    make sure there are no apples on the counter
    leave no apples on the counter
every apple is clean and every apple or tomato is in a sink basin
    wash the apples and put all the fruit in the sink
2 cups are in a sink basin
    put at least two cups in the sink
    put more than one cup in the sink
    take two cups and put the cups in the sink
a cup is held; then another cup is held
    bring me two cups
""")

# Each of these has a reading that drops some words. Not even `allow` takes it.
NEVER = [
    "in ten minutes, turn on the coffee machine",
    "turn on the toaster at noon",
    "turn on the toaster at 7",
    "turn on the toaster on Monday",
    "turn on the toaster later",
    "put the apple in the fridge and the sink",
    "move the apple to the sink and back",
    "pick up the egg (tomato?) and put it in the sink",
    "pick up the egg (or maybe the fork) and put it in the sink",
    "put the egg, tomato in the sink",
    "throw out all the expired food",
    "throw out the rotten food",
    "put the egg in the sink with the fridge closed",
    "put fewer than three cups in the sink",
    "leave only the apple on the counter",
    "put the apple back where it was",
    "slice the potato without supervision",
    "wash the mug, then wash it again",
]
# These can be done in part, if the user says so.
CONCESSIONS = [
    "take the apple out of the microwave",
    "open the drawer with the apple in it",
    "pick up the wooden fork",
    "close the open drawer",
    "slice the apple in the bin",
    "put half of the apple in the sink",
    "put some of the bread in the bin",
    "put the lid of the pot in the sink",
    "slice the apple into four pieces",
    "slice the apple with the fork",
    "slice the green apple",
    "put the ripe tomato in the sink",
    "put all the red cups in the sink",
    "put the apple and the tomato in different cabinets",
    "fill the mug halfway",
    "fill half of the mug",
    "open half of the drawers",
    "turn on the tap for ages",
    "close the lid of the pot",
    "fill the mug with hot water",
    "make coffee for four",
    "run the tap for five minutes",
    "wait ten minutes, then turn on the toaster",
    "put the potato in the oven",
    "go to the fridge and turn around",
    "the stove is hot. put the pan on it",
    "the apple is in the microwave. slice it",
]


@pytest.mark.parametrize(("where", "sentence", "goal"), MEANINGS)
def test_every_word_reaches_the_goal(where, sentence, goal):
    assert english(sentence, where) == goal


@pytest.mark.parametrize("sentence", NEVER)
def test_what_changes_the_task_is_asked_about_in_any_setting(sentence):
    for settings in ({}, ALLOW):
        assert question(sentence, settings=settings).code is ErrorCode.AMBIGUOUS


@pytest.mark.parametrize("sentence", CONCESSIONS)
def test_doing_less_takes_a_yes_or_the_setting_and_is_approximate(sentence):
    error = question(sentence)
    assert (error.code, error.choices) == (ErrorCode.AMBIGUOUS, ("yes",))
    for reading in (read(sentence, answer="yes"), read(sentence, settings=ALLOW)):
        assert any(condition.approximates for condition in reading.goal)
        assert any("Chose to" in note for note in reading.assumptions)


def test_a_similar_kind_is_offered_and_an_answer_may_name_another():
    sentence = "put the pen on the dining table"
    assert "Should I use the side table?" in question(sentence, "living_room").message
    (condition,) = read(sentence, "living_room", answer="the desk").goal
    assert (condition.target.types, condition.approximates) == (("Desk",), "")


def test_a_similar_kind_does_not_stand_in_for_one_that_is_there():
    (condition,) = read("put the mug in the sink").goal
    assert condition.subject.types == ("Mug",)


def test_a_missing_conjunct_is_named():
    assert "pretzel" in question("get me an apple and a pretzel and put them in the sink").message


def test_a_colour_is_assumed_only_for_what_can_be_undone():
    (condition,) = read("put the white mug in the sink").goal
    assert not condition.approximates
    assert "white" in question("throw the white mug away").message


def test_a_slip_that_is_another_word_is_reported():
    reading = read("put the mug in the cabinet closet to the fridge")
    assert reading.goal == read("put the mug in the cabinet closest to the fridge").goal
    assert "Read 'closet' as 'closest'." in reading.assumptions


def test_back_is_where_an_earlier_task_found_it():
    egg, sink = room().of_type("Egg")[0], room().of_type("SinkBasin")[0]
    (back,) = read("put the egg back", origins={egg.object_id: sink.object_id}).goal
    assert back.target.types == ("SinkBasin",)


def test_a_verb_that_ignores_part_of_its_clause_cannot_hide_it(monkeypatch):
    def careless(talk, frame):
        frame.objects, frame.slots = frame.objects[:1], []
        talk.want_state(talk.themes(frame, lambda _: True)[0], "washed")

    monkeypatch.setitem(verbs._MEANINGS, "wash", careless)
    assert english("wash the mug") == "a mug is washed"
    assert "the plate" in question("wash the mug and the plate").message
    assert "in the sink" in question("wash the mug in the sink").message


def test_an_unknown_word_put_anywhere_never_gives_a_plain_success():
    commands = [
        "put the apple in the fridge",
        "wash the mug and fill it with coffee",
        "take the egg from the fridge to the pan",
        "turn off the stove, then open the drawer next to the sink",
        "slice a tomato with the knife",
    ]
    chance = random.Random(3)
    for command in commands:
        words = command.split()
        for at in range(len(words) + 1):
            extra = chance.choice(("zorply", "quuxed", "wibbles"))
            sentence = " ".join((*words[:at], extra, *words[at:]))
            with pytest.raises(PlannerError) as caught:
                read(sentence)
            assert caught.value.code.outcome is Outcome.NEEDS_CLARIFICATION, sentence
