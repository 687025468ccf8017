"""Finding the object that an action names, and the checks that every object action starts with."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyplanner.errors import PlannerError
from thor_sim_bridge.embedded.actions.registry import (
    ACTIONS,
    Action,
    ActionError,
    Handler,
    parameters_of,
)
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.event import Event
from thor_sim_bridge.embedded.metadata import describe
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.picking import object_at


def existing(state: State, object_id: str) -> Body:
    """The object with this id."""
    if object_id not in state.bodies:
        raise ActionError(f"Object ID appears to be invalid: {object_id} is not in the scene.")
    return state.bodies[object_id]


def on_screen(state: State, x: float, y: float) -> Body:
    """The object drawn at a point of the frame, given from 0 to 1 from the top left."""
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise ActionError(f"ArgumentOutOfRangeException: x/y must be in [0:1], not ({x}, {y}).")
    metadata = describe(state, None, None, None, distances=False)
    try:
        object_id = object_at(Event(metadata, state, render=False, instances=True), x, y)
    except PlannerError as error:
        raise ActionError(error.message) from None
    if not object_id:
        raise ActionError(f"InvalidOperationException: No SimObject found at (x: {x}, y: {y}).")
    return state.bodies[object_id]


def _target(
    state: State, object_id: str | None, x: float | None, y: float | None, *, forced: bool
) -> Body:
    """The object to act on. Unless forced, it must be visible and not behind glass."""
    if object_id is not None:
        body = existing(state, object_id)
    elif x is not None and y is not None:
        body = on_screen(state, x, y)
    else:
        raise ActionError(
            "The action is missing the following arguments: objectId, or x and y.",
            "MissingArguments",
        )
    if not body.present or not (forced or body.id in state.visible()):
        raise ActionError(
            "NullReferenceException: Target object not found within the specified visibility."
        )
    if not (forced or state.visible()[body.id]):
        raise ActionError(f"{body.id} is visible but not interactable: glass is in the way.")
    return body


def object_action(*names: str) -> Callable[[Handler], Handler]:
    """Register a physical action whose handler takes the State and its checked target.

    The action accepts ``objectId`` or ``x`` and ``y``, ``forceAction``, and the handler's own
    keyword-only parameters, among which ``force_action`` may be.
    """

    def register(handler: Handler) -> Handler:
        own = parameters_of(handler)

        def run(
            state: State,
            *,
            object_id: str | None = None,
            x: float | None = None,
            y: float | None = None,
            force_action: bool = False,
            **arguments: Any,
        ) -> Any:
            if "forceAction" in own:
                arguments["force_action"] = force_action
            return handler(state, _target(state, object_id, x, y, forced=force_action), **arguments)

        accepted = {**parameters_of(run), **own}
        ACTIONS.update((name, Action(name, run, accepted, physical=True)) for name in names)
        return handler

    return register


def in_hand(state: State, verb: str) -> Body:
    """The held object."""
    if state.held is None:
        raise ActionError(f"Can't {verb} an object if Agent isn't holding anything.")
    return state.held
