"""Carries the step topics between a planner and a remapped executor, badly."""

import heapq
import itertools
import random
import time
from collections import Counter

from pyplanner_msgs import msg as msgs

from pyplanner_ros import qos

_TO_EXECUTOR = {"step_goal": msgs.StepGoal, "step_cancel": msgs.StepCancel}
REMAPS = [word for name in (*_TO_EXECUTOR, "step_result") for word in ("-r", f"{name}:=far_{name}")]
"""The executor's extra ROS arguments."""


class LossyLink:
    """Drops, repeats and delays a `share` of the messages each. `fates` counts what it did."""

    def __init__(self, node, *, share, longest_delay_s, seed):
        self.fates = Counter()
        self._share, self._longest_delay_s = share, longest_delay_s
        self._chance = random.Random(seed)
        self._held, self._order = [], itertools.count()
        for name, kind in _TO_EXECUTOR.items():
            self._connect(node, kind, name, f"far_{name}")
        self._connect(node, msgs.StepResult, "far_step_result", "step_result")
        node.create_timer(0.02, self._release)

    def _connect(self, node, kind, source, sink):
        publisher = node.create_publisher(kind, sink, qos.COMMANDS)
        node.create_subscription(kind, source, lambda m: self._carry(m, publisher), qos.COMMANDS)

    def _carry(self, msg, publisher):
        weights = (self._share, self._share, self._share, 1 - 3 * self._share)
        (fate,) = self._chance.choices(("dropped", "repeated", "delayed", "intact"), weights)
        self.fates[fate] += 1
        if fate in ("repeated", "intact"):
            publisher.publish(msg)
        if fate in ("repeated", "delayed"):
            due = time.monotonic() + self._chance.uniform(0, self._longest_delay_s)
            heapq.heappush(self._held, (due, next(self._order), publisher, msg))

    def _release(self):
        while self._held and self._held[0][0] <= time.monotonic():
            *_, publisher, msg = heapq.heappop(self._held)
            publisher.publish(msg)
