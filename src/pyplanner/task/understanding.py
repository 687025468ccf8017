"""Where a task's goal comes from: the request itself, the grammar, or a model."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Goal, Thing
from pyplanner.language import Interpreter
from pyplanner.models.protocol import Model
from pyplanner.task.journal import Journal
from pyplanner.task.result import Phase
from pyplanner.world import WorldObject


def understand(
    journal: Journal,
    interpreter: Interpreter,
    model: Callable[[], Model] | None,
    deadline: Deadline,
    *,
    required: bool,
) -> Goal:
    """The goal of a task. Unless one is `required`, a sentence that cannot be read gives none."""
    request = journal.request
    pinned = journal.world.by_id.get(request.target_object_id)
    if request.target_object_id and pinned is None:
        message = f"The scene has no object with the id {request.target_object_id[:200]!r}."
        raise PlannerError(ErrorCode.MISSING_OBJECT, message)
    if request.goal or not request.task.strip():
        return _pin(request.goal, pinned) if pinned else request.goal
    with journal.thinking(Phase.UNDERSTANDING):
        try:
            reading = interpreter.read(
                request.task,
                journal.world,
                model=model() if model else None,
                deadline=deadline,
                answer=request.answer,
                target_object_id=request.target_object_id,
            )
        except PlannerError as error:
            if required or error.code is not ErrorCode.NOT_UNDERSTOOD:
                raise
            return ()
    journal.assume(reading.assumptions)
    journal.metrics.extra["read_by"] = reading.source
    return reading.goal


def _pin(goal: Goal, obj: WorldObject) -> Goal:
    """Narrow each description of one object that `obj` fits to `obj` alone."""

    def narrow(thing: Thing | None) -> Thing | None:
        if thing and thing.admits(obj) and thing.count == 1 and not (thing.every or thing.tag):
            return dataclasses.replace(thing, ids=(obj.object_id,))
        return thing

    return tuple(
        dataclasses.replace(c, subject=narrow(c.subject), target=narrow(c.target)) for c in goal
    )
