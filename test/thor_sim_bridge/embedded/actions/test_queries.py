import itertools

import pytest

from support.embedded import Sim, room


def test_reachable_positions_stop_at_a_barrier():
    sim = Sim(room("{type: Sofa, at: [2, 3], size: [4, 0.9, 0.5]}"))
    found = {(p["x"], p["z"]) for p in sim.do("GetReachablePositions")}
    assert found == {(i / 4, j / 4) for i in range(1, 16) for j in range(1, 11)}


@pytest.mark.parametrize("name", ["Mug", "DiningTable"])
def test_interactable_poses_are_exactly_those_from_which_the_object_is_visible(name):
    sim = Sim(distances=False)
    positions = sim.do("GetReachablePositions")[::9]
    listed = sim.do("GetInteractablePoses", name, positions=positions, horizons=[0, 60])
    seeing = []
    for at, standing, horizon, yaw in itertools.product(
        positions, (False, True), (0, 60), (0, 90, 180, 270)
    ):
        pose = {**at, "rotation": yaw, "standing": standing, "horizon": horizon}
        sim.do("TeleportFull", **pose)
        if sim[name]["visible"]:
            seeing.append(pose)
    assert listed == seeing != []


def test_interactable_poses_can_be_limited():
    sim = Sim()
    assert len(sim.do("GetInteractablePoses", "Mug", maxPoses=3)) == 3
    near = sim.do("GetInteractablePoses", "Mug", maxDistance=0.7)
    assert 0 < len(near) < len(sim.do("GetInteractablePoses", "Mug"))
    assert "degree of freedom" in sim.refusal("GetInteractablePoses", "Mug", rotations=[])


def test_something_shut_away_has_no_poses_until_it_is_opened():
    sim = Sim()
    assert sim.do("GetInteractablePoses", "Egg") == []
    sim.force("OpenObject", "Fridge")
    assert sim.do("GetInteractablePoses", "Egg")
