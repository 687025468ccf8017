import dataclasses

from support.embedded import Sim, room
from thor_sim_bridge.scenes import load_scene


def _reachable(scene):
    return {(p["x"], p["z"]) for p in Sim(scene).do("GetReachablePositions")}


def test_a_passage_that_the_recording_lacks_is_restored_clear_of_furniture():
    whole = room("{type: Sofa, at: [1.5, 3], size: [3, 0.9, 0.3]}")
    cut = dataclasses.replace(whole, reachable=tuple(p for p in whole.reachable if p[2] != 3))
    (added,) = _reachable(cut) - {(x, z) for x, _, z in cut.reachable}
    assert added in {(3.25, 3.0), (3.5, 3.0), (3.75, 3.0)}
    assert (1.0, 3.75) in _reachable(cut)


def test_the_cut_off_half_of_a_recorded_kitchen_can_be_reached(scene_dir):
    scene = load_scene("FloorPlan29", scene_dir)
    assert _reachable(scene) >= {(x, z) for x, _, z in scene.reachable}
