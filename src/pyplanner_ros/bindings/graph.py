"""Whether the running graph has the servers and topics that bindings name."""

from __future__ import annotations

import contextlib
import os
import time
from typing import Any

from rclpy.action import get_action_server_names_and_types_by_node
from rclpy.context import Context
from rclpy.node import Node

from pyplanner.errors import suggestion
from pyplanner_ros.bindings.config import Bindings, StepBinding, TopicBinding
from pyplanner_ros.settings import absolute_namespace

_DISCOVERY_S = 5.0
_LOOKUPS = {
    "action": get_action_server_names_and_types_by_node,
    "service": Node.get_service_names_and_types_by_node,
    "topic": Node.get_publisher_names_and_types_by_node,
}
_FOLDERS = {"action": "action", "service": "srv", "topic": "msg"}


def absence(node: Any, binding: StepBinding | TopicBinding) -> str:
    """Why a binding has nobody at its other end, or nothing if it has."""
    kind, offered = binding.kind, dict[str, set[str]]()
    for other in node.get_node_names_and_namespaces():
        with contextlib.suppress(RuntimeError):  # That node has left meanwhile.
            for name, types in _LOOKUPS[kind](node, *other):
                offered.setdefault(name, set()).update(types)
    name = node.resolve_topic_name(binding.name)
    package, *_, short = binding.type.split("/")
    wanted = f"{package}/{_FOLDERS[kind]}/{short}"
    if name not in offered:
        return f"Nothing offers the {kind} {name} ({wanted}).{suggestion(name, offered)}"
    found = " and ".join(sorted(offered[name]))
    return "" if wanted in offered[name] else f"The {kind} {name} is a {found}, not a {wanted}."


def survey(bindings: Bindings, namespace: str) -> list[str]:
    """Each absence that is left after a wait for discovery."""
    sources = [binding.source for binding in bindings.facts]
    needed: list[StepBinding | TopicBinding] = [*bindings.steps.values(), *sources]
    needed += [bindings.state] if bindings.state else []
    place = absolute_namespace(namespace)
    context = Context()
    context.init(args=[])
    node = Node(f"pyplanner_doctor_{os.getpid()}", namespace=place, context=context)
    try:
        give_up = time.monotonic() + _DISCOVERY_S
        while True:
            faults = [fault for binding in needed if (fault := absence(node, binding))]
            if not faults or time.monotonic() > give_up:
                return list(dict.fromkeys(faults))
            time.sleep(0.2)
    finally:
        node.destroy_node()
        context.try_shutdown()
