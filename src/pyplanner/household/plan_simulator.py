"""The action model run ahead of the robot, with the means to repair what a step lacks."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pyplanner.deadline import Deadline
from pyplanner.household.achievers import task_for
from pyplanner.household.facts import encode, typed
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.model import action_model
from pyplanner.household.scope import Scope
from pyplanner.htn import (
    Fact,
    Literal,
    Problem,
    SearchLimitError,
    Simulator,
    UnsolvableError,
    solve,
)
from pyplanner.world import WorldState

_MAX_NODES = 2000
_MAX_ROUNDS = 8
_DECISIONS = ("filled", "contains", "dirty", "washed")
"""To empty, fill or wash a thing is for the plan's author to decide."""


def mechanical(literal: Literal) -> bool:
    """Whether routine steps can make a literal hold, with no decision about the task."""
    return literal.fact[0] not in _DECISIONS and task_for(literal, as_means=True) is not None


class PlanSimulator:
    """A predicted state, which actions advance."""

    def __init__(self, world: WorldState, known: Scope, latches: Latches) -> None:
        self.objects = known.objects
        self.state = frozenset(encode(world, self.objects, latches) | known.resting_places)
        self._types = typed(self.objects)
        self._simulator = Simulator(action_model(), self._types)
        self._adrift = False

    @property
    def held(self) -> str:
        return next((fact[1] for fact in self.state if fact[0] == "holding"), "")

    def drift(self) -> None:
        """After a bare move or turn, what is in reach is unknown until the robot navigates."""
        self._adrift = True

    def unmet(self, action: Fact) -> list[Literal]:
        unmet = self._simulator.unmet(self.state, action)
        return [literal for literal in unmet if not (self._adrift and literal.fact[0] == "at")]

    def effects(self, action: Fact) -> list[Literal]:
        change = self._simulator.change(self.state, action)
        return [
            *map(Literal, sorted(change.add)),
            *(Literal(f, False) for f in sorted(change.delete)),
        ]

    def is_idle(self, action: Fact) -> bool:
        """Whether all that an action would bring about is already so."""
        effects = self.effects(action)
        incidental = ("at", "released", "thrown")
        return all(
            (effect.fact in self.state) == effect.positive
            for effect in effects
            if effect.fact[0] not in incidental or (effect.positive and effect.fact[0] != "at")
        )

    def apply(self, action: Fact) -> None:
        self.state = self._simulator.apply(self.state, action)
        self._adrift &= action[0] != "navigate"

    def prepare(
        self, action: Fact, avoid: Collection[Fact], deadline: Deadline
    ) -> list[Fact] | None:
        """Apply and return routine actions after which `action` can run; or change nothing."""
        start = self.state, self._adrift
        inserted: list[Fact] = []
        for _ in range(_MAX_ROUNDS):
            unmet = self.unmet(action)
            if not unmet:
                return inserted
            remedy = self._remedy(unmet, avoid, deadline)
            if not remedy:
                break
            for routine in remedy:
                self.apply(routine)
            inserted += remedy
        self.state, self._adrift = start
        return None

    def _remedy(
        self, unmet: Sequence[Literal], avoid: Collection[Fact], deadline: Deadline
    ) -> Sequence[Fact]:
        task = task_for(unmet[0], as_means=True)
        if task is None or not all(map(mechanical, unmet)):
            return ()
        problem = Problem(objects=self._types, init=self.state, tasks=(task,))
        try:
            plan = solve(
                action_model(),
                problem,
                deadline=deadline,
                forbidden=set(avoid),
                max_nodes=_MAX_NODES,
            )
        except (UnsolvableError, SearchLimitError):
            return ()
        return plan.actions
