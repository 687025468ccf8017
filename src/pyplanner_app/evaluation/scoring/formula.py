"""A label written as formulas of a user's own domain."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from pyplanner import library
from pyplanner.core.domain import Domain
from pyplanner.goals import Goal
from pyplanner.world import WorldState
from pyplanner_app.evaluation.scoring.conditions import ConditionScorer


@lru_cache(maxsize=4)
def _domain(name: str, version: str) -> Domain:
    return library.load_domain({"domain": name})


@dataclass(frozen=True)
class FormulaLabel:
    """It names its domain, so that it can be sent to a worker. `version` tells edits apart."""

    goal: Goal
    domain: str
    version: str = ""
    types: tuple[str, ...] = ()

    def scorer(self) -> ConditionScorer:
        return ConditionScorer(_domain(self.domain, self.version).tracker(self.goal))

    def lacking(self, world: WorldState) -> list[str]:
        """Nothing: a formula that names an unknown object is refused when its row is read."""
        return []
