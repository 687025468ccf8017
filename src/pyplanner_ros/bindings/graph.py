"""Whether the running graph has the servers and topics that bindings name."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from rclpy.action import get_action_server_names_and_types_by_node
from rclpy.node import Node

from pyplanner.errors import suggestion
from pyplanner_ros.bindings.config import StepBinding, TopicBinding

_LOOKUPS = {
    "action": get_action_server_names_and_types_by_node,
    "service": Node.get_service_names_and_types_by_node,
    "topic": Node.get_publisher_names_and_types_by_node,
}
_FOLDERS = {"action": "action", "service": "srv", "topic": "msg"}


def _offers(node: Any, kind: str) -> Iterator[tuple[str, list[str]]]:
    """Each name with its types, once for each node that offers it."""
    for other in set(node.get_node_names_and_namespaces()):
        with contextlib.suppress(RuntimeError):  # That node has left meanwhile.
            yield from _LOOKUPS[kind](node, *other)


def rivalry(node: Any, binding: StepBinding) -> str:
    """Each of several servers would run every step."""
    name = node.resolve_topic_name(binding.name)
    count = sum(offered == name for offered, _ in _offers(node, binding.kind))
    return f"{count} nodes offer the {binding.kind} {name}. Stop all but one." * (count > 1)


def absence(node: Any, binding: StepBinding | TopicBinding) -> str:
    """Why a binding has nobody at its other end, or nothing if it has."""
    kind, offered = binding.kind, dict[str, set[str]]()
    for name, types in _offers(node, kind):
        offered.setdefault(name, set()).update(types)
    name = node.resolve_topic_name(binding.name)
    package, *_, short = binding.type.split("/")
    wanted = f"{package}/{_FOLDERS[kind]}/{short}"
    if name not in offered:
        return f"Nothing offers the {kind} {name} ({wanted}).{suggestion(name, offered)}"
    found = " and ".join(sorted(offered[name]))
    return "" if wanted in offered[name] else f"The {kind} {name} is a {found}, not a {wanted}."
