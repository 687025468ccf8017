"""Turning requests into tasks: what the nodes, the command line and the benchmarks all call."""

from __future__ import annotations

import dataclasses
import functools
import logging
from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import Any

from pyplanner import library
from pyplanner.core.model import Model
from pyplanner.core.protocols import Camera, GoalChecker, Method, Robot
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError, invalid
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.household.model import domain
from pyplanner.household.safety.reader import load_rules
from pyplanner.household.search.record import SearchRecord
from pyplanner.household.search.searching import Searching
from pyplanner.household.world_from_text import world_from_text
from pyplanner.methods.judge import judge
from pyplanner.methods.verified import Verified
from pyplanner.models import connect
from pyplanner.task.configuration import Configuration
from pyplanner.task.execution import Execution
from pyplanner.task.guard import Guard
from pyplanner.task.journal import Journal
from pyplanner.task.loop import Task
from pyplanner.task.metered import MeteredModel
from pyplanner.task.planning import Planning
from pyplanner.task.understanding import Understanding
from pyplanner.trace.writer import TraceWriter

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
        api_key: str = "",
        camera: Camera | None = None,
    ) -> None:
        self._robot, self._checker, self._camera = robot, checker, camera
        self._interpreter = functools.lru_cache(maxsize=4)(Interpreter)
        self._load_rules = functools.lru_cache(maxsize=4)(load_rules)
        self._connect = functools.lru_cache(maxsize=4)(connect)
        self._questions: OrderedDict[str, TaskRequest] = OrderedDict()
        self._searched = SearchRecord()
        self._api_key = api_key
        self.configure(values or {})
        domain()

    def configure(self, values: Mapping[str, Any]) -> None:
        """Use other settings from the next task on. Raises `INVALID_REQUEST` for bad ones."""
        configuration = Configuration.pick(values, self._api_key)
        lexicon = self._interpreter(configuration.language).types_named
        self._rules = self._load_rules(configuration.safety, lexicon)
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
        journal = Journal(request, on_progress)
        try:
            result = self._prepare(journal, deadline, method).carry_out()
        except PlannerError as error:
            result = journal.result(error.code.outcome, error.message, error.code, error.choices)
        except Exception as error:
            _log.exception("Task %s hit a bug.", request.task_id)
            message = f"Internal error: {type(error).__name__}: {error}"
            result = journal.result(Outcome.ERROR, message, ErrorCode.INTERNAL)
        journal.close(result)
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
        method = method or library.create(
            request.method or config.task.method, config.method_options, settings=config.model
        )
        from_goal = isinstance(method, Verified)
        journal.metrics.method = method.name
        journal.metrics.repair = config.task.repair and (bool(request.steps) or not from_goal)
        timeout_s = request.timeout_s or config.task.task_timeout_s
        deadline = outer.within(timeout_s) if outer else Deadline(timeout_s)
        interpreter = self._interpreter(config.language)

        def model() -> Model:
            return MeteredModel(self._connect(config.model, config.api_key), journal.metrics)

        journal.announce(Phase.STARTING)
        if request.imagined:
            names = request.visible_objects
            journal.observe(world_from_text(request.observation, names, interpreter.types_named))
        elif request.scene:
            journal.observe(self._robot.reset(request.scene, deadline))
        else:
            journal.observe(self._robot.observe(deadline))
        needs_goal = from_goal and not request.steps
        has_model = bool(config.model.provider) or not (from_goal or request.steps)
        reader = model if has_model and needs_goal else None
        opinion = functools.partial(judge, settings=config.model)
        lexicon = interpreter.types_named
        guard = Guard(journal, self._rules, enforcing=config.safety.safety == "enforce")
        execution = Execution(journal, self._robot, guard, config.task.max_steps, deadline)
        if not journal.world.complete:
            self._searched.resume(journal.world, config.search.search_memory_s)
        understanding = Understanding(journal, interpreter, reader, guard, deadline, needs_goal)
        search = Searching(understanding, execution, self._searched, config.search.search_order)
        return Task(
            journal,
            Planning(
                journal,
                method,
                config.task,
                lexicon,
                model,
                self._camera,
                guard,
                deadline,
                search.for_steps,
            ),
            execution,
            search,
            self._checker,
            opinion if has_model and request.task and config.task.judge else None,
            deadline,
        )

    def _with_question(self, request: TaskRequest) -> TaskRequest:
        """An answer stands for the task that asked the question."""
        if not request.reply_to:
            return request
        asked = self._questions.get(request.reply_to)
        if asked is None:
            raise invalid(f"No task with the id {request.reply_to[:100]!r} has asked a question.")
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
