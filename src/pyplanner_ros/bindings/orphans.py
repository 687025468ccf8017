"""Goals that an executor left running when it was killed, which its successor must cancel.

A goal's id says which node sent it, and in which process, so nobody else's goal is touched.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus, GoalStatusArray
from rclpy.qos import qos_profile_action_status_default
from unique_identifier_msgs.msg import UUID

from pyplanner_ros.optional_subscription import OptionalSubscription

_PROCESS = os.urandom(4)
_RUNNING = (GoalStatus.STATUS_ACCEPTED, GoalStatus.STATUS_EXECUTING)


def _sender(node: Any) -> bytes:
    return zlib.crc32(node.get_fully_qualified_name().encode()).to_bytes(4, "big")


def new_goal_id(node: Any) -> UUID:
    return UUID(uuid=list(_sender(node) + _PROCESS + os.urandom(8)))


def watch_for_orphans(node: Any, action: str, on_orphan: Callable[[UUID], None]) -> None:
    """Look once at the goals that an action's server lists, whenever it is first heard."""

    def look(msg: GoalStatusArray) -> None:
        subscription.want(False)
        for goal in msg.status_list:
            key = bytes(goal.goal_info.goal_id.uuid)
            if goal.status in _RUNNING and key[:4] == _sender(node) and key[4:8] != _PROCESS:
                on_orphan(goal.goal_info.goal_id)

    topic, profile = f"{action}/_action/status", qos_profile_action_status_default
    subscription = OptionalSubscription(
        node, lambda: node.create_subscription(GoalStatusArray, topic, look, profile)
    )
