"""ReAct: a thought and one step, then what came of it, in turn."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.step_syntax import StepSyntax
from pyplanner.core.steps import Step
from pyplanner.methods.conversation import field_of
from pyplanner.methods.parsing import read_step, read_steps
from pyplanner.methods.strategies.base import Strategy, remark_in, step_schema
from pyplanner.models import ModelSettings
from pyplanner.models.reader import fold, strip_thinking, unreadable
from pyplanner.settings import Settings, setting

MAX_REPEATS = 3

_FINISH = "Finish"
_ENDINGS = ("finish", "finished", "done", "stop", "end")
_ACTION_LINE = re.compile(r"^\W*(?:action|step)\W*:\s*([^{\s].*)$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class ReActOptions(Settings):
    max_steps: int = setting(15, "How many steps the model may take.", minimum=1, maximum=1000)


class ReAct(Strategy[ReActOptions]):
    """With a robot, each step runs before the next call, which is told what was observed.

    Without one, each step is taken to have worked.
    """

    name = "ReAct"

    def __init__(self, options: ReActOptions, settings: ModelSettings) -> None:
        super().__init__(options, settings)
        self._taken: list[Step] = []

    def propose(self, situation: Situation) -> Proposal:
        if not situation.acting:
            return super().propose(situation)
        self.catch_up(situation)
        step = self._next(situation)
        return Proposal((step,), final=False) if step else Proposal()

    def plan(self, situation: Situation) -> Proposal:
        self._taken = []
        while step := self._next(situation):
            self.talk.add(
                self.say("react_assumed", step=situation.domain.vocabulary.syntax.write(step))
            )
        return Proposal(tuple(self._taken))

    def _next(self, situation: Situation) -> Step | None:
        """Return the model's next step, or None when it has finished or has to stop."""
        metrics, taken = situation.metrics, self._taken
        if len(taken) >= self.options.max_steps:
            metrics.note(f"ReAct stopped at max_steps ({len(taken)}) before the model finished.")
            return None
        question = self.say("react" if self.talk.fresh or not taken else "react_next")
        fields = {"thought": self.remark, "step": step_schema(situation, _FINISH)}
        answer = self.talk.ask(situation, question, fields, self.remark_tokens + 30)
        metrics.extra.setdefault("thoughts", []).append(remark_in(answer, "thought", "reasoning"))
        step = _step_in(answer, situation.domain.vocabulary.syntax)
        if fold(step.action) in _ENDINGS:
            return None
        if taken[-MAX_REPEATS:] == [step] * MAX_REPEATS:
            metrics.note(f"ReAct was stopped because the model kept repeating {step}.")
            return None
        taken.append(step)
        return step


def _step_in(answer: str, syntax: StepSyntax) -> Step:
    text = strip_thinking(answer)
    if line := _ACTION_LINE.search(text):
        text = line[1]
    if fold(text) in _ENDINGS or field_of(answer, "done", "finished") is True:
        return Step(_FINISH)
    if line and (step := read_step(text, syntax)):
        return step
    steps = read_steps(answer, syntax)
    if not steps:
        raise unreadable(answer, "it names no step")
    return steps[0]
