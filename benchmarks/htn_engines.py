"""Runs the HTN engines side by side, and has PANDA verify the built-in engine's plans.

    python benchmarks/htn_engines.py FOLDER... --panda-dir DIR [--sample spread|smallest|all]

Each folder, or each of its sub-folders, holds a domain.hddl and its problems, or a NAME-domain.hddl
for each NAME.hddl. By default a partially ordered domain gives its three smallest files, and any
other its smallest, median and largest. `--shift 1` takes the next file or files in their place.

Limits and times are CPU seconds, so load does not change them much. The built-in engine runs in a
new process for each problem, and its time runs from the files to a validated plan, after Python's
start and imports. An outside planner's time is that of its own programs, without our checks.
Exits 1 if PANDA rejects a plan, or if one engine solves what another calls unsolvable.
"""

from __future__ import annotations

import argparse
import json
import math
import multiprocessing
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from subprocess import PIPE

from pyplanner import htn
from pyplanner.errors import PlannerError
from pyplanner.htn.model import is_totally_ordered
from pyplanner_app.translation.documents import read_in_any_case
from pyplanner_app.translation.engines import EngineSettings, find_plan, require_engine
from pyplanner_app.translation.engines.limits import Budget, Finished, LimitError, no_collection
from pyplanner_app.translation.verdict import Grade

_KILLED = -9
_VERIFIER = EngineSettings(memory_limit_mb=8192)
"""PANDA's verifier is no competitor, and needs more than the search did for a long plan."""


@dataclass(frozen=True)
class Run:
    """One engine on one problem. `verified` is PANDA's opinion, if it was asked and gave one."""

    problem: str
    engine: str
    verdict: str
    cpu_s: float
    verified: bool | None = None


class CpuBudget(Budget):
    """Counts the CPU time of this process or, for an outside planner, of its programs."""

    def __init__(self, settings: EngineSettings) -> None:
        super().__init__(settings)
        self._started = time.process_time()

    @property
    def used_s(self) -> float:
        if self.settings.engine == "builtin":
            return time.process_time() - self._started
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    @property
    def expired(self) -> bool:
        return self.used_s > self.settings.time_limit_s

    @property
    def remaining_s(self) -> float:
        """Outside planners take this as wall time, which must not end them on a busy machine."""
        return 1e6

    def run(self, name: str, command: Sequence[str], folder: Path) -> Finished:
        seconds = self.settings.time_limit_s - self.used_s
        run = limited(command, seconds, self.settings, folder / f"{name}.stdout")
        if self.expired or run.status == _KILLED:
            raise LimitError("time limit")
        return run


def limited(command: Sequence[str], cpu_s: float, settings: EngineSettings, out: Path) -> Finished:
    limits = {resource.RLIMIT_CPU: math.ceil(cpu_s), resource.RLIMIT_CORE: 0}
    if settings.engine != "aries":  # Its libraries reserve far more than they use.
        limits[resource.RLIMIT_AS] = settings.memory_limit_mb * 2**20
    # Setting them in the child would need a full fork, and charge the program for it.
    with subprocess.Popen(command, cwd=out.parent, stdout=PIPE, stderr=PIPE, text=True) as program:
        for kind, limit in limits.items():
            resource.prlimit(program.pid, kind, (limit, limit))
        stdout, stderr = program.communicate()
    out.write_text(stdout, encoding="utf-8")
    return Finished(program.returncode, stdout, stderr)


def domain_of(problem: Path) -> Path:
    own = problem.with_name(f"{problem.stem}-domain.hddl")
    return own if own.exists() else problem.with_name("domain.hddl")


def measure(path: Path, settings: EngineSettings, verifier: str | None, verify_s: float) -> Run:
    with tempfile.TemporaryDirectory() as scratch, no_collection():
        budget = CpuBudget(settings)
        try:
            result = find_plan(
                *read_in_any_case(domain_of(path), path, budget), budget, Path(scratch)
            )
        except (LimitError, htn.ReadError) as error:
            verdict = Grade.LIMIT if isinstance(error, LimitError) else Grade.UNSUPPORTED
            return Run(str(path), settings.engine, verdict.value, budget.used_s)
        verdict = Grade.LIMIT if budget.expired else result.verdict
        run = Run(str(path), settings.engine, verdict.value, budget.used_s)
        if verdict is not Grade.SOLVED or verifier is None or settings.engine != "builtin":
            return run
        command = [verifier, "-C", "--verify", str(domain_of(path)), str(path), "plan.txt"]
        said = limited(command, verify_s, _VERIFIER, Path(scratch, "verify")).stdout
    answered = "Plan verification result: " in said
    return replace(run, verified="Plan verification result: true" in said if answered else None)


def sample(folder: Path, how: str, shift: int) -> tuple[str, list[Path]]:
    """Give the kind of a domain, and its problems to run."""
    files = (file for file in folder.glob("*.hddl") if not file.name.endswith("domain.hddl"))
    problems = sorted(files, key=lambda file: (file.stat().st_size, file.name))
    if not problems:
        return "", []
    pairs = (read_in_any_case(domain_of(file), file) for file in problems[:3])
    total = "partial-order" not in folder.parts and all(
        is_totally_ordered(domain.content, problem.content) for domain, problem in pairs
    )
    if how == "spread" or (how == "auto" and total):
        places = (shift, len(problems) // 2 + shift, -1 - shift)
        problems = list(dict.fromkeys(problems[place % len(problems)] for place in places))
    elif how != "all":
        problems = problems[3 * shift : 3 * shift + 3]
    return "total order" if total else "partial order", problems


def summary(name: str, rows: Sequence[Sequence[Run]]) -> str:
    """Write one line of the table. Each of `rows` holds the runs of one problem."""
    shared = [row for row in rows if all(run.verdict == Grade.SOLVED.value for run in row)]
    cells = []
    for column in range(len(rows[0])):
        solved = sum(row[column].verdict == Grade.SOLVED.value for row in rows)
        times = [1000 * row[column].cpu_s for row in shared]
        cells.append(
            f"{solved}/{len(rows)}" + (f", {statistics.median(times):.0f} ms" if times else "")
        )
    ours = [run for row in rows for run in row if run.engine == "builtin"]
    opinions = [run.verified for run in ours if run.verdict == Grade.SOLVED.value]
    cells.append(", ".join(str(opinions.count(opinion)) for opinion in (True, False, None)))
    return f"| {' | '.join((name, *cells))} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--engines", nargs="+", default=["builtin", "panda"])
    parser.add_argument("--panda-dir", default="")
    parser.add_argument("--time-limit-s", type=float, default=10.0)
    parser.add_argument("--verify-limit-s", type=float, default=120.0)
    parser.add_argument("--memory-limit-mb", type=int, default=2048)
    parser.add_argument("--sample", choices=("auto", "spread", "smallest", "all"), default="auto")
    parser.add_argument("--shift", type=int, default=0)
    parser.add_argument("--log", type=Path, help="A file of JSON lines, from which a run resumes.")
    args = parser.parse_args()
    base = EngineSettings.pick(vars(args))
    engines = [replace(base, engine=name) for name in args.engines]
    for settings in engines:
        require_engine(settings)
    verifier = shutil.which(
        "pandaPIparser", path=Path(args.panda_dir).resolve() if args.panda_dir else None
    )
    folders = {f.parent.resolve() for top in args.folders for f in top.rglob("*domain.hddl")}
    if not folders:
        parser.error("no domain.hddl was found")
    lines = args.log.read_text("utf-8").splitlines() if args.log and args.log.exists() else []
    done = {(run.problem, run.engine): run for run in (Run(**json.loads(line)) for line in lines)}

    def run(path: Path, settings: EngineSettings) -> Run:
        if result := done.get((str(path), settings.engine)):
            return result
        # A fork would charge the built-in engine for copying each page of this process.
        start = "spawn" if settings.engine == "builtin" else "fork"
        with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
            result = pool.submit(measure, path, settings, verifier, args.verify_limit_s).result()
        print(result, file=sys.stderr)
        if args.log:
            with args.log.open("a", encoding="utf-8") as log:
                print(json.dumps(asdict(result)), file=log)
        return result

    headings = [f"{name}: solved, median where all solve" for name in args.engines]
    checked = "Our plans that PANDA accepts, rejects, does not judge"
    print(f"| {' | '.join(('Domain', *headings, checked))} |")
    print("|---" * (len(headings) + 2) + "|")
    by_kind: dict[str, list[list[Run]]] = {}
    for folder in sorted(folders):
        kind, problems = sample(folder, args.sample, args.shift)
        if rows := [[run(path, settings) for settings in engines] for path in problems]:
            print(summary(f"{folder.name}, {kind}", rows), flush=True)
            by_kind.setdefault(kind, []).extend(rows)
    every = [row for rows in by_kind.values() for row in rows]
    for name, rows in (*((f"All, {kind}", rows) for kind, rows in by_kind.items()), ("All", every)):
        print(summary(name, rows))
    conflict = {Grade.SOLVED.value, Grade.UNSOLVABLE.value}
    agreed = not any(conflict <= {run.verdict for run in row} for row in every)
    return 0 if agreed and all(run.verified is not False for row in every for run in row) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PlannerError as error:
        sys.exit(str(error))
