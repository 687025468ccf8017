"""Times sentence to checked plan in a domain from files, at PlanSys2's size and ten times larger.

    python benchmarks/domain_speed.py

Each problem is the warehouse example's domain on a square grid of zones, with a box for every
zone. One task moves a box three zones on, and another to the far corner. Times are CPU
seconds, medians over tasks, with the domain loaded; memory is the loaded domain and one task.
"""

from __future__ import annotations

import math
import shutil
import statistics
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem

WAREHOUSE = Path(__file__).parents[1] / "examples" / "warehouse"
REPEATS = 15
LIMIT_S = 0.05
MOST_TIMES = 12


def write_grid(folder: Path, objects: int) -> Path:
    """Half of the objects are zones and half are boxes."""
    zones, side = objects // 2, math.isqrt(objects // 2)
    pairs = [(n, n + 1) for n in range(zones - 1) if (n + 1) % side]
    pairs += [(n, n + side) for n in range(zones - side)]
    facts = [f"(connected z{a} z{b}) (connected z{b} z{a})" for a, b in pairs]
    facts += [f"(box_at box{n} z{n})" for n in range(zones - 1)]
    names = [*(f"z{n} - zone" for n in range(zones)), *(f"box{n} - box" for n in range(zones - 1))]
    folder.mkdir()
    shutil.copy(WAREHOUSE / "domain.pddl", folder)
    (folder / "problem.pddl").write_text(
        f"(define (problem grid) (:domain warehouse) (:objects r - robot {' '.join(names)})"
        f" (:init (robot_at r z0) (empty r) {' '.join(facts)}))"
    )
    return folder


def plan(system: LocalSystem, task: str) -> float:
    start = time.process_time()
    result = system.run(TaskRequest(task, plan_only=True))
    assert result.outcome is Outcome.PLANNED and result.steps, result.message
    return time.process_time() - start


def measure(folder: Path, task: str) -> tuple[float, float]:
    """Median seconds, and peak megabytes."""
    tracemalloc.start()
    system = LocalSystem({"domain": str(folder)})
    tracemalloc.reset_peak()  # Reading a file asks for a buffer of one size, whatever the file.
    plan(system, task)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return statistics.median(plan(system, task) for _ in range(REPEATS)), peak


def main() -> int:
    measure(WAREHOUSE, "scan box 1")  # Imports belong to no size.
    small_s, _ = measure(WAREHOUSE, "ship boxes 1 and 2")
    print(f"The warehouse, two boxes shipped: {small_s * 1000:.1f} ms")
    met = small_s <= LIMIT_S
    with tempfile.TemporaryDirectory() as scratch:
        grids = {size: write_grid(Path(scratch, str(size)), size) for size in (50, 500)}
        for label, task in (
            ("One box, a plan of one length", lambda size: "take box 1 to z 4"),
            ("One box, corner to corner", lambda size: f"take box 1 to z {size // 2 - 1}"),
        ):
            (few_s, few_mb), (many_s, many_mb) = (measure(grids[n], task(n)) for n in grids)
            print(
                f"{label}: {few_s * 1000:.1f} ms and {few_mb:.2f} MB with 50 objects; "
                f"{many_s / few_s:.1f} and {many_mb / few_mb:.1f} times those with 500"
            )
            met &= max(many_s / few_s, many_mb / few_mb) <= MOST_TIMES
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
