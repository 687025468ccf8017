"""The embedded simulator behind the interface of ``ai2thor.controller.Controller``."""

from __future__ import annotations

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyplanner.errors import PlannerError
from thor_sim_bridge.embedded import effects
from thor_sim_bridge.embedded.actions.registry import Action, ActionError, find_action
from thor_sim_bridge.embedded.blueprint import blueprint_of
from thor_sim_bridge.embedded.event import Event
from thor_sim_bridge.embedded.metadata import describe
from thor_sim_bridge.embedded.state import Options, State
from thor_sim_bridge.scenes import BUILT_IN_HOUSE, Scene, SceneError, list_scenes, load_scene
from thor_sim_bridge.scenes.library import build_house
from thor_sim_bridge.scenes.procthor import EMPTY_LOT

_RAISED_CODES = ("InvalidAction", "MissingArguments", "AmbiguousAction", "InvalidArgument")


class EmbeddedController:
    """Runs AI2-THOR's actions on a scene's bounding boxes, in this process and with no display.

    Treat an event's metadata as read-only. An object's dictionary is shared between events for as
    long as nothing in it changes, so its identity can serve as a cache key.

    Args:
        scene: A scene, or the name of one in ``scene_dir`` or among the built-in rooms.
        scene_dir: The folder of scenes; by default the cache of ``pyplanner data fetch``.
        failure_rate: The chance that a physical action fails and changes nothing. Queries, set-up
            actions and forced actions are spared, except a forced PutObject. May be set later.
        seed: With the scene's name, fixes which actions fail after each reset.
        width: The frame's width in pixels.
        height: The frame's height in pixels.
        distances: Whether objects report ``distance``. Without it, moving the agent leaves most
            objects' dictionaries as they were.
        **initialize: The arguments of AI2-THOR's Initialize, such as ``renderDepthImage``.
    """

    last_event: Event

    def __init__(
        self,
        scene: str | Scene = "kitchen",
        *,
        scene_dir: str | Path | None = None,
        failure_rate: float = 0.0,
        seed: int = 0,
        width: int = 300,
        height: int = 300,
        distances: bool = True,
        **initialize: Any,
    ) -> None:
        if not 0 <= failure_rate <= 1:
            raise ValueError(f"failure_rate must be from 0 to 1, not {failure_rate}.")
        self.failure_rate = failure_rate
        self.scene = scene
        self.initialization_parameters: dict[str, Any] = {}
        self._scene_dir = scene_dir
        self._seed = seed
        self._distances = distances
        self._stopped = False
        self._state = State(blueprint_of(self._find(scene)), Options())
        self._random = random.Random()
        self.reset(width=width, height=height, **initialize)

    def __enter__(self) -> EmbeddedController:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def loaded(self) -> Scene:
        """The present scene, as it was at its start."""
        return self._state.blueprint.scene

    def reset(
        self, scene: str | Scene | None = None, *, seed: int | None = None, **initialize: Any
    ) -> Event:
        """Load a scene afresh, by default the current one. Earlier Initialize arguments stay.

        Raises:
            SceneError: A ValueError, for an unknown or faulty scene. The current one goes on.
            RuntimeError: If Initialize fails.
        """
        self._check_running()
        self._seed = self._seed if seed is None else seed
        self._load(self.scene if scene is None else scene)
        lens = self._state.options.lens
        size = initialize.pop("width", lens.width), initialize.pop("height", lens.height)
        if size != (lens.width, lens.height):
            self.step("ChangeResolution", x=size[0], y=size[1], raise_for_failure=True)
        parameters = {**self.initialization_parameters, **initialize}
        event = self.step("Initialize", raise_for_failure=True, **parameters)
        self.initialization_parameters = parameters
        return event

    def step(
        self,
        action: str | Mapping[str, Any] | None = None,
        *,
        raise_for_failure: bool = False,
        **arguments: Any,
    ) -> Event:
        """Run one action. A failure gives a falsy event, with the cause in ``errorMessage``.

        Raises:
            ValueError: For an unknown action, or a missing, unknown or mistyped argument.
                ``last_event`` is set first, and the controller stays usable.
            RuntimeError: For any other failure, if ``raise_for_failure`` is set.
        """
        self._check_running()
        request = {**(action if isinstance(action, Mapping) else {"action": action}), **arguments}
        effects.pass_time(self._state)
        answer, error = None, None
        try:
            answer = self._run(request)
        except ActionError as failure:
            error = failure
        metadata = describe(
            self._state, request.get("action"), answer, error, distances=self._distances
        )
        self.last_event = Event(
            metadata, self._state, render=request.get("renderImage") is not False
        )
        if error and error.code in _RAISED_CODES:
            raise ValueError(str(error))
        if error and raise_for_failure:
            raise RuntimeError(str(error))
        return self.last_event

    def stop(self) -> None:
        """End the simulation. As with AI2-THOR, any later step raises ValueError."""
        self._stopped = True

    def _run(self, request: Mapping[str, Any]) -> Any:
        # AI2-THOR's client sends these to its player, so a stand-in player needs them.
        if request.get("action") == "GetScenesInBuild":
            names = (*list_scenes(self._scene_dir), BUILT_IN_HOUSE)
            return [*names, *(f"{name}_physics" for name in names)]
        if request.get("action") == "Reset":
            try:
                return self._load(str(request.get("sceneName") or "") or self.scene)
            except SceneError as error:
                raise ActionError(error.message) from None
        if request.get("action") == "CreateHouse":
            return self._create_house(request.get("house"))
        action = find_action(request.get("action"))
        arguments = action.bind(request)
        if self._slips(action, forced=arguments.get("force_action", False)):
            raise ActionError(
                f"{action.name} failed at random (failure_rate {self.failure_rate:g})."
            )
        return action.handler(self._state, **arguments)

    def _create_house(self, house: object) -> None:
        if self.loaded is not EMPTY_LOT:
            raise ActionError(f"CreateHouse needs the scene {EMPTY_LOT.name}, freshly reset.")
        try:
            scene = build_house(house, self._scene_dir, name=EMPTY_LOT.name, source="the house")
        except PlannerError as error:
            raise ActionError(f"ArgumentException: {error.message}") from None
        self._state = State(blueprint_of(scene), self._state.options)

    def _slips(self, action: Action, *, forced: bool) -> bool:
        # Set-ups force their actions and must work, but ALFRED's rules force every PutObject.
        exposed = action.physical and (not forced or action.name == "PutObject")
        return exposed and self.failure_rate > 0 and self._random.random() < self.failure_rate

    def _find(self, scene: str | Scene) -> Scene:
        if scene == EMPTY_LOT.name:
            return EMPTY_LOT
        return scene if isinstance(scene, Scene) else load_scene(scene, self._scene_dir)

    def _load(self, scene: str | Scene) -> None:
        found = self._find(scene)
        self._state = State(blueprint_of(found), Options(lens=self._state.options.lens))
        self._random.seed(f"{self._seed} {found.name}")
        self.scene = scene

    def _check_running(self) -> None:
        if self._stopped:
            raise ValueError("The controller has been stopped: make a new one.")
