"""Which objects a follow-up means, through the task loop."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem


def after(lines, scene="kitchen"):
    with LocalSystem({"scene": scene}) as system:
        return [system.run(TaskRequest(line)) for line in lines.split(" / ")][-1]


def inside(result, place):
    world = result.world
    things = (obj for one in world.of_type(place) for obj in world.contents(one))
    return sorted(obj.object_type for obj in things)


@pytest.mark.parametrize(
    ("lines", "still_open"),
    [
        ("open the microwave / and the drawers / shut them all", 0),
        ("open the microwave / and the drawers / shut them / all of them", 0),
        ("open the microwave / and the drawers / shut them / the last 3", 1),
        ("open the microwave / and the drawers / shut all three", 1),
        ("open the microwave / the fridge too / undo both", 0),
        ("open the bottom drawer / now the top one", 2),
        ("open the bottom drawer / now the top one / close both", 0),
    ],
)
def test_a_plural_takes_in_a_run_of_additions(lines, still_open):
    result = after(lines)
    assert result.success
    doors = result.world.of_type("Microwave", "Fridge", "Drawer")
    assert sum(door.is_open for door in doors) == still_open


def test_a_question_about_them_is_about_the_whole_run():
    answer = after("put the egg in the sink / and the potato in the fridge / where are they?")
    assert answer.message == "An egg is in the sink basin; a potato is in the fridge."


@pytest.mark.parametrize(
    "lines",
    [
        "open the microwave / and the drawers / shut them",
        "put the egg in the sink / wash them",
        "put the egg in the sink / and the fork / wash all three",
        "put the egg in the sink / is there a spare potato? / put it on the table",
        "put the egg in the sink / put the zorb in the bowl / put it on the table",
        "put the egg in the sink / fetch scissors / put it on the table",
        "put the egg in the sink / zorb the fork / and the spoon",
        "put the mug in the coffee machine / and the cup",
        "put the potato where the mug was",
        "slice the potato / oh no, the bread",
        "slice the potato / no, my bread",
        "slice the potato / no, the bread!",
        "put the cup in the sink / put the potato where the mug was",
        "put a cup in the top drawer / and the bottom one",
        "what is in the fridge instead of the egg?",
    ],
)
def test_what_is_in_doubt_is_asked(lines):
    result = after(lines)
    assert (result.outcome, result.steps) == (Outcome.NEEDS_CLARIFICATION, ())


@pytest.mark.parametrize(
    ("lines", "place", "things"),
    [
        ("put the pot on the stove / and the pan", "StoveBurner", ["Pan", "Pot"]),
        ("put the pot on the stove / put the pan there as well", "StoveBurner", ["Pan", "Pot"]),
        ("put the egg in the sink / no, the fork", "SinkBasin", ["Egg", "Fork"]),
        ("what is in the fridge? / put all of it in the bin", "Fridge", []),
        ("what is in the fridge? / put those in the bin except the egg", "Fridge", ["Egg"]),
        ("where are the cups? / put the one from the cabinet in the sink", "SinkBasin", ["Cup"]),
        (
            "put the egg in the sink / put the apple where the egg was",
            "Fridge",
            ["Apple", "Lettuce", "Tomato"],
        ),
        (
            "put the egg in the sink / put it in the pan / put it back where it was originally",
            "Fridge",
            ["Egg", "Lettuce", "Tomato"],
        ),
    ],
)
def test_a_follow_up_puts_the_right_things_in_a_place(lines, place, things):
    assert inside(after(lines), place) == things


def test_where_a_thing_was_may_be_where_the_same_line_takes_it_from():
    before = after("where is the mug?").world
    result = after("move the mug to the table, then put the potato where the mug was")
    assert "Mug" in inside(result, "DiningTable")
    was, now = before.of_type("Mug")[0], result.world.of_type("Potato")[0]
    assert now.parent_receptacles == was.parent_receptacles


def test_it_may_be_what_another_thing_goes_next_to():
    result = after("put the mug on the table / put the apple next to it")
    assert {"Apple", "Mug"} <= set(inside(result, "DiningTable"))


def test_the_same_is_done_to_another_thing_after_slicing():
    assert after("slice the bread / same with the potato").world.of_type("PotatoSliced")


def test_the_other_one_may_be_of_a_like_kind():
    lines = "switch on the desk lamp / and the other one / are both lamps on?"
    assert after(lines, "living_room").message.startswith("Yes")


def test_a_candle_is_blown_out():
    result = after("light the candle / blow it out", "bathroom")
    assert result.success and not result.world.of_type("Candle")[0].is_toggled


def test_the_table_is_in_this_room_and_the_book_is_the_one_told_of():
    result = after("go to the kitchen / what is on the table? / pick up the book", "house")
    assert result.world.held and result.world.room.label == "kitchen"
