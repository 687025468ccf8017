"""The quality-of-service profiles of the graph, each named once."""

from __future__ import annotations

from rclpy.qos import DurabilityPolicy, QoSProfile

COMMANDS = QoSProfile(depth=32)
"""Steps, cancels, goals and their answers: reliable, and never replayed to a node that starts."""

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""State and status: a late subscriber gets the latest."""

PICTURES = QoSProfile(depth=2)
"""The camera: reliable, which matches every subscriber, and with no backlog."""

EVERY_LATCHED = QoSProfile(depth=64, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""For a subscriber to a latched topic that must not skip a message while it is busy."""

REQUESTS = QoSProfile(depth=1)
"""A request that is repeated until it is met, and of which one is as good as many."""

BURSTS = QoSProfile(depth=4096)
"""The services of `plan_task`. With the usual depth of 10, most of a burst of goals is dropped."""
