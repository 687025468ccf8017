"""The strategies that ask once: Direct, CoT and Few-Shot CoT."""

from __future__ import annotations

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.methods.conversation import turns
from pyplanner.methods.strategies.base import Strategy
from pyplanner.models import Message
from pyplanner.settings import Settings


class Direct(Strategy[Settings]):
    name = "Direct"

    def plan(self, situation: Situation) -> Proposal:
        steps, _ = self.ask_steps(situation, self.say("direct"))
        return Proposal(steps)


class ChainOfThought(Strategy[Settings]):
    """The schema puts the reasoning first, so that the steps are written in its light."""

    name = "CoT"

    def plan(self, situation: Situation) -> Proposal:
        steps, reasoning = self.ask_steps(situation, self.say("cot"), remark="reasoning")
        situation.metrics.extra["reasoning"] = reasoning
        return Proposal(steps)


class FewShot(ChainOfThought):
    name = "Few-Shot CoT"

    def opening(self) -> list[Message]:
        worked = (
            (
                self.say("brief", scene=example["scene"], task=example["task"]),
                {"reasoning": example["reasoning"], "steps": example["steps"]},
            )
            for example in self.say.examples
        )
        return [*super().opening(), *turns(worked)]
