"""What `knowledge=seen` costs on ALFRED's rows with no model, in success and in walking."""

from __future__ import annotations

import argparse
import random
import statistics
import sys
from collections.abc import Sequence

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress
from pyplanner.errors import PlannerError
from pyplanner.goals import Condition, Predicate, Thing
from pyplanner.world import kinds
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.tasks import Case, load_cases, sample
from pyplanner_app.local import LocalSystem

RESAMPLES = 2000


def success(cases: Sequence[Case], scene_dir: str, knowledge: str) -> list[bool]:
    """Whether each row's label was met, from its sentence."""
    met = []
    with Bench({"scene_dir": scene_dir, "knowledge": knowledge}) as bench:
        for case in cases:
            bench.stage(case)
            met.append(not bench.attempt(case, TaskRequest(case.instruction)).unmet)
    return met


def walk_to_find(bench: Bench, case: Case) -> float | None:
    """The metres walked until the row's object is first seen, or None if it never is."""
    bench.stage(case)
    robot, name = bench.robot(case), case.row["object"].replace("Glassbottle", "Bottle")
    walked: list[float] = []

    def note(progress: Progress) -> None:
        if progress.phase is Phase.PLANNING:
            walked.append(robot.walked_m)

    goal = (Condition(Predicate.NEAR, Thing((kinds.whole_of(name) or name,))),)
    LocalSystem(bench.values_for(case), robot=robot).run(TaskRequest(goal=goal), on_progress=note)
    return walked[0] if walked else None


def report_walking(cases: Sequence[Case], scene_dir: str) -> None:
    trials = {case.id.partition("#")[0]: case for case in cases}.values()
    walks = {}
    for order in ("likely", "nearest"):
        with Bench({"scene_dir": scene_dir, "knowledge": "seen", "search_order": order}) as bench:
            walks[order] = [walk_to_find(bench, case) for case in trials]
        found = [metres for metres in walks[order] if metres is not None]
        print(f"search_order={order}: found {len(found)} of {len(trials)}", end=", ")
        print(f"after {statistics.mean(found):.2f} m on average")
    pairs = [
        (a, b) for a, b in zip(*walks.values(), strict=True) if a is not None and b is not None
    ]
    choose = random.Random(0)
    savings = sorted(saving(choose.choices(pairs, k=len(pairs))) for _ in range(RESAMPLES))
    low, high = savings[RESAMPLES // 40], savings[-RESAMPLES // 40]
    print(f"Walking saved: {saving(pairs):.1%} (95% interval {low:.1%} to {high:.1%})")


def saving(pairs: Sequence[tuple[float, float]]) -> float:
    likely, nearest = map(sum, zip(*pairs, strict=True))
    return float(1 - likely / nearest) if nearest else 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", help="a file of ALFRED's rows, with their set-ups")
    parser.add_argument("--scene-dir", default="", help="default: that of `pyplanner data fetch`")
    parser.add_argument("--only", choices=("success", "walking"))
    parser.add_argument("--max-samples", type=int, default=sys.maxsize, metavar="N")
    args = parser.parse_args()
    try:
        cases = sample(load_cases(args.tasks), args.max_samples, seed=0)
        if args.only != "success":
            report_walking(cases, args.scene_dir)
        for knowledge in ("full", "seen") if args.only != "walking" else ():
            met = success(cases, args.scene_dir, knowledge)
            print(f"knowledge={knowledge}: {sum(met)} of {len(met)} ({statistics.mean(met):.1%})")
    except PlannerError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
