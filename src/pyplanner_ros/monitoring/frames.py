"""Where the robot and its camera are: odometry and the transforms between the frames."""

from __future__ import annotations

import math
from collections import deque
from typing import Any

from geometry_msgs.msg import Quaternion, TransformStamped, Twist, Vector3
from nav_msgs.msg import Odometry
from std_msgs.msg import Header

from pyplanner.world import Vec3
from pyplanner_ros import qos
from pyplanner_ros.convert.geometry import FRAME, point_to_msg, pose_to_msg, rotation_to_msg
from pyplanner_ros.monitoring import overview
from thor_sim_bridge.scenes.geometry import STANDING_Y, Pose

BASE_FRAME = "base_footprint"
CAMERA_FRAME = "camera_link"
OPTICAL_FRAME = "camera_depth_optical_frame"

_VELOCITY_WINDOW_S = 1.0


def footprint(pose: Pose) -> Any:
    """The `geometry_msgs/Pose` of the point on the floor under the robot."""
    return pose_to_msg(Vec3(pose.x, pose.y - STANDING_Y, pose.z), Vec3(y=pose.yaw))


def moving_transforms(pose: Pose, stamp: Any) -> list[TransformStamped]:
    """From `odom` to the base, and from there to the camera, which tilts and crouches."""
    base = footprint(pose)
    place = Vector3(x=base.position.x, y=base.position.y, z=base.position.z)
    height, tilt = Vector3(z=pose.eye[1] - base.position.z), rotation_to_msg(Vec3(x=pose.horizon))
    return [
        _transform(stamp, FRAME, BASE_FRAME, place, base.orientation),
        _transform(stamp, BASE_FRAME, CAMERA_FRAME, height, tilt),
    ]


def optical_transform(stamp: Any) -> TransformStamped:
    """From the camera's body to REP 103's optical axes: z ahead, x right and y down."""
    turn = Quaternion(x=-0.5, y=0.5, z=-0.5, w=0.5)
    return _transform(stamp, CAMERA_FRAME, OPTICAL_FRAME, Vector3(), turn)


def _transform(stamp: Any, parent: str, child: str, place: Vector3, turn: Quaternion) -> Any:
    msg = TransformStamped(header=Header(stamp=stamp, frame_id=parent), child_frame_id=child)
    msg.transform.translation, msg.transform.rotation = place, turn
    return msg


class Speedometer:
    """The mean velocity over the last second, as the robot hops from cell to cell."""

    def __init__(self) -> None:
        self._poses: deque[tuple[float, Pose]] = deque()
        self._epoch = 0

    def measure(self, pose: Pose, epoch: int, now_s: float) -> Twist:
        """Take note of a pose, and give the velocity in the robot's own axes."""
        if epoch != self._epoch:
            self._epoch = epoch
            self._poses.clear()
        self._poses.append((now_s, pose))
        while now_s - self._poses[0][0] > _VELOCITY_WINDOW_S:
            self._poses.popleft()
        then_s, earlier = self._poses[0]
        twist = Twist()
        if seconds := now_s - then_s:
            dx, dz, yaw = pose.x - earlier.x, pose.z - earlier.z, math.radians(pose.yaw)
            twist.linear.x = (dx * math.sin(yaw) + dz * math.cos(yaw)) / seconds
            twist.linear.y = (dz * math.sin(yaw) - dx * math.cos(yaw)) / seconds
            twist.angular.z = math.radians(math.remainder(earlier.yaw - pose.yaw, 360)) / seconds
        return twist


def _tf_message() -> Any:
    """The type of `tf`, or None with the ROS wheels, which lack it."""
    try:
        from tf2_msgs.msg import TFMessage
    except ImportError:
        return None
    return TFMessage


class OverviewFrame:
    """Publishes the frame that rviz2's default view follows, where `tf2_msgs` exists."""

    def __init__(self, node: Any) -> None:
        self._clock, self._message = node.get_clock(), _tf_message()
        self._tf = self._message and node.create_publisher(self._message, "tf_static", qos.LATCHED)

    def publish(self, view: overview.Overview) -> None:
        if self._tf:
            point, stamp = point_to_msg(view.target), self._clock.now().to_msg()
            place = Vector3(x=point.x, y=point.y, z=point.z)
            transform = _transform(stamp, FRAME, overview.FRAME, place, Quaternion())
            self._tf.publish(self._message(transforms=[transform]))


class PoseTopics:
    """Publishes `odom`, and `tf` and `tf_static` where `tf2_msgs` exists."""

    def __init__(self, node: Any) -> None:
        self._speedometer = Speedometer()
        self._odom = node.create_publisher(Odometry, "odom", qos.COMMANDS)
        self._tf: Any = None
        self._tf_message = message = _tf_message()
        if not message:
            node.get_logger().debug("There is no tf2_msgs, so no transforms are published.")
            return
        self._tf = node.create_publisher(message, "tf", qos.COMMANDS)
        fixed = optical_transform(node.get_clock().now().to_msg())
        node.create_publisher(message, "tf_static", qos.LATCHED).publish(
            message(transforms=[fixed])
        )

    @property
    def watched(self) -> bool:
        return any(topic and topic.get_subscription_count() for topic in (self._odom, self._tf))

    def publish(self, pose: Pose, epoch: int, stamp: Any) -> None:
        if self._tf:
            self._tf.publish(self._tf_message(transforms=moving_transforms(pose, stamp)))
        msg = Odometry(header=Header(stamp=stamp, frame_id=FRAME), child_frame_id=BASE_FRAME)
        msg.pose.pose = footprint(pose)
        msg.twist.twist = self._speedometer.measure(pose, epoch, stamp.sec + stamp.nanosec / 1e9)
        self._odom.publish(msg)
