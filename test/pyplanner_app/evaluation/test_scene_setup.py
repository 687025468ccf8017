import gzip
import json
import math
import shlex
import sys
from collections import Counter

import pytest

from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.episode import Job, run_episode
from pyplanner_app.evaluation.variants import Variant
from support.evaluation import case


@pytest.fixture(scope="module")
def row(shared_data):
    """ALFRED's first row, in which a bedroom has three alarm clocks."""
    with gzip.open(shared_data / "alfred" / "dev.jsonl.gz") as file:
        return json.loads(file.readline())


def test_conditions_are_brought_about(bench):
    setup = [
        {"predicate": "in", "object": "Apple", "target": "Fridge"},
        {"predicate": "clean", "object": "Mug", "negated": True},
        {"predicate": "filled", "object": "Cup", "value": "wine"},
        {"predicate": "held", "object": "Knife"},
        {"predicate": "open", "object": "Safe"},
    ]
    world = bench.stage(case(setup=setup))
    apple, fridge, mug, cup = (world.of_type(name)[0] for name in ("Apple", "Fridge", "Mug", "Cup"))
    assert world.shut_in(apple) == [fridge]
    assert (mug.is_dirty, cup.fill_liquid, world.held.object_type) == (True, "wine", "Knife")


def test_alfreds_layout_copies_and_moves_things(row, scene_dir):
    with Bench({"scene_dir": str(scene_dir)}) as bench:
        world = bench.stage(case(**row))
    poses = [pose for pose in row["setup"]["object_poses"] if pose[0].startswith("AlarmClock")]
    clocks = world.of_type("AlarmClock")
    assert len(clocks) == len(poses) == 4
    for _, *position, _, _, _ in poses:
        assert min(math.dist(position, clock.position) for clock in clocks) < 0.05
    assert Counter(world.parents(clock)[0].object_type for clock in clocks) == {"Desk": 4}
    assert not world.of_type("DeskLamp")[0].is_toggled
    assert (world.agent.position.x, world.agent.position.z, world.agent.rotation.y) == (1, 0, 90)


def test_a_row_is_set_up_and_scored_through_the_ai2thor_client(row, scene_dir):
    pytest.importorskip("ai2thor")
    player = shlex.join(
        [sys.executable, "-m", "thor_sim_bridge.standin", f"--scene-dir={scene_dir}"]
    )
    values = {"sim": "ai2thor", "thor_executable": player, "camera_width": 64, "camera_height": 64}
    with Bench(values) as bench:
        episode = run_episode(bench, Job(Variant("Verified"), case(**row)))
    assert (episode["task_success"], episode["scene"]) == (True, "FloorPlan314")
    assert episode["backend"] != "embedded"
    assert sum(obj["objectType"] == "AlarmClock" for obj in episode["world"]["objects"]) == 4
