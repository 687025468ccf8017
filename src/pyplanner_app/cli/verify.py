"""`pyplanner verify`: check that each reference plan reaches its goal."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path

from pyplanner_app.cli.task_sets import add_system, add_tasks, chosen_cases, setting_values
from pyplanner_app.evaluation.domain_bench import open_bench
from pyplanner_app.evaluation.episode_log import VERSION
from pyplanner_app.evaluation.references import verify
from pyplanner_app.evaluation.report.exports import printable
from pyplanner_app.evaluation.tasks.writer import check_destination, write_rows

_STATUS = {True: "pass", False: "FAIL", None: "unchecked"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    parser.add_argument("--json", action="store_true", help="Print one JSON object a row.")
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="Also write the rows, each with its goal_verdict."
    )
    add_system(parser, skip=("method",))


def run(args: argparse.Namespace) -> int:
    """Exits 0 only if every reference passed."""
    values = setting_values(args)
    cases = chosen_cases(args, values)
    counts: Counter[bool | None] = Counter()
    opinions, rows = 0, []
    if args.out:
        check_destination(args.out, args.tasks)
    with open_bench(values, args.api_key) as bench:
        for case in cases:
            check = verify(bench, case)
            counts[check.passed] += 1
            verdict = {"success": check.passed, "reason": check.detail, "by_model": check.by_model}
            rows.append({"version": VERSION, "id": case.id, **case.row, "goal_verdict": verdict})
            opinions += check.by_model
            if args.json:
                print(json.dumps({"version": VERSION, "id": case.id, **vars(check)}), flush=True)
            else:
                line = f"{_STATUS[check.passed]:<10}{case.id}  {check.detail}"
                print(printable(line.rstrip()), flush=True)
        backend = bench.backend(cases[-1])
    if args.out:
        write_rows(rows, args.out)
    if not args.json:
        print(
            f"{counts[True]} of {len(cases)} references pass. Failed: {counts[False]}; unchecked: "
            f"{counts[None]}; decided by a model's opinion: {opinions}. Backend: {backend}."
        )
    return 0 if counts[True] == len(cases) else 1
