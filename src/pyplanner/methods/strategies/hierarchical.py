"""Hierarchical: sub-goals first, then the steps of each."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.methods.conversation import field_of
from pyplanner.methods.parsing import listed_lines
from pyplanner.methods.strategies.base import Strategy
from pyplanner.models.reader import read_json, unreadable
from pyplanner.settings import Settings, setting

_SUBGOAL = {"type": "string", "maxLength": 80}
_SUBGOAL_TOKENS = 40


@dataclass(frozen=True, kw_only=True)
class HierarchicalOptions(Settings):
    max_subgoals: int = setting(4, "How many sub-goals the model may set.", minimum=1, maximum=50)


class Hierarchical(Strategy[HierarchicalOptions]):
    """Each sub-goal is expanded in sight of the steps written for the earlier ones."""

    name = "Hierarchical"

    def plan(self, situation: Situation) -> Proposal:
        subgoals = situation.metrics.extra["subgoals"] = self._subgoals(situation)
        steps: list[Step] = []
        for number, subgoal in enumerate(subgoals, 1):
            question = self.say("expand", number=number, subgoal=subgoal)
            steps += self.ask_steps(situation, question)[0]
        return Proposal(tuple(steps), decision=f"Sub-goals: {'; '.join(subgoals)}")

    def _subgoals(self, situation: Situation) -> list[str]:
        count = self.options.max_subgoals
        fields = {
            "subgoals": {"type": "array", "items": _SUBGOAL, "minItems": 1, "maxItems": count}
        }
        question = self.say("subgoals", count=count)
        answer = self.talk.ask(situation, question, fields, _SUBGOAL_TOKENS * (count + 1))
        named = field_of(answer, "subgoals", "goals", "subtasks", "steps", "plan")
        found = named or listed_lines(answer) or read_json(answer)
        if not isinstance(found, list) or not found:
            raise unreadable(answer, "it holds no list of sub-goals")
        texts = [
            " ".join(map(str, entry.values())) if isinstance(entry, dict) else str(entry)
            for entry in found
        ]
        # A server that does not enforce the limit may give more. The last call takes the rest.
        return [*texts[: count - 1], ", then ".join(texts[count - 1 :])][: len(texts)]
