"""The far end of a bare topic round trip: echo.py --ros-args ..."""

import sys

from rclpy.node import Node
from std_msgs.msg import String

from pyplanner_ros import qos
from pyplanner_ros.spinning import serve


def make_node():
    node = Node("echo")
    pong = node.create_publisher(String, "pong", qos.COMMANDS)
    node.create_subscription(String, "ping", pong.publish, qos.COMMANDS)
    return node


if __name__ == "__main__":
    sys.exit(serve(make_node))
