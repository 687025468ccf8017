"""rclpy's own action client, as any user's program would use it."""

import threading

from pyplanner_msgs.action import PlanTask
from rclpy.action import ActionClient
from rclpy.qos import QoSProfile

from support.ros import PATIENCE_S, until


class Action:
    """It never asks twice. Calls are made on the probe's thread (ros2/rclpy#1123)."""

    def __init__(self, probe, *, feedback=True):
        self.feedback = []
        self._on_feedback = self.feedback.append if feedback else None
        self._executor = probe.node.executor
        deep = {
            f"{name}_service_qos_profile": QoSProfile(depth=1000) for name in ("goal", "result")
        }
        self._client = self._call(lambda: ActionClient(probe.node, PlanTask, "plan_task", **deep))
        until(self._client.server_is_ready)

    def send(self, **fields):
        """The handle of an accepted goal."""
        goal = PlanTask.Goal(**fields)
        handle = _await(self._call(self._client.send_goal_async, goal, self._on_feedback))
        assert handle.accepted
        return handle

    def burst(self, count, **fields):
        """The handles of goals that were all sent before any was answered."""
        goal = PlanTask.Goal(**fields)
        sent = self._call(lambda: [self._client.send_goal_async(goal) for _ in range(count)])
        return [_await(future) for future in sent]

    def finish_all(self, handles):
        asked = self._call(lambda: [handle.get_result_async() for handle in handles])
        return [(answer.status, answer.result) for answer in map(_await, asked)]

    def cancel(self, handle):
        self._executor.create_task(handle.cancel_goal_async)

    def ask_result(self, handle):
        """A future of the goal's status and result."""
        return self._call(handle.get_result_async)

    def finish(self, handle):
        answer = _await(self.ask_result(handle))
        return answer.status, answer.result

    def run(self, **fields):
        return self.finish(self.send(**fields))

    def _call(self, function, *arguments):
        return _await(self._executor.create_task(function, *arguments))


def _await(future):
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    assert future.done() or done.wait(PATIENCE_S), f"Nothing came in {PATIENCE_S} s."
    return future.result()
