import gzip
import json

import pytest

from pyplanner.errors import ErrorCode
from pyplanner.world import Vec3
from support.houses import point, save, small_house
from thor_sim_bridge.scenes import SceneError, list_scenes, load_scene
from thor_sim_bridge.scenes.geometry import point_of


def descendants(objects):
    for obj in objects:
        yield obj
        yield from descendants(obj.get("children", ()))


@pytest.mark.parametrize(("name", "sealed"), [("house_0", {"room|2"}), ("house_1", set())])
def test_a_real_house_keeps_its_ids_and_has_a_way_into_each_room(shared_data, name, sealed):
    folder = shared_data / "procthor" / "houses"
    house, scene = json.loads((folder / f"{name}.json").read_text()), load_scene(name, folder)
    parts = [*house["rooms"], *house["doors"], *house["windows"], *descendants(house["objects"])]
    assert {obj["objectId"] for obj in scene.objects} == {part["id"] for part in parts}
    walkable = {scene.layout.room_at(Vec3(*spot)).room_id for spot in scene.reachable}
    assert walkable == scene.layout.by_id.keys() - sealed
    assert {room for door in scene.layout.doors for room in door.rooms} == walkable


def test_the_robot_can_step_into_an_l_shaped_counter_but_not_under_what_lies_on_it(shared_data):
    scene = load_scene("house_3", shared_data / "procthor" / "houses")
    objects = {obj["objectId"]: obj for obj in scene.objects}
    assert (7.25, scene.agent.y, 4.5) in scene.reachable
    for key in objects["CountertopLx|6|1"]["receptacleObjectIds"]:
        spot = Vec3(*point_of(objects[key]["position"]))
        assert min(spot.ground_distance(Vec3(*cell)) for cell in scene.reachable) > 0.15


def test_types_and_abilities_come_from_the_assets_and_never_from_ids(tmp_path):
    save(tmp_path, small_house())
    mug = next(obj for obj in load_scene("home", tmp_path).objects if obj["objectId"] == "Sofa|7")
    assert (mug["objectType"], mug["pickupable"], mug["breakable"]) == ("Mug", True, False)
    assert mug["parentReceptacles"] == ["x|1|0"]
    assert list_scenes(tmp_path)[-2:] == ("bathroom", "home")


def test_an_unknown_asset_is_reported_and_left_out_but_its_children_stay(tmp_path, caplog):
    house = small_house()
    house["objects"][0]["assetId"] = "Throne_9"
    save(tmp_path, house)
    scene = load_scene("home", tmp_path)
    assert "x|1|0 (Throne_9)" in caplog.text
    assert {"x|1|0", "Sofa|7"} & {obj["objectId"] for obj in scene.objects} == {"Sofa|7"}
    assert [obj["id"] for obj in scene.house["objects"]] == ["Sofa|7", "x|1"]


def test_an_empty_wall_joins_its_rooms_and_furniture_in_a_doorway_parts_them(tmp_path):
    house = small_house() | {"doors": []}
    house["walls"][0]["empty"] = True
    save(tmp_path, house, "open")
    [way] = load_scene("open", tmp_path).layout.doors
    assert (set(way.rooms), way.width) == ({"room|1", "room|2"}, 4)
    house = small_house()
    house["objects"][1] |= {"position": point(4.3, 0.4, 3), "rotation": point(0, 90, 0)}
    save(tmp_path, house, "blocked")
    assert load_scene("blocked", tmp_path).layout.doors == ()


def test_a_house_of_a_json_lines_file_is_chosen_by_its_number(tmp_path):
    save(tmp_path, small_house())
    lines = [json.dumps(small_house(id=f"gate{n}")) for n in range(3)]
    (tmp_path / "train.jsonl.gz").write_bytes(gzip.compress("\r\n\r\n".join(lines).encode()))
    for name in ("train:2", "train_2"):
        scene = load_scene(name, tmp_path)
        assert (scene.name, scene.layout.doors[0].door_id) == ("train:2", "gate2")
    for name, message in (("train:3", "no house 3. It holds 3"), ("train", "as in train:0")):
        with pytest.raises(SceneError, match=message) as caught:
            load_scene(name, tmp_path)
        assert caught.value.code is ErrorCode.UNKNOWN_SCENE
    (tmp_path / "val.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode())[:-40])
    with pytest.raises(SceneError, match=r"val\.jsonl\.gz is a damaged gzip"):
        load_scene("val:2", tmp_path)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("rooms",), [], "rooms is empty"),
        (("rooms", 0, "floorPolygon"), [point(0, 0, 0)], r"rooms\[0\].floorPolygon needs at least"),
        (("rooms", 1, "floorPolygon", 2), point(900, 0, 900), "too large"),
        (("rooms", 1, "id"), "room|1", "two things have the id"),
        (("walls", 0, "polygon", 0), point(1, 0, 4), r"walls\[0\] runs at an angle"),
        (("doors", 0, "wall0"), "nowhere", "there is no wall 'nowhere'"),
        (("doors", 0, "room1"), "attic", "there is no room 'attic'"),
        (("objects", 0, "position"), point(float("nan"), 0, 0), r"objects\[0\].position"),
        (("objects",), [{}] * 5001, "5,001 entries"),
        (("metadata", "schema"), "0.0.1", "upgrade_house"),
        (("metadata", "agent", "position"), point(30, 1, 30), "no room to stand"),
    ],
)
def test_a_faulty_house_is_named_with_the_cause(tmp_path, path, value, message):
    part = house = small_house()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    save(tmp_path, house)
    with pytest.raises(SceneError, match=rf"home\.json.*{message}"):
        load_scene("home", tmp_path)


def test_a_missing_database_is_named_with_the_fix(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "home.json").write_text(json.dumps(small_house()))
    with pytest.raises(SceneError, match=r"home\.json.*asset-database\.json\.gz.*data fetch"):
        load_scene("home", tmp_path)
