"""Domain and problem files, kept with their text for prompts and outside planners."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner.files import read_text
from pyplanner.htn import (
    Domain,
    Problem,
    ReadError,
    parse_domain,
    parse_problem,
    write_domain,
    write_problem,
)

_T = TypeVar("_T")
_NETWORK = re.compile(r"^[^;\n]*\([ \t]*:htn(?![\w-])", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Document(Generic[_T]):
    """A file's name, its text, and what the text says."""

    name: str
    text: str
    content: _T


def read_hddl_domain(path: Path, deadline: Deadline | None = None) -> Document[Domain]:
    text = read_text(path)
    domain = parse_domain(text, source=str(path), deadline=deadline)
    return Document(str(path), text, domain)


def read_in_any_case(
    domain_path: Path, problem_path: Path, deadline: Deadline | None = None
) -> tuple[Document[Domain], Document[Problem]]:
    """Read a domain and a problem, ignoring letter case if they do not read as they stand.

    The texts are then written anew, because an outside planner would misread them.
    """
    names, texts = (
        (str(domain_path), str(problem_path)),
        [*map(read_text, (domain_path, problem_path))],
    )

    def read(*, ignore_case: bool) -> tuple[Domain, Problem]:
        domain = parse_domain(texts[0], source=names[0], ignore_case=ignore_case, deadline=deadline)
        return domain, parse_problem(
            texts[1], domain, source=names[1], ignore_case=ignore_case, deadline=deadline
        )

    try:
        domain, problem = read(ignore_case=False)
    except ReadError:
        domain, problem = read(ignore_case=True)
        texts = [write_domain(domain), write_problem(problem, domain)]
    return Document(names[0], texts[0], domain), Document(names[1], texts[1], problem)


def read_pddl_domain(path: Path) -> Document[Domain]:
    text = read_text(path)
    domain = parse_domain(text, source=str(path), ignore_case=True)
    if domain.tasks:
        raise invalid(f"{path} declares tasks, so it is HDDL. A PDDL domain is needed here.")
    return Document(str(path), text, domain)


def read_pddl_problem(path: Path, domain: Domain) -> Document[Problem]:
    text = read_text(path)
    # Said first, because against a PDDL domain each of its tasks would read as undeclared.
    if _NETWORK.search(text):
        raise invalid(f"{path} has a task network, so it is HDDL. A PDDL problem is needed here.")
    problem = parse_problem(text, domain, source=str(path), ignore_case=True)
    return Document(str(path), text, problem)
