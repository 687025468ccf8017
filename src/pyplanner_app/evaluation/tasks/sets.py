"""Finding a task set by name or path, and choosing among its rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from pyplanner.errors import invalid, suggestion
from pyplanner_app.evaluation.datasets.locations import ALFRED_SPLITS, alfred_file
from pyplanner_app.evaluation.tasks.case import Case
from pyplanner_app.evaluation.tasks.domain_rows import DomainRows
from pyplanner_app.evaluation.tasks.formats import read_rows
from pyplanner_app.evaluation.tasks.rows import is_instruction, read_case

SHIPPED = ("benchmark", "browser")
MAX_ROWS = 200_000
MAX_ID_CHARS = 200


def _path(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if path.is_file() or isinstance(name, Path):
        return path
    if name in SHIPPED:
        return Path(__file__).with_name("data") / f"{name}.yaml"
    fetched = {f"alfred:{split}": split for split in ALFRED_SPLITS}
    if split := fetched.get(name):
        if not alfred_file(split).is_file():
            raise invalid(f"{name} is not here yet. Run `pyplanner data fetch --alfred {split}`.")
        return alfred_file(split)
    if not path.exists():
        hint = suggestion(name, [*SHIPPED, *fetched])
        named = f" The sets with a name are {', '.join(SHIPPED)} and alfred:SPLIT."
        raise invalid(f"There is no task file {name}.{hint or named}")
    return path


def load_cases(*names: str | Path, domain: str = "") -> list[Case]:
    """The rows of files and named sets, in order. `INVALID_REQUEST` if any row is bad.

    They are the household's, unless `domain` names another.
    """
    if domain and any(name in SHIPPED and not Path(name).is_file() for name in names):
        raise invalid("The shipped task sets are the household's. Give your own with --tasks.")
    own = DomainRows(domain) if domain else None
    cases: dict[str, Case] = {}
    for path in map(_path, names):
        before = len(cases)
        for row, source in read_rows(path, is_instruction):
            case = read_case(row, source, len(cases) + 1, own)
            if len(case.id) > MAX_ID_CHARS:
                raise invalid(f"{source}: an id may have at most {MAX_ID_CHARS} characters.")
            if case.id in cases:
                raise invalid(f"{source}: the id {case.id!r} is taken by {cases[case.id].source}.")
            if len(cases) == MAX_ROWS:
                raise invalid(f"{source}: a run may have at most {MAX_ROWS} rows.")
            cases[case.id] = case
        if len(cases) == before:
            raise invalid(f"{path} has no rows.")
    return list(cases.values())


def sample(cases: Sequence[Case], size: int, seed: int) -> list[Case]:
    """Up to `size` rows in their own order; 0 means all. A larger sample contains a smaller."""
    chosen = {case.id for case in sorted(cases, key=lambda case: case.draw(seed))[: size or None]}
    return [case for case in cases if case.id in chosen]


def without_sentences(cases: Iterable[Case], others: Iterable[Case]) -> list[Case]:
    """The rows whose sentence is not among the others', ignoring case and punctuation."""

    def words(case: Case) -> tuple[str, ...]:
        return tuple(re.findall(r"\w+", case.instruction.lower()))

    known = set(map(words, others))
    return [case for case in cases if words(case) not in known]
