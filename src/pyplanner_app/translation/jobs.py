"""Turns a domain's files and a way of asking into one job for each problem."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from pyplanner.errors import invalid
from pyplanner.files import read_text
from pyplanner.htn import Domain
from pyplanner_app.translation import documents
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.prompts import Example, PromptSettings, full_prompt, reduced_prompt
from pyplanner_app.translation.source import Source, make_source

DEFAULT_PATTERN = "p*.pddl"


@dataclass(frozen=True, kw_only=True)
class Suite:
    """A pair of domains and their problems, read and checked before any model is asked."""

    name: str
    domain: Document[Domain]
    sources: dict[str, Source]
    example: Example | None


@dataclass(frozen=True, kw_only=True)
class Job:
    """One problem, asked for in one way. `folder` is relative to the output folder."""

    domain_name: str
    domain: Document[Domain]
    name: str
    source: Source
    settings: PromptSettings
    example: Example | None
    folder: Path
    variant: str
    repeat: int = 1

    def prompt(self) -> str:
        if self.settings.reduced_query:
            return reduced_prompt(self.domain_name, self.domain, self.source)
        return full_prompt(self.domain_name, self.domain, self.source, self.settings, self.example)


def load_suite(
    *,
    domain_pddl: Path,
    domain_htn: Path,
    prob_path: Path,
    domain_name: str = "",
    pattern: str = DEFAULT_PATTERN,
    example_htn: Path | None = None,
    example_pddl: Path | None = None,
) -> Suite:
    """Read everything, or raise INVALID_REQUEST for the first file at fault."""
    if example_pddl and not example_htn:
        raise invalid("example_pddl needs example_htn: a translation example is a pair of files.")
    example = None
    if example_htn:
        example = Example(read_text(example_htn), read_text(example_pddl) if example_pddl else None)
    classical = documents.read_pddl_domain(domain_pddl)
    domain = documents.read_hddl_domain(domain_htn)
    if not domain.content.tasks:
        raise invalid(f"{domain_htn} declares no task. domain_htn must be an HDDL domain.")
    sources: dict[str, Source] = {}
    for path in _problem_files(prob_path.expanduser(), pattern, domain_pddl.expanduser()):
        if path.stem in sources:
            raise invalid(f"Two problems in {prob_path} are named {path.stem}. Narrow the pattern.")
        problem = documents.read_pddl_problem(path, classical.content)
        sources[path.stem] = make_source(classical, problem, domain.content)
    name = domain_name or domain.content.name
    return Suite(name=name, domain=domain, sources=sources, example=example)


def make_jobs(
    suite: Suite, settings: PromptSettings, *, variant: str, folder: Path = Path(), repeat: int = 1
) -> list[Job]:
    return [
        Job(
            domain_name=suite.name,
            domain=suite.domain,
            name=name,
            source=source,
            settings=settings,
            example=suite.example,
            folder=folder / name,
            variant=variant,
            repeat=repeat,
        )
        for name, source in suite.sources.items()
    ]


def _problem_files(place: Path, pattern: str, domain: Path) -> list[Path]:
    if place.is_file():
        return [place]
    if not place.is_dir():
        raise invalid(f"There is no file or folder {place}.")
    try:
        found = [path for path in place.glob(pattern) if path.is_file()]
    except (ValueError, NotImplementedError, IndexError):
        raise invalid(f"{pattern!r} is not a file pattern such as {DEFAULT_PATTERN}.") from None
    found = [path for path in found if not path.samefile(domain) and path.name[0] != "."]
    if not found:
        raise invalid(f"No problem in {place} matches {pattern}. Set another with --pattern.")
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(12), path.name))
