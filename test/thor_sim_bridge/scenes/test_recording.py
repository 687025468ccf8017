import dataclasses
import gzip
import json

import pytest

from pyplanner.errors import PlannerError
from support.embedded import Sim
from thor_sim_bridge.scenes import load_scene, parse_recording, save_scene, scene_from_metadata


@pytest.fixture
def document(tmp_path):
    return json.loads(
        gzip.decompress(save_scene(load_scene("bedroom", tmp_path), tmp_path).read_bytes())
    )


def test_a_scene_is_saved_from_an_event_and_runs_on_from_there(tmp_path):
    sim = Sim()
    sim.force("SliceObject", "Apple")
    sim.move("Mug", "DiningTable")
    sim.force("PickupObject", "Knife")
    sim.do("RotateLeft")
    positions = sim.do("GetReachablePositions")
    metadata = {**sim.last_event.metadata, "sceneName": "FloorPlan7_physics"}
    path = save_scene(scene_from_metadata(metadata, positions), tmp_path / "new")
    assert list(path.parent.iterdir()) == [tmp_path / "new" / "FloorPlan7.json.gz"]

    again = Sim("FloorPlan7", scene_dir=path.parent)
    assert load_scene("FloorPlan7", path.parent).room_type == "kitchen"
    assert again.agent == sim.agent
    assert again.do("GetReachablePositions") == positions
    assert again.parents("Mug") == {"DiningTable"}
    assert again.do("GetInteractablePoses", "Apple") == []
    again.force("PutObject", "DiningTable")
    assert again.parents("Knife") == {"DiningTable"}


def test_a_real_event_can_be_recorded(shared_data):
    metadata = json.loads((shared_data / "thor/events/FloorPlan401_PutObject.json").read_text())
    scene = scene_from_metadata(metadata, [metadata["agent"]["position"]])
    assert (scene.room_type, len(scene.objects)) == ("bathroom", len(metadata["objects"]))


def test_a_later_version_is_refused(document):
    assert document["version"] == 1
    with pytest.raises(PlannerError, match=r"version 2.*Upgrade"):
        parse_recording(document | {"version": 2}, source="f")


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ({"objectId": None}, r"objects\[3\].objectId is missing"),
        ({"isOpen": "yes"}, r"objects\[3\].isOpen must be true or false"),
        ({"position": {"x": float("nan")}}, r"objects\[3\].position: expected a number"),
        ({"axisAlignedBoundingBox": None}, r"objects\[3\].axisAlignedBoundingBox is missing"),
        ({"parentReceptacles": "Floor"}, "parentReceptacles is missing, or is not a list"),
    ],
)
def test_a_faulty_object_is_named_with_its_field(document, fault, text):
    document["objects"][3] |= fault
    with pytest.raises(PlannerError, match=text):
        parse_recording(document, source="f")


@pytest.mark.parametrize(
    ("copies", "text"), [(2, "two objects have the id"), (500, "limit is 5,000")]
)
def test_repeated_and_too_many_objects_are_refused(document, copies, text):
    with pytest.raises(PlannerError, match=text):
        parse_recording(document | {"objects": document["objects"] * copies}, source="f")


def test_missing_bounds_are_inferred_and_dangling_links_dropped(document):
    document["objects"][0]["parentReceptacles"] = ["Gone|0|0|0"]
    scene = parse_recording(document | {"sceneBounds": None}, source="f")
    assert "Gone|0|0|0" not in scene.objects[0]["parentReceptacles"]
    assert (scene.bounds.x1, scene.bounds.z1) == pytest.approx((4.5, 4.25), abs=0.1)


def test_saving_reports_a_bad_name_or_folder(tmp_path):
    scene = load_scene("bedroom", tmp_path)
    with pytest.raises(PlannerError, match="cannot be a file name"):
        save_scene(dataclasses.replace(scene, name="../up"), tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(PlannerError, match="Cannot write"):
        save_scene(scene, tmp_path / "file")
