"""The recent states of one topic, for a reader that has been told which one to wait for."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs
from std_msgs.msg import Empty

from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert import cdr
from pyplanner_ros.convert.updates import EMPTY, update_from_msg
from pyplanner_ros.convert.wire import StateDecoder
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.optional_subscription import OptionalSubscription
from pyplanner_ros.peer import RESEND_S
from pyplanner_ros.timers import steady_timer


class RecentStates:
    """Follows a state topic. `on_state` is called after each state; any thread may read.

    It reads the topic's updates, and asks for a whole state whenever it has missed one. It
    subscribes to the topic itself only for an executor that sends no updates, since a subscriber
    makes any other encode the whole scene for each step.
    """

    def __init__(self, node: Any, topic: str, on_state: Callable[[], object]) -> None:
        self._on_state = on_state
        self._decoder = StateDecoder()
        self._states: deque[tuple[StateId, WorldState]] = deque(maxlen=qos.EVERY_LATCHED.depth)
        self._requests = node.create_publisher(Empty, "state_request", qos.REQUESTS)
        self._asking = steady_timer(node, RESEND_S, self._ask)
        self._lacking = False
        self._asked = 0
        self._whole = OptionalSubscription(
            node,
            lambda: node.create_subscription(
                msgs.WorldState, topic, self._take_whole, qos.EVERY_LATCHED, raw=True
            ),
        )
        updates = f"{topic}_updates"
        cdr.subscribe(node, msgs.StateUpdate, updates, self._take_update, qos.EVERY_LATCHED)

    @property
    def latest(self) -> WorldState | None:
        return self._states[-1][1] if self._states else None

    @property
    def latest_id(self) -> StateId:
        return self._states[-1][0] if self._states else StateId()

    def since(self, cited: StateId) -> list[WorldState]:
        """The cited state and the later ones of the same executor, oldest first."""
        if cited.boot_id and not cited.sends_updates:
            self._whole.want(True)
        found = []
        for state, world in reversed(self._states.copy()):
            if state.reaches(cited):
                found.append(world)
            elif state.boot_id == cited.boot_id:
                break
        return found[::-1]

    def find(self, cited: StateId) -> WorldState | None:
        """The cited state or, if it was missed, the next one. None until either has arrived."""
        return next(iter(self.since(cited)), None)

    def _take_whole(self, data: bytes) -> None:
        state, world = self._decoder.decode(data)
        if not state.sends_updates:
            self._add(state, world)

    def _take_update(self, msg: msgs.StateUpdate) -> None:
        state = StateId.from_msg(msg.id)
        self._whole.want(False)
        last = next((w for s, w in reversed(self._states) if s.boot_id == state.boot_id), EMPTY)
        if last.sequence >= state.sequence:
            return
        try:
            world = update_from_msg({0: EMPTY, last.sequence: last}[msg.base], msg)
        except KeyError:
            if not self._lacking:
                self._requests.publish(Empty())
                self._asking.reset()
                self._asked = 1
            self._lacking = True
            return
        if self._lacking:
            self._lacking = False
            self._asking.cancel()
        self._add(state, world)

    def _ask(self) -> None:
        """Ever more rarely, since a large scene takes the executor longer than one period."""
        self._asked += 1
        if self._asked in (2, 4) or self._asked % 8 == 0:
            self._requests.publish(Empty())

    def _add(self, state: StateId, world: WorldState) -> None:
        self._states.append((state, world))
        self._on_state()
