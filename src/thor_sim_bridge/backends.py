"""Starting the simulator that the settings ask for, or its labelled fallback."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from thor_sim_bridge.connection import Connection, Event, SceneFacts
from thor_sim_bridge.settings import RobotSettings

FALLBACK = "embedded (fallback)"
DEFAULT_SCENES = {"embedded": "kitchen", "ai2thor": "FloorPlan1"}


class EmbeddedConnection:
    """The embedded simulator. It runs in this thread and never waits, so it needs no watchdog."""

    def __init__(
        self, settings: RobotSettings, scene: str, *, seed: int, fallback_reason: str = ""
    ) -> None:
        try:
            from thor_sim_bridge.embedded import EmbeddedController
        except ModuleNotFoundError as error:
            raise PlannerError(
                ErrorCode.SIMULATOR_START,
                f"The embedded simulator needs {error.name}. Run: pip install {error.name}",
            ) from None

        self.backend = FALLBACK if fallback_reason else "embedded"
        self.fallback_reason = fallback_reason
        self.alive = True
        self.controller = EmbeddedController(
            scene=scene or DEFAULT_SCENES["embedded"],
            scene_dir=settings.scene_dir or None,
            failure_rate=settings.failure_rate,
            seed=seed,
            width=settings.camera_width,
            height=settings.camera_height,
            distances=False,
            renderDepthImage=True,
            renderInstanceSegmentation=True,
        )

    @property
    def event(self) -> Event:
        return self.controller.last_event

    @property
    def scene(self) -> SceneFacts:
        loaded = self.controller.loaded
        return SceneFacts(loaded.name.removesuffix("_physics"), loaded.room_type, loaded.layout)

    def wait_idle(self, deadline: Deadline) -> None:
        """Every action has ended by the time that `step` returns."""

    def load(self, scene: str, deadline: Deadline, *, seed: int) -> None:
        self.controller.reset(scene, seed=seed)

    def step(self, action: Mapping[str, Any], deadline: Deadline) -> Event:
        if not self.alive:
            raise PlannerError(ErrorCode.SIMULATOR_CRASH, "The simulator has been stopped.")
        before = self.event
        try:
            self.controller.step(action)
        except ValueError:
            # A malformed action raises, after its event has been made.
            if self.event is before:
                raise
        return self.event

    def close(self) -> None:
        self.alive = False


def connect(settings: RobotSettings, scene: str, deadline: Deadline, *, seed: int) -> Connection:
    """Start a simulator in a scene, or in its default scene if the name is empty."""
    if settings.sim == "embedded":
        return EmbeddedConnection(settings, scene, seed=seed)
    from thor_sim_bridge.unity.connection import UnityConnection

    try:
        return UnityConnection(settings, scene or DEFAULT_SCENES["ai2thor"], deadline)
    except PlannerError as error:
        if not settings.allow_fallback or error.code is not ErrorCode.SIMULATOR_START:
            raise
        reason = error.message
    try:
        return EmbeddedConnection(settings, scene, seed=seed, fallback_reason=reason)
    except PlannerError as error:
        raise PlannerError(error.code, f"{reason} The fallback failed too: {error}") from None
