"""Walls and shut doors stop the robot, its sight and what it throws."""

import pytest

from support.embedded import Sim
from support.houses import point, save, small_house


@pytest.fixture
def sim(tmp_path):
    house = small_house()
    house["objects"].append({"id": "far", "assetId": "Mug_1", "position": point(4.5, 1.2, 3)})
    return Sim(**save(tmp_path, house), renderInstanceSegmentation=True)


def shows(sim, key):
    """Whether an object counts as visible, and whether it is in the picture."""
    return sim[key]["visible"], key in sim.last_event.instance_masks


def reach_m(sim):
    return max(spot["x"] for spot in sim.do("GetReachablePositions"))


def test_a_wall_hides_what_is_a_metre_away_and_stops_a_walk(sim):
    assert shows(sim, "x|1") == (False, False)
    assert sim.do("GetObjectInFrame", x=0.5, y=0.99) == "room|1"
    assert "No SimObject" in sim.refusal("GetObjectInFrame", x=0.5, y=0.5)
    sim.do("MoveAhead", moveMagnitude=0.5)
    assert "is blocking" in sim.refusal("MoveAhead")


def test_a_door_lets_sight_and_the_robot_through_only_while_it_is_open(sim):
    sim.do("Teleport", x=3.5, z=3.0, horizon=0)
    assert (shows(sim, "far"), reach_m(sim)) == ((True, True), 7.75)
    sim.do("CloseObject", "gate")
    assert (shows(sim, "far"), reach_m(sim)) == ((False, False), 3.75)
    assert "gate is blocking" in sim.refusal("MoveAhead", moveMagnitude=1)
    sim.do("OpenObject", "gate")
    sim.do("MoveAhead", moveMagnitude=0.5)
    assert "hit the agent" in sim.refusal("CloseObject", "gate", forceAction=True)


def test_what_is_thrown_at_a_wall_falls_on_this_rooms_floor(sim):
    sim.force("PickupObject", "Sofa|7")
    sim.do("Teleport", horizon=0)
    sim.do("ThrowObject", moveMagnitude=200)
    assert sim["Sofa|7"]["parentReceptacles"] == ["room|1"]


def test_a_painting_does_not_show_through_the_wall_that_it_hangs_on(shared_data):
    sim = Sim("house_1", scene_dir=shared_data / "procthor" / "houses", width=560, height=480)
    sim.do("Initialize", renderInstanceSegmentation=True)
    sim.do("Teleport", x=5.0, z=2.0, rotation=0, horizon=10)
    shown = [sim[key] for key in sim.last_event.instance_masks]
    assert "Bed" in {obj["objectType"] for obj in shown}
    assert not [o for o in shown if o["objectType"] == "Painting" and o["position"]["x"] < 3.36]
