import dataclasses
import gzip
import json

import pytest

from pyplanner.errors import PlannerError
from support.embedded import Sim
from thor_sim_bridge.scenes import load_scene, parse_recording, save_scene, scene_from_metadata
from thor_sim_bridge.scenes.scene import MAX_FILE_BYTES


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
        ({"name": "x" * 501}, "501 characters; the limit is 500"),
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


def _reworded(value, spell):
    """Every key, and every word that has a fixed spelling, in another one."""
    if isinstance(value, list):
        return [_reworded(item, spell) for item in value]
    if not isinstance(value, dict):
        return value
    words = ("objectType", "temperature", "fillLiquid", "roomType")
    return {
        spell(k): spell(v) if k in words and v else _reworded(v, spell) for k, v in value.items()
    }


@pytest.mark.parametrize(
    "save",
    [
        lambda d: json.dumps(d, indent="\t").replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda d: json.dumps(d).encode("utf-16"),
        lambda d: json.dumps(_reworded(d, str.upper)).encode(),
        lambda d: json.dumps(_reworded(d, lambda word: f" {word.lower()}")).encode(),
        lambda d: json.dumps(json.loads(json.dumps(d), parse_float=str)).encode(),
        lambda d: json.dumps({key: d[key] for key in d.keys() - {"sceneName"}}).encode(),
    ],
    ids=["windows", "utf-16", "upper case", "lower case", "quoted numbers", "no name"],
)
def test_a_file_as_people_save_it_gives_the_clean_files_scene(document, tmp_path, save):
    clean = load_scene("bedroom", tmp_path)
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved" / "bedroom.JSON").write_bytes(save(document))
    assert vars(load_scene("bedroom", tmp_path / "saved")) == vars(clean)


def test_a_fault_in_an_edited_file_has_its_line(document, tmp_path):
    document["objects"][3]["fillLiquid"] = "tea"
    text = json.dumps(document, indent=2)
    (tmp_path / "den.json").write_text(text)
    line = text[: text.rindex("{", 0, text.index(document["objects"][3]["name"]))].count("\n") + 1
    with pytest.raises(PlannerError, match=rf"den\.json, line {line}: objects\[3\].*not 'tea'"):
        load_scene("den", tmp_path)


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    (tmp_path / "den.json.gz").write_bytes(gzip.compress(b" " * (MAX_FILE_BYTES + 1), 1))
    with pytest.raises(PlannerError, match=r"den\.json\.gz is larger than the limit of 32 MiB"):
        load_scene("den", tmp_path)


def test_a_floor_of_scattered_points_is_not_joined_without_end(document):
    scattered = [{"x": i / 2, "y": 0.9, "z": j / 2} for i in range(100) for j in range(100)]
    scene = parse_recording(document | {"reachablePositions": scattered}, source="f")
    assert 32 < len(Sim(scene).do("GetReachablePositions")) < 200
