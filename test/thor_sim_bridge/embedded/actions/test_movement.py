import pytest

from support.embedded import Sim, room

POSE = {"x": 1.0, "y": 0.901, "z": 1.5, "rotation": 90, "horizon": 30, "standing": False}


@pytest.fixture
def sim():
    return Sim(room("{type: Dresser, name: dresser, at: [2, 2.75]}"))


@pytest.mark.parametrize(
    ("action", "x", "z"),
    [("MoveAhead", 2.25, 2), ("MoveBack", 1.75, 2), ("MoveLeft", 2, 2.25), ("MoveRight", 2, 1.75)],
)
def test_moves_are_relative_to_the_heading(sim, action, x, z):
    sim.do("RotateRight")
    sim.do(action)
    assert sim.agent["position"] == {"x": x, "y": 0.901, "z": z}


def test_a_move_is_blocked_by_what_lies_on_the_way(sim):
    assert "dresser is blocking" in sim.refusal("MoveAhead", moveMagnitude=1.5)
    assert "Wall is blocking" in sim.refusal("MoveBack", moveMagnitude=2, forceAction=True)
    assert "moveMagnitude" in sim.refusal("MoveBack", moveMagnitude=0)


def test_the_end_of_a_move_snaps_to_the_grid(sim):
    sim.do("MoveBack", moveMagnitude=0.45)
    assert sim.agent["position"]["z"] == 1.5


def test_turning_looking_and_posture_have_limits(sim):
    assert "non-zero" in sim.refusal("RotateLeft", degrees=0)
    sim.do("LookUp")
    assert sim.agent["cameraHorizon"] == -30
    assert "beyond" in sim.refusal("LookUp", degrees=0.1)
    assert "multiple of 0.1" in sim.refusal("LookDown", degrees=0.25)
    assert "non-negative" in sim.refusal("LookDown", degrees=-5)
    sim.do("Crouch")
    assert sim.last_event.metadata["cameraPosition"]["y"] == 0.901
    assert "Already" in sim.refusal("Crouch")


def test_teleport_full_sets_the_whole_pose(sim):
    sim.do("TeleportFull", **POSE)
    assert sim.agent["position"] == {"x": 1.0, "y": 0.901, "z": 1.5}
    assert (sim.agent["rotation"]["y"], sim.agent["cameraHorizon"]) == (90, 30)
    assert sim.agent["isStanding"] is False


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ({"rotation": {"x": 10}}, "pitch or roll"),
        ({"horizon": 61}, "horizon"),
        ({"x": 9}, "out of scene bounds"),
        ({"x": 1.1}, "not on the grid"),
        ({"x": 2, "z": 2.75}, "Collided with: dresser"),
        ({"y": 1.0}, "y component"),
    ],
)
def test_a_bad_teleport_fails_unless_forced(sim, fault, text):
    assert text in sim.refusal("TeleportFull", **POSE | fault)
    sim.force("TeleportFull", **POSE | fault)


def test_teleport_keeps_what_is_omitted_but_misreads_an_upward_horizon(sim):
    sim.do("Teleport", rotation=180, horizon=-30)
    assert sim.agent["position"]["x"] == 2
    assert "330" in sim.refusal("Teleport", rotation=0)
