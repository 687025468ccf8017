"""Judges an HDDL problem: well formed, faithful to its source, solvable, and solved for real."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from pyplanner.errors import PlannerError
from pyplanner.htn import Domain, Finding, Flaw, Problem, ReadError, Simulator, parse_problem
from pyplanner_app.translation.differences import differences
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines import EngineSettings, find_plan
from pyplanner_app.translation.engines.limits import Budget, LimitError
from pyplanner_app.translation.replay import confirm
from pyplanner_app.translation.source import Source
from pyplanner_app.translation.verdict import Grade, Judgement

_NETWORK = "(:htn :parameters () :ordered-subtasks (and (task1 (TASK ARGUMENT ...)) ...))"
_TASK_FAULTS = {
    Grade.UNSOLVABLE: (
        "The problem has no plan.",
        "Check which tasks are listed, their arguments and their order.",
    ),
    Grade.LIMIT: (
        "The search reached a limit. A plan may still exist.",
        "Check the tasks and their order, or raise the limit.",
    ),
    Grade.MISSES_GOAL: (
        "The plan does not solve the PDDL problem.",
        "List a task for each goal, ordered so that none undoes an earlier one.",
    ),
}


def judge(
    domain: Document[Domain],
    text: str,
    *,
    name: str,
    source: Source | None = None,
    settings: EngineSettings,
    folder: Path | None = None,
) -> Judgement:
    """Judge the problem `text`, which findings call `name`. The engine's files go in `folder`."""
    budget = Budget(settings)
    try:
        problem = parse_problem(text, domain.content, source=name, deadline=budget)
    except LimitError as error:
        return Judgement(Grade.LIMIT, error.message)
    except ReadError as error:
        return Judgement.refused(error)
    judgement = _judge(domain, Document(name, text, problem), source, budget, folder)
    if judgement.verdict in _TASK_FAULTS and not judgement.findings:
        reason = judgement.message.rstrip(".")
        summary, advice = _TASK_FAULTS[judgement.verdict]
        finding = Finding(Flaw.MEANING, reason, advice, name, problem.positions[(":htn",)])
        judgement = replace(judgement, message=summary, findings=(finding,))
    return replace(judgement, warnings=problem.warnings)


def _judge(
    domain: Document[Domain],
    document: Document[Problem],
    source: Source | None,
    budget: Budget,
    folder: Path | None,
) -> Judgement:
    problem = document.content
    if problem.tasks is None or not (problem.tasks or _nothing_to_do(source)):
        place = problem.positions.get((":htn",), problem.positions[()])
        finding = Finding(
            Flaw.MEANING, "no task is listed", f"Add {_NETWORK}.", document.name, place
        )
        return Judgement(Grade.NO_TASK_NETWORK, "The problem has no task network.", (finding,))
    if source and (found := differences(problem, source.expected, domain.content, document.name)):
        message = f"The objects, facts or goal differ from those of {source.problem.name}."
        return Judgement(Grade.DIFFERS_FROM_SOURCE, message, tuple(found))
    search = find_plan(domain, document, budget, folder)
    if search.plan is None or source is None:
        return search
    try:
        evidence = confirm(search.plan.actions, domain.content, source)
    except PlannerError as error:
        return Judgement(Grade.MISSES_GOAL, error.message, plan=search.plan)
    return Judgement(Grade.CORRECT, evidence, plan=search.plan)


def _nothing_to_do(source: Source | None) -> bool:
    """An empty network is right only for a source whose goal holds from the start."""
    if source is None:
        return False
    problem = source.problem.content
    return Simulator(source.domain.content, problem.objects).holds(problem.init, problem.goal)
