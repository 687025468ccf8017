"""An action server from which every goal gets its result, however many there are."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from pyplanner_msgs.action import PlanTask
from rclpy.action import ActionServer

from pyplanner_ros import qos

KEPT_RESULTS = qos.BURSTS.depth


class PlanTaskServer(ActionServer):
    """Offers `plan_task`, and keeps a result that nobody has asked for beyond `result_timeout_s`.

    A finished goal is listed in every status message until it expires, which slows all clients, so
    that time must be short. But a client that sends many goals asks for their results late.
    """

    def __init__(
        self,
        node: Any,
        on_goal: Callable[[Any], None],
        on_cancel: Callable[[Any], Any],
        result_timeout_s: int,
    ) -> None:
        self._asked: set[bytes] = set()
        self._unclaimed: OrderedDict[bytes, Any] = OrderedDict()
        super().__init__(
            node,
            PlanTask,
            "plan_task",
            lambda handle: None,  # Each goal is executed with a callback of its own.
            handle_accepted_callback=on_goal,
            cancel_callback=on_cancel,
            goal_service_qos_profile=qos.BURSTS,
            result_service_qos_profile=qos.BURSTS,
            cancel_service_qos_profile=qos.BURSTS,
            result_timeout=result_timeout_s,
        )

    async def _execute_get_result_request(self, taken: Any) -> None:
        header, request = taken
        key = bytes(request.goal_id.uuid)
        if key in self._goal_handles:
            self._asked.add(key)
        elif key in self._unclaimed:
            self._send_result_response(header, self._unclaimed.pop(key))
            return
        await super()._execute_get_result_request(taken)

    async def _execute_expire_goals(self, expired: Any) -> None:
        for key in (bytes(goal.goal_id.uuid) for goal in expired):
            if key in self._asked:
                self._asked.remove(key)
            elif future := getattr(self, "_result_futures", {}).get(key):
                self._unclaimed[key] = future
        while len(self._unclaimed) > KEPT_RESULTS:
            self._unclaimed.popitem(last=False)
        await super()._execute_expire_goals(expired)
