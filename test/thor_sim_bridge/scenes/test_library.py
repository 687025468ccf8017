import pytest

from pyplanner.errors import ErrorCode
from thor_sim_bridge.scenes import (
    BUILT_IN_ROOMS,
    SceneError,
    default_scene_dir,
    list_scenes,
    load_scene,
)

EMPTY_ROOM = "size: [3, 3]\nobjects: []\n"


@pytest.mark.parametrize(
    "name", ["living_room", "Living Room", "LivingRoom", "living_room_physics"]
)
def test_a_name_is_found_however_it_is_spelled(name, tmp_path):
    assert load_scene(name, tmp_path).name == "living_room"


def test_scenes_are_listed_in_natural_order(tmp_path):
    for name in (
        "Plan10.json.gz",
        "Plan2.json",
        "den.YAML",
        "kitchen.yml",
        "notes.txt",
        "._x.json",
    ):
        (tmp_path / name).touch()
    assert list_scenes(tmp_path) == (*BUILT_IN_ROOMS, "den", "Plan2", "Plan10")


def test_the_default_folder_is_the_users_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert default_scene_dir() == tmp_path / "pyplanner" / "scenes"
    default_scene_dir().mkdir(parents=True)
    (default_scene_dir() / "den.yaml").write_text(EMPTY_ROOM)
    assert load_scene("den").name == "den"


def test_a_users_file_replaces_a_built_in_room_and_is_reread_when_it_changes(tmp_path):
    (tmp_path / "kitchen.yaml").write_text(EMPTY_ROOM)
    assert load_scene("kitchen", tmp_path).bounds.x1 == 3
    (tmp_path / "kitchen.yaml").write_text(EMPTY_ROOM.replace("[3,", "[3.5,"))
    assert load_scene("kitchen", tmp_path).bounds.x1 == 3.5


def test_a_missing_floor_plan_says_how_to_get_it(tmp_path):
    with pytest.raises(SceneError, match=r"is not a folder.*pyplanner data fetch") as caught:
        load_scene("FloorPlan1", tmp_path / "absent")
    assert caught.value.code is ErrorCode.UNKNOWN_SCENE


def test_a_name_is_never_a_path(tmp_path):
    (tmp_path / "den.yaml").write_text(EMPTY_ROOM)
    (tmp_path / "inner").mkdir()
    for name in ("../den", str(tmp_path / "den.yaml")):
        with pytest.raises(SceneError, match="There is no scene"):
            load_scene(name, tmp_path / "inner")
    with pytest.raises(SceneError, match="folder as --scene-dir, and 'den' as the scene"):
        load_scene("rooms/den.yaml", tmp_path)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "den.json").write_text('{"sceneName":\n')
    with pytest.raises(SceneError, match=r"den\.json, line 2") as caught:
        load_scene("den", tmp_path)
    assert caught.value.code is ErrorCode.INVALID_REQUEST


def test_a_tab_in_a_room_file_is_named_as_the_cause(tmp_path):
    (tmp_path / "den.yaml").write_text("size: [3, 3]\nobjects:\n\t- {type: Sofa, at: [1, 1]}\n")
    with pytest.raises(SceneError, match=r"den\.yaml, line 3.*not tabs"):
        load_scene("den", tmp_path)
