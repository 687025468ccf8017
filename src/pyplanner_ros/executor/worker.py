"""The one thread that touches the robot, and publishes its states."""

from __future__ import annotations

import dataclasses
import queue
import threading
import traceback
from collections.abc import Callable
from typing import Any

from pyplanner_msgs import msg as msgs

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert.wire import StateEncoder
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.spinning import STOP_TIMEOUT_S


class Worker:
    """Runs jobs one at a time, so that the node's callbacks never wait for the robot."""

    def __init__(self, logger: Any) -> None:
        self._logger = logger
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="robot", daemon=True)
        self._thread.start()

    def submit(
        self, job: Callable[[], object], on_error: Callable[[PlannerError], object] | None = None
    ) -> None:
        """Queue a job. Whatever it raises goes to `on_error` as a `PlannerError`, or is logged."""
        report = on_error or (lambda error: self._logger.error(error.message))

        def guarded() -> None:
            try:
                job()
            except PlannerError as error:
                report(error)
            except Exception as error:
                self._logger.error(traceback.format_exc())
                report(PlannerError(ErrorCode.INTERNAL, f"The executor failed: {error!r}"))

        self._jobs.put(guarded)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(STOP_TIMEOUT_S)


class StatePublisher:
    """Numbers each state and publishes it on `observed_state` and `world_state`.

    Call it from the worker's thread. `listeners` are called there with each true state.
    """

    def __init__(self, node: Any, boot_id: str, truth: Callable[[], WorldState] | None) -> None:
        self.listeners: list[Callable[[WorldState], object]] = []
        self._clock = node.get_clock()
        self._truth = truth
        self._id = StateId(boot_id)
        self._robot_epoch: int | None = None
        self._encoders = StateEncoder(boot_id), StateEncoder(boot_id)
        self._observed = node.create_publisher(msgs.WorldState, "observed_state", qos.LATCHED)
        self._world = node.create_publisher(msgs.WorldState, "world_state", qos.LATCHED)

    @property
    def latest(self) -> StateId:
        """Names the state that was published last."""
        return self._id

    def publish(self, observed: WorldState, *, reset: bool = False) -> StateId:
        """The epoch rises after a `reset`, and whenever the robot's own epoch changes."""
        boot_id, epoch, sequence = self._id
        epoch += reset or observed.epoch != self._robot_epoch
        self._id, self._robot_epoch = StateId(boot_id, epoch, sequence + 1), observed.epoch
        truth = self._truth() if self._truth else observed
        stamp = self._clock.now().to_msg()
        data = self._encoders[0].encode(self._numbered(observed), stamp)
        self._observed.publish(data)
        if truth != observed:
            data = self._encoders[1].encode(self._numbered(truth), stamp)
        self._world.publish(data)
        for listener in self.listeners:
            listener(truth)
        return self._id

    def _numbered(self, world: WorldState) -> WorldState:
        return dataclasses.replace(world, epoch=self._id.epoch, sequence=self._id.sequence)
