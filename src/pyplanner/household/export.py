"""Writing a robot task as HDDL files that other planners can read."""

from __future__ import annotations

import dataclasses
import re
from collections import Counter
from pathlib import Path

from pyplanner.household.model import DOMAIN_FILE, action_model
from pyplanner.htn import Fact, Literal, Problem, write_problem
from pyplanner.htn.conditions import And, conjuncts, substitute
from pyplanner.world.ids import whole_id


def dump_hddl(problem: Problem, folder: Path) -> None:
    """Write `domain.hddl` and `problem.hddl`, with a legend of the objects' ids."""
    counts: Counter[str] = Counter()
    names = {}
    for key in problem.objects:
        own_part = key.removeprefix(whole_id(key))
        stem = re.sub("[^a-z]", "", own_part.lower()) or "thing"
        counts[stem] += 1
        names[key] = f"{stem}{counts[stem]}"

    def rename(fact: Fact) -> Fact:
        return (fact[0], *substitute(fact[1:], names))

    literals = (part for part in conjuncts(problem.goal) if isinstance(part, Literal))
    plain = dataclasses.replace(
        problem,
        objects={names[key]: kind for key, kind in problem.objects.items()},
        init=frozenset(map(rename, problem.init)),
        tasks=tuple(map(rename, problem.tasks or ())),
        goal=And(tuple(Literal(rename(part.fact), part.positive) for part in literals)),
        name="robot-task",
    )
    legend = "".join(f"; {name} is {key}\n" for key, name in names.items())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "domain.hddl").write_bytes(DOMAIN_FILE.read_bytes())
    (folder / "problem.hddl").write_text(
        legend + write_problem(plain, action_model()), encoding="utf-8"
    )
