"""The planners that can search a problem. Whichever finds a plan, our validator checks it."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path

from pyplanner import htn
from pyplanner.errors import PlannerError
from pyplanner.htn import Domain, Problem
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines import aries, builtin, panda
from pyplanner_app.translation.engines.limits import Budget, LimitError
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
    settings: EngineSettings,
    folder: Path | None = None,
) -> Judgement:
    """Search. The verdict is SOLVED only with a valid plan. Files go in `folder`, if given."""
    if folder is None:
        with tempfile.TemporaryDirectory(prefix="pyplanner-htn-") as scratch:
            return find_plan(domain, problem, settings, Path(scratch))
    folder.mkdir(parents=True, exist_ok=True)
    try:
        judgement = _ENGINES[settings.engine](domain, problem, Budget(settings), folder)
    except LimitError as error:
        judgement = Judgement(Grade.LIMIT, error.message)
    if judgement.plan is not None:
        (folder / "plan.txt").write_text(htn.write_plan(judgement.plan), encoding="utf-8")
        try:
            htn.validate(domain.content, problem.content, judgement.plan)
        except PlannerError as error:
            judgement = Judgement(Grade.ENGINE_ERROR, f"{settings.engine} is wrong. {error}")
    (folder / "search.log").write_text(f"{settings.engine}: {judgement}\n", encoding="utf-8")
    return judgement
