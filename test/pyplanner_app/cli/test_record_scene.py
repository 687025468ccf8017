import argparse

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_app.cli import record_scene
from support.robots import Bench, stand_in_command, thor_home  # noqa: F401
from thor_sim_bridge.scenes import load_scene

# ruff: noqa: F811


def record(*words):
    parser = argparse.ArgumentParser()
    record_scene.add_arguments(parser)
    return record_scene.run(parser.parse_args([str(word) for word in words]))


def test_a_scene_recorded_through_the_real_client_is_the_same_scene(thor_home, scene_dir, capsys):
    player, out = stand_in_command("--scene-dir", scene_dir), thor_home / "new" / "scenes"
    assert record("FloorPlan1", "FloorPlan201", "--out", out, "--thor-executable", player) == 0
    assert capsys.readouterr().out.count("from ai2thor (stand-in)") == 2
    copy, original = (
        Bench.embedded(scene="FloorPlan1", scene_dir=str(folder)) for folder in (out, scene_dir)
    )
    assert copy.world.agent == original.world.agent
    assert [(o.object_id, o.visible, set(o.parent_receptacles)) for o in copy.world.objects] == [
        (o.object_id, o.visible, set(o.parent_receptacles)) for o in original.world.objects
    ]
    assert copy.go("Grab", "Mug").held
    assert load_scene("FloorPlan201", out).room_type == "living_room"


def test_an_earlier_recording_is_kept_unless_it_may_be_replaced(thor_home):
    earlier = thor_home / "kitchen.json.gz"
    earlier.write_bytes(b"precious")
    words = ("--scene", "kitchen", "--out", thor_home, "--thor-executable", stand_in_command())
    with pytest.raises(PlannerError, match="--overwrite"):
        record(*words)
    assert earlier.read_bytes() == b"precious"
    assert record(*words, "--overwrite") == 0
    assert load_scene("kitchen", thor_home).objects


def test_nothing_is_recorded_without_ai2thor(thor_home):
    with pytest.raises(PlannerError) as raised:
        record("kitchen", "--out", thor_home / "out", "--thor-executable", thor_home / "absent")
    assert raised.value.code is ErrorCode.SIMULATOR_START
    assert not (thor_home / "out").exists()
    with pytest.raises(PlannerError, match="Name a scene"):
        record()
