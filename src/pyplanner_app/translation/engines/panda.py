"""Runs a user's pandaPIparser, pandaPIgrounder and pandaPIengine.

They exit 0 on a timeout and on an unsolvable problem alike, so their output is what counts.
"""

from __future__ import annotations

import math
import re
import shutil
from pathlib import Path

from pyplanner import htn
from pyplanner.errors import invalid
from pyplanner.htn import Domain, Problem
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines.limits import Budget, Finished
from pyplanner_app.translation.engines.settings import EngineSettings
from pyplanner_app.translation.verdict import Grade, Judgement

_PROGRAMS = ("pandaPIparser", "pandaPIgrounder", "pandaPIengine")
# PANDA's default search is optimal, and times out on problems that this greedy one solves at once.
_GREEDY = ("-g", "none", "--suboptimal", "-H", "rc2(add)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_KEYWORD = re.compile(
    r":[\w-]+|\(\s*(?:define|and|or|not|imply|forall|exists|when|sortof)(?=[\s()])"
    r"|\(\s*(?:domain|problem)(?=\s+[\w-]+\s*\)\s*(?:;.*\s*)*\(\s*:)",
    re.IGNORECASE,
)
_SIGNS = (
    ("bad_alloc", Grade.LIMIT),
    ("- Status: Timeout", Grade.LIMIT),
    ("- Status: Proven unsolvable", Grade.UNSOLVABLE),
    ("Goal is unreachable", Grade.UNSOLVABLE),
    ("Parse error", Grade.SYNTAX_ERROR),
    ("does not exist", Grade.UNDECLARED_NAME),
    ("arguments, but", Grade.WRONG_ARITY_OR_TYPE),
)


def find_programs(settings: EngineSettings) -> list[str]:
    """Locate the parser, grounder and engine, or raise INVALID_REQUEST."""
    folder = str(Path(settings.panda_dir).expanduser()) if settings.panda_dir else None
    found = {name: shutil.which(name, path=folder) for name in _PROGRAMS}
    if missing := [name for name, path in found.items() if path is None]:
        raise invalid(
            f"Cannot find {', '.join(missing)} {f'in {folder}' if folder else 'on PATH'}. Build "
            "PANDA from https://github.com/panda-planner-dev and name its folder with --panda-dir."
        )
    return [str(Path(path).absolute()) for path in found.values() if path]


def classify(program: str, run: Finished) -> Judgement | None:
    """Read one program's output. None means that the pipeline may go on."""
    lines = _COLOUR.sub("", f"{run.stdout}\n{run.stderr}").strip().splitlines()
    for sign, verdict in _SIGNS:
        # The parser also warns, in the same words, about files that it goes on to accept.
        if run.status or verdict in (Grade.LIMIT, Grade.UNSOLVABLE):
            for line in lines:
                if sign in line:
                    return Judgement(verdict, f"{program} reports: {line.strip('- .')}.")
    if run.status:
        how = f"signal {-run.status}" if run.status < 0 else f"exit status {run.status}"
        last = f": {lines[-1].strip('- .')}" if lines else ""
        return Judgement(Grade.ENGINE_ERROR, f"{program} ended with {how}{last}.")
    return None


def search(
    domain: Document[Domain], problem: Document[Problem], budget: Budget, folder: Path
) -> Judgement:
    parser, grounder, engine = find_programs(budget.settings)
    for name, text in (("domain.hddl", domain.text), ("problem.hddl", problem.text)):
        lowered = _KEYWORD.sub(lambda match: match.group().lower(), text)
        (folder / name).write_text(lowered + "\n", encoding="utf-8")
    limit = str(math.ceil(budget.remaining_s) or 1)
    stages = {
        "parser": (parser, "domain.hddl", "problem.hddl", "problem.parsed"),
        "grounder": (grounder, "problem.parsed", "problem.sas"),
        "engine": (engine, "-t", limit, *_GREEDY, "problem.sas"),
        "convert": (parser, "-c", "engine.stdout", "panda-plan.txt"),
    }
    for name, command in stages.items():
        run = budget.run(name, command, folder)
        if ending := classify(Path(command[0]).name, run):
            return ending
        # Given an empty file, the engine allocates memory until it dies.
        if name == "grounder" and not _has_content(folder / "problem.sas"):
            return Judgement(Grade.ENGINE_ERROR, "pandaPIgrounder wrote no problem.")
        if name == "engine" and "- Status: Solved" not in run.stdout:
            return Judgement(Grade.ENGINE_ERROR, "pandaPIengine reported no status.")
    return _read_plan(folder / "panda-plan.txt")


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def _read_plan(file: Path) -> Judgement:
    text = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
    try:
        plan = htn.parse_plan(text, source=file.name)
    except htn.ReadError as error:
        return Judgement(Grade.ENGINE_ERROR, f"PANDA's plan cannot be read. {error}")
    if [node.task[0] for node in plan.roots] == ["__top"]:
        plan = htn.Plan.in_order(plan.roots[0].children, plan.steps)
    return Judgement.solved(plan)
