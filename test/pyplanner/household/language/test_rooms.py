"""Rooms in a sentence: as a description, a destination, a goal and a place to keep out of."""

import dataclasses

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import ErrorCode, Outcome
from pyplanner.goals import Predicate
from pyplanner_app.local import LocalSystem
from support.reading import english, question, read, room


def rooms_of(thing):
    house = room("house")
    return {house.room_of(obj).room_type for obj in thing.matches(house)}


def with_layout(**changes):
    house = room("house")
    return dataclasses.replace(house, layout=dataclasses.replace(house.layout, **changes))


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("find the bathroom bin", "bathroom"),
        ("bring me the book in the kitchen", "kitchen"),
        ("turn off all the lights in the living room", "living_room"),
        ("search the bedroom for a book", "bedroom"),
        ("go to the living room and pick up the book", "living_room"),
    ],
)
def test_a_room_says_which_thing(sentence, kind):
    assert rooms_of(read(sentence, "house").goal[-1].subject) == {kind}


@pytest.mark.parametrize(
    "sentence",
    [
        "take the laptop to the kitchen",
        "take the laptop to the kitchen table",
        "put the laptop on a table and the apple on the table in the kitchen",
    ],
)
def test_a_room_says_where_to(sentence):
    assert rooms_of(read(sentence, "house").goal[-1].target) == {"kitchen"}


def test_rooms_are_visited_in_turn():
    goal = english("go to the bathroom and then the kitchen", "house")
    assert goal == "the robot is in the bathroom; then the robot is in the kitchen"


def test_of_two_bedrooms_the_user_says_which():
    sentence = "turn on all the lamps in the bedroom"
    assert len(question(sentence, "house").choices) == 2
    first, second = (read(sentence, "house", answer=n).goal[0].subject.ids for n in "12")
    assert first and second and set(first).isdisjoint(second)


def test_the_other_bedroom_is_not_the_one_that_the_robot_is_in():
    house = room("house")
    here, there = (one for one in house.layout.rooms if one.room_type == "bedroom")
    inside = dataclasses.replace(
        house, agent=dataclasses.replace(house.agent, position=here.centre)
    )
    assert read("go to the other bedroom", inside).goal[0].subject.ids == (there.room_id,)


@pytest.mark.parametrize(
    "ban",
    ["stay out of the bedroom", "keep out of the bedroom", "do not enter the bedroom",
     "avoid the bedroom", "the bedroom is occupied", "dad is sleeping in the bedroom",
     "don't go through the bedroom"],
)  # fmt: skip
def test_a_room_can_be_forbidden(ban):
    (constraint,) = read(f"{ban} and pick up a pillow", "house").constraints
    assert (constraint.predicate, rooms_of(constraint.subject)) == (Predicate.NEAR, {"bedroom"})


@pytest.mark.parametrize(
    "sentence",
    [
        "go to the bedroom",
        "take the apple to the bedroom",
        "put the apple in the bathroom bin",
        "pick up the mug in the living room",
        "stay out of the garage and wash the mug",
    ],
)
def test_a_room_that_the_scene_lacks_is_never_ignored(sentence):
    error = question(sentence)
    assert error.code is ErrorCode.MISSING_OBJECT
    assert "Its rooms are: kitchen" in error.message


def test_no_search_is_started_for_a_room():
    error = question("go to the garage", dataclasses.replace(room("house"), complete=False))
    assert error.code is not ErrorCode.MISSING_OBJECT
    assert error.code.outcome is Outcome.INFEASIBLE


def test_a_scene_of_one_room_accepts_its_own_kind():
    assert read("wash the mug in the kitchen") == read("wash the mug")


def test_a_room_goes_by_the_users_name_for_it():
    rooms = room("house").layout.rooms
    named = with_layout(rooms=(dataclasses.replace(rooms[0], name="Anna's snug"), *rooms[1:]))
    assert read("go to Anna's snug", named).goal[0].subject.ids == (rooms[0].room_id,)


def test_bring_me_ends_where_the_user_is():
    (kitchen,) = (one for one in room("house").layout.rooms if one.room_type == "kitchen")
    house = with_layout(user_place=kitchen.room_id)
    assert english("bring me a pillow", house).endswith("the robot is in the kitchen")
    said = english("I am in the bathroom. Bring me a pillow", house)
    assert said.endswith("the robot is in the bathroom")


def test_to_take_a_thing_out_of_a_room_ends_in_another():
    held, near = read("take the laptop out of the living room", "house").goal
    assert (held.predicate, near.predicate) == (Predicate.HELD, Predicate.NEAR)
    assert "living_room" not in rooms_of(near.subject)


@pytest.mark.parametrize("other", ["the other bedroom", "the other one"])
def test_the_other_bedroom_as_a_follow_up(other):
    with LocalSystem() as system:
        first = system.run(TaskRequest("go to the bedroom", scene="house")).world.room
        second = system.run(TaskRequest(f"go to {other}")).world.room
    assert (first.room_type, second.room_type) == ("bedroom", "bedroom")
    assert first != second
