"""What the seven strategies share: the conversation, the shape of a plan, and repairing one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from pyplanner.core.protocols import Needs, Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.methods.conversation import Conversation, field_of
from pyplanner.methods.parsing import read_steps
from pyplanner.methods.prompting import Prompts, load_prompts
from pyplanner.models import Message, Model, ModelSettings
from pyplanner.models.reader import strip_thinking
from pyplanner.settings import Settings

PLAN_TOKENS = 320
"""Room for about fifty steps."""

_Options = TypeVar("_Options", bound=Settings)


class Strategy(Generic[_Options]):
    """One instance serves one task. Subclasses write `plan`."""

    name = ""
    needs = Needs.MODEL
    say: Prompts
    talk: Conversation

    def __init__(self, options: _Options, settings: ModelSettings) -> None:
        self.options = options
        self.settings = settings
        self.remark, self.remark_tokens = remark_shape(settings)
        self._begun = False

    def catch_up(self, situation: Situation) -> None:
        """Open the conversation with the domain's prompts, and tell the model what is new."""
        if not self._begun:
            self.say = load_prompts(situation.domain.vocabulary.prompts, self.settings.prompt_file)
            self.talk, self._begun = Conversation(self.say, self.opening()), True
        self.talk.catch_up(situation)

    def opening(self) -> list[Message]:
        """The messages that come before the task, and are the same for every task."""
        return [Message("system", self.say("system"))]

    def propose(self, situation: Situation) -> Proposal:
        """Plan, or replan after a failure. One that failed its check costs one more call."""
        self.catch_up(situation)
        if situation.failure and not situation.faults:
            self.talk.add(self.say("remaining"))
        if situation.faults and not self.talk.fresh:
            steps, _ = self.ask_steps(situation, self.say("mend"))
            return Proposal(steps, decision="The model rewrote a plan that failed its check.")
        return self.plan(situation)

    def plan(self, situation: Situation) -> Proposal:
        raise NotImplementedError

    def ask_steps(
        self,
        situation: Situation,
        question: str,
        *,
        remark: str = "",
        talk: Conversation | None = None,
        model: Model | None = None,
    ) -> tuple[tuple[Step, ...], str]:
        """Ask for steps and, before them, for a few words under the key `remark`."""
        fields: dict[str, Mapping[str, Any]] = {remark: self.remark} if remark else {}
        fields["steps"] = {"type": "array", "items": step_schema(situation), "minItems": 1}
        cap = PLAN_TOKENS + (self.remark_tokens if remark else 0)
        answer = (talk or self.talk).ask(situation, question, fields, cap, model)
        steps = read_steps(answer, situation.domain.vocabulary.syntax)
        return steps, remark_in(answer, remark) if remark else ""


def step_schema(situation: Situation, *more: str) -> dict[str, Any]:
    """A step as a few words, which takes a third of the tokens of a JSON object."""
    forms = (*situation.domain.vocabulary.step_forms(situation.world), *more)
    return {"type": "string", "pattern": f"^({'|'.join(forms)})$"}


def remark_shape(settings: ModelSettings) -> tuple[dict[str, Any], int]:
    """The schema of a few words in prose, and the tokens to allow for them."""
    return {"type": "string", "maxLength": settings.reasoning_chars}, settings.reasoning_chars // 2


def remark_in(answer: str, *keys: str) -> str:
    """The words under one of `keys`, or else the prose that comes before any JSON."""
    value = field_of(answer, *keys)
    if isinstance(value, list):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        prose = re.split(r"[{\[]|```", strip_thinking(answer), maxsplit=1)[0]
        value = re.sub(r"</?\w+>", " ", prose)
    return " ".join(value.split())
