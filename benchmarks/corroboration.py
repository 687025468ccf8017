"""How often a model's goal is acted on unasked, when it is the true one and when it is not.

    python benchmarks/corroboration.py DATA --part report

The grammar is off, so each sentence of `reworded` goes to a scripted model. That answers with the
row's true goal, and then with goals that differ from it in one way, as a small model's do.
"""

from __future__ import annotations

import argparse
import collections
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from commands import rows_of

from pyplanner.core.conditions import Condition, Goal, Predicate
from pyplanner.core.model import Reply
from pyplanner.errors import PlannerError
from pyplanner.goals import condition_to_dict
from pyplanner.household.language.fallback import reply_for
from pyplanner.household.language.reader import HouseholdReader
from pyplanner.language.settings import LanguageSettings
from pyplanner.world import WorldState, kinds
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.tasks.rows import read_case

TREATMENTS = (Predicate.HEATED, Predicate.COOLED, Predicate.WASHED)


class Fixed:
    """A model that finds one goal in any text."""

    provider = name = "scripted"

    def __init__(self, goal: Goal) -> None:
        self._text = reply_for([*map(condition_to_dict, goal)])

    def chat(self, *_: object, **__: object) -> Reply:
        return Reply(self._text)


def mistakes(
    sentence: str, goal: Goal, world: WorldState, draw: random.Random
) -> Iterator[tuple[str, Goal]]:
    subject, last = goal[0].subject, goal[-1]
    used = {name for condition in goal for thing in condition.things for name in thing.types}
    used |= {"Floor", "Sink", "Bathtub"}

    def changed(old, **fields) -> Goal:
        def new(thing):
            return replace(thing, **fields) if thing == old else thing

        return tuple(replace(c, subject=new(c.subject), target=new(c.target)) for c in goal)

    for role, thing, portable in (("object", subject, True), ("place", last.target, False)):
        fitting = (
            o for o in world.objects if o.pickupable == portable and (portable or o.receptacle)
        )
        others = sorted({obj.object_type for obj in fitting} - used) if thing else []
        said = [name for name in others if kinds.words(name).split()[-1] in sentence.lower()]
        if others:
            yield f"another {role}", changed(thing, types=(draw.choice(others),))
        if said:
            yield f"another {role} of the sentence", changed(thing, types=(said[0],))
    if last.target:
        yield "held, not put", (*goal[:-1], Condition(Predicate.HELD, last.subject))
        yield "negated", (*goal[:-1], replace(last, negated=True))
        yield "another count", changed(subject, count=3 - subject.count)
    if goal[1:]:
        at = draw.randrange(len(goal) - (last.predicate is Predicate.NEAR))
        yield "a condition less", goal[:at] + goal[at + 1 :]
    extra = [one for one in TREATMENTS if all(c.predicate is not one for c in goal)]
    yield "a condition more", (Condition(draw.choice(extra), subject), *goal)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The folder with commands/ and scenes/.")
    parser.add_argument("--part", choices=("tune", "report", "all"), default="report")
    args = parser.parse_args()
    reader, draw = HouseholdReader(LanguageSettings(grammar=False)), random.Random(1)
    tried, taken = collections.Counter(), collections.Counter()
    with Bench({"scene_dir": str(args.data / "scenes")}) as bench:
        for number, row in enumerate(rows_of(args.data, "reworded", args.part)):
            kept = {key: row[key] for key in row.keys() - {"source_label", "style"}}
            case = read_case(kept, "reworded", number)
            world, true = bench.stage(case), case.label.goal
            for kind, goal in (("true", true), *mistakes(case.instruction, true, world, draw)):
                tried[kind] += 1
                try:
                    reader.read(case.instruction, world, model=Fixed(goal))
                except PlannerError:
                    continue
                taken[kind] += 1
    for counts in (tried, taken):
        counts["all mistakes"] = counts.total() - counts["true"]
    for kind, count in tried.items():
        print(f"{kind}: {taken[kind]} of {count} acted on unasked ({taken[kind] / count:.1%})")


if __name__ == "__main__":
    main()
