"""Times the HTN engines side by side, and has PANDA verify the built-in engine's plans.

    python benchmarks/htn_engines.py FOLDER... [--engines builtin panda aries] [--panda-dir DIR]

Each folder, or each of its sub-folders, holds a domain.hddl and its problems, p*.hddl. A time is
the wall time from read files to a validated plan, so it includes starting an outside planner.
Exits 1 if PANDA rejects a plan, or if one engine solves what another calls unsolvable.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from pyplanner import htn
from pyplanner.errors import PlannerError
from pyplanner.files import read_text
from pyplanner_app.translation.documents import Document, read_hddl_domain
from pyplanner_app.translation.engines import EngineSettings, find_plan, panda, require_engine
from pyplanner_app.translation.verdict import Grade


def panda_accepts(parser: str, domain: Path, problem: Path, plan: htn.Plan) -> bool | None:
    """PANDA's opinion of a plan, or None if it gives none within a minute."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "plan.txt")
        file.write_text(htn.write_plan(plan), encoding="utf-8")
        command = [parser, "-C", "--verify", str(domain), str(problem), str(file)]
        try:
            run = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        except subprocess.TimeoutExpired:
            return None
    return "Plan verification result: true" in run.stdout


def compare(file: Path, engines: list[EngineSettings], verifier: str | None) -> bool:
    """Print one domain's row. Returns whether the engines agree."""
    domain = read_hddl_domain(file)
    problems = sorted(file.parent.glob("p*.hddl"))
    times: dict[str, list[float]] = {settings.engine: [] for settings in engines}
    opinions, agreed = [], True
    for path in problems:
        text = read_text(path)
        problem = Document(str(path), text, htn.parse_problem(text, domain.content))
        verdicts = set()
        for settings in engines:
            started = time.perf_counter()
            result = find_plan(domain, problem, settings)
            elapsed_s = time.perf_counter() - started
            verdicts.add(result.verdict)
            print(f"{path} {settings.engine} {elapsed_s:.3f} s {result}", file=sys.stderr)
            if result.plan is not None:
                times[settings.engine].append(elapsed_s)
                if verifier and settings.engine == "builtin":
                    opinions.append(panda_accepts(verifier, file, path, result.plan))
        agreed &= not {Grade.SOLVED, Grade.UNSOLVABLE} <= verdicts
    cells = [
        f"{len(own)}/{len(problems)}"
        + (f", {statistics.median(own):.3f} s, {max(own):.2f} s" if own else "")
        for own in times.values()
    ]
    verified = f"{opinions.count(True)}/{len(opinions)}" if verifier else "not run"
    if problems:
        print(f"| {' | '.join((file.parent.name, *cells, verified))} |", flush=True)
    return agreed and False not in opinions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--engines", nargs="+", default=["builtin", "panda", "aries"])
    parser.add_argument("--panda-dir", default="")
    parser.add_argument("--time-limit-s", type=float, default=10.0)
    args = parser.parse_args()
    base = EngineSettings(panda_dir=args.panda_dir, time_limit_s=args.time_limit_s)
    engines = [replace(base, engine=name) for name in args.engines]
    for settings in engines:
        require_engine(settings)
    verifier = panda.find_programs(base)[0] if "panda" in args.engines or args.panda_dir else None
    domains = [file for folder in args.folders for file in sorted(folder.rglob("domain.hddl"))]
    if not domains:
        parser.error("no domain.hddl was found")
    headings = [f"{name}: solved, median, slowest" for name in args.engines]
    print(f"| {' | '.join(('Domain', *headings, 'Our plans that PANDA verifies'))} |")
    print("|---" * (len(headings) + 2) + "|")
    agreements = [compare(file, engines, verifier) for file in domains]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PlannerError as error:
        sys.exit(str(error))
