import math

import pytest

from support.robots import any_simulator, kitchen, soon  # noqa: F401
from thor_sim_bridge import RobotSettings, SimRobot
from thor_sim_bridge.steering import Steering, Velocity

# ruff: noqa: F811


@pytest.fixture
def hall(tmp_path):
    """A robot at (2, 2) that faces +z, in an empty room of six metres a side."""
    (tmp_path / "hall.yaml").write_text("size: [6, 6]\nagent: {at: [2, 2]}\nobjects: []")
    with SimRobot(RobotSettings(scene="hall", scene_dir=str(tmp_path))) as robot:
        yield robot


def drive(robot, velocity, seconds):
    steering = Steering(robot)
    for _ in range(round(seconds / 0.05)):
        steering.drive(velocity, 0.05, soon())
    agent = robot.truth().agent
    return agent.position.x, agent.position.z, round(agent.rotation.y, 3)


@pytest.mark.parametrize(
    ("velocity", "seconds", "pose"),
    [
        (Velocity(ahead=0.1), 10, (2, 3, 0)),
        (Velocity(ahead=-0.5), 1, (2, 1.5, 0)),
        (Velocity(left=0.5), 1, (1.5, 2, 0)),
        (Velocity(turn=math.pi / 4), 2, (2, 2, 270)),
        (Velocity(ahead=0.5, turn=-0.5), math.pi, (3, 3, 90.241)),
    ],
)
def test_velocities_add_up_to_the_motion_that_ros_means(hall, velocity, seconds, pose):
    assert drive(hall, velocity, seconds) == pose


def test_a_shallow_diagonal_is_not_bent_by_the_grid(hall):
    drive(hall, Velocity(turn=-math.atan2(1, 3)), 1)
    assert drive(hall, Velocity(ahead=math.hypot(1, 3) / 4), 4)[:2] == (3, 5)


def test_a_wall_stops_the_robot_however_fast_it_goes(hall):
    wall = max(point.z for point in hall.reachable_positions(soon()))
    assert drive(hall, Velocity(ahead=1000), 3) == (2, wall, 0)
    assert not Steering(hall).drive(Velocity(ahead=5), 0.05, soon())


def test_skills_work_after_the_robot_was_left_at_an_odd_angle(kitchen):
    start = kitchen.world.agent.rotation.y
    assert drive(kitchen.robot, Velocity(turn=-0.3), 1)[2] == pytest.approx(start + 17.189)
    assert kitchen.go("Grab", "Mug").held.object_type == "Mug"
