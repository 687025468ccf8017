"""Give one task to each method, and print outcome, latency, calls, steps and tokens side by side.

    python examples/compare_methods.py --model smollm2-1.7b "put the apple in the fridge"

The robot runs in this process. With --ros, each task is an action goal to a running system
(`pyplanner up`), whose own settings then say where the model is.
"""

from __future__ import annotations

import argparse
import contextlib
import sys

import pyplanner
from pyplanner.task.request import TaskRequest
from pyplanner.task.result import TaskResult
from pyplanner_app.local import LocalSystem

METHODS = [name for name in pyplanner.REGISTRY if name != "Visual"]
ROW = "{:<14}{:<21}{:>10}{:>7}{:>7}{:>9}{:>11}{:>12}"
HEADINGS = (
    "method",
    "outcome",
    "latency_s",
    "calls",
    "steps",
    "repairs",
    "tokens in",
    "tokens out",
)


def row(method: str, result: TaskResult) -> str:
    cost = result.metrics
    counts = (cost.llm_calls, len(result.steps), len(cost.repairs))
    tokens = (cost.input_tokens, cost.output_tokens)
    return ROW.format(
        method, result.outcome.name.lower(), f"{cost.latency_s:.3f}", *counts, *tokens
    )


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", nargs="?", default="put the apple in the fridge")
    parser.add_argument("--methods", nargs="+", default=METHODS, metavar="NAME")
    parser.add_argument("--scene", default="kitchen", help="Loaded afresh for each method.")
    parser.add_argument("--max-replans", default="1")
    for name in ("--provider", "--model", "--host", "--cache-dir"):
        parser.add_argument(name, default="")
    parser.add_argument("--ros", nargs="?", const="/", metavar="NAMESPACE")
    args = parser.parse_args()
    if args.ros and (args.host or args.cache_dir):
        parser.error("with --ros, give --host and --cache-dir to the planner node")
    return args


def main() -> int:
    args = read_arguments()
    chosen = {name: getattr(args, name) for name in ("provider", "model", "max_replans")}
    options = {name: value for name, value in chosen.items() if value}
    if args.ros:
        from pyplanner_ros.availability import require_ros

        require_ros()
        from pyplanner_ros.client import PlannerClient

        opened = PlannerClient(args.ros)
    else:
        opened = LocalSystem(vars(args) | options)

    results: dict[str, TaskResult] = {}
    with opened as system, contextlib.suppress(KeyboardInterrupt):
        print(ROW.format(*HEADINGS))
        for method in args.methods:
            request = TaskRequest(args.task, method=method, scene=args.scene, options=options)
            results[method] = system.run(request)
            print(row(method, results[method]), flush=True)
    for method, result in results.items():
        if (
            remarks
            := f"{'' if result.outcome.ok else result.message} {result.metrics.notes}".strip()
        ):
            print(f"\n{method}: {remarks}")
    return int(any(result.outcome.name == "ERROR" for result in results.values()))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except pyplanner.PlannerError as error:
        sys.exit(str(error))
