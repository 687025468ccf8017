"""The planners that can search a problem. Whichever finds a plan, our validator checks it."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pyplanner import htn
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Domain, Problem
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines import aries, builtin, panda
from pyplanner_app.translation.engines.limits import Budget, LimitError, no_collection
from pyplanner_app.translation.engines.settings import EngineSettings
from pyplanner_app.translation.verdict import Grade, Judgement

__all__ = ["EngineSettings", "find_plan", "require_engine"]

_Search = Callable[[Document[Domain], Document[Problem], Budget, Path], Judgement]
_ENGINES: dict[str, _Search] = {
    "builtin": builtin.search,
    "panda": panda.search,
    "aries": aries.search,
}


def require_engine(settings: EngineSettings) -> None:
    """Raise INVALID_REQUEST, saying what to install, if the chosen engine is not there."""
    if settings.engine == "panda":
        panda.find_programs(settings)
    elif settings.engine == "aries":
        aries.require()


def find_plan(
    domain: Document[Domain],
    problem: Document[Problem],
    limits: EngineSettings | Budget,
    folder: Path | None = None,
    *,
    optimize: bool = False,
) -> Judgement:
    """Search. The verdict is SOLVED only with a valid plan. Files go in `folder`, if given.

    `limits` may be a budget that reading has already drawn on. Only the built-in engine can
    `optimize`.
    """
    budget = limits if isinstance(limits, Budget) else Budget(limits)
    settings = budget.settings
    if folder is None:
        with tempfile.TemporaryDirectory(prefix="pyplanner-htn-") as scratch:
            return find_plan(domain, problem, budget, Path(scratch), optimize=optimize)
    folder.mkdir(parents=True, exist_ok=True)
    search = partial(builtin.search, optimize=True) if optimize else _ENGINES[settings.engine]
    try:
        with no_collection():
            judgement = search(domain, problem, budget, folder)
            if (plan := judgement.plan) is not None:
                (folder / "plan.txt").write_text(htn.write_plan(plan), encoding="utf-8")
                # Optimizing uses the whole budget up.
                judgement = _validated(
                    domain, problem, plan, settings, None if optimize else budget
                )
    except LimitError as error:
        judgement = Judgement(Grade.LIMIT, error.message)
    (folder / "search.log").write_text(f"{settings.engine}: {judgement}\n", encoding="utf-8")
    return judgement


def _validated(
    domain: Document[Domain],
    problem: Document[Problem],
    plan: htn.Plan,
    settings: EngineSettings,
    budget: Budget | None,
) -> Judgement:
    try:
        htn.validate(domain.content, problem.content, plan, deadline=budget)
    except PlannerError as error:
        if error.code is not ErrorCode.INVALID_PLAN:
            raise
        return Judgement(Grade.ENGINE_ERROR, f"{settings.engine} is wrong. {error}")
    judgement = Judgement.solved(plan)
    if not domain.content.has_costs:
        return judgement
    cost = htn.plan_cost(domain.content, problem.content, plan.actions)
    return replace(judgement, message=f"{judgement.message} It costs {cost:g}.")
