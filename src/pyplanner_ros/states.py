"""The recent states of one topic, for a reader that has been told which one to wait for."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs

from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert.wire import StateDecoder
from pyplanner_ros.convert.world import StateId


class RecentStates:
    """Subscribes to a state topic. `on_state` is called after each state; any thread may read."""

    def __init__(self, node: Any, topic: str, on_state: Callable[[], object]) -> None:
        self._decoder = StateDecoder()
        self._on_state = on_state
        self._states: deque[tuple[StateId, WorldState]] = deque(maxlen=qos.EVERY_LATCHED.depth)
        node.create_subscription(msgs.WorldState, topic, self._take, qos.EVERY_LATCHED, raw=True)

    def _take(self, data: bytes) -> None:
        self._states.append(self._decoder.decode(data))
        self._on_state()

    @property
    def latest(self) -> WorldState | None:
        return self._states[-1][1] if self._states else None

    def since(self, cited: StateId) -> list[WorldState]:
        """The cited state and the later ones of the same executor, oldest first."""
        return [world for state, world in self._states.copy() if state.reaches(cited)]

    def find(self, cited: StateId) -> WorldState | None:
        """The cited state or, if it was missed, the next one. None until either has arrived."""
        return next(iter(self.since(cited)), None)
