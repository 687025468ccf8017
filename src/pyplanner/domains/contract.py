"""What the model says of one step: may it run now, and was its effect observed?"""

from __future__ import annotations

from pyplanner import htn
from pyplanner.core.steps import Step
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.steps import resolve
from pyplanner.domains.vocabulary import changes
from pyplanner.errors import PlannerError
from pyplanner.htn import Literal
from pyplanner.world import WorldState


class ActionContract:
    """Made from the state just before a step."""

    def __init__(self, step: Step, model: htn.Domain, before: WorldState) -> None:
        self._model, self._before = model, before
        self._effects: list[Literal] = []
        try:
            action = resolve(step, model, before)
        except PlannerError as error:
            self.unmet_precondition = error.message[0].lower() + error.message[1:].rstrip(".")
            return
        state = ObservedState(model, before)
        self.unmet_precondition = state.complaint(state.unmet(state.facts, action))
        change = state.change(state.facts, action)
        self._effects += map(Literal, sorted(change.add))
        self._effects += (Literal(fact, False) for fact in sorted(change.delete))

    def unmet_effect(self, after: WorldState) -> str:
        state = ObservedState(self._model, after)
        return state.complaint([effect for effect in self._effects if not state.shows(effect)])

    def observation(self, after: WorldState) -> str:
        return f"{changes(self._before, after) or 'No change was seen'}."
