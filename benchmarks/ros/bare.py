"""The yardsticks: a topic round trip and an action goal between two plain rclpy processes."""

import contextlib
import sys
import time
from statistics import median

from pyplanner_msgs.action import RunStep
from rclpy.action import ActionClient
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rig import HERE, new_system, until
from std_msgs.msg import String

_PATIENCE_S = 30.0


class Bare(contextlib.ExitStack):
    """Spins on the caller's own thread, which is as quick as rclpy gets."""

    def __init__(self):
        super().__init__()
        system = self.enter_context(new_system())
        remap = ("--ros-args", "-r", f"__ns:={system.namespace}")
        system.spawn("echo", [sys.executable, str(HERE / "echo.py"), *remap])
        context = Context()
        context.init(args=[])
        self.callback(context.try_shutdown)
        node = Node("bare", namespace=system.namespace, context=context)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)
        self._pongs = []
        node.create_subscription(String, "pong", self._pongs.append, 10)
        self._ping = node.create_publisher(String, "ping", 10)
        self._client = ActionClient(node, RunStep, "nothing")
        until(lambda: self._client.server_is_ready() and self._ping.get_subscription_count())
        time.sleep(1)

    def round_trip_s(self):
        return median(self._timed(self._round_trip) for _ in range(20))

    def goal_s(self):
        """From sending a goal to having its result."""
        return median(self._timed(self._goal) for _ in range(5))

    def _round_trip(self):
        self._pongs.clear()
        self._ping.publish(String(data="ping"))
        self._spin(lambda: self._pongs)

    def _goal(self):
        sent = self._client.send_goal_async(RunStep.Goal())
        self._spin(sent.done)
        self._spin(sent.result().get_result_async().done)

    def _spin(self, done):
        give_up = time.monotonic() + _PATIENCE_S
        while not done():
            self._executor.spin_once(1.0)
            if time.monotonic() > give_up:
                sys.exit("The echo node does not answer.")

    @staticmethod
    def _timed(work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start
