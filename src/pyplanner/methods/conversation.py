"""One task's talk with a model. It only grows, so that the server's prefix cache keeps hitting."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyplanner.core.protocols import Fault, Situation
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.methods.prompting import Prompts
from pyplanner.models import Message, Model
from pyplanner.models.budget import estimate_tokens
from pyplanner.models.reader import fold, json_values

RESTART_ABOVE_TOKENS = 3000
"""Past this, what was added gives way to a fresh account, to stay within a small window."""
MAX_FAULTS = 5


class Conversation:
    def __init__(self, prompts: Prompts, opening: Sequence[Message]) -> None:
        self._prompts = prompts
        self._opening = tuple(opening)
        self._messages = list(opening)
        self._pending: list[str] = []
        self._told: Situation | None = None

    @property
    def fresh(self) -> bool:
        """Whether the model has yet to answer."""
        return len(self._messages) == len(self._opening)

    def fork(self) -> Conversation:
        """A copy that can go on without changing this one."""
        other = copy.copy(self)
        other._messages, other._pending = list(self._messages), list(self._pending)
        return other

    def add(self, text: str) -> None:
        """Say this at the start of the next question."""
        self._pending.append(text)

    def catch_up(self, situation: Situation) -> None:
        """Tell the model whatever it does not know yet: at first all, later what has changed."""
        say, told, self._told = self._prompts, self._told, situation
        vocabulary = situation.domain.vocabulary
        if told and estimate_tokens(self._messages) > RESTART_ABOVE_TOKENS:
            told, self._messages, self._pending = None, list(self._opening), []
        if told is None:
            self._brief(situation)
        records = situation.history[len(told.history) if told else 0 :]
        write = situation.domain.vocabulary.syntax.write
        if done := [write(record.step) for record in records if record.success]:
            self.add(say("done", steps=", ".join(done)))
        if situation.failure and (not told or records or situation.failure != told.failure):
            self.add(say("failed", reason=situation.failure.message))
        if told and (changes := vocabulary.changes(told.world, situation.world)):
            self.add(say("changed", changes=changes))
        if situation.faults:
            self.add(say("rejected", faults=listed(situation.faults)))

    def _brief(self, situation: Situation) -> None:
        vocabulary = situation.domain.vocabulary
        scene = vocabulary.describe(situation.world)
        if situation.observation:
            observation = " ".join(situation.observation.split())
            scene += "\n" + self._prompts("observed", observation=observation)
        self.add(self._prompts("brief", scene=scene, task=situation.task))
        if target := situation.world.by_id.get(situation.target_object_id):
            self.add(self._prompts("target", name=vocabulary.name_of(target)))

    def ask(
        self,
        situation: Situation,
        question: str,
        fields: Mapping[str, Any],
        max_tokens: int,
        model: Model | None = None,
    ) -> str:
        """Ask for a JSON object with these `fields`, and return the answer's text.

        A server that does not enforce the schema may answer in another shape. That is returned
        too, for the tolerant readers; a refusal or a cut-off answer always raises.
        """
        schema = {
            "type": "object",
            "properties": dict(fields),
            "required": list(fields),
            "additionalProperties": False,
        }
        messages = [*self._messages, Message("user", "\n".join([*self._pending, question]))]
        try:
            reply = (model or situation.model()).chat(
                messages, deadline=situation.deadline, schema=schema, max_tokens=max_tokens
            )
        except PlannerError as error:
            raw = getattr(error, "reply", None)
            if error.code is not ErrorCode.MODEL_UNREADABLE or raw is None:
                raise
            reply = raw
        self._messages, self._pending = [*messages, Message("assistant", reply.text)], []
        return reply.text


def listed(faults: Sequence[Fault]) -> str:
    """The first few faults, one a line. Later ones mostly follow from them."""
    return "\n".join(fault.message for fault in faults[:MAX_FAULTS])


def field_of(answer: str, *keys: str) -> Any:
    """The first of `keys` in the answer's last JSON object that has one, or None."""
    try:
        objects = [
            value
            for value in json_values(answer, lambda part: part.rstrip("` \n").endswith("}"))
            if isinstance(value, dict)
        ]
    except ValueError:
        return None
    for value in reversed(objects):
        folded = {fold(key): item for key, item in value.items()}
        for key in keys:
            if key in folded:
                return folded[key]
    return None


def turns(pairs: Iterable[tuple[str, Mapping[str, Any]]]) -> list[Message]:
    """Worked questions and answers, as if the model had given them."""
    return [
        message
        for question, answer in pairs
        for message in (Message("user", question), Message("assistant", json.dumps(answer)))
    ]
