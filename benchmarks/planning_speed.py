"""Times sentence to checked plan, with no model: as recorded, in crowded scenes, and with Aries.

    python benchmarks/planning_speed.py TASKS --scene-dir DIR [--aries ROWS]

A time covers understanding, the safety rules and the search, from a state that nothing has read
before. What a process loads once is loaded first. The crowded scene has ten copies of every object.
Aries gets the HDDL problem that the built-in engine solved, through unified-planning in this
process, with its import left out.
"""

from __future__ import annotations

import argparse
import dataclasses
import gc
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pyplanner import htn, library
from pyplanner.core.protocols import StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import Outcome, PlannerError
from pyplanner.household.export import dump_hddl
from pyplanner.methods.verified import Verified
from pyplanner.task.runner import TaskRunner
from pyplanner.world import Vec3, WorldObject, WorldState
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.tasks import load_cases, sample
from pyplanner_app.local import LocalChecker

COPIES = 10


class Still:
    """A robot that only shows one state."""

    def __init__(self) -> None:
        self.world = WorldState()

    def observe(self, deadline: Deadline) -> WorldState:
        return self.world

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        raise AssertionError("planning loaded a scene")

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        raise AssertionError("planning moved the robot")


class Timer:
    def __init__(self) -> None:
        self._robot, self.steps = Still(), 0
        domain = library.load_domain()
        checker = LocalChecker(lambda: self._robot.world, domain)
        self._runner = TaskRunner(self._robot, checker, domain=domain, methods=library.create)

    def plan(self, sentence: str, world: WorldState) -> tuple[float, htn.Problem | None]:
        """The seconds taken, and the problem if there was a plan."""
        self._robot.world, method = dataclasses.replace(world), Verified()
        started = time.perf_counter()
        result = self._runner.run(TaskRequest(sentence, plan_only=True), method=method)
        seconds, self.steps = time.perf_counter() - started, len(result.steps)
        if result.outcome is Outcome.ERROR:
            raise PlannerError(result.error_code, f"{sentence}: {result.message}")
        return seconds, method.solution.problem if result.outcome is Outcome.PLANNED else None

    def peak_bytes(self, sentence: str, world: WorldState) -> int:
        tracemalloc.start()
        self.plan(sentence, world)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak


def crowded(world: WorldState) -> WorldState:
    """The room and nine like it in a row, with one floor."""

    def copy(obj: WorldObject, number: int) -> WorldObject:
        def name(key: str) -> str:
            kind, _, rest = key.partition("|")
            return key if kind == "Floor" else f"{kind}|{number}{rest}"

        def moved(point: Vec3) -> Vec3:
            return point._replace(x=point.x + 20.0 * number)

        box = obj.axis_aligned_bounding_box
        return dataclasses.replace(
            obj,
            object_id=name(obj.object_id),
            position=moved(obj.position),
            axis_aligned_bounding_box=box._replace(center=moved(box.center)),
            visible=False,
            parent_receptacles=tuple(map(name, obj.parent_receptacles)),
            receptacle_object_ids=tuple(map(name, obj.receptacle_object_ids)),
            controlled_objects=tuple(map(name, obj.controlled_objects)),
        )

    things = [obj for obj in world.objects if obj.object_type != "Floor"]
    copies = (copy(obj, number) for number in range(1, COPIES) for obj in things)
    return dataclasses.replace(world, objects=(*world.objects, *copies))


def aries_seconds(problem: htn.Problem, limit_s: float) -> tuple[float, float, str]:
    """How long reading a problem takes, how long until Aries ends, and how it does."""
    import grpc
    from unified_planning.io import PDDLReader
    from unified_planning.shortcuts import OneshotPlanner, get_environment

    get_environment().credits_stream = None
    get_environment().error_used_name = False
    with tempfile.TemporaryDirectory() as folder:
        dump_hddl(problem, Path(folder))
        started = time.perf_counter()
        parsed = PDDLReader().parse_problem(f"{folder}/domain.hddl", f"{folder}/problem.hddl")
        read_s = time.perf_counter() - started
        try:
            with OneshotPlanner(name="aries") as planner:
                status = planner.solve(parsed, timeout=limit_s).status.name
        except grpc.RpcError:  # Aries 0.5 ends its server on a quantified effect.
            status = "CRASHED"
        return read_s, time.perf_counter() - started, status


def spread(seconds: Sequence[float]) -> str:
    slow = sorted(seconds)[min(len(seconds) - 1, int(0.99 * len(seconds)))]
    return (
        f"median {1000 * statistics.median(seconds):.1f} ms, 99th percentile {1000 * slow:.1f} ms"
    )


def compare(solved: Sequence[tuple[float, htn.Problem]], limit_s: float) -> None:
    own = [seconds for seconds, _ in solved]
    reading, total, endings = zip(*(aries_seconds(p, limit_s) for _, p in solved), strict=True)
    print(f"Built-in, {len(own)} of those problems: {spread(own)}")
    for name, theirs in (("unified-planning's reader", reading), ("With Aries", total)):
        ratio = min(slow / fast for fast, slow in zip(own, theirs, strict=True))
        print(f"{name}: {spread(theirs)}; at least {ratio:.0f} times as long on each")
    print("Aries ended:", dict(Counter(endings)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tasks")
    parser.add_argument("--scene-dir", default="")
    parser.add_argument("--max-samples", type=int, default=0)
    parser.add_argument("--aries", type=int, default=0, metavar="ROWS")
    parser.add_argument("--aries-limit-s", type=float, default=10.0)
    args = parser.parse_args()
    timer, plain, times, memory, solved = Timer(), [], [], [], []
    with Bench({"scene_dir": args.scene_dir}) as bench:
        for number, case in enumerate(sample(load_cases(args.tasks), args.max_samples, 0)):
            sentence, world = case.instruction, bench.stage(case)
            if not number:  # Loading the data files and the encoder is not planning,
                for warm_up in (sentence, "um, fetch the thing for cutting, whatsitcalled"):
                    timer.plan(warm_up, world)
                gc.freeze()  # and nor is sweeping the task file for garbage.
            seconds, problem = timer.plan(sentence, world)
            plain.append(seconds)
            if problem:
                solved.append((seconds, problem))
            if problem and number % 5 == 0:
                large, steps = crowded(world), timer.steps
                in_a_crowd = timer.plan(sentence, large)[0]
                if timer.steps > 3 * steps:  # "All the dishes" is ten times the task as well.
                    continue
                times.append((seconds, in_a_crowd))
                memory.append(
                    (timer.peak_bytes(sentence, world), timer.peak_bytes(sentence, large))
                )
    print(f"Sentence to checked plan, {len(plain)} rows ({len(solved)} planned): {spread(plain)}")
    for name, pairs in (("time", times), ("peak memory", memory)):
        ratios = [large / small for small, large in pairs]
        total = sum(large for _, large in pairs) / sum(small for small, _ in pairs)
        print(
            f"{COPIES} times the objects, {len(pairs)} rows: {total:.1f} times the {name} "
            f"(median row {statistics.median(ratios):.1f}, worst {max(ratios):.1f})"
        )
    if args.aries:
        compare(solved[:: max(1, len(solved) // args.aries)][: args.aries], args.aries_limit_s)


if __name__ == "__main__":
    try:
        main()
    except PlannerError as error:
        sys.exit(str(error))
