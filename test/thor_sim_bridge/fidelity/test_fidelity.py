import gzip
import json

from thor_sim_bridge.fidelity.__main__ import main
from thor_sim_bridge.fidelity.fetching import fetch_everything
from thor_sim_bridge.fidelity.replay import Replay, replay, replay_runs
from thor_sim_bridge.fidelity.visibility import compare_start_poses
from thor_sim_bridge.scenes import BUILT_IN_ROOMS, list_scenes


def test_the_recorded_runs_replay(shared_data, scene_dir):
    tally = replay_runs(shared_data / "thor" / "runs", scene_dir)
    assert (tally.runs, tally.steps, tally.same_success, tally.same_inventory) == (12, 96, 96, 96)
    assert tally.same_changes >= 0.95 * tally.changes > 100
    assert tally.extra_changes <= 2


def test_a_replay_lists_what_differs(shared_data, scene_dir):
    run = json.loads(gzip.decompress((shared_data / "thor/runs/pickup_mug.json.gz").read_bytes()))
    run["steps"] = run["steps"][:1]
    run["steps"][0]["action"]["forceAction"] = False
    tally = Replay()
    replay(run, scene_dir, tally)
    assert (tally.same_success, tally.same_inventory, tally.same_changes) == (0, 0, 0)
    assert any("Apple" in line and "isPickedUp True" in line for line in tally.differences)


def test_visibility_agrees_with_the_recordings(scene_dir):
    names = list_scenes(scene_dir)[len(BUILT_IN_ROOMS) :]
    seen = compare_start_poses(names, scene_dir)
    assert len(names) == 120
    assert min(seen.precision, seen.recall) >= 0.85


def test_everything_in_the_built_in_rooms_can_be_fetched(tmp_path):
    tally = fetch_everything(BUILT_IN_ROOMS, tmp_path)
    assert tally.misses == []
    assert tally.objects > 60


def test_nearly_everything_in_a_sample_of_the_recorded_scenes_can_be_fetched(scene_dir):
    tally = fetch_everything(list_scenes(scene_dir)[len(BUILT_IN_ROOMS) :: 6], scene_dir)
    assert tally.delivered >= 0.97 * tally.objects > 250


def test_the_command_explains_a_miss_and_fails(tmp_path, capsys):
    barrier = "{type: Sofa, at: [1.5, 2], size: [3, 0.9, 0.5]}"
    (tmp_path / "hall.yaml").write_text(
        f"size: [3, 6]\nagent: {{at: [1, 1]}}\nobjects: [{barrier}, {{type: Book, at: [1, 5]}}]"
    )
    assert main(["--scene-dir", str(tmp_path)]) == 1
    output = capsys.readouterr().out
    assert "delivered: 0 of 1 (0.0%); target 97% MISSED" in output
    assert "hall Book|+01.00|+00.00|+05.00: it is 3.38 m from the nearest point" in output


def test_the_command_says_when_there_is_nothing_to_measure(tmp_path, capsys):
    assert main(["--scene-dir", str(tmp_path)]) == 2
    assert "pyplanner data fetch" in capsys.readouterr().err
