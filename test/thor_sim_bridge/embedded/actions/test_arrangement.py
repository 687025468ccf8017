import pytest

from support.embedded import Sim


def _pose(obj, **position):
    return {
        "objectName": obj["name"],
        "position": position or obj["position"],
        "rotation": obj["rotation"],
    }


def _furniture(sim):
    return [_pose(o) for o in sim.last_event.metadata["objects"] if o["moveable"]]


def test_poses_move_copy_and_remove():
    sim = Sim()
    table, apple = sim.id("DiningTable"), sim["Apple"]
    poses = [_pose(apple, x=3.3, y=0.76, z=1.0), _pose(apple, x=4.55, y=1.1, z=4.15)]
    sim.do("SetObjectPoses", objectPoses=poses + _furniture(sim), placeStationary=True)
    loose = [o for o in sim.last_event.metadata["objects"] if o["pickupable"]]
    assert [(o["objectId"], o["parentReceptacles"], o["temperature"]) for o in loose] == [
        ("Apple|+03.30|+00.76|+01.00", [table], "RoomTemp"),
        ("Apple|+04.55|+01.10|+04.15", [sim.id("Fridge")], "Cold"),
    ]
    assert loose[0]["name"] != loose[1]["name"]
    assert sim["Fridge"]["receptacleObjectIds"] == [loose[1]["objectId"]]


@pytest.mark.parametrize(
    ("x", "y", "z", "parent"),
    [
        (0.9, 0.73, 4.17, "Drawer"),
        (0.7, 0.9, 4.0, "CounterTop"),
        (0.27, 0.93, 1.8, "Microwave"),
        (2.2, 0.77, 4.19, "SinkBasin"),
        (2.0, 0.0, 2.0, "Floor"),
    ],
)
def test_the_innermost_receptacle_becomes_the_parent(x, y, z, parent):
    sim = Sim()
    sim.do("SetObjectPoses", objectPoses=[_pose(sim["Potato"], x=x, y=y, z=z), *_furniture(sim)])
    assert sim.parents("Potato") == {parent}


def test_a_turned_object_has_a_turned_box():
    sim = Sim()
    size = sim["Knife"]["axisAlignedBoundingBox"]["size"]
    sim.do("SetObjectPoses", objectPoses=[_pose(sim["Knife"]) | {"rotation": {"y": 0}}])
    turned = sim["Knife"]["axisAlignedBoundingBox"]["size"]
    assert (turned["x"], turned["z"]) == pytest.approx((size["z"], size["x"]))


def test_an_unknown_name_changes_nothing():
    sim = Sim()
    poses = [_pose(sim["Mug"], x=1, y=0, z=1), _pose(sim["Fridge"])]
    assert "No Pickupable or Moveable object" in sim.refusal("SetObjectPoses", objectPoses=poses)


def test_states_are_set_by_type():
    sim = Sim()
    wanted = {"objectType": "Plate", "stateChange": "dirtyable", "isDirty": True}
    sim.do("SetObjectStates", SetObjectStates=wanted)
    assert [o["objectType"] for o in sim.last_event.metadata["objects"] if o["isDirty"]] == [
        "Plate"
    ] * 2
    assert "stateChange" in sim.refusal("SetObjectStates", SetObjectStates={"isOn": True})


def test_one_object_can_be_placed_or_removed():
    sim = Sim()
    mug = sim.id("Mug")
    sim.do("PlaceObjectAtPoint", mug, position={"x": 3.6, "y": 0.76, "z": 1.0})
    assert sim.parents(mug) == {"DiningTable"}
    sim.do("RemoveFromScene", mug)
    assert sim.last_event.get_object(mug) is None
    assert mug not in sim["DiningTable"]["receptacleObjectIds"]
