import dataclasses

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.language.settings import LanguageSettings
from support.reading import english, question, read, room

ASK = {"ask": True}


@pytest.mark.parametrize("sentence", ["put a banana in the fridge", "open the laptop"])
def test_an_absent_object_is_named(sentence):
    error = question(sentence)
    assert error.code is ErrorCode.MISSING_OBJECT
    assert "banana" in error.message or error.missing == ("Laptop",)


def test_a_real_word_is_not_mended_into_another():
    assert "horse" in question("put the horse on the table").message


def test_a_question_quotes_a_mended_word_as_it_was_typed():
    assert "'charge my phone'" in question("charge my phone", "bedroom").message


def test_a_vague_word_is_assumed_or_asked_about():
    sentence = "put the pen on the table"
    assert read(sentence, "living_room").assumptions == (
        "Took 'the table' to mean the coffee table.",
    )
    error = question(sentence, "living_room", settings=ASK)
    assert error.code is ErrorCode.AMBIGUOUS
    assert error.choices == ("the coffee table", "the side table", "the desk")


@pytest.mark.parametrize(
    "answer", ["the side table", "2", "the second one", "side", "SideTable", "end table"]
)
def test_an_answer_picks_a_choice(answer):
    goal = english("put the pen on the table", "living_room", settings=ASK, answer=answer)
    assert goal == "a pen is on a side table"


def test_two_questions_take_two_answers_and_a_useless_one_is_asked_again():
    sentence = "put the pen on the table and turn on the lamp"
    assert "lamp" in question(sentence, "living_room", settings=ASK, answer="desk").message
    assert "table" in question(sentence, "living_room", settings=ASK, answer="hmm").message
    goal = english(sentence, "living_room", settings=ASK, answer="hmm\ndesk\nthe desk lamp")
    assert goal == "a pen is on a desk and a desk lamp is on"


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("put the apple", "in the fridge"),
        ("put the pomme in the fridge", "the apple"),
        ("frobnicate the apple in the fridge", "put"),
        ("qwzx", "put the apple in the fridge"),
    ],
)
def test_an_answer_completes_or_replaces_the_request(sentence, answer):
    assert question(sentence).choices
    assert english(sentence, answer=answer) == "an apple is in a fridge"


@pytest.mark.parametrize("where", ["kitchen", "living_room", "bedroom", "bathroom"])
def test_the_commands_that_a_question_offers_suit_the_room_and_the_language(where):
    offered, chinese = question("qwzx", where).choices, question("翩翩起舞", where).choices
    assert len(offered) == 3
    assert not any(choice.isascii() for choice in chinese)
    assert [english(one, where) for one in offered] == [english(one, where) for one in chinese]


@pytest.mark.parametrize("sentence", ["set the microwave for 2 minutes", "set the toaster for 3"])
def test_to_set_a_time_or_a_level_is_not_to_put_a_thing_somewhere(sentence):
    assert "no times or levels" in question(sentence).message


@pytest.mark.parametrize("sentence", ["put the cup in the sink", "put this in the sink"])
def test_a_target_pins_the_instance(sentence):
    cup = room().of_type("Cup")[-1].object_id
    (condition,) = read(sentence, target_object_id=cup).goal
    assert condition.subject.ids == (cup,)


def test_what_has_not_been_seen_is_read_by_type():
    glimpse = dataclasses.replace(
        room(), objects=tuple(room().of_type("CounterTop")), complete=False
    )
    reading = read("put the apple on the table", glimpse)
    assert reading.goal[0].subject.types == ("Apple",)
    assert {"Apple", "DiningTable"} <= set(reading.unseen)


OWN = """\
version: 1
things:
  pomme: Apple
verbs:
  put: yeet
recipes:
  elevenses:
    when: (serve|make) elevenses
    do: [put a biscuit on the table, make coffee and put it on the table]
"""


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_users_add_words_and_recipes(tmp_path, save):
    path = tmp_path / "words.yaml"
    path.write_bytes(save(OWN).encode())
    own = {"lexicon": str(path)}
    assert english("yeet two pommes in the bin", settings=own) == "2 apples are in a garbage can"
    served = english("please serve elevenses", settings=own)
    assert served == "a mug is filled with coffee and the mug is on a dining table"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("things:\n  pomme: Appel\n", "line 2.*Did you mean 'Apple'"),
        ("thigns: {}\n", "Did you mean 'things'"),
        ("verbs:\n  levitate: float\n", "line 2.*levitate"),
        ("recipes:\n  tea time:\n    do: frobnicate the pot\n", "line 2.*frobnicate"),
        ("recipes:\n  tea time:\n    when: tea\n", "needs 'do'"),
        ("prepared:\n  chips: [potato, crispy]\n", "line 2.*crispy"),
        ("version: 2\n", "version"),
    ],
)
def test_a_faulty_lexicon_is_refused_with_its_place(tmp_path, text, complaint):
    path = tmp_path / "words.yaml"
    path.write_text(text)
    with pytest.raises(PlannerError, match=f"words.yaml.*{complaint}"):
        Interpreter(LanguageSettings(lexicon=str(path)))


def test_a_recipe_made_of_itself_is_refused(tmp_path):
    path = tmp_path / "words.yaml"
    path.write_text("recipes:\n  chores: chores\n")
    assert "made of itself" in question("chores", settings={"lexicon": str(path)}).message


def test_every_built_in_recipe_can_be_read():
    interpreter = Interpreter()
    english_words = interpreter._language(frozenset(), False)
    for recipe in interpreter._language(frozenset(), True).recipes.recipes.values():
        for way in recipe.ways:
            assert english_words.clauses(way.replace("{thing}", "the mug")), way


@pytest.mark.parametrize(
    ("name", "first"),
    [("trashcan", "GarbageCan"), ("apple slice", "AppleSliced"), ("沙发", "Sofa")],
)
def test_everyday_names_have_types(name, first):
    assert Interpreter().types_named(name)[0] == first
