"""Running a method for a library caller, who has words for a world and no robot."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyplanner.core.domain import Domain
from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.protocols import Fault, Method, Needs, needs_of
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.goals import describe
from pyplanner.library.domains import load_domain
from pyplanner.methods.parsing import read_step
from pyplanner.models import Model, connect
from pyplanner.models.metered import MeteredModel
from pyplanner.task.configuration import Configuration
from pyplanner.task.journal import Journal
from pyplanner.task.planning import Planning, no_camera
from pyplanner.task.understanding import Understanding

_default_domain = functools.cache(load_domain)


@dataclasses.dataclass(frozen=True)
class Setback:
    """What a caller of `replan` says has happened."""

    completed: Sequence[Mapping[str, Any]]
    failed_step: Mapping[str, Any]
    reason: str


def plan_offline(
    method: Method,
    config: Configuration,
    metrics: PlanMetrics,
    task: str,
    obs: str,
    visible_objects: Iterable[str],
    setback: Setback | None,
    domain: Domain | None = None,
) -> list[dict[str, Any]]:
    """Plan with the task loop's own parts. Without repair, a model's plan comes back as written."""
    request = _request(task, obs, visible_objects)
    deadline = Deadline(config.task.task_timeout_s)
    if Needs.CAMERA in needs_of(method):
        raise no_camera(method)
    from_goal, settings = Needs.GOAL in needs_of(method), config.model
    domain = (domain or _default_domain()).configured(config.domain_values)
    journal = Journal(request, domain.tracker(), metrics=metrics)
    metrics.repair = config.task.repair and not from_goal

    @functools.cache
    def model() -> Model:
        return MeteredModel(connect(settings, config.api_key), metrics)

    journal.observe(domain.world_from_text(request.observation, request.visible_objects))
    checked = from_goal or config.task.repair
    monitor = domain.monitor(journal, enforcing=checked)
    if from_goal:
        reader = model if settings.provider or settings.model or settings.host else None
        Understanding(journal, domain, reader, monitor, deadline, required=True).begin()
    elif checked:
        # The goal says what may be left running, and the constraints what may not be done.
        with contextlib.suppress(PlannerError):
            reading = domain.reader.read(task, journal.world, model=None, deadline=deadline)
            journal.tracker.set_goal(reading.goal)
            journal.constraints = reading.constraints
    failure = _relive(setback, journal, domain, deadline) if setback else None
    planning = Planning(journal, method, config.task, domain, model, None, monitor, deadline)
    if checked:
        steps = planning.next_steps(failure).steps
    else:
        with journal.thinking(Phase.PLANNING):
            steps = method.propose(planning.situation(failure)).steps
        planning.faults(steps)  # A plan that comes back as written gets warnings only.
    if from_goal:
        metrics.extra["goal"] = [describe(condition) for condition in journal.tracker.goal]
    if journal.assumptions:
        metrics.extra["assumptions"] = journal.assumptions
    if not steps:
        metrics.note("Nothing is left to do." if from_goal else "The model wrote no steps.")
    # The ids of objects made from text would mean nothing to the caller.
    return [dataclasses.replace(step, object_id="", target_id="").to_dict() for step in steps]


def _request(task: object, obs: object, names: Any) -> TaskRequest:
    names = [] if names is None else list(names) if isinstance(names, Iterable) else [None]
    if not isinstance(task, str):
        raise invalid(f"task must be text, not {type(task).__name__}.")
    if not all(isinstance(name, str) for name in names) or {len(n) for n in names} == {1}:
        raise invalid('visible_objects must be a list of names, such as ["Mug", "Sink"].')
    request = TaskRequest(
        task, plan_only=True, observation=str(obs or ""), visible_objects=tuple(names)
    )
    request.validate()
    return request


def _relive(setback: Setback, journal: Journal, domain: Domain, deadline: Deadline) -> Fault:
    done = [_step(entry, domain) for entry in setback.completed]
    failed = _step(setback.failed_step, domain) if setback.failed_step else None
    domain.replay(journal, done, failed, deadline)
    message = f"{failed}: {setback.reason}" if failed else str(setback.reason)
    return Fault(ErrorCode.STEP_FAILED, message, failed)


def _step(entry: object, domain: Domain) -> Step:
    if (step := read_step(entry, domain.vocabulary.syntax)) is None:
        raise invalid(
            f'{str(entry)[:100]} is not a step like {{"action": "Grab", "object": "Mug"}}.',
        )
    return step
