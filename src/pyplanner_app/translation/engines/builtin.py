"""The project's own engine, the one that plans for the robot."""

from __future__ import annotations

import sys
from pathlib import Path

from pyplanner import htn
from pyplanner.htn import Domain, Problem
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines.limits import Budget
from pyplanner_app.translation.verdict import Grade, Judgement


def search(
    domain: Document[Domain],
    problem: Document[Problem],
    budget: Budget,
    _folder: Path,
    *,
    optimize: bool = False,
) -> Judgement:
    try:
        plan = htn.solve(
            domain.content,
            problem.content,
            deadline=budget,
            max_nodes=sys.maxsize,
            optimize=optimize,
        )
    except htn.UnsolvableError as error:
        return Judgement(Grade.UNSOLVABLE, error.message)
    return Judgement.solved(plan)
