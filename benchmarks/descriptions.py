"""Calibrates the floor and the margin with which a description is matched to a kind of thing.

    python benchmarks/descriptions.py

Alternate descriptions are for choosing the values and for reporting them. The match is made among
all types, without the help that a command's verb gives.
"""

from __future__ import annotations

import argparse
import collections
import sys
from pathlib import Path
from unittest import mock

from pyplanner.deadline import Deadline
from pyplanner.files import read_yaml
from pyplanner.household.language import everyday
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.language import encoder, matching
from pyplanner.language.descriptions import Describer
from pyplanner.language.vocabulary import Exchange
from pyplanner.language.words import split
from thor_sim_bridge import SimRobot
from thor_sim_bridge.settings import RobotSettings


def trials(model: encoder.Encoder):
    """Each description, the names that are right, its ranking, and the names in its room."""
    reader = everyday.tolerant_reader(Interpreter().lexicon)
    for room, entries in read_yaml(Path(__file__).with_suffix(".yaml")).items():
        robot = SimRobot(RobotSettings(scene=room))
        present = robot.observe(Deadline(60)).by_type.keys()
        robot.close()
        here = {name for name, types in everyday.described_types().items() if present & set(types)}
        describer = Describer(reader.vocabulary, reader.matcher, here.__contains__, Exchange())
        for names, descriptions in entries.items():
            right = set(names.split(", "))
            for text in descriptions:
                fits = describer.ranked(reader.vocabulary.marked(split(text)), model)
                yield text, right & here, fits, here


def verdict(right: set[str], fits: list[matching.Fit], here: set[str]) -> str:
    if not matching.is_sure(fits) or fits[0].name not in here:
        return "asked" if right else "rightly declined"
    return "right" if fits[0].name in right else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="Print the misses of the first half.")
    args = parser.parse_args()
    rows = list(trials(encoder.load() or sys.exit(encoder.remedy())))

    def tally(part: list) -> dict[str, int]:
        return dict(sorted(collections.Counter(verdict(*row[1:]) for row in part).items()))

    for floor in (0.45, 0.5, 0.55, 0.6, 0.65):
        for margin in (0.0, 0.02, 0.04, 0.06, 0.1):
            with mock.patch.multiple(matching, FLOOR=floor, MARGIN=margin):
                print(f"floor {floor:.2f} margin {margin:.2f}: {tally(rows[::2])}")
    print(f"Other half, at {matching.FLOOR} and {matching.MARGIN}: {tally(rows[1::2])}")
    for text, right, fits, here in rows[::2] if args.show else ():
        if (found := verdict(right, fits, here)) in ("asked", "wrong"):
            print(found, repr(text), [(fit.name, round(fit.score, 2)) for fit in fits[:3]])


if __name__ == "__main__":
    main()
