"""Following a goal of formulas through a stream of states."""

from __future__ import annotations

from collections.abc import Iterator

from pyplanner import htn
from pyplanner.core.condition_text import describe
from pyplanner.core.conditions import Condition, Goal
from pyplanner.core.verdict import Evidence, Verdict
from pyplanner.domains.formulas import formula_of
from pyplanner.domains.observed import ObservedState, typed_objects
from pyplanner.domains.roles import Roles
from pyplanner.errors import PlannerError
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c
from pyplanner.world import WorldState

_FACTS_SHOWN = 5


class FormulaTracker:
    """Decides from reported facts alone whether a goal has been reached, in one task.

    The stages must be reached in order. An earlier condition must still hold at the end, unless it
    is the robot's own position or a later one displaces it.
    """

    def __init__(self, roles: Roles, goal: Goal = ()) -> None:
        self._roles, self._goal = roles, goal
        self._world: WorldState | None = None
        self._formulas: dict[Condition, htn.Condition] = {}
        self._reached: list[dict[Condition, Evidence]] = []

    @property
    def goal(self) -> Goal:
        return self._goal

    def set_goal(self, goal: Goal) -> None:
        if goal != self._goal:
            self._goal, self._reached = goal, []
            self._advance()

    def observe(self, world: WorldState) -> None:
        last, self._world = self._world, world
        if last and last.epoch != world.epoch:
            self._reached = []
        if last and last.objects != world.objects:
            self._formulas = {}
        self._advance()

    def pending(self) -> list[htn.Condition]:
        """What must hold at each stage that is still ahead. The last stage always is."""
        stages = self._stages()[len(self._reached) :]
        return [c.And(tuple(map(self._formula, stage))) for stage in stages]

    def verdict(self) -> Verdict:
        world = self._world
        if world is None:
            return Verdict()
        if not self._goal:
            return Verdict(epoch=world.epoch, sequence=world.sequence)
        stages = self._stages()
        found = {key: item for reached in self._reached for key, item in reached.items()}
        found |= self._evidence(stages[len(self._reached)], world)
        evidence = tuple(
            found.get(one) or Evidence(describe(one), False, "An earlier stage was not reached")
            for one in self._goal
        )
        return Verdict(all(item.holds for item in evidence), evidence, world.epoch, world.sequence)

    def _advance(self) -> None:
        world = self._world
        for stage in self._stages()[len(self._reached) : -1] if world else ():
            assert world
            found = self._evidence(stage, world, f" (in state {world.sequence})")
            if not all(item.holds for item in found.values()):
                return
            self._reached.append(found)

    def _stages(self) -> list[Goal]:
        stages: list[Goal] = []
        for number in sorted({condition.stage for condition in self._goal}):
            own = tuple(condition for condition in self._goal if condition.stage == number)
            earlier = stages[-1] if stages else ()
            stages.append((*(one for one in earlier if not self._is_displaced(one, own)), *own))
        return stages

    def _is_displaced(self, earlier: Condition, later: Goal) -> bool:
        type_of = typed_objects(self._world) if self._world else {}
        try:
            olds = list(_literals(self._formula(earlier), type_of))
            news = [new for one in later for new in _literals(self._formula(one), type_of)]
        except PlannerError:
            return False
        return any(self._roles.displaces(new, old, type_of) for old in olds for new in news)

    def _formula(self, condition: Condition) -> htn.Condition:
        if condition not in self._formulas:
            objects = typed_objects(self._world) if self._world else {}
            self._formulas[condition] = formula_of(condition, self._roles.model, objects)
        return self._formulas[condition]

    def _evidence(
        self, stage: Goal, world: WorldState, when: str = ""
    ) -> dict[Condition, Evidence]:
        state, found = ObservedState(self._roles.model, world), {}
        for condition in stage:
            try:
                formula = self._formula(condition)
            except PlannerError as error:  # An object of the goal is no longer reported.
                found[condition] = Evidence(describe(condition), False, error.message)
                continue
            holds = state.shows(formula)
            shown = list(state.witnesses(formula) if holds else state.explain(state.facts, formula))
            detail = _observed(shown) if holds else state.complaint(shown)
            ids = dict.fromkeys(key for one in shown for key in one.fact[1:] if key in world.by_id)
            found[condition] = Evidence(describe(condition), holds, detail + when, tuple(ids))
        return found


def _observed(literals: list[Literal]) -> str:
    listed = ", ".join(
        f"{c.show(one.fact)} is {'true' if one.positive else 'false'}"
        for one in literals[:_FACTS_SHOWN]
    )
    more = f" and {len(literals) - _FACTS_SHOWN} more" if literals[_FACTS_SHOWN:] else ""
    return listed + more or "No object is of that type"


def _literals(formula: htn.Condition, type_of: dict[str, str]) -> Iterator[Literal]:
    """The literals of a formula. The types of its variables are added to `type_of`."""
    match formula:
        case Literal():
            yield formula
        case c.And(parts) | c.Or(parts):
            for part in parts:
                yield from _literals(part, type_of)
        case c.Imply(_, conclusion):
            yield from _literals(conclusion, type_of)
        case c.Forall(variables, body) | c.Exists(variables, body):
            type_of |= {variable.name: variable.type for variable in variables}
            yield from _literals(body, type_of)
