"""`BasePlanner`: a planning method as the library offers it, and the class that plug-ins extend."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pyplanner.core.metrics import PlanMetrics
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.household.prompts import household_prompts
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX
from pyplanner.language.settings import LanguageSettings
from pyplanner.methods.parsing import read_step
from pyplanner.methods.prompting import Prompts, load_prompts
from pyplanner.models import LLMBackend, ModelSettings
from pyplanner.models.backend import library_settings
from pyplanner.safety.settings import SafetySettings
from pyplanner.settings import Setting, Settings
from pyplanner.task.settings import TaskSettings

if TYPE_CHECKING:
    from pyplanner.core.protocols import Method
    from pyplanner.library.offline import Setback

StepDict = dict[str, Any]
Plan = tuple[list[StepDict], PlanMetrics]

_TASK_OPTIONS = ("repair", "max_revisions", "task_timeout_s")
_log = logging.getLogger("pyplanner")


class UnknownNameError(PlannerError, ValueError):
    """No method or option has this name."""

    def __init__(self, what: str, name: str, known: Sequence[str]) -> None:
        choices = f"Choose from: {', '.join(known)}." if known else "There are none."
        message = f"Unknown {what} {name[:100]!r}.{suggestion(name, known)} {choices}"
        super().__init__(ErrorCode.INVALID_REQUEST, message)


class BasePlanner:
    """Plans from a task, an observation and the names of the visible objects.

    A subclass either sets `strategy` to a class that implements the task loop's `Method` and is
    built from its `Options` and `ModelSettings`, or overrides `generate_plan` and `replan`.
    Both kinds work in the library and on a robot.

    `options` are the method's own (see `Options`), `repair`, `max_revisions`, `task_timeout_s`,
    and the fields of `ModelSettings`, `LanguageSettings` and `SafetySettings`.
    """

    name: ClassVar[str] = "base"
    description: ClassVar[str] = ""
    Options: ClassVar[type[Settings]] = Settings
    strategy: ClassVar[Callable[..., Method] | None] = None
    plans_from_goal: ClassVar[bool] = False
    typical_calls: ClassVar[int] = 1
    """How many model calls a first plan takes, for estimates."""

    def __init__(
        self,
        host: str = "",
        model: str = "",
        provider: str = "",
        api_key: str = "",
        *,
        strict: bool = False,
        **options: Any,
    ) -> None:
        shared = (
            *ModelSettings.describe(),
            *LanguageSettings.describe(),
            *SafetySettings.describe(),
        )
        known = [*(spec.name for spec in self.options()), *_TASK_OPTIONS, *(s.name for s in shared)]
        for name in options:
            if name not in known:
                raise UnknownNameError(f"{self.name} option", name, known)
        tuning = {s.name: options[s.name] for s in ModelSettings.describe() if s.name in options}
        self._settings = library_settings(provider, model, host, **tuning)
        self._language, self._safety = LanguageSettings.pick(options), SafetySettings.pick(options)
        self._task = TaskSettings(repair=False).updated({k: options.get(k) for k in _TASK_OPTIONS})
        self._api_key = api_key or ""
        self._backend = LLMBackend(provider, model, host, self._api_key, **tuning)
        self.provider, self.model = self._backend.provider, self._backend.model
        self.host = self._backend.host
        self.strict = strict
        vars(self).update(vars(self.Options.pick(options)))

    def __repr__(self) -> str:
        return f"<{self.name} planner, {self.provider} model {self.model}>"

    @classmethod
    def options(cls) -> tuple[Setting, ...]:
        """The method's own options, described well enough to build a form from."""
        return cls.Options.describe()

    def generate_plan(self, task: str, obs: str = "", visible_objects: Sequence[str] = ()) -> Plan:
        """Return the steps and what they cost.

        If there is no plan, the steps are empty, `parse_ok` is false, `notes` gives the cause and
        the remedy, and `extra["error_code"]` its type. A `strict` planner raises `PlannerError`.
        """
        return self._plan(task, obs, visible_objects, None)

    def replan(
        self,
        task: str,
        completed: Sequence[Mapping[str, Any]],
        failed_step: Mapping[str, Any],
        failure_reason: str,
        obs: str = "",
        visible_objects: Sequence[str] = (),
    ) -> Plan:
        """Like `generate_plan`, for what is left after `completed` ran and `failed_step` failed."""
        from pyplanner.library.offline import Setback

        if self.strategy is None:
            return self.generate_plan(task, obs, visible_objects)
        setback = Setback(completed or (), failed_step, failure_reason)
        return self._plan(task, obs, visible_objects, setback)

    def _plan(self, task: str, obs: str, names: Sequence[str], setback: Setback | None) -> Plan:
        from pyplanner.library.offline import plan_offline
        from pyplanner.task.configuration import Configuration

        configuration = Configuration(
            self._task, self._language, self._settings, self._api_key, safety=self._safety
        )
        metrics = self._make_metrics()
        if self.plans_from_goal:
            metrics.model = metrics.backend = ""
        started, method = time.perf_counter(), self._method()
        try:
            steps = plan_offline(method, configuration, metrics, task, obs, names, setback)
        except PlannerError as error:
            if self.strict:
                raise
            steps, metrics.parse_ok = [], False
            metrics.note(error.message)
            metrics.extra |= {"error": error.message, "error_code": error.code.name}
            _log.warning("%s made no plan: %s", self.name, error.message)
        metrics.num_steps = len(steps)
        if not metrics.model:
            metrics.latency_s = time.perf_counter() - started
        return steps, metrics

    def _method(self) -> Method:
        strategy = type(self).strategy
        if strategy is None:
            raise NotImplementedError(f"{type(self).__name__} must define generate_plan.")
        return strategy(self.Options.pick(vars(self)), self._settings)

    # What a subclass that overrides `generate_plan` and `replan` builds on.

    def _chat(
        self, messages: Sequence[Mapping[str, Any]], temperature: float | None = None
    ) -> tuple[str, int, int]:
        return self._backend.chat(messages, temperature)

    def _make_metrics(self, **values: Any) -> PlanMetrics:
        named: dict[str, Any] = {"method": self.name, "model": self.model, "backend": self.provider}
        return PlanMetrics(**(named | values))

    def _context_str(self, task: str, obs: str, visible_objects: Sequence[str]) -> str:
        say = self._prompts()
        scene = f"{', '.join(visible_objects)}\n{say('observed', observation=obs)}"
        return say("brief", scene=scene, task=task)

    def _replan_context(
        self,
        task: str,
        completed: Sequence[Mapping[str, Any]],
        failed_step: Mapping[str, Any],
        failure_reason: str,
        obs: str,
        visible_objects: Sequence[str],
    ) -> str:
        say = self._prompts()
        steps = (read_step(step, HOUSEHOLD_SYNTAX) for step in (*completed, failed_step))
        *done, failed = (HOUSEHOLD_SYNTAX.write(step) if step else "?" for step in steps)
        lines = (
            self._context_str(task, obs, visible_objects),
            say("done", steps=", ".join(done) or "nothing"),
            say("failed", reason=f"{failed}: {failure_reason}"),
            say("remaining"),
        )
        return "\n".join(lines)

    def _prompts(self) -> Prompts:
        return load_prompts(household_prompts(), self._settings.prompt_file)
