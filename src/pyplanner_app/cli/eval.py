"""`pyplanner eval`: compare planning methods on a task set, compare two runs, or replay one."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner_app.cli.options import add_settings
from pyplanner_app.cli.task_sets import add_system, add_tasks, setting_values
from pyplanner_app.evaluation.compare import compare
from pyplanner_app.evaluation.domain_bench import own_domain
from pyplanner_app.evaluation.episode_log import write_text
from pyplanner_app.evaluation.replay import replay
from pyplanner_app.evaluation.report import Run, headline_table, write_report
from pyplanner_app.evaluation.report.exports import printable
from pyplanner_app.evaluation.report.spreadsheets import episodes_csv
from pyplanner_app.evaluation.runner import estimate_only, evaluate
from pyplanner_app.evaluation.settings import EvalSettings
from pyplanner_app.evaluation.tasks import load_cases, without_sentences
from pyplanner_app.evaluation.variants import read_variants, with_models

_DEFAULT_OUT = Path("results", "eval")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="compare A B | replay RUN",
        help="Pair two finished runs, or run one again from its recorded replies with no model.",
    )
    add_tasks(parser)
    parser.add_argument(
        "--methods",
        "--method",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="Methods, `all`, or a Python file of your own. Options follow a colon: "
        "Direct:repair=false,max_revisions=0. Default: Verified.",
    )
    parser.add_argument(
        "--models",
        nargs="+",
        action="extend",
        default=[],
        metavar="MODEL",
        help="Run every method with each of these: NAME, or PROVIDER:NAME.",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="Where episodes, tables and the report go. A run that is there is resumed. "
        f"NAME.csv gets the episodes' table, and NAME/ the rest. Default: {_DEFAULT_OUT}.",
    )
    parser.add_argument(
        "--not-in", metavar="FILE", help="Leave out the rows whose sentence is in this task set."
    )
    parser.add_argument(
        "--estimate", action="store_true", help="Only estimate the calls, tokens and cost."
    )
    parser.add_argument("--verbose", action="store_true", help="Print a line for each episode.")
    add_settings(parser, "evaluation", EvalSettings)
    add_system(parser, skip=("method",))


def run(args: argparse.Namespace) -> int:
    """Exits 1 if the budget stopped the run, or a replay differs."""
    values = setting_values(args, EvalSettings)
    match args.words:
        case []:
            return _evaluate(args, values)
        case ["compare", first, second]:
            return _compare(Path(first), Path(second), values, args.out)
        case ["replay", folder]:
            return _replay(Path(folder), args, values)
    raise invalid(
        f"unexpected {' '.join(args.words)!r}. Write `eval compare A B`, `eval replay RUN`, "
        "or only flags, such as --tasks FILE."
    )


def _evaluate(args: argparse.Namespace, values: Mapping[str, Any]) -> int:
    variants = with_models(read_variants(args.methods or ["Verified"]), args.models)
    cases = load_cases(*args.tasks, domain=own_domain(values))
    if args.not_in:
        cases = without_sentences(cases, load_cases(args.not_in, domain=own_domain(values)))
        if not cases:
            raise invalid(f"Every sentence is also in {args.not_in}, so no row is left.")
    if args.estimate:
        print(estimate_only(cases, variants, values, args.api_key))
        return 0
    named = args.out or _DEFAULT_OUT
    is_table = named.suffix.lower() == ".csv" and not named.is_dir()
    out = named.with_suffix("") if is_table else named
    told = _line if args.verbose else None
    finished = evaluate(cases, variants, values, out, api_key=args.api_key, on_episode=told)
    if is_table:
        write_text(named, episodes_csv(finished))
    _show(finished, out)
    return 1 if finished.missing else 0


def _compare(first: Path, second: Path, values: Mapping[str, Any], out: Path | None) -> int:
    both = compare(first, second, values)
    if out:
        if (out / "episodes.jsonl").exists():
            raise invalid(f"{out} holds a run, whose report would be lost. Choose another --out.")
        out.mkdir(parents=True, exist_ok=True)
        write_report(both, out)
    _show(both, out)
    return 0


def _replay(folder: Path, args: argparse.Namespace, values: Mapping[str, Any]) -> int:
    out = args.out or folder / "replay"
    again, differing = replay(folder, read_variants(args.methods), values, out)
    _show(again, out)
    if differing:
        listed = printable("; ".join(differing[:10]))
        print(f"{len(differing)} episodes differ from the record: {listed}.", file=sys.stderr)
        return 1
    print(f"All {len(again.episodes)} episodes came out as recorded.")
    return 0


def _line(episode: Mapping[str, Any]) -> str:
    said = f"{episode['id']}  {episode['method']}  {episode['outcome']}  {episode['cause']}"
    return printable(said.rstrip())


def _show(finished: Run, out: Path | None) -> None:
    print(headline_table(finished) + (f"\n\nReport: {out / 'report.html'}" if out else ""))
