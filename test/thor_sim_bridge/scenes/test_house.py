import pytest

from thor_sim_bridge.fidelity.fetching import fetch_everything
from thor_sim_bridge.scenes import SceneError, load_scene

FLAT = """\
agent: {at: [1, 1]}
doors: [{at: [3, 1], is: locked}]
rooms:
  - {id: den, type: Living Room, name: snug, at: [0, 0], size: [3, 2]}
  - {id: cell, at: [3, 0], size: [2, 2], objects: [{type: Box, at: [4, 1]}]}
"""


def test_a_house_file_gives_rooms_and_doors(tmp_path):
    (tmp_path / "flat.yaml").write_text(FLAT)
    scene = load_scene("flat", tmp_path)
    rooms = [(room.room_id, room.room_type, room.label) for room in scene.layout.rooms]
    assert rooms == [("den", "living_room", "snug"), ("cell", "", "room")]
    leaf = next(o for o in scene.objects if o["objectId"] == scene.layout.doors[0].door_id)
    assert (leaf["isOpen"], leaf["openable"]) == (False, False)


def test_a_door_that_joins_no_two_rooms_is_refused_with_its_line(tmp_path):
    (tmp_path / "flat.yaml").write_text(FLAT.replace("[3, 1]", "[2, 1]"))
    with pytest.raises(SceneError, match=r"flat\.yaml, line 2.*between two rooms"):
        load_scene("flat", tmp_path)


def test_everything_in_the_built_in_house_can_be_fetched_unless_a_door_is_in_the_way(tmp_path):
    tally = fetch_everything(["house"], tmp_path)
    behind_the_shut_door = {"TeddyBear", "Pencil", "Book", "CD", "TissueBox", "BasketBall"}
    assert tally.objects > 40
    assert {miss.split()[1].partition("|")[0] for miss in tally.misses} == behind_the_shut_door
