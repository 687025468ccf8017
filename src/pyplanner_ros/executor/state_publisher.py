"""Publishing states: what changed for the nodes, and whole states for whoever else listens."""

from __future__ import annotations

import dataclasses
import threading
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs
from std_msgs.msg import Empty

from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert.cdr import encode
from pyplanner_ros.convert.updates import EMPTY, update_to_msg
from pyplanner_ros.convert.wire import StateEncoder
from pyplanner_ros.convert.world import StateId


class _Stream:
    """One state topic and its updates. `shown` is the sequence number of its last whole state."""

    def __init__(self, node: Any, topic: str, boot_id: str) -> None:
        self.updates = node.create_publisher(msgs.StateUpdate, f"{topic}_updates", qos.LATCHED)
        self.whole = node.create_publisher(msgs.WorldState, topic, qos.LATCHED)
        self.encoder = StateEncoder(boot_id)
        self.world = EMPTY
        self.shown = 0

    def send(self, world: WorldState, update: bytes) -> None:
        self.world = world
        self.updates.publish(update)

    @property
    def wanted_whole(self) -> bool:
        return bool(
            self.whole.get_subscription_count() or not self.updates.get_subscription_count()
        )


class StatePublisher:
    """Numbers each state and publishes it. Any thread may call it.

    `observed_state_updates` and `world_state_updates` get every change, and a whole state on a
    `state_request`. `observed_state` and `world_state` get every state too, except while the robot
    is `busy` and all who listen read the updates. `listeners` are called with each true state.
    """

    def __init__(
        self,
        node: Any,
        boot_id: str,
        truth: Callable[[], WorldState] | None,
        busy: Callable[[], bool],
    ) -> None:
        self.listeners: list[Callable[[WorldState], object]] = []
        self.lock = threading.RLock()
        """Hold it to read a state and publish it with no other in between."""
        self._clock = node.get_clock()
        self._read_truth, self._busy = truth, busy
        self._id = StateId(boot_id)
        self._stamp = self._clock.now().to_msg()
        self._robot_epoch: int | None = None
        self._observed = _Stream(node, "observed_state", boot_id)
        self._truth = _Stream(node, "world_state", boot_id)
        node.create_subscription(Empty, "state_request", self._on_request, qos.REQUESTS)

    @property
    def latest(self) -> StateId:
        """Names the state that was published last."""
        return self._id

    @property
    def observed(self) -> WorldState:
        """That state, as the robot knows it."""
        return self._observed.world

    @property
    def updates_are_read(self) -> bool:
        return bool(self._observed.updates.get_subscription_count())

    def publish(
        self,
        observed: WorldState,
        *,
        reset: bool = False,
        cite: Callable[[StateId], object] = lambda state: None,
    ) -> StateId:
        """The epoch rises after a `reset`, and whenever the robot's own epoch changes.

        `cite` is called as soon as the planner's copy is out, so that it waits for no other reader.
        """
        truth = self._read_truth() if self._read_truth else observed
        with self.lock:
            boot_id, epoch, sequence = self._id
            epoch += reset or observed.epoch != self._robot_epoch
            known = dataclasses.replace(observed, epoch=epoch, sequence=sequence + 1)
            self._stamp = self._clock.now().to_msg()
            alike = self._observed.world is self._truth.world
            update = self._serialise(self._observed.world, known)
            self._observed.send(known, update)
            self._id, self._robot_epoch = StateId(boot_id, epoch, sequence + 1), observed.epoch
            cite(self._id)
            true = dataclasses.replace(truth, epoch=epoch, sequence=sequence + 1)
            true = known if true == known else true  # So that equal states are encoded once.
            alike = alike and true is known
            self._truth.send(true, update if alike else self._serialise(self._truth.world, true))
            self.catch_up()
            for listener in self.listeners:
                listener(truth)
            return self._id

    def catch_up(self) -> None:
        """Publish the whole states that were left out, if they are wanted now."""
        with self.lock:
            encoded: tuple[WorldState, bytes] | None = None
            for stream in (self._observed, self._truth):
                world = stream.world
                if stream.shown < world.sequence and (not self._busy() or stream.wanted_whole):
                    if encoded is None or encoded[0] is not world:
                        encoded = world, stream.encoder.encode(world, self._stamp)
                    stream.whole.publish(encoded[1])
                    stream.shown = world.sequence

    def _on_request(self, _: Empty) -> None:
        with self.lock:
            if self._id.sequence:
                known, true = self._observed.world, self._truth.world
                whole = self._serialise(EMPTY, known)
                self._observed.send(known, whole)
                self._truth.send(true, whole if true is known else self._serialise(EMPTY, true))

    def _serialise(self, base: WorldState, world: WorldState) -> bytes:
        msg = update_to_msg(base, world, self._id.boot_id)
        msg.header.stamp = self._stamp
        return encode(msg)
