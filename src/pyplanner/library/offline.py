"""Running a method for a library caller, who has words for a world and no robot."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.protocols import Fault, Method
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.goals import describe
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.household.names import TypeLookup
from pyplanner.household.replay_history import recall
from pyplanner.household.safety.reader import load_rules
from pyplanner.household.world_from_text import world_from_text
from pyplanner.methods.parsing import read_step
from pyplanner.methods.verified import Verified
from pyplanner.models import Model, connect
from pyplanner.task.configuration import Configuration
from pyplanner.task.guard import Guard
from pyplanner.task.journal import Journal
from pyplanner.task.metered import MeteredModel
from pyplanner.task.planning import Planning
from pyplanner.task.understanding import Understanding

_interpreter = functools.lru_cache(maxsize=4)(Interpreter)
_rules = functools.lru_cache(maxsize=4)(load_rules)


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
) -> list[dict[str, Any]]:
    """Plan with the task loop's own parts. Without repair, a model's plan comes back as written."""
    request = _request(task, obs, visible_objects)
    deadline = Deadline(config.task.task_timeout_s)
    from_goal, settings = isinstance(method, Verified), config.model
    journal = Journal(request, metrics=metrics)
    metrics.repair = config.task.repair and not from_goal
    interpreter = _interpreter(config.language)
    lexicon = interpreter.types_named

    @functools.cache
    def model() -> Model:
        return MeteredModel(connect(settings, config.api_key), metrics)

    journal.observe(world_from_text(request.observation, request.visible_objects, lexicon))
    checked = from_goal or config.task.repair
    enforcing = checked and config.safety.safety == "enforce"
    guard = Guard(journal, _rules(config.safety, lexicon), enforcing)
    if from_goal:
        reader = model if settings.provider or settings.model or settings.host else None
        Understanding(journal, interpreter, reader, guard, deadline, required=True).begin()
    elif checked:
        # The rules need the goal only to know what may be left running.
        with contextlib.suppress(PlannerError):
            goal = interpreter.read(task, journal.world, model=None, deadline=deadline).goal
            journal.tracker.set_goal(goal)
    failure = _relive(setback, journal, lexicon, deadline) if setback else None
    planning = Planning(journal, method, config.task, lexicon, model, None, guard, deadline)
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
    # The ids of imagined objects would mean nothing to the caller.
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


def _relive(setback: Setback, journal: Journal, lexicon: TypeLookup, deadline: Deadline) -> Fault:
    done = [_step(entry) for entry in setback.completed]
    failed = _step(setback.failed_step) if setback.failed_step else None
    recall(journal, done, failed, lexicon, deadline)
    message = f"{failed}: {setback.reason}" if failed else str(setback.reason)
    return Fault(ErrorCode.STEP_FAILED, message, failed)


def _step(entry: object) -> Step:
    if (step := read_step(entry)) is None:
        raise invalid(
            f'{str(entry)[:100]} is not a step like {{"action": "Grab", "object": "Mug"}}.',
        )
    return step
