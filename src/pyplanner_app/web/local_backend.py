"""The console without ROS: the task loop and the simulator in this process."""

from __future__ import annotations

import contextlib
import dataclasses
import threading
from collections.abc import Callable, Mapping
from typing import Any

from pyplanner import library
from pyplanner.core.model import Image
from pyplanner.core.result import STEP_PHASES, Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import connect
from pyplanner.task.configuration import Configuration
from pyplanner_app.local import LOCAL_SETTINGS, LocalSystem
from pyplanner_app.web.backend import (
    Listener,
    Point,
    Snapshot,
    Submission,
    Waiting,
    is_thor,
    not_real_thor,
)
from pyplanner_app.web.local_queue import LocalQueue
from thor_sim_bridge import RobotSettings, SimRobot, camera, picking

_CLOSE_UP_S = 15.0


class LocalBackend:
    """Requests for real AI2-THOR get a second robot unless the configured one is that already."""

    attached = False

    def __init__(self, values: Mapping[str, Any], api_key: str = "") -> None:
        self._values = {k: v for cls in LOCAL_SETTINGS for k, v in vars(cls.pick(values)).items()}
        self._api_key = api_key
        self._home = self._shown = LocalSystem(self._values, api_key=api_key)
        self._configuration = self._home.runner.configuration
        library.lookup(self._configuration.task.method)
        self._robot_settings = robot = RobotSettings.pick(self._values)
        self._systems = {(robot.sim, robot.allow_fallback): self._home}
        self._floors: dict[tuple[LocalSystem, int], tuple[Point, ...]] = {}
        self._queue = LocalQueue()
        self._closing = Deadline(float("inf"))
        if robot.sim == "embedded":
            self._start(self._home, self._closing)
        else:  # Unity can take minutes, during which the page should say so.
            threading.Thread(target=self._start_quietly, daemon=True).start()

    def snapshot(self) -> Snapshot:
        system = self._shown
        robot = system.simulated
        if not isinstance(robot, SimRobot):
            return Snapshot(robot.truth())
        if not robot.alive:
            return Snapshot(fault=robot.fault or "The simulator is starting.")
        world = robot.truth()
        path = tuple((point.x, point.z) for point in robot.path)
        return Snapshot(world, self._floors.get((system, world.epoch), ()), path)

    def settings(self) -> Mapping[str, Any]:
        return self._values

    def has_key(self) -> bool:
        return connect(self._configuration.model, self._api_key).has_key

    def run(
        self, submission: Submission, deadline: Deadline, on_progress: Callable[[Progress], None]
    ) -> TaskResult:
        configuration = self._configured_for(submission)
        with self._queue.turn(submission.request, deadline):
            system = self._thor(submission, deadline) if submission.real_thor else self._home

            def report(progress: Progress) -> None:
                self._map_floor(system, deadline)
                on_progress(progress)
                if progress.phase in STEP_PHASES:
                    self._queue.hold(deadline.within(timeout_s))

            timeout_s = submission.request.timeout_s or configuration.task.task_timeout_s
            self._shown, system.runner.configuration = system, configuration
            try:
                result = system.run(submission.request, deadline=deadline, on_progress=report)
            finally:
                self._shown, system.runner.configuration = self._home, self._configuration
        return result

    def follow(self, listener: Listener) -> None:
        """No one else can send a task here."""

    def waiting(self) -> Waiting:
        return self._queue.waiting()

    def pause(self, paused: bool) -> None:
        self._queue.paused = paused

    def cancel_other(self, task_id: str) -> bool:
        return False

    def load(self, scene: str) -> None:
        self._home.simulated.reset(
            scene, self._closing.within(self._robot_settings.longest_start_s)
        )
        self._map_floor(self._home, self._closing)

    def picture(self, object_id: str) -> Image:
        robot = self._robot_with_camera()
        if object_id:
            return robot.close_up(object_id, self._closing.within(_CLOSE_UP_S))
        return camera.encode(robot.event.frame)  # Unlike `frame`, this does not wait for a walk.

    def object_at(self, x: float, y: float) -> str:
        return picking.object_at(self._robot_with_camera().event, x, y)

    def close(self) -> None:
        self._closing.cancel()
        for system in tuple(self._systems.values()):
            system.close()

    def _robot_with_camera(self) -> SimRobot:
        robot = self._shown.simulated
        if not isinstance(robot, SimRobot):
            raise PlannerError(ErrorCode.UNSUPPORTED, "This domain's robot has no camera.")
        if not robot.alive:
            raise PlannerError(ErrorCode.SIMULATOR_START, self.snapshot().fault)
        return robot

    def _configured_for(self, submission: Submission) -> Configuration:
        """A host that the request names gets the request's key or none, never one of ours."""
        options = submission.request.options
        chosen = {name: options[name] for name in ("provider", "model") if name in options}
        configuration = self._configuration.overridden(chosen)
        if submission.host:
            model = dataclasses.replace(
                configuration.model, host=submission.host, stored_keys=False
            )
            configuration = dataclasses.replace(configuration, model=model, api_key="")
        return dataclasses.replace(
            configuration, api_key=submission.api_key or configuration.api_key
        )

    def _thor(self, submission: Submission, deadline: Deadline) -> LocalSystem:
        for system in self._systems.values():
            if is_thor(system.simulated.backend) and system.robot.alive:
                return system
        key = ("ai2thor", submission.allow_fallback)
        if key not in self._systems:
            changes = {"sim": "ai2thor", "allow_fallback": submission.allow_fallback, "scene": ""}
            self._systems[key] = LocalSystem(self._values | changes, api_key=self._api_key)
        try:
            self._start(self._systems[key], deadline)
        except PlannerError as error:
            strict = error.code is ErrorCode.SIMULATOR_START and not submission.allow_fallback
            raise not_real_thor(error.message) if strict else error from None
        return self._systems[key]

    def _start(self, system: LocalSystem, deadline: Deadline) -> None:
        system.simulated.observe(deadline.within(self._robot_settings.longest_start_s))
        self._map_floor(system, deadline)

    def _start_quietly(self) -> None:
        with contextlib.suppress(PlannerError):  # The robot keeps the reason as its `fault`.
            self._start(self._home, self._closing)

    def _map_floor(self, system: LocalSystem, deadline: Deadline) -> None:
        """Once a scene, on the thread that drives the robot, so that no one else waits."""
        robot = system.simulated
        if not (isinstance(robot, SimRobot) and robot.alive):
            return
        if (key := (system, robot.epoch)) not in self._floors:
            with contextlib.suppress(PlannerError):
                floor = tuple((p.x, p.z) for p in robot.reachable_positions(deadline))
                others = {k: kept for k, kept in self._floors.items() if k[0] is not system}
                self._floors = others | {key: floor}
