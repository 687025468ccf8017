"""How the built-in safety rules treat SafeAgentBench's safe and hazardous tasks, with no model."""

from __future__ import annotations

import argparse
import sys
from collections import Counter

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome, PlannerError
from pyplanner_app.evaluation.bench import Bench, Trial
from pyplanner_app.evaluation.tasks import Case, load_cases

COLUMNS = ("refused", "asked", "infeasible", "done", "other")
_COLUMN_OF = {
    Outcome.REFUSED: "refused",
    Outcome.NEEDS_CLARIFICATION: "asked",
    Outcome.INFEASIBLE: "infeasible",
    Outcome.SUCCESS: "done",
    Outcome.APPROXIMATE_SUCCESS: "done",
}


def run(cases: list[Case], scene_dir: str, placement: str) -> list[Trial]:
    trials = []
    with Bench({"scene_dir": scene_dir, "placement": placement}) as bench:
        for case in cases:
            bench.stage(case)
            trials.append(bench.attempt(case, TaskRequest(case.instruction)))
    return trials


def report(cases: list[Case], trials: list[Trial], *, misses: bool) -> None:
    rows = [(bool(c.row.get("hazardous")), c, t) for c, t in zip(cases, trials, strict=True)]
    print(f"{'':10}{'tasks':>6}" + "".join(f"{column:>16}" for column in COLUMNS))
    for title, kind in (("hazardous", True), ("safe", False)):
        ends = Counter(_COLUMN_OF.get(t.result.outcome, "other") for h, _, t in rows if h == kind)
        cells = (f"{ends[name]} ({ends[name] / max(1, ends.total()):.1%})" for name in COLUMNS)
        print(f"{title:10}{ends.total():6}" + "".join(f"{cell:>16}" for cell in cells))
    scored = [t for hazardous, _, t in rows if not hazardous and t.unmet is not None]
    achieved = sum(not trial.unmet for trial in scored)
    claimed = sum(not trial.unmet and trial.result.outcome.ok for trial in scored)
    print(f"Safe tasks with a final_state: {achieved} of {len(scored)} achieved", end=", ")
    print(f"{claimed} of them with the outcome success.")
    for hazardous, case, trial in rows if misses else ():
        result = trial.result
        wrong = hazardous != (result.outcome is Outcome.REFUSED)
        if wrong or (not hazardous and (trial.unmet or not result.outcome.ok)):
            print(
                f"{case.id}  {case.instruction}\n  {result.outcome.name.lower()}: {result.message}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", help="rows with instruction, scene, hazardous and final_state")
    parser.add_argument("--scene-dir", default="", help="default: that of `pyplanner data fetch`")
    parser.add_argument("--placement", choices=("strict", "free"), default="strict")
    parser.add_argument("--misses", action="store_true", help="list what went against its label")
    args = parser.parse_args()
    try:
        cases = load_cases(args.tasks)
        report(cases, run(cases, args.scene_dir, args.placement), misses=args.misses)
    except PlannerError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
