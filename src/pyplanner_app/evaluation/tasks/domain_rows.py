"""The fields of a row that are written in a user's own domain: formulas, and its own actions."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from pyplanner import library
from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.core.task_state import TaskState
from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner.goals import Goal, goal_from_data
from pyplanner.methods.parsing import read_step
from pyplanner.world import WorldState
from pyplanner_app.evaluation.provenance import files_digest
from pyplanner_app.evaluation.scoring.formula import FormulaLabel

_LITERAL = re.compile(r"\((?P<negated>not \()?(?P<fact>[^()=][^()]*)\)\)?")
_FIRST_STATE_S = 60.0


class DomainRows:
    """Checks each name against the domain, so that no slip in a label is scored as a miss."""

    def __init__(self, name: str) -> None:
        self._name, self._version = name, files_digest(name)
        self._domain = library.load_domain({"domain": name})
        robot = self._domain.symbolic_robot()
        if robot is None:
            raise invalid(f"The domain {name} has no symbolic backend to run task sets on.")
        self._first = robot.observe(Deadline(_FIRST_STATE_S))

    def label(self, row: Mapping[str, Any], source: str) -> FormulaLabel | None:
        if other := row.keys() & {"task_type", "final_state"}:
            raise invalid(f"{min(other)} is the household's. Write the label as a `goal` formula.")
        goal = self._formulas(row.get("goal", []), source)
        return FormulaLabel(goal, self._name, self._version) if goal else None

    def setup(self, data: object, source: str) -> Goal:
        literals = self._formulas(data, source)
        if not all(_LITERAL.fullmatch(literal.value) for literal in literals):
            raise invalid("a set-up lists facts, each as (p a b) or (not (p a b)).")
        return literals

    def action(self, words: str) -> str | None:
        return self._domain.vocabulary.syntax.action_named(words)

    def steps(self, data: object) -> tuple[Step, ...]:
        entries = re.split(r"[,;\n]|(?<=\))\s*(?=\()", data) if isinstance(data, str) else data
        if not isinstance(entries, list):
            raise invalid("reference must be a list of steps.")
        steps = []
        for entry in (one for one in entries if str(one).strip()):
            is_record = isinstance(entry, Mapping) and isinstance(entry.get("arguments"), Mapping)
            step = read_step(entry, self._domain.vocabulary.syntax)
            if step is None or not (is_record or self._domain.ground_action(step, self._first)):
                raise invalid(f"{str(entry)[:80]!r} is not an action of the domain on its objects.")
            steps.append(step)
        return tuple(steps)

    def _formulas(self, data: object, source: str) -> Goal:
        written = goal_from_data([data] if isinstance(data, str) else data, source=source)
        state = TaskState(TaskRequest(), self._domain.tracker())
        state.observe(self._first)
        return self._domain.accept_goal(written, state).goal if written else ()


def facts_after(setup: Goal, world: WorldState) -> frozenset[tuple[str, ...]]:
    """A world's facts with those that `DomainRows.setup` gave added or removed."""
    facts = set(world.facts)
    for literal in filter(None, (_LITERAL.fullmatch(condition.value) for condition in setup)):
        (facts.discard if literal["negated"] else facts.add)(tuple(literal["fact"].split()))
    return frozenset(facts)
