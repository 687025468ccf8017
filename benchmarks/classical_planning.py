"""Times the classical planner on warehouses of 16, 50 and 500 objects.

    PYTHONPATH=test python benchmarks/classical_planning.py

Times are CPU times from a loaded problem to a plan, and medians over five seeds. Exits 1 if the
smallest takes over 50 ms, or if 500 objects take over 12 times the time or memory of 50.
"""

from __future__ import annotations

import statistics
import sys
import time
import tracemalloc

from pyplanner import htn
from support.logistics import OPEN_FLOOR, WITH_AISLES, depot

LAYOUTS = {
    "A grid of aisles": (WITH_AISLES, None),
    "One long aisle": (WITH_AISLES, 500),
    "An open floor": (OPEN_FLOOR, None),
}


def measure(domain: htn.Domain, objects: int, columns: int | None) -> tuple[float, float]:
    """The median milliseconds and peak megabytes of fetching two boxes."""
    times, peaks = [], []
    for seed in range(5):
        problem = depot(objects, columns=columns, seed=seed)
        started = time.process_time()
        plan = htn.solve_classical(domain, problem)
        times.append(1000 * (time.process_time() - started))
        end = htn.replay(domain, problem, plan)
        assert htn.Simulator(domain, problem.objects).holds(end, problem.goal)
        tracemalloc.start()
        htn.solve_classical(domain, problem)
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    return statistics.median(times), statistics.median(peaks)


def main() -> int:
    print(
        "| Layout | 16 objects | 50 | 500 | 500 against 50: time, memory |\n|---|---|---|---|---|"
    )
    good = True
    for name, (domain, columns) in LAYOUTS.items():
        small, medium, large = sizes = [measure(domain, n, columns) for n in (16, 50, 500)]
        ratios = [big / little for big, little in zip(large, medium, strict=True)]
        cells = " | ".join(f"{ms:.0f} ms, {mb:.1f} MB" for ms, mb in sizes)
        print(f"| {name} | {cells} | {ratios[0]:.1f}, {ratios[1]:.1f} |")
        good &= small[0] <= 50 and max(ratios) <= 12
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
