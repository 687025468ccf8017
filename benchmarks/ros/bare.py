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

_PATIENCE_S = 90.0


class PlainClient(contextlib.ExitStack):
    """An action client that spins on the caller's own thread, which is as quick as rclpy gets."""

    def __init__(self, namespace, kind, name):
        super().__init__()
        context = Context()
        context.init(args=[])
        self.callback(context.try_shutdown)
        self.node = Node("plain", namespace=namespace, context=context)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)
        self._kind, self._client = kind, ActionClient(self.node, kind, name)
        self.feedback = []
        until(self._client.server_is_ready)
        time.sleep(1)  # A first reply can be lost until the server has found the client too.

    def send(self, **fields):
        goal = self._kind.Goal(**fields)
        return self._await(self._client.send_goal_async(goal, self.feedback.append))

    def finish(self, handle):
        return self._await(handle.get_result_async()).result

    def run(self, **fields):
        return self.finish(self.send(**fields))

    def spin(self, done, period_s=1.0):
        give_up = time.monotonic() + _PATIENCE_S
        while not done():
            self._executor.spin_once(period_s)
            if time.monotonic() > give_up:
                sys.exit(f"Nothing came in {_PATIENCE_S:g} s.")

    def _await(self, future):
        self.spin(future.done)
        return future.result()


class Bare(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        system = self.enter_context(new_system())
        remap = ("--ros-args", "-r", f"__ns:={system.namespace}")
        system.spawn("echo", [sys.executable, str(HERE / "echo.py"), *remap])
        self._client = self.enter_context(PlainClient(system.namespace, RunStep, "nothing"))
        self._pongs, node = [], self._client.node
        node.create_subscription(String, "pong", self._pongs.append, 10)
        self._ping = node.create_publisher(String, "ping", 10)
        until(self._ping.get_subscription_count)
        time.sleep(1)

    def round_trip_s(self):
        return median(self._timed(self._round_trip) for _ in range(20))

    def goal_s(self):
        """From sending a goal to having its result."""
        return median(self._timed(self._client.run) for _ in range(5))

    def _round_trip(self):
        self._pongs.clear()
        self._ping.publish(String(data="ping"))
        self._client.spin(lambda: self._pongs)

    @staticmethod
    def _timed(work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start
