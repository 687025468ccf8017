"""A planning method that says what it is told to."""

from pyplanner.core.protocols import Proposal
from support.worlds import steps


class Scripted:
    """Proposes each of `plans` in turn, and then the last one again. An empty one is final."""

    name = "Scripted"

    def __init__(self, *plans, final=True):
        self.plans, self.final, self.situations = list(plans), final, []

    def propose(self, situation):
        self.situations.append(situation)
        plan = self.plans.pop(0) if len(self.plans) > 1 else self.plans[0]
        return Proposal(steps(plan), self.final) if plan else Proposal()
