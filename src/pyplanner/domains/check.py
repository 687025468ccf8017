"""What is wrong with a domain's folder, and what is likely not meant."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.domains.domain import FileDomain
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.language.clauses import read_clauses
from pyplanner.domains.language.meaning import VARIABLE
from pyplanner.domains.language.names import Names, declared
from pyplanner.domains.roles import Roles
from pyplanner.errors import PlannerError, suggestion


@dataclass
class CheckReport:
    """Each entry starts with its file and line. With no `errors`, the `domain` can be used."""

    domain: FileDomain | None = None
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def check_folder(path: Path, deadline: Deadline) -> CheckReport:
    errors: list[str] = []
    try:
        folder = DomainFolder.read(path)
        names = Names(folder, Roles(folder.model), folder.initial_state())
        errors += _faulty_phrases(folder, names)
        domain = FileDomain(path)
    except htn.ReadError as error:
        return CheckReport(errors=list(map(str, error.findings)))
    except PlannerError as error:
        return CheckReport(errors=[*errors, *error.message.splitlines()])
    warnings = [*map(str, folder.problem.warnings), *_dead_actions(folder, deadline)]
    return CheckReport(domain, errors, [*warnings, *_idle_words(folder)])


def _dead_actions(folder: DomainFolder, deadline: Deadline) -> Iterator[str]:
    if folder.config.get("facts"):  # Topics can report what the problem file lacks.
        return
    try:
        names = htn.dead_actions(folder.model, folder.problem, deadline=deadline)
    except PlannerError as error:
        yield f"{folder.model_path}: it is not known whether every action can run. {error}"
        return
    for name in names:
        place = folder.model.positions.get((":action", name))
        yield (
            f"{folder.model_path}{f':{place.line}' if place else ''}: the action {name} can never "
            f"run. Check its precondition against the facts in {folder.problem_path.name}."
        )


def _idle_words(folder: DomainFolder) -> Iterator[str]:
    names = declared(folder)
    for section, key in ((s, k) for s in ("words", "descriptions") for k in folder.section(s)):
        if str(key).lower() not in names:
            hint = suggestion(str(key), names.values()) or " Use a name from the domain's files."
            yield f"{folder.place(section, key)}: {key!r} names nothing in the domain.{hint}"


def _faulty_phrases(folder: DomainFolder, names: Names) -> Iterator[str]:
    for key, formula in folder.section("phrases").items():
        place = folder.place("phrases", key)
        slots = list(dict.fromkeys(VARIABLE.findall(str(key))))
        clauses = read_clauses(str(key), names)
        if len(clauses) != 1 or clauses[0].negated:
            yield f"{place}: a phrase is one command, with no 'and', 'then' or 'not'. Split it."
        elif unused := [slot for slot in slots if slot not in VARIABLE.findall(str(formula))]:
            yield f"{place}: the formula does not use {unused[0]}. Add it, or drop it."
        else:
            yield from (f"{place}: {fault}" for fault in _faults(folder, str(formula), slots))


def _faults(folder: DomainFolder, formula: str, slots: list[str]) -> Iterator[str]:
    """The types of a phrase's variables are known only when it is said."""
    text = f"(exists ({' '.join(slots)}) {formula})" if slots else formula
    try:
        htn.parse_condition(text, folder.model, folder.objects)
    except htn.ReadError as error:
        for finding in error.findings:
            if finding.flaw is not htn.Flaw.TYPE or not any(s in finding.message for s in slots):
                yield f"{finding.message}. {finding.suggestion}".rstrip()
