"""Success, walking, searching, speed and scaling in ProcTHOR's houses, with no model."""

from __future__ import annotations

import argparse
import contextlib
import json
import random
import shutil
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from brute_force import BruteForce
from errands import Author, Errand
from generated import house_of

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress
from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError
from pyplanner.goals import Condition, Predicate, Thing
from pyplanner_app.local import LocalSystem
from thor_sim_bridge import RobotSettings, SimRobot
from thor_sim_bridge.scenes import list_scenes
from thor_sim_bridge.scenes.library import BUILT_IN_ROOMS

PARTS = ("full", "seen", "search", "speed", "scale")
# How many things the tasks move, in turn. With none, a task is about a room.
SIZES = (1, 3, 2, 1, 4, 0, 1, 3, 2)
DATABASE = "asset-database.json.gz"


class Task(NamedTuple):
    scene: str
    errand: Errand
    best_m: float


def draw(folder: str, scenes: Sequence[str], count: int, seed: int) -> Iterator[Task]:
    """Tasks that brute force can do with the robot's skills."""
    with SimRobot(RobotSettings(scene_dir=folder)) as robot:
        for scene in scenes:
            author = Author(robot.reset(scene, Deadline(60)), random.Random(f"{seed} {scene}"))
            brute, drawn, dropped = BruteForce(robot, scene), 0, 0
            while drawn * len(scenes) < count:
                size = SIZES[drawn % len(SIZES)]
                errand = author.moving(size) if size else author.about_a_room()
                if (best_m := brute.walk_m(errand.moves)) is None:
                    dropped += 1
                else:
                    drawn += 1
                    yield Task(scene, errand, best_m)
            print(f"{scene}: {drawn} tasks; {dropped} more were drawn, and are not achievable")


def run_tasks(tasks: Sequence[Task], folder: str, knowledge: str) -> None:
    counts, ratios = Counter[str](), []
    with LocalSystem({"scene_dir": folder, "knowledge": knowledge}) as system:
        for scene, errand, best_m in tasks:
            result = system.run(TaskRequest(errand.sentence, scene=scene))
            done = errand.is_done(system.robot.truth())
            verdict = ("done" if done else "false success") if result.success else "not done"
            counts[verdict] += 1
            if verdict != "done":
                print(f"  {verdict}: {scene}: {errand.sentence}: {result.message}", flush=True)
            elif best_m:
                ratios.append((len(errand.moves), system.robot.walked_m / best_m))
    share = counts["done"] / len(tasks)
    print(f"knowledge={knowledge}: {counts['done']} of {len(tasks)} done ({share:.1%})", end=", ")
    print(f"{counts['false success']} false successes")
    for label, fewest in (("all", 1), ("three or more things", 3)) if knowledge == "full" else ():
        if some := [ratio for size, ratio in ratios if size >= fewest]:
            print(f"Walk against brute force, {label} ({len(some)}): {statistics.mean(some):.3f}")


def walk_to_find(system: LocalSystem, scene: str, name: str) -> float | None:
    """The metres walked until a type is first seen, or None if it never is."""
    walked: list[float] = []

    def note(progress: Progress) -> None:
        if progress.phase is Phase.PLANNING:
            walked.append(system.robot.walked_m)

    goal = (Condition(Predicate.NEAR, Thing((name,))),)
    system.run(TaskRequest(goal=goal, scene=scene), on_progress=note)
    return walked[0] if walked else None


def run_searches(folder: str, scenes: Sequence[str]) -> None:
    """Look for each portable type of each house, from its start."""
    with SimRobot(RobotSettings(scene_dir=folder)) as robot:
        things = {s: Author(robot.reset(s, Deadline(60)), random.Random()).things for s in scenes}
    wanted = sorted({(scene, obj.object_type) for scene in scenes for obj in things[scene]})
    walks = []
    for order in ("likely", "nearest"):
        with LocalSystem(
            {"scene_dir": folder, "knowledge": "seen", "search_order": order}
        ) as system:
            walks.append([walk_to_find(system, scene, name) for scene, name in wanted])
        found = [metres for metres in walks[-1] if metres is not None]
        print(f"search_order={order}: found {len(found)} of {len(wanted)}", end=", ")
        print(f"after {statistics.mean(found):.2f} m on average", flush=True)
    pairs = [(a, b) for a, b in zip(*walks, strict=True) if a is not None and b is not None]
    likely, nearest = map(sum, zip(*pairs, strict=True))
    print(f"Walk to find, likely against nearest: {likely / nearest:.3f}")


def time_plans(tasks: Sequence[Task], folder: str) -> None:
    times, scene = [], ""
    with LocalSystem({"scene_dir": folder}) as system:
        for task in tasks:
            if task.scene != scene:
                system.robot.reset(scene := task.scene, Deadline(60))
            began = time.process_time()
            system.run(TaskRequest(task.errand.sentence, plan_only=True))
            times.append(1000 * (time.process_time() - began))
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"Sentence to checked plan: median {median:.1f} ms, 95th percentile {slow:.1f} ms of CPU")


@contextlib.contextmanager
def fresh_folder(database: Path) -> Iterator[Path]:
    """Nothing that is loaded from it has been cached."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(database, folder)
        yield Path(folder)


def time_loads(folder: Path, scenes: Sequence[str], database: Path) -> None:
    for scene in scenes:
        with (
            fresh_folder(database) as fresh,
            SimRobot(RobotSettings(scene_dir=str(fresh))) as robot,
        ):
            shutil.copy(folder / f"{scene}.json", fresh)
            robot.reset("kitchen", Deadline(60))
            began = time.process_time()
            robot.reset(scene, Deadline(60))
            print(f"Loading {scene}, with the database: {time.process_time() - began:.3f} s of CPU")


def cost_of(rooms: int, database: Path, *, memory: bool) -> float:
    """The seconds that loading a generated house and one task take, or the bytes then in use."""
    sentence = "put a mug on a side table and a pen in a mug and a watch on a dining table"
    with fresh_folder(database) as folder, LocalSystem({"scene_dir": str(folder)}) as system:
        for name, count in (("warm", 2), ("timed", rooms)):
            (folder / f"{name}.json").write_text(json.dumps(house_of(count)), encoding="utf-8")
            if memory and name == "timed":
                tracemalloc.start()
            began = time.process_time()
            result = system.run(TaskRequest(sentence, scene=name))
            if not (result.success and result.steps):
                sys.exit(f"error: in {count} rooms: {result.message}")
        cost = tracemalloc.get_traced_memory()[0] if memory else time.process_time() - began
        tracemalloc.stop()
    return cost


def measure_scaling(database: Path) -> None:
    small, large = (min(cost_of(n, database, memory=False) for _ in range(3)) for n in (4, 40))
    print(f"40 rooms against 4: {large:.3f} s and {small:.3f} s of CPU, {large / small:.1f} times")
    small, large = (cost_of(n, database, memory=True) / 2**20 for n in (4, 40))
    print(f"40 rooms against 4: {large:.1f} MiB and {small:.1f} MiB, {large / small:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("houses", type=Path, help=f"a folder of houses; {DATABASE} is in or by it")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--tasks", type=int, default=324, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    folder, parts = str(args.houses), set(args.only)
    scenes = list_scenes(folder)[len(BUILT_IN_ROOMS) :]
    beside = (args.houses / DATABASE, args.houses.resolve().parent / DATABASE)
    database = next(filter(Path.is_file, beside), None)
    if not scenes or database is None:
        sys.exit(f"error: {folder} needs houses, and {DATABASE} in it or beside it.")
    try:
        drawn = parts & {"full", "seen", "speed"}
        tasks = list(draw(folder, scenes, args.tasks, args.seed)) if drawn else []
        for knowledge in sorted(parts & {"full", "seen"}):
            run_tasks(tasks, folder, knowledge)
        if "search" in parts:
            run_searches(folder, scenes)
        if "speed" in parts:
            time_loads(args.houses, scenes, database)
            time_plans(tasks, folder)
        if "scale" in parts:
            measure_scaling(database)
    except PlannerError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
