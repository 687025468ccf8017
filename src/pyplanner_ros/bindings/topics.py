"""Facts from the robot's own topics. One whose topic has gone quiet is unknown."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from typing import Any

from rclpy.qos import qos_profile_sensor_data

from pyplanner_ros import qos
from pyplanner_ros.bindings import messages
from pyplanner_ros.bindings.config import Bindings, TopicBinding
from pyplanner_ros.bindings.facts import Facts, covers, decide
from pyplanner_ros.bindings.graph import absence
from pyplanner_ros.executor.fact_store import Fact, FactStore
from pyplanner_ros.timers import steady_timer

_AGEING_PERIOD_S = 0.25
_COMPLAIN_EVERY_S = 10.0


class Latest:
    """A topic's last message. Its age counts on the node's clock, from its stamp if it has one."""

    def __init__(self, node: Any, binding: TopicBinding, on_message: Callable[[], object]) -> None:
        self.binding = binding
        self.count = 0
        self._node, self._clock, self._on_message = node, node.get_clock(), on_message
        self._heard_at = 0.0
        self._last: tuple[Any, float] = None, 0.0
        # Best effort matches every publisher, and a lost message is soon followed by another.
        profile = qos.LATCHED if binding.latched else qos_profile_sensor_data
        kind = messages.load_type(binding.type, "msg")
        node.create_subscription(kind, binding.name, self._take, profile)

    @property
    def fresh(self) -> Any:
        """The message, or None if there is none or it is stale."""
        msg, made_at = self._last
        return msg if self._now() - made_at <= self.binding.max_age_s else None

    @property
    def staleness(self) -> str:
        """Why there is no fresh message, or nothing."""
        (msg, made_at), name = self._last, self.binding.name
        if self.fresh is not None:
            return ""
        if msg is None:
            return absence(self._node, self.binding) or f"The topic {name} has sent nothing."
        now, limit = self._now(), f"max_age_s is {self.binding.max_age_s:g}"
        if now - self._heard_at > self.binding.max_age_s:
            return (
                f"The topic {name} has been silent for {now - self._heard_at:.1f} s, and {limit}."
            )
        return (
            f"The stamps on the topic {name} are {now - made_at:.1f} s old, and {limit}. Do all "
            "nodes have the same clock and use_sim_time?"
        )

    def _now(self) -> float:
        return float(self._clock.now().nanoseconds / 1e9)

    def _take(self, msg: Any) -> None:
        stamp = getattr(getattr(msg, "header", None), "stamp", None)
        stamped = stamp.sec + stamp.nanosec / 1e9 if stamp else 0.0
        self._heard_at = self._now()
        self._last = msg, min(stamped or math.inf, self._heard_at)
        self.count += 1
        self._on_message()


class FactTopics:
    """Keeps a store's facts as their topics say. `changed` is set after each message."""

    def __init__(self, node: Any, bindings: Bindings, store: FactStore) -> None:
        self.changed = threading.Event()
        self._logger, self._bindings, self._store = node.get_logger(), bindings, store
        self._decided: dict[int, Facts] = {}
        self._read: dict[int, tuple[Any, object]] = {}  # The message and objects behind each.
        self._node, self._due = node, False
        self.topics = [Latest(node, binding.source, self._on_message) for binding in bindings.facts]
        store.owner_of = self.owner_of
        self.refresh()
        if self.topics:
            steady_timer(node, _AGEING_PERIOD_S, self.refresh).reset()

    def owner_of(self, fact: Fact) -> str:
        """The topic that decides a fact, or nothing."""
        deciding = (b for b in self._bindings.facts if covers(b, self._bindings, fact))
        return next((binding.source.name for binding in deciding), "")

    def are_fresh(self) -> bool:
        return all(topic.fresh is not None for topic in self.topics)

    def problems(self) -> list[str]:
        """What is wrong with each topic that is stale or cannot be read."""
        with self._store.lock:
            found = (t.staleness or self._misreading(i) for i, t in enumerate(self.topics))
            return list(dict.fromkeys(filter(None, found)))

    def _misreading(self, index: int) -> str:
        problem = self._decided[index].problem
        return problem and f"The topic {self.topics[index].binding.name}: {problem}"

    def refresh(self) -> None:
        """Decide anew from each topic that has spoken or gone stale, or for other objects."""
        store = self._store
        with store.lock:
            world, before = store.state(), self._decided.copy()
            for index, topic in enumerate(self.topics):
                msg, (read, objects) = topic.fresh, self._read.get(index, (None, None))
                if msg is not read or world.objects is not objects:
                    self._read[index] = msg, world.objects
                    binding = self._bindings.facts[index]
                    self._decided[index] = decide(binding, self._bindings, store, msg)
                    if problem := self._misreading(index):
                        self._logger.warning(problem, throttle_duration_sec=_COMPLAIN_EVERY_S)
            if self._decided != before:
                true = frozenset().union(*(facts.true for facts in self._decided.values()))
                unknown = frozenset().union(*(facts.unknown for facts in self._decided.values()))
                others = frozenset(fact for fact in world.facts if not self.owner_of(fact))
                store.replace(facts=others | true, unknown=unknown - true)

    def _on_message(self) -> None:
        """Messages that come together make one state, after all of them have been taken."""
        if not self._due:
            self._due = True
            self._node.executor.create_task(self._take_in)

    def _take_in(self) -> None:
        self._due = False
        self.refresh()
        self.changed.set()
