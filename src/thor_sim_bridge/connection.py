"""What the skills need of a simulator: AI2-THOR's `step` and its events, under a deadline."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from pyplanner.deadline import Deadline
from pyplanner.world import Layout


class Event(Protocol):
    """The part of `ai2thor.server.Event` that is used here. Pictures are NumPy arrays."""

    @property
    def metadata(self) -> Mapping[str, Any]: ...

    @property
    def frame(self) -> Any: ...

    @property
    def depth_frame(self) -> Any: ...

    @property
    def instance_masks(self) -> Mapping[str, Any]: ...

    @property
    def third_party_camera_frames(self) -> Any: ...


class SceneFacts(NamedTuple):
    """What events do not say about a scene. A house has a `layout`, and a room a `room_type`."""

    name: str
    room_type: str
    layout: Layout


class Connection(Protocol):
    """A running simulator with a scene loaded."""

    @property
    def backend(self) -> str:
        """The name that results carry."""

    @property
    def controller(self) -> Any:
        """The object with AI2-THOR's own interface."""

    @property
    def scene(self) -> SceneFacts: ...

    @property
    def alive(self) -> bool:
        """Whether it can take another action. A connection that has died is never revived."""

    @property
    def event(self) -> Event:
        """The latest event, which outlives the simulator."""

    def wait_idle(self, deadline: Deadline) -> None:
        """Let an action that a cancel left running come to its end, or the simulator die of it."""

    def load(self, scene: str, deadline: Deadline, *, seed: int) -> None:
        """Load a scene afresh. `UNKNOWN_SCENE` leaves the present one as it is."""

    def step(self, action: Mapping[str, Any], deadline: Deadline) -> Event:
        """Run one action. Every refusal, also of a malformed action, is in the event."""

    def close(self) -> None: ...


def swings_blinds(action: Mapping[str, Any], event: Event) -> bool:
    """Whether an action would hang Unity (https://github.com/allenai/ai2thor/issues/1213)."""
    return action.get("action") in ("OpenObject", "CloseObject") and any(
        (obj["objectId"], obj["objectType"]) == (action.get("objectId"), "Blinds")
        for obj in event.metadata["objects"]
    )
