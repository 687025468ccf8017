"""`pyplanner eval`: compare planning methods on a task set."""

from __future__ import annotations

import argparse
from pathlib import Path

from pyplanner.errors import invalid
from pyplanner_app.cli.options import add_settings
from pyplanner_app.cli.task_sets import add_system, add_tasks, setting_values
from pyplanner_app.evaluation.report import headline_table
from pyplanner_app.evaluation.runner import evaluate
from pyplanner_app.evaluation.settings import EvalSettings
from pyplanner_app.evaluation.tasks import load_cases, without_sentences
from pyplanner_app.evaluation.variants import read_variants


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    parser.add_argument(
        "--methods",
        "--method",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="Methods, or `all`. Options follow a colon: Direct:repair=false,max_revisions=0. "
        "Default: Verified.",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("results", "eval"),
        metavar="DIR",
        help="Where episodes, tables and the report go. A run that is there is resumed. "
        "Default: %(default)s.",
    )
    parser.add_argument(
        "--not-in", metavar="FILE", help="Leave out the rows whose sentence is in this task set."
    )
    add_settings(parser, "evaluation", EvalSettings)
    add_system(parser, skip=("method",))


def run(args: argparse.Namespace) -> int:
    variants = read_variants(args.methods or ["Verified"])
    values = setting_values(args, EvalSettings)
    cases = load_cases(*args.tasks)
    if args.not_in:
        cases = without_sentences(cases, load_cases(args.not_in))
        if not cases:
            raise invalid(f"Every sentence is also in {args.not_in}, so no row is left.")
    finished = evaluate(cases, variants, values, args.out, api_key=args.api_key)
    print(f"{headline_table(finished)}\n\nReport: {args.out / 'report.html'}")
    return 0
