"""An action server from which every goal gets its result, however many there are."""

from __future__ import annotations

import contextlib
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from pyplanner_msgs.action import PlanTask
from rclpy.action import ActionServer

from pyplanner_ros import qos

KEPT_RESULTS = qos.BURSTS.depth
_LISTED_S = 1


class PlanTaskServer(ActionServer):
    """Offers `plan_task`, and remembers finished goals for longer than rclpy does.

    A goal is listed in every status message until rclpy forgets it, which slows all clients, so
    that must be soon. But a client that sends many goals asks for their results late. A result that
    has been asked for is kept for `result_timeout_s`, and the latest others until they are.
    """

    def __init__(
        self,
        node: Any,
        on_goal: Callable[[Any], None],
        on_cancel: Callable[[Any], Any],
        result_timeout_s: int,
    ) -> None:
        self._keep_s = result_timeout_s
        self._on_goal = on_goal
        self._asked: dict[bytes, bool] = {}  # Of each goal that has not finished.
        self._unclaimed: OrderedDict[bytes, Any] = OrderedDict()
        self._claimed: OrderedDict[bytes, tuple[float, Any]] = OrderedDict()
        super().__init__(
            node,
            PlanTask,
            "plan_task",
            lambda handle: None,  # Each goal is executed with a callback of its own.
            handle_accepted_callback=self._on_accepted,
            cancel_callback=on_cancel,
            goal_service_qos_profile=qos.BURSTS,
            result_service_qos_profile=qos.BURSTS,
            cancel_service_qos_profile=qos.BURSTS,
            result_timeout=_LISTED_S,
        )

    def remember(self, handle: Any, result: PlanTask.Result) -> None:
        """Call it with each goal that has reached its final status."""
        key = _key(handle)
        response = PlanTask.Impl.GetResultService.Response(status=handle.status, result=result)
        self._unclaimed[key] = response
        if self._asked.pop(key):
            self._claim(key)
        if len(self._unclaimed) > KEPT_RESULTS:
            self._unclaimed.popitem(last=False)

    async def execute(self, taken_data: dict[str, Any]) -> None:
        """Answer for the goals that are remembered. rclpy has no public way to send a reply."""
        now = time.monotonic()
        while self._claimed and next(iter(self._claimed.values()))[0] < now:
            self._claimed.popitem(last=False)
        if "goal" in taken_data and self._claim(_key(taken_data["goal"][1])):
            refusal = PlanTask.Impl.SendGoalService.Response(accepted=False)  # It is a repeat.
            _reply(self._handle.send_goal_response, taken_data.pop("goal")[0], refusal)
        if "result" in taken_data:
            key = _key(taken_data["result"][1])
            if response := self._claim(key):
                _reply(self._handle.send_result_response, taken_data.pop("result")[0], response)
            elif key in self._asked:
                self._asked[key] = True
        await super().execute(taken_data)

    def _on_accepted(self, handle: Any) -> None:
        self._asked[_key(handle)] = False
        self._on_goal(handle)

    def _claim(self, key: bytes) -> Any:
        if key in self._unclaimed:
            self._claimed[key] = time.monotonic() + self._keep_s, self._unclaimed.pop(key)
        return self._claimed[key][1] if key in self._claimed else None


def _key(goal: Any) -> bytes:
    return bytes(goal.goal_id.uuid)


def _reply(send: Callable[[Any, Any], None], header: Any, response: Any) -> None:
    with contextlib.suppress(RuntimeError):  # The client has gone.
        send(header, response)
