"""Self-Refine: draft, criticise, rewrite."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pyplanner.core.protocols import Proposal, Situation
from pyplanner.core.steps import Step
from pyplanner.methods.conversation import field_of, listed
from pyplanner.methods.strategies.base import Strategy, remark_in
from pyplanner.settings import Settings, setting

_APPROVAL = re.compile(r"\W*(?:ok|okay|acceptable|lgtm|no (?:issues|problems|changes))\W*", re.I)


@dataclass(frozen=True, kw_only=True)
class SelfRefineOptions(Settings):
    max_iterations: int = setting(2, "Rounds of critique and rewriting.", minimum=0, maximum=20)


class SelfRefine(Strategy[SelfRefineOptions]):
    """The critic sees the plan checker's findings, and cannot approve a plan that has any."""

    name = "Self-Refine"

    def plan(self, situation: Situation) -> Proposal:
        extra = situation.metrics.extra
        extra.setdefault("critiques", [])
        extra.setdefault("iterations", 0)
        steps, _ = self.ask_steps(situation, self.say("direct"))
        for _round in range(self.options.max_iterations):
            if self._approves(situation, steps):
                break
            draft, (steps, _) = steps, self.ask_steps(situation, self.say("refine"))
            extra["iterations"] += 1
            if steps == draft:
                break
        return Proposal(steps)

    def _approves(self, situation: Situation, steps: Sequence[Step]) -> bool:
        faults = situation.check(steps)
        self.talk.add(self.say("findings" if faults else "no_findings", faults=listed(faults)))
        fields = {"critique": self.remark, "acceptable": {"type": "boolean"}}
        answer = self.talk.ask(situation, self.say("critique"), fields, self.remark_tokens + 20)
        critique = remark_in(answer, "critique", "feedback", "issues")
        situation.metrics.extra["critiques"].append(critique)
        verdict = field_of(answer, "acceptable", "ok", "approved")
        return not faults and bool(
            _APPROVAL.fullmatch(critique) if verdict is None else verdict is True
        )
