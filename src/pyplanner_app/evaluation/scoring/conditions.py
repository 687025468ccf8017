"""A label written as goal conditions."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.core.protocols import Tracker
from pyplanner.goals import Goal, Predicate, Thing
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.world import WorldState, kinds
from pyplanner_app.evaluation.scoring.label import shortfall


@dataclass(frozen=True)
class ConditionLabel:
    goal: Goal

    @property
    def types(self) -> tuple[str, ...]:
        things = (thing for condition in self.goal for thing in condition.things)
        return tuple(dict.fromkeys(thing.types[0] for thing in things if thing.types))

    def scorer(self) -> ConditionScorer:
        return ConditionScorer(GoalTracker(self.goal))

    def lacking(self, world: WorldState) -> list[str]:
        cut = {c.subject for c in self.goal if c.predicate is Predicate.SLICED}
        needs = {}
        for condition in self.goal:
            for thing in condition.things[: 1 if condition.negated else None]:
                name = " or ".join(thing.types or thing.ids)
                needs[name] = (_supply(thing, world, cut=thing in cut), thing.count)
        return shortfall(needs)


def _supply(thing: Thing, world: WorldState, *, cut: bool) -> int:
    """How many objects could match. One whole gives any number of pieces."""
    found = len(thing.matches(world))
    if (cut and found) or world.of_type(*map(kinds.whole_of, thing.types)):
        return thing.count
    return found


class ConditionScorer:
    """Has a tracker of its own, so it does not matter what goal the planner understood."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker

    def observe(self, world: WorldState) -> None:
        self._tracker.observe(world)

    def unmet(self) -> list[str]:
        verdict = self._tracker.verdict()
        if verdict.met:
            return []
        missed = [f"Not so: {e.condition} ({e.detail})." for e in verdict.evidence if not e.holds]
        return missed or ["The conditions do not hold together."]

    def share_met(self) -> float:
        verdict = self._tracker.verdict()
        count = len(verdict.evidence)
        # Conditions that hold one by one and not together are not all met.
        return (
            1.0 if verdict.met else min(sum(e.holds for e in verdict.evidence), count - 1) / count
        )
