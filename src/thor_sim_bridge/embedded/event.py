"""The result of a step, with the attributes of ``ai2thor.server.Event``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from thor_sim_bridge.embedded.state import State


class Event:
    """An action's outcome and the world after it. It is falsy if the action failed."""

    def __init__(self, metadata: dict[str, Any], state: State, request: Mapping[str, Any]) -> None:
        self.metadata = metadata
        self.frame = self.depth_frame = None

    def __bool__(self) -> bool:
        return bool(self.metadata["lastActionSuccess"])
