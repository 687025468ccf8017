"""Domain and problem files, kept with their text for prompts and outside planners."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pyplanner.errors import invalid
from pyplanner.files import read_text
from pyplanner.htn import Domain, Problem, parse_domain, parse_problem

_T = TypeVar("_T")
_NETWORK = re.compile(r"^[^;\n]*\([ \t]*:htn(?![\w-])", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Document(Generic[_T]):
    """A file's name, its text, and what the text says."""

    name: str
    text: str
    content: _T


def read_hddl_domain(path: Path) -> Document[Domain]:
    text = read_text(path)
    domain = parse_domain(text, source=str(path))
    return Document(str(path), text, domain)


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
