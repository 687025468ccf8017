"""Turning requests into tasks: what the nodes, the command line and the benchmarks all call."""

from __future__ import annotations

import dataclasses
import functools
import logging
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyplanner.core.domain import Domain
from pyplanner.core.model import Model
from pyplanner.core.protocols import Camera, GoalChecker, Method, Needs, Robot, needs_of
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError, invalid
from pyplanner.methods.judge import judge
from pyplanner.models import ModelSettings, connect
from pyplanner.models.metered import MeteredModel
from pyplanner.task.configuration import Configuration
from pyplanner.task.execution import Execution
from pyplanner.task.history import History
from pyplanner.task.journal import Journal
from pyplanner.task.loop import Task
from pyplanner.task.planning import Planning, no_camera
from pyplanner.task.understanding import Answered, Understanding
from pyplanner.trace.writer import TraceWriter
from pyplanner.world import WorldState

MethodFactory = Callable[[str, Mapping[str, str], ModelSettings], Method]
"""Makes a method from its name, its own options and the model's settings."""

_OPEN_QUESTIONS = 64
_log = logging.getLogger(__name__)


class TaskRunner:
    """Runs tasks on one robot. `values` are flat settings, as `RUNNER_SETTINGS` describe them."""

    def __init__(
        self,
        robot: Robot,
        checker: GoalChecker,
        values: Mapping[str, Any] | None = None,
        *,
        domain: Domain,
        methods: MethodFactory,
        api_key: str = "",
        camera: Camera | None = None,
    ) -> None:
        self._robot, self._checker, self._camera = robot, checker, camera
        self.domain, self._methods = domain, methods
        self._connect = functools.lru_cache(maxsize=4)(connect)
        self._questions: OrderedDict[str, TaskRequest] = OrderedDict()
        self._history = History()
        self._api_key = api_key
        self.configure(values or {})

    def configure(self, values: Mapping[str, Any]) -> None:
        """Use other settings from the next task on. Raises `INVALID_REQUEST` for bad ones."""
        configuration = Configuration.pick(values, self._api_key)
        self.domain = self.domain.configured(values)
        self.configuration = configuration

    def run(
        self,
        request: TaskRequest,
        *,
        deadline: Deadline | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        method: Method | None = None,
    ) -> TaskResult:
        """Run one task to its end. Whatever goes wrong is in the result; nothing is raised.

        Cancel it through `deadline`. A `method` is used in place of the one that the request names.
        """
        journal = Journal(request, self.domain.tracker(), listener=on_progress)
        try:
            result = self._prepare(journal, deadline, method).carry_out()
        except Answered as answer:
            result = journal.result(Outcome.ANSWERED, str(answer))
        except PlannerError as error:
            result = journal.result(error.code.outcome, error.message, error.code, error.choices)
        except Exception as error:
            _log.exception("Task %s hit a bug.", request.task_id)
            message = f"Internal error: {type(error).__name__}: {error}"
            result = journal.result(Outcome.ERROR, message, ErrorCode.INTERNAL)
        journal.close(result)
        self._history.add(journal, result)
        if result.outcome is Outcome.NEEDS_CLARIFICATION:
            self._questions[request.task_id] = journal.request
            if len(self._questions) > _OPEN_QUESTIONS:
                self._questions.popitem(last=False)
        return result

    def _prepare(self, journal: Journal, outer: Deadline | None, method: Method | None) -> Task:
        """Reject a bad request before anything is touched, then look at the world."""
        request = journal.request = self._with_question(journal.request)
        request.validate()
        config = self.configuration.overridden(request.options)
        if config.task.trace_dir:
            journal.trace = TraceWriter.create(config.task.trace_dir, request)
        name = request.method or config.task.method
        method = method or self._methods(name, config.method_options, config.model)
        needs_goal = Needs.GOAL in needs_of(method) and not request.steps
        needs_model = Needs.MODEL in needs_of(method) and not request.steps
        journal.metrics.method = method.name
        journal.metrics.repair = config.task.repair and not needs_goal
        timeout_s = request.timeout_s or config.task.task_timeout_s
        deadline = outer.within(timeout_s) if outer else Deadline(timeout_s)
        domain = self.domain.configured(config.domain_values)
        if Needs.CAMERA in needs_of(method) and (request.has_own_world or not self._camera):
            raise no_camera(method)

        def model() -> Model:
            return MeteredModel(self._connect(config.model, config.api_key), journal.metrics)

        def look(steps: Sequence[Step]) -> bool:
            return execution.run(steps, Phase.SEARCHING) is None

        journal.announce(Phase.STARTING)
        journal.observe(self._first_state(request, domain, deadline))
        journal.history = self._history.before(request, journal.world)
        has_model = bool(config.model.provider) or needs_model
        reader = model if has_model and needs_goal else None
        opinion = functools.partial(judge, settings=config.model)
        monitor = domain.monitor(journal)
        settings, camera = config.task, self._camera
        execution = Execution(journal, self._robot, domain, monitor, settings.max_steps, deadline)
        understanding = Understanding(journal, domain, reader, monitor, deadline, needs_goal)
        search = domain.search(journal, understanding, monitor, look)
        planning = Planning(
            journal, method, settings, domain, model, camera, monitor, deadline, search.for_steps
        )
        judged = opinion if has_model and request.task and settings.judge else None
        findings = understanding.findings
        return Task(journal, planning, execution, search, self._checker, judged, deadline, findings)

    def _first_state(self, request: TaskRequest, domain: Domain, deadline: Deadline) -> WorldState:
        if request.has_own_world:
            return domain.world_from_text(request.observation, request.visible_objects)
        if request.scene:
            return self._robot.reset(request.scene, deadline)
        return self._robot.observe(deadline)

    def _with_question(self, request: TaskRequest) -> TaskRequest:
        """An answer stands for the task that asked the question."""
        if not request.reply_to:
            return request
        asked = self._questions.get(request.reply_to)
        if asked is None:
            raise invalid(
                f"No task with the id {request.reply_to[:100]!r} has asked a question since the "
                "planner started. Send the whole task again."
            )
        if not request.answer.strip():
            raise invalid("A reply needs an answer.")
        return dataclasses.replace(
            asked,
            task_id=request.task_id,
            scene=request.scene,
            answer=f"{asked.answer}\n{' '.join(request.answer.split())}".lstrip(),
            plan_only=asked.plan_only or request.plan_only,
            options={**asked.options, **request.options},
        )
