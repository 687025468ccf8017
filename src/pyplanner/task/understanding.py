"""Where a task's goal comes from: the request itself, the grammar, or a model."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Goal, Thing
from pyplanner.language import Interpreter
from pyplanner.models.protocol import Model
from pyplanner.task.guard import Guard
from pyplanner.task.journal import Journal
from pyplanner.task.result import Phase
from pyplanner.world import WorldObject, WorldState

_ABOUT_THE_SCENE = (ErrorCode.MISSING_OBJECT, ErrorCode.NO_PLAN)


def understand(
    journal: Journal,
    interpreter: Interpreter,
    model: Callable[[], Model] | None,
    guard: Guard,
    deadline: Deadline,
    *,
    required: bool,
) -> None:
    """Give the journal its goal, or refuse it.

    Unless a goal is `required`, a sentence that cannot be read gives none.
    """
    request = journal.request
    pinned = journal.world.by_id.get(request.target_object_id)
    if request.target_object_id and pinned is None:
        message = f"The scene has no object with the id {request.target_object_id[:200]!r}."
        raise PlannerError(ErrorCode.MISSING_OBJECT, message)
    with journal.thinking(Phase.UNDERSTANDING):
        goal = _pin(request.goal, pinned) if pinned else request.goal
        if request.task.strip() and not goal:
            try:
                goal = _read(journal, interpreter, model() if model else None, deadline)
            except PlannerError as error:
                if error.code in _ABOUT_THE_SCENE:
                    guard.screen(_by_types(request.task, journal.world, interpreter, deadline))
                if required or error.code is not ErrorCode.NOT_UNDERSTOOD:
                    raise
        journal.tracker.set_goal(goal)
        guard.screen(goal)


def _read(
    journal: Journal, interpreter: Interpreter, model: Model | None, deadline: Deadline
) -> Goal:
    request = journal.request
    reading = interpreter.read(
        request.task,
        journal.world,
        model=model,
        deadline=deadline,
        answer=request.answer,
        target_object_id=request.target_object_id,
    )
    journal.assume(reading.assumptions)
    journal.metrics.extra["read_by"] = reading.source
    return reading.goal


def _by_types(task: str, world: WorldState, interpreter: Interpreter, deadline: Deadline) -> Goal:
    """What a sentence would ask if the scene had all that it names, for the rules to judge."""
    with contextlib.suppress(PlannerError):
        unbounded = dataclasses.replace(world, complete=False)
        return interpreter.read(task, unbounded, model=None, deadline=deadline).goal
    return ()


def _pin(goal: Goal, obj: WorldObject) -> Goal:
    """Narrow each description of one object that `obj` fits to `obj` alone."""

    def narrow(thing: Thing | None) -> Thing | None:
        if thing and thing.admits(obj) and thing.count == 1 and not (thing.every or thing.tag):
            return dataclasses.replace(thing, ids=(obj.object_id,))
        return thing

    return tuple(
        dataclasses.replace(c, subject=narrow(c.subject), target=narrow(c.target)) for c in goal
    )
