import math

import pytest
from geometry_msgs.msg import PoseWithCovariance
from nav_msgs.msg import Odometry, Path
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import BatteryState, JointState

from pyplanner_ros.bindings.comparison import Comparison
from pyplanner_ros.bindings.messages import Filler, Pose, find_position

FILLER = Filler({"to-place": "dock"}, {"dock": Pose(1.0, 2.0, yaw=math.pi)}.__getitem__)


def sent(kind, values):
    return deserialize_message(serialize_message(FILLER.fill(kind(), values)), kind)


def test_named_poses_fill_fields_and_lists():
    (pose,) = sent(Path, {"poses": ["$To-Place"]}).poses
    assert find_position(pose) == (1.0, 2.0, "map")
    assert pose.pose.orientation.z == pytest.approx(1)
    assert find_position(sent(Odometry, {"pose.pose": "dock"})) == (1.0, 2.0, "")


def test_values_take_the_type_of_their_field():
    joints = sent(JointState, {"name": [1, "at $to-place"], "position": [1, "2.5"]})
    assert (joints.name, list(joints.position)) == (["1", "at dock"], [1.0, 2.5])
    assert sent(PoseWithCovariance, {"covariance": [1] * 36}).covariance[35] == 1.0
    assert sent(BatteryState, {"present": "on", "power_supply_status": 2.0}).present


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("percentage >= 0.5", True),
        ("percentage<0.5", False),
        ("voltage > 0", None),
        ("location == $to-place", True),
        ("power_supply_status == POWER_SUPPLY_STATUS_FULL", True),
        ("cell_voltage[1] == 4", True),
        ("header.frame_id != ''", False),
    ],
)
def test_a_field_is_compared_with_a_value(text, holds):
    battery = BatteryState(percentage=0.5, voltage=math.nan, location="Dock", power_supply_status=4)
    battery.cell_voltage = [3.0, 4.0]
    assert Comparison.parse(text).holds(battery, FILLER.variables) is holds
