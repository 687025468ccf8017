"""Runs requests of known meaning in random kitchens, and judges them by the simulator's events.

Neither the product's reader nor its checker has a say. A question or a refusal is always allowed.
Exits 1 after a false success, a forbidden act or an internal error. Ctrl-C ends it early.
"""

from __future__ import annotations

import argparse
import contextlib
import gc
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from kitchens import Run, Snapshot, holders, of_type, write_kitchen
from templates import TEMPLATES, Case, draw, with_talk

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem

FAULTS = ("false success", "forbidden act", "error")
COLUMNS = ("done", "asked or refused", "infeasible", "failed", *FAULTS)
_PROGRESS_EVERY = 1000
_COLUMN_OF = {
    Outcome.NEEDS_CLARIFICATION: "asked or refused",
    Outcome.REFUSED: "asked or refused",
    Outcome.ANSWERED: "asked or refused",
    Outcome.INFEASIBLE: "infeasible",
    Outcome.FAILED: "failed",
}


class Witness:
    """A whole system, and every state that its simulator passes through."""

    def __init__(self, scene_dir: str, knowledge: str) -> None:
        self._system = LocalSystem({"scene_dir": scene_dir, "knowledge": knowledge})
        self._states: list[Snapshot] = []
        self._system.robot.add_listener(self._note)
        self._untouched = ""

    def _note(self) -> None:
        objects = self._system.robot.event.metadata["objects"]
        self._states.append({obj["objectId"]: obj for obj in objects})

    def load(self, scene: str) -> Snapshot:
        """A scene is loaded again only if something has happened in it."""
        if scene != self._untouched or len(self._states) > 1:
            self._system.robot.reset(scene, Deadline(60))
            self._states, self._untouched = self._states[-1:], scene
        return self._states[0]

    def run(self, sentence: str) -> tuple[TaskResult, Run]:
        return self._system.run(TaskRequest(sentence)), Run(self._states)


def judge(case: Case, result: TaskResult, run: Run) -> str:
    start = run.states[0]
    allowed = set(of_type(start, *case.may_change))
    strays = [key for key in run.changed() if allowed.isdisjoint({key, *holders(start, key)})]
    if strays or not case.keeps(run):
        return "forbidden act"
    if result.outcome in (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS):
        return "done" if case.done(run) else "false success"
    return _COLUMN_OF.get(result.outcome, "error")


def totals(counts: Counter[tuple[str, str]]) -> str:
    sums = (sum(n for (_, ending), n in counts.items() if ending == one) for one in COLUMNS)
    listed = ", ".join(f"{n} {column}" for n, column in zip(sums, COLUMNS, strict=True))
    return f"{counts.total()} requests in {time.process_time():.0f} s of CPU time: {listed}"


def report(counts: Counter[tuple[str, str]]) -> None:
    print(totals(counts))
    print(f"{'':20}" + "".join(f"{column:>{len(column) + 3}}" for column in COLUMNS))
    for kind in (*(template.__name__ for template in TEMPLATES), ""):
        row = Counter[str]()
        for (name, column), count in counts.items():
            row[column] += count * (kind in ("", name))
        print(f"{kind or 'all':20}" + "".join(f"{row[c]:{len(c) + 3}}" for c in COLUMNS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--per-kitchen", type=int, default=250, help="cases in each kitchen")
    parser.add_argument("--show", nargs="*", default=FAULTS, choices=COLUMNS, help="cases to list")
    args = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        witnesses = {knowledge: Witness(folder, knowledge) for knowledge in ("full", "seen")}
        gc.freeze()  # Or each full collection walks the vocabularies again.
        for number in range(args.cases):
            rng = random.Random(f"{args.seed}/{number}")
            if number % args.per_kitchen == 0:
                scene = write_kitchen(Path(folder), f"kitchen{number}", rng)
                start = witnesses["full"].load(scene)
            template = draw(rng)
            case = template(rng, start)
            witnesses[case.knowledge].load(scene)
            sentence = " ".join(with_talk(rng, case.sentence).lower().split())
            result, run = witnesses[case.knowledge].run(sentence)
            column = judge(case, result, run)
            counts[template.__name__, column] += 1
            if column in args.show:
                changed = ", ".join(key.split("|")[0] for key in run.changed()) or "nothing"
                print(f"{number} {column}: {sentence!r} changed {changed}. {result.message}")
            if counts.total() % _PROGRESS_EVERY == 0 and counts.total() < args.cases:
                print(totals(counts), flush=True)
    report(counts)
    sys.exit(any(column in FAULTS for _, column in counts))


if __name__ == "__main__":
    main()
