"""The connection to real AI2-THOR: typed errors around the client and its player."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from thor_sim_bridge.connection import Event
from thor_sim_bridge.settings import RobotSettings
from thor_sim_bridge.unity import prerequisites
from thor_sim_bridge.unity.player import Player, PlayerLostError

_UNKNOWN_SCENE = "not contained in build"


class UnityConnection:
    """One player, started in a scene. `SIMULATOR_START` says why it could not be, and the fix."""

    def __init__(self, settings: RobotSettings, scene: str, deadline: Deadline) -> None:
        self._settings = settings
        if obstacle := prerequisites.first_obstacle(settings):
            raise _no_start(str(obstacle))
        self._player = Player()
        try:
            self._launch(scene, deadline)
        except BaseException:
            self._player.end()
            raise
        self.event: Event = self._player.client.last_event
        stand_in = self.event.metadata.get("standIn")
        self.backend = "ai2thor (stand-in)" if stand_in else "ai2thor"

    @property
    def controller(self) -> Any:
        return self._player.client

    @property
    def alive(self) -> bool:
        return self._player.alive

    def wait_idle(self, deadline: Deadline) -> None:
        with contextlib.suppress(PlayerLostError, ValueError):
            self._player.finish(deadline)
        if self.alive:
            self.event = self._player.client.last_event

    def load(self, scene: str, deadline: Deadline, *, seed: int) -> None:
        client = self._player.client
        try:
            self._player.run(
                lambda: client.reset(scene),
                limit_s=self._settings.thor_start_timeout_s,
                doing=f"the loading of {scene}",
                deadline=deadline,
            )
        except (PlayerLostError, ValueError) as error:
            if _UNKNOWN_SCENE in str(error):
                raise _unknown_scene(scene, client.scenes_in_build) from None
            self.close()
            raise _crash(error) from None
        except BaseException:
            self.close()  # Half a load would leave a scene that belongs to no epoch.
            raise
        self.event = client.last_event

    def step(self, action: Mapping[str, Any], deadline: Deadline) -> Event:
        _refuse_blinds(action)
        client = self._player.client

        def work() -> None:
            try:
                self.event = client.step(dict(action))
            except ValueError:
                # The client raises for a malformed action, after it has taken in the event.
                if client.last_event is self.event:
                    raise RuntimeError("The client gave no event.") from None
                self.event = client.last_event

        limit_s = self._settings.thor_step_timeout_s
        try:
            self._player.run(work, limit_s=limit_s, doing=action["action"], deadline=deadline)
        except PlayerLostError as error:
            raise _crash(error) from None
        return self.event

    def close(self) -> None:
        self._player.end()

    def _launch(self, scene: str, deadline: Deadline) -> None:
        try:
            self._player.launch(self._settings, scene, deadline)
        except (PlayerLostError, ValueError) as error:
            if _UNKNOWN_SCENE in str(error):
                raise _unknown_scene(scene, self._player.client.scenes_in_build) from None
            cause = " ".join(str(error).split()).rstrip(".")
            raise _no_start(f"{cause}. {self._likely_fix()}") from None

    def _likely_fix(self) -> str:
        settings = self._settings
        if self._player.process is None:
            return (
                "The first start downloads the player, so check the network, "
                "or name a local build with --thor-executable."
            )
        if settings.thor_platform == "CloudRendering":
            return f"Check that `vulkaninfo` lists a GPU. {prerequisites.VULKAN_FIX}"
        if not prerequisites.has_display(settings):
            return f"There is no X display. {prerequisites.NO_DISPLAY_FIX}"
        return (
            "Check that the display offers OpenGL (`glxinfo`), "
            "and on a slow machine raise --thor-start-timeout-s."
        )


def _refuse_blinds(action: Mapping[str, Any]) -> None:
    # https://github.com/allenai/ai2thor/issues/1213
    swings = action["action"] in ("OpenObject", "CloseObject")
    if swings and str(action.get("objectId")).startswith("Blinds|"):
        raise PlannerError(
            ErrorCode.UNSUPPORTED,
            "Opening or closing Blinds hangs AI2-THOR 5.0.0, so it is not tried.",
        )


def _no_start(why: str) -> PlannerError:
    return PlannerError(ErrorCode.SIMULATOR_START, f"AI2-THOR cannot start. {why}")


def _crash(error: Exception) -> PlannerError:
    return PlannerError(
        ErrorCode.SIMULATOR_CRASH, f"AI2-THOR was lost. {error} The next task starts a new player."
    )


def _unknown_scene(scene: str, in_build: Iterable[str]) -> PlannerError:
    names = [name.removesuffix("_physics") for name in in_build]
    hint = suggestion(scene, names) or " Its rooms are FloorPlan1-30, 201-230, 301-330 and 401-430."
    return PlannerError(ErrorCode.UNKNOWN_SCENE, f"AI2-THOR has no scene {scene[:200]!r}.{hint}")
