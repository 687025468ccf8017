import pytest

from pyplanner.deadline import Deadline
from thor_sim_bridge import SimRobot
from thor_sim_bridge.scenes.footprints import solid_parts
from thor_sim_bridge.settings import RobotSettings


@pytest.mark.parametrize("scene", ["FloorPlan1", "FloorPlan3", "FloorPlan13"])
def test_no_counter_covers_floor_on_which_the_robot_can_stand(scene_dir, scene):
    with SimRobot(RobotSettings(scene=scene, scene_dir=str(scene_dir))) as robot:
        floor = [(p.x, p.z) for p in robot.reachable_positions(Deadline(60))]
        counters = [solid_parts(obj, floor) for obj in robot.truth().by_type["CounterTop"]]
    assert any(len(parts) > 1 for parts in counters)
    for part in (part for parts in counters for part in parts):
        assert not any(part.x0 < x < part.x1 and part.z0 < z < part.z1 for x, z in floor)
