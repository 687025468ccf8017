"""Measure the embedded simulator against recordings of AI2-THOR. Exits 1 if a target is missed."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pyplanner.errors import PlannerError, invalid
from thor_sim_bridge.fidelity.fetching import fetch_everything
from thor_sim_bridge.fidelity.replay import replay_runs
from thor_sim_bridge.fidelity.visibility import compare_start_poses
from thor_sim_bridge.scenes import BUILT_IN_ROOMS, default_scene_dir, list_scenes


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m thor_sim_bridge.fidelity", description=__doc__)
    parser.add_argument(
        "--scene-dir",
        type=Path,
        default=default_scene_dir(),
        help="the recorded scenes (default: the cache of `pyplanner data fetch`)",
    )
    parser.add_argument("--run-dir", type=Path, help="recorded runs to replay (default: none)")
    parser.add_argument("--scenes", nargs="+", metavar="NAME", help="only these scenes")
    args = parser.parse_args(argv)
    try:
        names = args.scenes or list_scenes(args.scene_dir)[len(BUILT_IN_ROOMS) :]
        if not names:
            raise invalid(f"{args.scene_dir} has no scenes. Run `pyplanner data fetch`.")
        met = [
            _report_runs(args.run_dir, args.scene_dir),
            _report_visibility(names, args.scene_dir),
            _report_fetching(names, args.scene_dir),
        ]
    except PlannerError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if all(met) else 1


def _report_runs(run_dir: Path | None, scene_dir: Path) -> bool:
    if run_dir is None:
        print("Recorded runs: not replayed, as no --run-dir was given")
        return True
    tally = replay_runs(run_dir, scene_dir)
    seen = tally.visibility
    print(f"Recorded runs: {tally.runs}")
    met = [
        _figure("same success flag", tally.same_success, tally.steps, 1.0),
        _figure("same inventory", tally.same_inventory, tally.steps, 1.0),
        _figure("state changes reproduced", tally.same_changes, tally.changes, 0.95),
    ]
    print(f"  state changes that were not recorded: {tally.extra_changes}")
    print(f"  visibility on the way: precision {seen.precision:.3f}, recall {seen.recall:.3f}")
    _list(tally.differences)
    return all(met)


def _report_visibility(names: Sequence[str], scene_dir: Path) -> bool:
    seen = compare_start_poses(names, scene_dir)
    print(f"Visibility at the start pose of {len(names)} scenes, Floor excluded")
    precise = _figure("precision", seen.both, seen.both + seen.only_here, 0.85)
    complete = _figure("recall", seen.both, seen.both + seen.only_recorded, 0.85)
    return precise and complete


def _report_fetching(names: Sequence[str], scene_dir: Path) -> bool:
    print(f"Fetching every pickupable object in {len(names)} scenes", flush=True)
    tally = fetch_everything(names, scene_dir)
    met = _figure("delivered", tally.delivered, tally.objects, 0.97)
    _list(tally.misses)
    return met


def _figure(name: str, count: int, total: int, target: float) -> bool:
    share = count / max(total, 1)
    verdict = "met" if share >= target else "MISSED"
    print(f"  {name}: {count} of {total} ({share:.1%}); target {target:.0%} {verdict}")
    return share >= target


def _list(lines: Sequence[str]) -> None:
    for line in lines:
        print(f"    {line}")


if __name__ == "__main__":
    sys.exit(main())
