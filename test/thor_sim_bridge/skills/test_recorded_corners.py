"""Places in the recorded scenes whose bounding boxes mislead."""

import pytest

from pyplanner.errors import ErrorCode
from support.robots import Bench


def in_scene(scene_dir, number):
    return Bench.embedded(scene=f"FloorPlan{number}", scene_dir=str(scene_dir))


@pytest.mark.parametrize(
    ("number", "thing", "place"),
    [
        pytest.param(6, "Pan", "SinkBasin", id="a sink with a lettuce in it"),
        pytest.param(21, "Pan", "SinkBasin", id="a sink with cutlery in it"),
        pytest.param(27, "Ladle", "Cabinet|+01.76|+00.39|+00.87", id="a cupboard with a pan in it"),
        pytest.param(304, "CellPhone", "Bed|-01.30|+01.94|+01.44", id="a bunk bed"),
        pytest.param(308, "CreditCard", "Desk|-01.73|+00.00|+00.58", id="a desk with a hutch"),
        pytest.param(222, "KeyChain", "Drawer|-00.02|+00.27|-00.17", id="back-to-back drawers"),
        pytest.param(407, "Candle", "Cabinet", id="a cupboard whose box is its door"),
        pytest.param(4, "Apple", "Fridge", id="a deep fridge"),
    ],
)
def test_a_thing_goes_there_and_comes_back(scene_dir, number, thing, place):
    bench = in_scene(scene_dir, number)
    thing, place = bench[thing].object_id, bench[place].object_id
    bench.force("PickupObject", thing)
    bench.do("Navigate", place)
    if bench[place].openable:
        bench.do("Open", place)
    assert bench.do("Place", thing, place).is_in(bench[thing], bench[place])
    assert bench.do("Grab", thing).held.object_id == thing


def test_a_thing_set_down_behind_a_cupboard_door_is_in_the_cupboard(scene_dir):
    bench = in_scene(scene_dir, 407)
    cloth = bench["Cloth"].object_id
    bench.raw("PlaceObjectAtPoint", objectId=cloth, position={"x": -1.41, "y": 0.02, "z": -1.49})
    (cupboard,) = bench.world.shut_in(bench[cloth])
    bench.go("Open", cupboard.object_id)
    assert bench.do("Grab", cloth).held.object_id == cloth


def test_a_knife_whose_pose_turns_it_through_the_worktop_lies_on_it(scene_dir):
    bench = in_scene(scene_dir, 14)
    pose = {"position": {"x": 0.48, "y": 0.94, "z": 1.0}, "rotation": {"x": 90, "y": 0, "z": 90}}
    bench.raw("SetObjectPoses", objectPoses=[{"objectName": bench["Knife"].name, **pose}])
    (worktop,) = bench.world.parents(bench["Knife"])
    centre, size = bench["Knife"].axis_aligned_bounding_box
    assert worktop.object_type == "CounterTop" and centre.y - size.y / 2 > 0.89


def test_what_is_behind_glass_names_the_door_that_helps(scene_dir):
    bench = in_scene(scene_dir, 412)
    bench.do("Navigate", "Towel")
    report = bench.run(bench.step("Grab", "Towel"))
    assert report.error_code is ErrorCode.STEP_FAILED
    assert f"behind glass, and {bench['ShowerDoor'].object_id} is shut" in report.message
    bench.go("Open", "ShowerDoor")
    assert bench.go("Grab", "Towel").held.object_type == "Towel"
