"""The settings in force for one task: the runner's own, and those that a request overrides."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.core.domain import DomainSettings
from pyplanner.core.search import SearchSettings
from pyplanner.errors import invalid
from pyplanner.language.settings import LanguageSettings
from pyplanner.models.settings import ModelSettings
from pyplanner.safety.settings import SafetySettings
from pyplanner.settings import Settings
from pyplanner.task.settings import TaskSettings

RUNNER_SETTINGS: tuple[type[Settings], ...] = (
    DomainSettings,
    TaskSettings,
    SafetySettings,
    SearchSettings,
    LanguageSettings,
    ModelSettings,
)

PER_TASK = frozenset({
    "repair", "max_replans", "max_revisions", "max_steps", "judge", "ask", "grammar",
    "provider", "model", "temperature", "max_tokens", "context_tokens", "model_timeout_s",
})  # fmt: skip
"""What a request may override. Safety, hosts, keys and files are for whoever starts the planner."""

_PRIVATE = ("key", "host", "url")


@dataclass(frozen=True)
class Configuration:
    task: TaskSettings
    language: LanguageSettings
    model: ModelSettings
    api_key: str = field(default="", repr=False)
    method_options: Mapping[str, str] = field(default_factory=dict)
    safety: SafetySettings = field(default_factory=SafetySettings)
    search: SearchSettings = field(default_factory=SearchSettings)

    @classmethod
    def pick(cls, values: Mapping[str, Any], api_key: str = "") -> Configuration:
        return cls(
            TaskSettings.pick(values),
            LanguageSettings.pick(values),
            ModelSettings.pick(values),
            api_key,
            safety=SafetySettings.pick(values),
            search=SearchSettings.pick(values),
        )

    @property
    def domain_values(self) -> dict[str, Any]:
        """The flat settings that concern the domain."""
        return vars(self.language) | vars(self.safety) | vars(self.search)

    def overridden(self, options: Mapping[str, str]) -> Configuration:
        """Apply a request's options. Those that name no setting are the method's own."""
        if not options:
            return self
        options = {name.strip().replace("-", "_"): value for name, value in options.items()}
        fixed = {spec.name for cls in RUNNER_SETTINGS for spec in cls.describe()} - PER_TASK
        for name in options:
            if name in fixed or any(word in name.lower() for word in _PRIVATE):
                raise invalid(f"{name!r} cannot be an option of a task. Set it on the planner.")
        model, api_key = self.model.updated(options), self.api_key
        if (model.provider or "ollama") != (self.model.provider or "ollama"):
            # The host, the key and the model's name were meant for another provider.
            model = dataclasses.replace(model, host="", model=options.get("model", ""))
            api_key = ""
        return Configuration(
            self.task.updated(options),
            self.language.updated(options),
            model,
            api_key,
            {name: value for name, value in options.items() if name not in PER_TASK},
            self.safety,
            self.search,
        )
