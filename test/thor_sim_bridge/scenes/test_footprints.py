import pytest

from pyplanner.deadline import Deadline
from pyplanner_app.web.scene_view import scene_view
from thor_sim_bridge import SimRobot
from thor_sim_bridge.scenes.footprints import Footprints, solid_parts
from thor_sim_bridge.settings import RobotSettings


@pytest.mark.parametrize("scene", ["FloorPlan1", "FloorPlan3", "FloorPlan13"])
def test_no_counter_covers_floor_on_which_the_robot_can_stand(scene_dir, scene):
    with SimRobot(RobotSettings(scene=scene, scene_dir=str(scene_dir))) as robot:
        floor = [(p.x, p.z) for p in robot.reachable_positions(Deadline(60))]
        counters = [solid_parts(obj, floor) for obj in robot.truth().by_type["CounterTop"]]
    assert any(len(parts) > 1 for parts in counters)
    for part in (part for parts in counters for part in parts):
        assert not any(part.x0 < x < part.x1 and part.z0 < z < part.z1 for x, z in floor)


def test_a_counter_ends_at_the_fridge_in_every_kitchen(scene_dir):
    arms = {}
    with SimRobot(RobotSettings(scene_dir=str(scene_dir))) as robot:
        for scene in (f"FloorPlan{n}" for n in range(1, 31)):
            world = robot.reset(scene, Deadline(60))
            floor = [(p.x, p.z) for p in robot.reachable_positions(Deadline(60))]
            shown = scene_view(world, Footprints(floor), {})["objects"]
            (fridge,) = (part for obj in shown if obj["type"] == "Fridge" for part in obj["parts"])
            arms[scene] = [p for obj in shown if obj["type"] == "CounterTop" for p in obj["parts"]]
            for arm in arms[scene]:
                shared = (min(arm[n + 2], fridge[n + 2]) - max(arm[n], fridge[n]) for n in (0, 1))
                assert min(shared) < 0.15, (scene, arm)
    # Beyond this fridge is a garbage can, and no more of the counter.
    west = [arm for arm in arms["FloorPlan2"] if arm[2] < -1.5]
    assert west == [pytest.approx([-2.05, -1.8, -1.55, -0.44], abs=0.01)]


def test_the_camera_draws_no_counter_in_the_fridge_or_beyond_it(scene_dir):
    with SimRobot(RobotSettings(scene="FloorPlan2", scene_dir=str(scene_dir))) as robot:
        (fridge,) = robot.truth().by_type["Fridge"]
        robot.command("OpenObject", Deadline(60), objectId=fridge.object_id, forceAction=True)
        pose = {"x": -0.75, "y": 0.9, "z": 0.75, "rotation": 270, "horizon": 30, "standing": True}
        robot.command("TeleportFull", Deadline(60), **pose)
        seen = {key.partition("|")[0] for key in robot.event.instance_masks}
    assert {"Fridge", "GarbageCan"} <= seen and "CounterTop" not in seen
