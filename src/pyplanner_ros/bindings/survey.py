"""What is wrong between bindings and a running robot, found by listening alone."""

from __future__ import annotations

import os
import time
from typing import NamedTuple

from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.logging import LoggingSeverity
from rclpy.node import Node

from pyplanner.core.domain import Domain
from pyplanner.domains.domain import FileDomain
from pyplanner_ros.bindings.config import Bindings, StepBinding, TopicBinding
from pyplanner_ros.bindings.graph import absence, rivalry
from pyplanner_ros.bindings.topics import FactTopics
from pyplanner_ros.executor.fact_store import FactStore
from pyplanner_ros.settings import absolute_namespace

_PATIENCE_S = 5.0
_LOOK_EVERY_S = 0.5


class Survey(NamedTuple):
    """`faults` are in the graph. `doubts` are in what the topics of facts send, or do not."""

    faults: list[str]
    doubts: list[str]


def survey(domain: Domain, bindings: Bindings, namespace: str) -> Survey:
    """What is left after a wait for discovery and for first messages."""
    steps = bindings.steps.values()
    needed: list[StepBinding | TopicBinding] = [*steps, *(fact.source for fact in bindings.facts)]
    needed += [bindings.state] if bindings.state else []
    place = absolute_namespace(namespace)
    context = Context()
    context.init(args=[])
    node = Node(f"pyplanner_doctor_{os.getpid()}", namespace=place, context=context)
    node.get_logger().set_level(LoggingSeverity.ERROR)
    executor = SingleThreadedExecutor(context=context)
    executor.add_node(node)
    try:
        store = FactStore(domain, "") if isinstance(domain, FileDomain) else None
        topics = FactTopics(node, bindings, store) if store else None
        give_up = time.monotonic() + _PATIENCE_S
        while True:
            look_at = time.monotonic() + _LOOK_EVERY_S
            while time.monotonic() < look_at:
                executor.spin_once(_LOOK_EVERY_S / 5)
            said = [absence(node, end) for end in needed] + [rivalry(node, step) for step in steps]
            faults = list(dict.fromkeys(filter(None, said)))
            doubts = [text for text in topics.problems() if text not in faults] if topics else []
            if not (faults or doubts) or time.monotonic() > give_up:
                return Survey(faults, doubts)
    finally:
        executor.shutdown()
        node.destroy_node()
        context.try_shutdown()
