"""Write the search's tables of likely places and rooms, from iTHOR and ALFRED's tune rows."""

from __future__ import annotations

import argparse
import itertools
import json
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError
from pyplanner.files import read_text
from pyplanner.household.search.likelihood import ROOMS_FILE, TABLE_FILE, is_place
from pyplanner.world import WorldState, kinds
from thor_sim_bridge import RobotSettings, SimRobot

SCENES = [f"FloorPlan{room + n}" for room in (0, 200, 300, 400) for n in range(1, 31)]
DOUBT = 5
"""Each place is taken to have been searched in vain this many more times."""
HEADER = """\
# Where things tend to be: for each type, the chance in percent that one place of a type holds it.
# Counted by benchmarks/learn_places.py from the 120 iTHOR scenes (Allen Institute for AI) and from
# where the reference plans of ALFRED's training split (Shridhar et al., 2020) first pick it up.
"""
ROOMS_HEADER = """\
# Which rooms things tend to be in: for each type, the percentage of the rooms of a kind that have
# one. Counted by benchmarks/learn_places.py from the 120 iTHOR scenes (Allen Institute for AI).
"""

Sighting = tuple[str, set[str], WorldState]
"""A type, the types of the places where it was, and the scene."""


def in_scenes(worlds: dict[str, WorldState]) -> Iterator[Sighting]:
    """A thing that stands in no place counts for the nearest one that has no door."""
    for world in worlds.values():
        surfaces = [o for o in world.objects if is_place(o) and not o.openable]
        for name, objects in world.by_type.items():
            places = set()
            for obj in objects:
                gaps = sorted((o.ground_distance(obj.position), o.object_type) for o in surfaces)
                nearest = [other for _, other in gaps if other != name][:1]
                holders = [o.object_type for o in world.ancestors(obj) if is_place(o)]
                places.update(holders or nearest)
            yield name, places, world


def in_alfred(path: Path, worlds: dict[str, WorldState]) -> Iterator[Sighting]:
    names = {name.lower(): name for name in kinds.all_kinds()} | {"glassbottle": "Bottle"}
    rows = map(json.loads, read_text(path).splitlines())
    for row in {row["id"].partition("#")[0]: row for row in rows}.values():
        plan, handled = row["reference_plan"], set()
        for before, (action, *objects) in itertools.pairwise(plan):
            name, place = names.get(objects[0]), names.get(before[1])
            fetched = (before[0], action) == ("GotoLocation", "PickupObject")
            if fetched and name and place and name not in handled:
                yield name, {place}, worlds[row["scene"]]
            if action != "GotoLocation":
                handled.add(name)


def chances(sightings: Iterator[Sighting]) -> dict[str, dict[str, float]]:
    hits: dict[str, Counter[str]] = defaultdict(Counter)
    tries: dict[str, Counter[str]] = defaultdict(Counter)
    for name, places, world in sightings:
        hits[name].update(places)
        tries[name].update(obj.object_type for obj in world.objects if is_place(obj))
    return {
        name: {p: n / (tries[name][p] + DOUBT) for p, n in found.items() if tries[name][p]}
        for name, found in hits.items()
    }


def rooms_table(worlds: dict[str, WorldState]) -> str:
    rooms = [(world.room.room_type, world) for world in worlds.values() if world.room]
    totals = Counter(room_type for room_type, _ in rooms)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for room_type, world in rooms:
        for name in world.by_type:
            counts[name][room_type] += 1
    lines = []
    for name in sorted(counts):
        shares = (
            f"{kind}: {round(100 * n / totals[kind])}" for kind, n in counts[name].most_common()
        )
        lines.append(f"{name}: {{{', '.join(shares)}}}\n")
    return ROOMS_HEADER + "".join(lines)


def table(data: Path, worlds: dict[str, WorldState]) -> str:
    usual = chances(in_scenes(worlds))
    shuffled = chances(in_alfred(data / "alfred" / "tune.jsonl.gz", worlds))
    lines = []
    for name in sorted(usual):
        sources = [source[name] for source in (usual, shuffled) if name in source]
        percent = {
            place: round(100 * sum(source.get(place, 0) for source in sources) / len(sources))
            for place in sorted(set().union(*sources))
        }
        ranked = sorted(percent.items(), key=lambda item: -item[1])
        listed = ", ".join(f"{place}:_{value}" for place, value in ranked if value)
        lines += textwrap.wrap(f"{name}: {{{listed}}}", 100, subsequent_indent="  ")
    return HEADER + "\n".join(lines).replace(":_", ": ") + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with scenes/ and alfred/tune.jsonl.gz")
    try:
        data = parser.parse_args().data
        with SimRobot(RobotSettings(scene_dir=str(data / "scenes"))) as robot:
            worlds = {scene: robot.reset(scene, Deadline(60)) for scene in SCENES}
        TABLE_FILE.write_text(table(data, worlds), encoding="utf-8")
        ROOMS_FILE.write_text(rooms_table(worlds), encoding="utf-8")
    except PlannerError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
