"""The whole system in one process: a simulated robot, the goal checker and the task loop."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from pyplanner import library
from pyplanner.core.domain import Domain
from pyplanner.core.protocols import Method, Robot, SimulatedRobot, StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner.goals import Goal, Verdict
from pyplanner.settings import Settings
from pyplanner.task.configuration import RUNNER_SETTINGS
from pyplanner.task.runner import TaskRunner
from pyplanner.world import WorldState
from thor_sim_bridge import SimRobot
from thor_sim_bridge.settings import RobotSettings

LOCAL_SETTINGS: tuple[type[Settings], ...] = (RobotSettings, *RUNNER_SETTINGS)


class LocalChecker:
    """A goal checker that reads the simulator's true state whenever it is told to `look`."""

    def __init__(self, truth: Callable[[], WorldState], domain: Domain) -> None:
        self._truth, self._domain = truth, domain
        self._task_id = ""
        self._tracker = domain.tracker()

    def look(self) -> None:
        self._tracker.observe(self._truth())

    def watch(self, task_id: str, goal: Goal, deadline: Deadline) -> None:
        if task_id != self._task_id:
            self._task_id, self._tracker = task_id, self._domain.tracker()
            self.look()
        self._tracker.set_goal(goal)

    def verdict(self, world: WorldState, deadline: Deadline) -> Verdict:
        self.look()
        return self._tracker.verdict()


class _Watched:
    """A robot that has the checker look after each step."""

    def __init__(self, robot: Robot, checker: LocalChecker) -> None:
        self._robot, self._checker = robot, checker

    def observe(self, deadline: Deadline) -> WorldState:
        return self._robot.observe(deadline)

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        return self._robot.reset(scene, deadline)

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        report = self._robot.execute(step, task_id=task_id, deadline=deadline)
        self._checker.look()
        return report


class LocalSystem:
    """Runs tasks one after another in the same scene. Close it, or use it in a `with` block.

    `values` are flat settings, as `LOCAL_SETTINGS` describe them. A `robot` replaces the one that
    they would give: the household's simulator, or another domain's symbolic backend.
    """

    def __init__(
        self,
        values: Mapping[str, Any] | None = None,
        *,
        api_key: str = "",
        robot: SimulatedRobot | None = None,
    ) -> None:
        domain = library.load_domain(values)
        robot = robot or domain.symbolic_robot() or SimRobot(RobotSettings.pick(values or {}))
        self.simulated = robot
        checker = LocalChecker(robot.truth, domain)
        self.runner = TaskRunner(
            _Watched(robot, checker),
            checker,
            values,
            domain=domain,
            methods=library.create,
            api_key=api_key,
            camera=robot if isinstance(robot, SimRobot) else None,
        )

    @property
    def robot(self) -> SimRobot:
        """The household's robot. `simulated` is the robot of any domain."""
        if not isinstance(self.simulated, SimRobot):
            raise invalid(f"That needs a simulated household, not {self.simulated.backend}.")
        return self.simulated

    def run(
        self,
        request: TaskRequest,
        *,
        deadline: Deadline | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        method: Method | None = None,
    ) -> TaskResult:
        """See `TaskRunner.run`."""
        result = self.runner.run(request, deadline=deadline, on_progress=on_progress, method=method)
        # A task that ended before any state was seen still says which simulator it was for.
        return (
            result
            if result.backend
            else dataclasses.replace(result, backend=self.simulated.backend)
        )

    def close(self) -> None:
        self.simulated.close()

    def __enter__(self) -> LocalSystem:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
