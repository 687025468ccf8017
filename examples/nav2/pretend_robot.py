"""Stands in for the robot of domain.yaml: the same actions and topics, and no Nav2 behind them.

It knows nothing of PyPlanner. It needs nav2_msgs and control_msgs.

    python examples/nav2/pretend_robot.py &
    pyplanner up --domain examples/nav2 &
    pyplanner send "take parcel 1 to the office"
"""

import contextlib
import math
import time

import rclpy
from control_msgs.action import GripperCommand
from geometry_msgs.msg import PoseWithCovarianceStamped
from nav2_msgs.action import DockRobot, NavigateToPose, UndockRobot
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import ExternalShutdownException, MultiThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import BatteryState
from std_msgs.msg import String

PLACES = {"charger": (-2.0, -0.5), "reception": (0.5, 1.5), "office": (2.0, -0.5)}
TICK_S = 0.1
STRIDE_M = 0.25


class PretendRobot(Node):
    def __init__(self):
        super().__init__("pretend_robot")
        self.position, self.docked, self.held = PLACES["charger"], True, None
        self.parcels = {"parcel1": "reception", "parcel2": "office"}
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self.poses = self.create_publisher(PoseWithCovarianceStamped, "amcl_pose", latched)
        self.battery = self.create_publisher(BatteryState, "battery_state", 1)
        self.seen = self.create_publisher(String, "parcels", 1)
        self.create_timer(TICK_S, self.sense)
        self.servers = [
            ActionServer(
                self,
                kind,
                name,
                callback,
                callback_group=ReentrantCallbackGroup(),
                cancel_callback=lambda _: CancelResponse.ACCEPT,
            )
            for kind, name, callback in (
                (NavigateToPose, "navigate_to_pose", self.navigate),
                (GripperCommand, "gripper_controller/gripper_cmd", self.grip),
                (DockRobot, "dock_robot", self.dock),
                (UndockRobot, "undock_robot", self.undock),
            )
        ]

    @property
    def place(self):
        return min(PLACES, key=lambda name: math.dist(PLACES[name], self.position))

    def sense(self):
        pose = PoseWithCovarianceStamped()
        pose.header.frame_id, pose.header.stamp = "map", self.get_clock().now().to_msg()
        pose.pose.pose.position.x, pose.pose.pose.position.y = self.position
        self.poses.publish(pose)
        status = "CHARGING" if self.docked else "DISCHARGING"
        status = getattr(BatteryState, f"POWER_SUPPLY_STATUS_{status}")
        self.battery.publish(BatteryState(power_supply_status=status))
        facts = [f"(parcel_at {name} {place})" for name, place in self.parcels.copy().items()]
        facts += [f"(holding {self.held})"] if self.held else []
        self.seen.publish(String(data=" ".join(facts)))

    def navigate(self, handle):
        goal = handle.request.pose.pose.position
        while (left := math.dist(self.position, (goal.x, goal.y))) > 0.01:
            if handle.is_cancel_requested:
                handle.canceled()
                return NavigateToPose.Result()
            handle.publish_feedback(NavigateToPose.Feedback(distance_remaining=left))
            (x, y), share = self.position, min(1.0, STRIDE_M / left)
            self.position = x + share * (goal.x - x), y + share * (goal.y - y)
            time.sleep(TICK_S)
        handle.succeed()
        return NavigateToPose.Result()

    def grip(self, handle):
        if handle.request.command.position > 0 and self.held:
            self.parcels[self.held], self.held = self.place, None
        elif not self.held:
            self.held = next((name for name, at in self.parcels.items() if at == self.place), None)
            self.parcels.pop(self.held, None)
        handle.succeed()
        return GripperCommand.Result(stalled=bool(self.held), reached_goal=not self.held)

    def dock(self, handle):
        self.docked = handle.request.dock_id == self.place == "charger"
        handle.succeed()
        code = DockRobot.Result.NONE if self.docked else DockRobot.Result.DOCK_NOT_IN_DB
        return DockRobot.Result(success=self.docked, error_code=code)

    def undock(self, handle):
        self.docked = False
        handle.succeed()
        return UndockRobot.Result(success=True)


if __name__ == "__main__":
    rclpy.init()
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(PretendRobot(), MultiThreadedExecutor(num_threads=4))
