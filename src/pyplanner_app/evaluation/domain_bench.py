"""The bench for a user's own domain, whose robot is the `symbolic` backend."""

from __future__ import annotations

import dataclasses
import random
from collections.abc import Mapping
from typing import Any, cast

from pyplanner import library
from pyplanner.core.domain import HOUSEHOLD, SYMBOLIC, DomainSettings
from pyplanner.core.protocols import StepReport
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.domains.symbolic import SymbolicRobot
from pyplanner.errors import ErrorCode
from pyplanner.world import WorldState
from pyplanner_app.evaluation.bench import Bench, Watch, Watched
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.tasks.domain_rows import facts_after
from thor_sim_bridge.settings import RobotSettings


def own_domain(values: Mapping[str, Any]) -> str:
    """The setting `domain`, or nothing for the household."""
    name = DomainSettings.pick(values).domain
    return "" if name == HOUSEHOLD else name


def open_bench(values: Mapping[str, Any], api_key: str = "") -> Bench:
    return (DomainBench if own_domain(values) else Bench)(values, api_key)


class _WatchedModel:
    """A symbolic robot whose steps also fail at random, by `failure_rate`."""

    backend = SYMBOLIC

    def __init__(self, robot: SymbolicRobot, failure_rate: float) -> None:
        self.inner, self.watch, self.random = robot, Watch(), random.Random(0)
        self._failure_rate = failure_rate

    def truth(self) -> WorldState:
        return self.inner.truth()

    def observe(self, deadline: Deadline) -> WorldState:
        return self.inner.observe(deadline)

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        return self.inner.reset(scene, deadline)

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        def run() -> StepReport:
            if self.random.random() < self._failure_rate:
                return StepReport(self.truth(), ErrorCode.STEP_FAILED, "It failed at random.")
            return self.inner.execute(step, task_id=task_id, deadline=deadline)

        return self.watch.execute(self, step, run, deadline)

    def close(self) -> None:
        self.inner.close()


class DomainBench(Bench):
    def _new_robot(self, values: Mapping[str, Any]) -> Watched:
        robot = cast(SymbolicRobot, library.load_domain(values).symbolic_robot())
        return _WatchedModel(robot, RobotSettings.pick(values).failure_rate)

    def stage(self, case: Case, *, in_room: bool = False, repeat: int = 0) -> WorldState:
        """Go back to the problem's first state, and change the facts that the row sets up."""
        robot = cast(_WatchedModel, self._system(case)[0])
        robot.random.seed(self._seed(case, repeat))
        first = robot.reset(case.scene, self.stop)
        self._note_scene(first)
        if isinstance(case.setup, tuple) and case.setup:
            robot.inner.world = dataclasses.replace(first, facts=facts_after(case.setup, first))
        return robot.truth()
