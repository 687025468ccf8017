"""Domains from files, and a robot for them that can be made to misbehave."""

import dataclasses
import shutil
from pathlib import Path

from pyplanner.core.protocols import StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.domains.domain import FileDomain
from pyplanner.errors import ErrorCode
from pyplanner_app.local import LocalSystem

WAREHOUSE = Path(__file__).parents[2] / "examples" / "warehouse"


def folder(path, domain, problem, config=None, suffix="pddl"):
    path.mkdir(exist_ok=True)
    (path / f"domain.{suffix}").write_text(domain)
    (path / f"problem.{suffix}").write_text(problem)
    if config is not None:
        (path / "domain.yaml").write_text(config)
    return path


def warehouse_copy(path):
    for name in ("domain.pddl", "problem.pddl", "domain.yaml"):
        shutil.copy(WAREHOUSE / name, path)
    return path


def run(task="", domain=WAREHOUSE, robot=None, values=None, method=None, **fields):
    with LocalSystem({"domain": str(domain)} | (values or {}), robot=robot) as system:
        return system.run(TaskRequest(task, **fields), method=method)


def written(result):
    return [str(record.step) for record in result.steps]


class Troubled:
    """The symbolic robot, but for the first `times` steps that start with `words`.

    Those go to `trouble`, which is given the state before the step and the state after it, and
    returns the state to report, or None to fail the step.
    """

    backend = "troubled"

    def __init__(self, words, trouble, times=1, domain=WAREHOUSE):
        self._robot = FileDomain(domain).symbolic_robot()
        self._robot.world = dataclasses.replace(self._robot.world, backend=self.backend)
        self._words, self._trouble, self._times = words, trouble, times

    def __getattr__(self, name):
        return getattr(self._robot, name)

    def execute(self, step, *, task_id, deadline):
        before = self._robot.world
        report = self._robot.execute(step, task_id=task_id, deadline=deadline)
        if not (str(step).startswith(self._words) and self._times):
            return report
        self._times -= 1
        world = self._trouble(before, report.world)
        self._robot.world = dataclasses.replace(world or before, sequence=report.world.sequence)
        return StepReport(self._robot.world, ErrorCode.NONE if world else ErrorCode.STEP_FAILED)


def changed(world, add=(), remove=(), **fields):
    def facts(texts):
        return {tuple(text.split()) for text in texts}

    return dataclasses.replace(world, facts=world.facts - facts(remove) | facts(add), **fields)
