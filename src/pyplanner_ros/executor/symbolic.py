"""The symbolic backend, with facts that can be changed while it runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pyplanner.core.domain import SYMBOLIC
from pyplanner.core.protocols import StepReport
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.domains.domain import FileDomain
from pyplanner.world import WorldState
from pyplanner_ros.executor.fact_store import FactStore

_T = TypeVar("_T")


class EditableSymbolicRobot:
    """Runs the domain's symbolic robot in the state that `store` holds."""

    def __init__(self, domain: FileDomain) -> None:
        self.store = FactStore(domain, SYMBOLIC)
        self._robot = domain.symbolic_robot()

    def observe(self, deadline: Deadline) -> WorldState:
        return self.store.state()

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        return self._on_store(lambda: self._robot.reset(scene, deadline))

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        return self._on_store(lambda: self._robot.execute(step, task_id=task_id, deadline=deadline))

    def _on_store(self, act: Callable[[], _T]) -> _T:
        with self.store.lock:
            self._robot.world = self.store.state()
            answer = act()
            world = self._robot.world
            self.store.replace(objects=world.objects, facts=world.facts)
            return answer
