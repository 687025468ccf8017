"""LLM Router: the configured model drafts, and a second one checks the draft."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.errors import PlannerError
from pyplanner.methods.strategies.base import Strategy
from pyplanner.models import Model, ModelSettings, connect
from pyplanner.models.metered import MeteredModel
from pyplanner.models.providers import PROVIDERS
from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class RouterOptions(Settings):
    verifier_backend: str = setting(
        "openai", "The provider of the model that checks.", choices=tuple(PROVIDERS)
    )
    verifier_model: str = setting("", "The model that checks. Empty: that provider's default.")


class Router(Strategy[RouterOptions]):
    """A verifier that has no key or fails leaves the draft as it is, and the result says so."""

    name = "LLM Router"

    def __init__(
        self, options: RouterOptions, settings: ModelSettings, keys: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(options, settings)
        self._keys = keys or {}

    def plan(self, situation: Situation) -> Proposal:
        draft, _ = self.ask_steps(situation, self.say("direct"))
        metrics = situation.metrics
        try:
            steps, note = self._verify(situation, draft)
        except PlannerError as error:
            situation.deadline.check()
            steps, note = draft, f"The draft was not verified. {error.message}"
        metrics.note(note)
        metrics.extra |= {
            "local_steps": [step.to_dict() for step in draft],
            "verifier_backend": self.options.verifier_backend,
            "verifier_note": note,
            "steps_changed": steps != draft,
        }
        return Proposal(steps, decision=note)

    def _verify(
        self, situation: Situation, draft: tuple[Step, ...]
    ) -> tuple[tuple[Step, ...], str]:
        verifier, talk = self._verifier(situation), self.talk.fork()
        steps, review = self.ask_steps(
            situation,
            self.say("verify"),
            remark="review",
            talk=talk,
            model=verifier,
        )
        situation.metrics.extra["review"] = review
        if not steps:
            return draft, f"The verifier {verifier.name} gave no steps, so the draft stands."
        self.talk = talk
        return (
            steps,
            f"The verifier {verifier.name} {'kept' if steps == draft else 'changed'} the draft.",
        )

    def _verifier(self, situation: Situation) -> Model:
        """A hosted verifier is at its provider's address; an Ollama one shares the drafter's.

        Named as its own verifier, the drafter checks itself, wherever it is served.
        """
        provider, name = self.options.verifier_backend, self.options.verifier_model
        settings = dataclasses.replace(self.settings, provider=provider, model=name)
        drafter = situation.model()
        if (provider, name) == (drafter.provider, drafter.name):
            return drafter
        if provider == drafter.provider == "ollama":
            model = connect(dataclasses.replace(settings, model=name or drafter.name))
        else:
            settings = dataclasses.replace(settings, host="", context_tokens=0)
            model = connect(settings, self._keys.get(provider, ""), primary=False)
        return MeteredModel(model, situation.metrics)
