import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import Outcome
from pyplanner.goals import Condition, Predicate, Thing
from pyplanner.household import scene_text
from pyplanner_app.local import LocalSystem
from support.houses import rooms_walked, run, save, small_house

MUG_TO_DESK = "put the mug on the desk"


def told(result):
    return [f"{record.step.action} {record.step.object_id}" for record in result.steps]


@pytest.mark.parametrize("navigation", ["teleport", "walk"])
def test_a_shut_door_is_opened_and_the_room_beyond_it_is_a_step(tmp_path, navigation):
    values = save(tmp_path, small_house(openness=0))
    with LocalSystem(values | {"navigation": navigation, "walk_speed_m_s": 1e4}) as system:
        result = run(system, MUG_TO_DESK)
    assert result.outcome is Outcome.SUCCESS, result.message
    assert told(result)[2:6] == ["Navigate gate", "Open gate", "Navigate room|2", "Navigate x|1"]


def test_a_written_plan_gets_its_way_too(tmp_path):
    with LocalSystem(save(tmp_path, small_house(openness=0))) as system:
        result = run(system, steps=(Step("Navigate", "Desk"),))
        assert told(result) == ["Navigate gate", "Open gate", "Navigate room|2", "Navigate x|1"]
        assert system.robot.truth().room.label == "bedroom"


@pytest.mark.parametrize("knowledge", ["full", "seen"])
def test_steps_and_evidence_call_a_room_by_its_name(knowledge):
    with LocalSystem({"scene": "house", "knowledge": knowledge}) as system:
        result = run(system, "pick up the teddy bear, then go to the kitchen")
        said = [f"{record.step}: {record.message}" for record in result.steps]
        assert said[-1] == "Navigate Kitchen: The robot is in the kitchen."
        assert any("Bedroom2: " in line for line in said)
        assert not any("Floor" in str(record.step) for record in result.steps)
        assert any(one.detail.startswith("The kitchen (room|") for one in result.evidence)
        by_name = run(system, steps=(Step("Navigate", "living room"),))
    assert str(by_name.steps[-1].step) == "Navigate LivingRoom"


def test_a_room_behind_a_locked_door_is_named_and_nothing_moves(tmp_path):
    with LocalSystem(save(tmp_path, small_house(openness=0, openable=False))) as system:
        result = run(system, MUG_TO_DESK)
    assert (result.outcome, result.steps) == (Outcome.INFEASIBLE, ())
    assert "cannot reach the bedroom" in result.message


def test_an_id_that_begins_with_another_is_not_that_others_part(tmp_path):
    goal = (Condition(Predicate.IN, Thing(ids=("Sofa|7",)), Thing(ids=("x|1",))),)
    with LocalSystem(save(tmp_path, small_house())) as system:
        result = run(system, goal=goal)
    assert result.message == "Observed that the mug is on the desk."
    assert result.world.by_id["Sofa|7"].parent_receptacles == ("x|1",)


@pytest.mark.parametrize("knowledge", ["full", "seen"])
@pytest.mark.parametrize("ban", ["do not open any door", "stay out of the bedroom"])
def test_the_only_way_is_not_taken_if_it_is_forbidden(tmp_path, knowledge, ban):
    with LocalSystem(save(tmp_path, small_house(openness=0)) | {"knowledge": knowledge}) as system:
        result = run(system, f"{MUG_TO_DESK}, and {ban}")
        assert result.outcome in (Outcome.REFUSED, Outcome.INFEASIBLE), result.message
        assert rooms_walked(system.robot) == ["room|1"]
        assert not system.robot.truth().by_id["gate"].is_open


def test_a_forbidden_room_is_walked_round():
    task = "put the soap bar on the dining table"
    with LocalSystem() as system:
        assert run(system, "go to the bathroom", scene="house").success
        system.robot.clear_path()
        assert run(system, "put the candle on the coffee table and stay out of the kitchen").success
        assert "room|2" not in rooms_walked(system.robot)
        assert run(system, f"{task} and stay out of the hallway").outcome is Outcome.REFUSED


def test_a_model_is_told_the_rooms_and_its_plan_can_name_them():
    steps = (Step("Navigate", "Bedroom2"), Step("Navigate", "Book"), Step("Grab", "Book"))
    with LocalSystem({"scene": "house"}) as system:
        text = scene_text.describe(system.robot.truth())
        assert "In the room Bedroom2:\n  Bed: TeddyBear\n" in text
        assert "In the room LivingRoom (the robot is here):" in text
        world = run(system, steps=steps).world
    assert (world.room.room_id, world.held.object_type) == ("room|6", "Book")
