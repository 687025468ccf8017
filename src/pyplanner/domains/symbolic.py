"""The `symbolic` backend: a robot whose world is the model itself."""

from __future__ import annotations

import dataclasses

from pyplanner import htn
from pyplanner.core.domain import SYMBOLIC
from pyplanner.core.protocols import StepReport
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.steps import resolve
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState


class SymbolicRobot:
    """Each step that can run has exactly its modelled effects. `world` may be set between steps."""

    backend = SYMBOLIC

    def __init__(self, model: htn.Domain, first: WorldState) -> None:
        self._model = model
        self._first = self.world = dataclasses.replace(first, backend=SYMBOLIC, epoch=1)

    def truth(self) -> WorldState:
        return self.world

    def observe(self, deadline: Deadline) -> WorldState:
        return self.world

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        """Go back to the problem's first state, which is the only scene."""
        if scene not in ("", self._first.scene):
            message = f"This domain has one scene, {self._first.scene}, and no {scene[:100]!r}."
            raise PlannerError(ErrorCode.UNKNOWN_SCENE, message)
        self.world = dataclasses.replace(self._first, epoch=self.world.epoch + 1)
        return self.world

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        deadline.check()
        world = self.world = dataclasses.replace(self.world, sequence=self.world.sequence + 1)
        try:
            action = resolve(step, self._model, world)
        except PlannerError as error:
            return StepReport(world, ErrorCode.UNSUPPORTED, error.message)
        state = ObservedState(self._model, world)
        if unmet := state.unmet(state.facts, action):
            return StepReport(world, ErrorCode.PRECONDITION, f"{state.complaint(unmet)}.")
        self.world = dataclasses.replace(world, facts=state.apply(world.facts, action))
        return StepReport(self.world)

    def close(self) -> None:
        """There is nothing to release."""
