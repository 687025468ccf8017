"""What a robot that is driven through its actions knows of the world, and how it learns it."""

from __future__ import annotations

import dataclasses
import math
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

from pyplanner.core.domain import Domain
from pyplanner.core.protocols import Robot
from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.core.task_state import TaskState
from pyplanner.deadline import POLL_S, Deadline
from pyplanner.domains.domain import FileDomain
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.task.trust import EVERYTHING
from pyplanner.world import WorldState
from pyplanner_ros.bindings.config import Bindings, TopicBinding
from pyplanner_ros.bindings.topics import FactTopics, Latest
from pyplanner_ros.convert.world import world_from_msg
from pyplanner_ros.executor.fact_store import Fact, FactStore

BACKEND = "ros_actions"


class Knowledge(Protocol):
    def observe(self, deadline: Deadline, *, patience_s: float = 0.0) -> WorldState:
        """What is known now, after waiting up to `patience_s` for topics that have gone quiet."""

    def after(
        self, step: Step, before: WorldState, *, done: bool, settle_s: float, deadline: Deadline
    ) -> WorldState:
        """The state after a step that its server says is `done`, or has failed.

        Topics lag behind results, so this waits up to `settle_s` for them to show the effects.
        """

    def problems(self) -> list[str]:
        """Why some things are unknown, a sentence for each cause."""
        return []

    @property
    def is_blind(self) -> bool:
        """Whether its topics are all quiet. A message that never ages is no sign of life."""
        return False


def _wait(
    condition: Callable[[], bool], changed: threading.Event, limit_s: float, deadline: Deadline
) -> None:
    give_up = time.monotonic() + limit_s
    while time.monotonic() < give_up:
        changed.clear()
        if condition():
            return
        deadline.check()
        changed.wait(POLL_S)


class FactKnowledge(Knowledge):
    """A domain's facts from topics. Those that no topic decides follow the model, on trust."""

    def __init__(self, node: Any, domain: FileDomain, bindings: Bindings) -> None:
        self.store = FactStore(domain, BACKEND)
        self._domain = domain
        self._topics = FactTopics(node, bindings, self.store)
        effects = (effect for action in domain.model.actions.values() for effect in action.effects)
        changing = {literal.fact[0] for effect in effects for literal in effect.literals}
        sensed = {pattern[0] for binding in bindings.facts for pattern in binding.patterns}
        given = (f for f in self.store.state().facts if f[0] in changing)
        trusted = {fact for fact in given if not self._topics.owner_of(fact)}
        self.store.replace(trusted=frozenset(trusted | {(name,) for name in changing - sensed}))

    def observe(self, deadline: Deadline, *, patience_s: float = 0.0) -> WorldState:
        topics = self._topics
        _wait(topics.are_fresh, topics.changed, patience_s, deadline)
        topics.refresh()
        return self.store.state()

    def after(
        self, step: Step, before: WorldState, *, done: bool, settle_s: float, deadline: Deadline
    ) -> WorldState:
        topics, store = self._topics, self.store
        if done and (action := self._domain.ground_action(step, before)):
            change = self._domain.change(action, before)
            effects = dict.fromkeys(change.delete, False) | dict.fromkeys(change.add, True)
            sensed = {fact: true for fact, true in effects.items() if topics.owner_of(fact)}
            self._trust({fact: true for fact, true in effects.items() if fact not in sensed})
            _wait(lambda: _shows(store.state(), sensed), topics.changed, settle_s, deadline)
        else:
            counts = [(topic, topic.count) for topic in topics.topics if not topic.binding.latched]
            _wait(lambda: all(t.count > n for t, n in counts), topics.changed, settle_s, deadline)
        topics.refresh()
        return store.state()

    def problems(self) -> list[str]:
        return self._topics.problems()

    @property
    def is_blind(self) -> bool:
        topics = self._topics.topics
        ageing = (topic for topic in topics if topic.binding.max_age_s < math.inf)
        return not self._topics.are_fresh() and all(topic.fresh is None for topic in ageing)

    def _trust(self, effects: dict[Fact, bool]) -> None:
        with self.store.lock:
            world = self.store.state()
            if changed := {fact for fact, true in effects.items() if (fact in world.facts) != true}:
                self.store.replace(facts=world.facts ^ changed, trusted=world.trusted | changed)


def _shows(world: WorldState, effects: dict[Fact, bool]) -> bool:
    return all((f in world.facts) == true and f not in world.unknown for f, true in effects.items())


class ReportedState(Knowledge):
    """Whole states from the robot's perception, for a domain of objects such as the household."""

    def __init__(self, node: Any, domain: Domain, binding: TopicBinding) -> None:
        self._domain = domain
        self._changed = threading.Event()
        self._topic = Latest(node, binding, self._changed.set)

    def observe(self, deadline: Deadline, *, patience_s: float = 0.0) -> WorldState:
        _wait(lambda: self._topic.fresh is not None, self._changed, patience_s, deadline)
        if (msg := self._topic.fresh) is None:
            why = f"The robot's state is unknown. {self._topic.staleness}"
            raise PlannerError(ErrorCode.EXECUTOR_LOST, why)
        return dataclasses.replace(world_from_msg(msg), backend=BACKEND)

    def after(
        self, step: Step, before: WorldState, *, done: bool, settle_s: float, deadline: Deadline
    ) -> WorldState:
        state = TaskState(TaskRequest(), self._domain.tracker())
        state.observe(before)
        contract, count = self._domain.contract(step, state), self._topic.count

        def settled() -> bool:
            if done:
                return not contract.unmet_effect(self.observe(deadline))
            return self._topic.count > count

        _wait(settled, self._changed, settle_s, deadline)
        return self.observe(deadline)


class SimulatedState(Knowledge):
    """No perception at all: a simulator repeats each step that is done, and all is on trust."""

    def __init__(self, simulator: Robot) -> None:
        self._simulator = simulator

    def observe(self, deadline: Deadline, *, patience_s: float = 0.0) -> WorldState:
        world = self._simulator.observe(deadline)
        return dataclasses.replace(world, backend=BACKEND, trusted=frozenset({EVERYTHING}))

    def after(
        self, step: Step, before: WorldState, *, done: bool, settle_s: float, deadline: Deadline
    ) -> WorldState:
        if done:
            self._simulator.execute(step, task_id="", deadline=deadline)
        return self.observe(deadline)
