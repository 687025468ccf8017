import pytest

from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from support.houses import rooms_walked, run, save, small_house
from support.robots import Bench


@pytest.fixture
def system():
    with LocalSystem({"scene": "house", "knowledge": "seen"}) as system:
        yield system


@pytest.mark.parametrize(
    ("thing", "rooms"),
    [("soap bar", ["room|1", "room|3", "room|5"]), ("kettle", ["room|1", "room|2"])],
)
def test_the_likely_room_is_tried_first(system, thing, rooms):
    assert run(system, f"pick up the {thing}").success
    assert rooms_walked(system.robot) == rooms


def test_what_was_seen_in_one_task_needs_no_search_in_the_next(system):
    assert run(system, "go to the soap bar").success
    assert run(system, "go to the living room").success
    result = run(system, "pick up the soap bar")
    assert result.success
    assert "Find" not in [record.step.action for record in result.steps]


def test_a_thing_that_moved_to_a_room_already_searched_is_found_again(tmp_path):
    house = small_house()
    mug = house["objects"][0]["children"].pop()
    house["objects"][1]["children"] = [mug | {"position": {"x": 4.6, "y": 0.85, "z": 1.0}}]
    with LocalSystem(save(tmp_path, house) | {"knowledge": "seen"}) as system:
        assert run(system, "pick up an apple").outcome is Outcome.INFEASIBLE
        assert run(system, "go to the mug").success
        assert run(system, "go to the kitchen").success
        spot = {"x": 1.0, "y": 0.8, "z": 0.5}
        moved = Bench(system.robot).raw("PlaceObjectAtPoint", objectId="Sofa|7", position=spot)
        assert moved["lastActionSuccess"]
        result = run(system, "pick up the mug")
    assert result.outcome is Outcome.SUCCESS, result.message


def test_a_door_that_was_shut_unseen_is_seen_and_then_opened(system):
    assert run(system, "go to the soap bar").success
    assert run(system, "go to the sofa").success
    Bench(system.robot).force("CloseObject", "door|room|3|room|5")
    result = run(system, "pick up the soap bar")
    assert result.outcome is Outcome.SUCCESS, result.message
    assert "Open" in [record.step.action for record in result.steps]


def test_a_room_that_could_not_be_searched_is_named(tmp_path):
    values = save(tmp_path, small_house(openness=0, openable=False))
    with LocalSystem(values | {"knowledge": "seen"}) as system:
        result = run(system, "go to the desk")
    assert result.outcome is Outcome.INFEASIBLE
    assert "Not searched, because no way leads there: the bedroom." in result.message
