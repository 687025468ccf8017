"""The console without ROS: the task loop and the simulator in this process."""

from __future__ import annotations

import contextlib
import dataclasses
import threading
from collections.abc import Callable, Mapping
from typing import Any

from pyplanner import library
from pyplanner.core.model import Image
from pyplanner.core.result import Progress, TaskResult
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import connect
from pyplanner.task.configuration import Configuration
from pyplanner_app.local import LOCAL_SETTINGS, LocalSystem
from pyplanner_app.web.backend import Point, Snapshot, Submission, is_thor, not_real_thor
from thor_sim_bridge import camera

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
        robot = self._home.robot.settings
        self._systems = {(robot.sim, robot.allow_fallback): self._home}
        self._floors: dict[tuple[LocalSystem, int], tuple[Point, ...]] = {}
        self._closing = Deadline(float("inf"))
        if robot.sim == "embedded":
            self._start(self._home, self._closing)
        else:  # Unity can take minutes, during which the page should say so.
            threading.Thread(target=self._start_quietly, daemon=True).start()

    def snapshot(self) -> Snapshot:
        system = self._shown
        robot = system.robot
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
        system = self._thor(submission, deadline) if submission.real_thor else self._home

        def report(progress: Progress) -> None:
            self._map_floor(system, deadline)
            on_progress(progress)

        self._shown, system.runner.configuration = system, configuration
        try:
            result = system.run(submission.request, deadline=deadline, on_progress=report)
        finally:
            self._shown, system.runner.configuration = self._home, self._configuration
        return dataclasses.replace(result, backend=result.backend or system.robot.backend)

    def follow(self, listener: Callable[[Progress, TaskResult | None], None]) -> None:
        """No one else can send a task here."""

    def cancel_others(self) -> None:
        """No one else can send a task here."""

    def load(self, scene: str) -> None:
        robot = self._home.robot
        robot.reset(scene, self._closing.within(robot.settings.longest_start_s))
        self._map_floor(self._home, self._closing)

    def picture(self, object_id: str) -> Image:
        robot = self._shown.robot
        if not robot.alive:
            raise PlannerError(ErrorCode.SIMULATOR_START, self.snapshot().fault)
        if object_id:
            return robot.close_up(object_id, self._closing.within(_CLOSE_UP_S))
        return camera.encode(robot.event.frame)  # Unlike `frame`, this does not wait for a walk.

    def close(self) -> None:
        self._closing.cancel()
        for system in tuple(self._systems.values()):
            system.close()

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
            if system.robot.alive and is_thor(system.robot.backend):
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
        system.robot.observe(deadline.within(system.robot.settings.longest_start_s))
        self._map_floor(system, deadline)

    def _start_quietly(self) -> None:
        with contextlib.suppress(PlannerError):  # The robot keeps the reason as its `fault`.
            self._start(self._home, self._closing)

    def _map_floor(self, system: LocalSystem, deadline: Deadline) -> None:
        """Once a scene, on the thread that drives the robot, so that no one else waits."""
        robot = system.robot
        if robot.alive and (key := (system, robot.epoch)) not in self._floors:
            with contextlib.suppress(PlannerError):
                floor = tuple((p.x, p.z) for p in robot.reachable_positions(deadline))
                others = {k: kept for k, kept in self._floors.items() if k[0] is not system}
                self._floors = others | {key: floor}
