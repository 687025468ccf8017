"""The far end of bare rclpy: a topic echo, and an action that ends at once. echo.py --ros-args"""

import contextlib

import rclpy
from pyplanner_msgs.action import RunStep
from rclpy.action import ActionServer
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from std_msgs.msg import String


def succeed(handle):
    handle.succeed()
    return RunStep.Result()


if __name__ == "__main__":
    rclpy.init()
    node = Node("echo")
    pong = node.create_publisher(String, "pong", 10)
    node.create_subscription(String, "ping", pong.publish, 10)
    # A server slows with each finished goal that it keeps. So that it stays fresh, they expire.
    server = ActionServer(node, RunStep, "nothing", succeed, result_timeout=1)
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)
