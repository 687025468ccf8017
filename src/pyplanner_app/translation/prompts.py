"""Builds prompts from the texts in templates/. What all problems share comes first, for caching."""

from __future__ import annotations

from dataclasses import dataclass, replace
from importlib import resources
from string import Template

from pyplanner.htn import Domain, write_problem
from pyplanner.htn.conditions import show
from pyplanner.settings import Settings, setting
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.source import Source
from pyplanner_app.translation.verdict import Judgement

_MAX_FINDINGS = 15


@dataclass(frozen=True, kw_only=True)
class PromptSettings(Settings):
    """One way of asking."""

    add_role: bool = setting(True, "Open by casting the model as a planning expert.")
    add_net_constraint: bool = setting(False, "Demand a totally ordered task network.")
    add_goal_constraint: bool = setting(False, "Demand that the goal be kept as it is.")
    add_concern_cs: bool = setting(False, "Warn that HDDL names are case-sensitive.")
    add_concern_pr: bool = setting(False, "Warn that facts must fit the declared predicates.")
    reduced_query: bool = setting(
        False,
        "Translate objects, facts and goal mechanically and ask only for the task network. "
        "The template is fixed: it ignores the --add options and the examples.",
    )
    repair: int = setting(
        0, "How many times to return the checker's findings to the model.", minimum=0, maximum=100
    )


@dataclass(frozen=True)
class Example:
    """An HDDL problem that shows the syntax; with its PDDL form, a whole translation."""

    hddl: str
    pddl: str | None = None


def full_prompt(
    domain_name: str,
    domain: Document[Domain],
    source: Source,
    settings: PromptSettings,
    example: Example | None,
) -> str:
    """Ask for the whole HDDL problem."""
    parts = [_fill("role")] if settings.add_role else []
    parts.append(_fill("domains", name=domain_name, pddl=source.domain.text, hddl=domain.text))
    if example is not None and example.pddl is not None:
        parts.append(_fill("translation_example", pddl=example.pddl, hddl=example.hddl))
    elif example is not None:
        parts.append(_fill("syntax_example", hddl=example.hddl))
    switches = {
        "net_constraint": settings.add_net_constraint,
        "goal_constraint": settings.add_goal_constraint,
        "concern_cs": settings.add_concern_cs,
        "concern_pr": settings.add_concern_pr,
    }
    parts += [_fill(name) for name, on in switches.items() if on]
    parts.append(_fill("request", problem=source.problem.text))
    return "\n".join(parts)


def reduced_prompt(domain_name: str, domain: Document[Domain], source: Source) -> str:
    """Ask only for the task network of a problem that is otherwise translated."""
    tasks = (
        show((name, *(f"{parameter.name} - {parameter.type}" for parameter in parameters)))
        for name, parameters in domain.content.tasks.items()
    )
    domains = _fill("domains", name=domain_name, pddl=source.domain.text, hddl=domain.text)
    problem = write_problem(source.expected, domain.content)
    return f"{domains}\n{_fill('reduced', tasks=chr(10).join(tasks), problem=problem)}"


def complete_problem(network: str, domain: Domain, source: Source) -> str:
    """Put a model's ``(:htn ...)`` section into the mechanical translation."""
    before, section, after = write_problem(source.expected, domain).partition("\n  (:init")
    return f"{before}\n  {network}{section}{after}"


def repair_prompt(judgement: Judgement, hddl: str | None, *, reduced: bool) -> str:
    """Return the checker's findings, each with the line that it is about."""
    lines = (hddl or "").splitlines()
    findings = [judgement.message]
    for finding in judgement.findings[:_MAX_FINDINGS]:
        findings.append(f"- {replace(finding, source='', position=None)}")
        if finding.position and finding.position.line <= len(lines):
            line, column = finding.position
            findings.append(f"  At line {line}, column {column}: {lines[line - 1].strip()[:160]}")
    wanted = "(:htn ...) section" if reduced else "HDDL problem"
    verdict = judgement.verdict.value
    return _fill("repair", verdict=verdict, findings="\n".join(findings), wanted=wanted)


def _fill(template: str, **values: str) -> str:
    file = resources.files(__package__).joinpath("templates").joinpath(f"{template}.txt")
    stripped = {key: value.strip() for key, value in values.items()}
    return Template(file.read_text(encoding="utf-8")).substitute(stripped)
