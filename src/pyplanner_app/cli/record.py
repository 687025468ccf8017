"""`pyplanner record`: execute candidate reference plans, and keep what really succeeded."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from pyplanner.errors import invalid
from pyplanner_app.cli.options import add_settings
from pyplanner_app.cli.task_sets import add_system, add_tasks, chosen_cases, setting_values
from pyplanner_app.evaluation.domain_bench import open_bench
from pyplanner_app.evaluation.references import SOURCES, record
from pyplanner_app.evaluation.report.exports import printable
from pyplanner_app.evaluation.runner import progress_bar
from pyplanner_app.evaluation.settings import MethodLimits
from pyplanner_app.evaluation.tasks.writer import check_destination, write_rows
from pyplanner_app.evaluation.variants import read_variants


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    parser.add_argument(
        "--ref-source",
        choices=SOURCES,
        type=str.lower,
        default=SOURCES[0],
        help="Whose plan to try: the row's own (the default), a model's (with --method, or else "
        "CoT), or Verified's.",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("results", "references.jsonl"),
        metavar="FILE",
        help="The task file to write, as JSON Lines, JSON or YAML. Default: %(default)s.",
    )
    add_settings(parser, "methods", MethodLimits)
    add_system(parser)


def run(args: argparse.Namespace) -> int:
    values = setting_values(args, MethodLimits)
    cases = chosen_cases(args, values)
    method = read_variants([args.method])[0].method if args.method else ""
    if args.ref_source == "manual" and not any(case.reference for case in cases):
        raise invalid("No row has a reference. Add some, or use --ref-source verified or llm.")
    check_destination(args.out, args.tasks)
    recordings = []
    try:
        with open_bench(values, args.api_key) as bench, progress_bar(len(cases), "row") as bar:
            for case in cases:
                recordings.append(made := record(bench, case, args.ref_source, method=method))
                for line in filter(None, (made.remark, *made.dropped)):
                    bar.write(printable(f"{case.id}: {line}"), file=sys.stderr)
                bar.update()
    finally:
        # What a stopped run has recorded is kept, but never in the place of a whole file.
        whole = len(recordings) == len(cases)
        out = args.out if whole else args.out.with_name(f"partial-{args.out.name}")
        if recordings:
            write_rows([recording.row for recording in recordings], out)
            kept = sum(recording.kept for recording in recordings)
            dropped = sum(len(recording.dropped) for recording in recordings)
            print(f"Wrote {out}. Rows: {len(recordings)}; steps kept: {kept}; dropped: {dropped}.")
    return 0 if any(recording.kept for recording in recordings) else 1
