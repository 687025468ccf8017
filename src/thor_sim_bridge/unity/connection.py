"""The connection to real AI2-THOR: typed errors around the client and its player."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.world import Layout
from thor_sim_bridge.connection import Event, SceneFacts, swings_blinds
from thor_sim_bridge.scenes import BUILT_IN_ROOMS, Scene, load_scene
from thor_sim_bridge.scenes.recording import room_type_of
from thor_sim_bridge.settings import RobotSettings
from thor_sim_bridge.unity import prerequisites
from thor_sim_bridge.unity.player import Player, PlayerLostError

_UNKNOWN_SCENE = "not contained in build"


class UnityConnection:
    """One player, started in a scene. `SIMULATOR_START` says why it could not be, and the fix."""

    event: Event
    scene: SceneFacts

    def __init__(self, settings: RobotSettings, scene: str, deadline: Deadline) -> None:
        self._settings = settings
        if obstacle := prerequisites.first_obstacle(settings):
            raise _no_start(str(obstacle))
        house = self._house_named(scene)
        self._player = Player()
        try:
            self._launch(scene, house, deadline)
            self._move_in(house, deadline)
        except BaseException:
            self._player.end()
            raise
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
        client, house = self._player.client, self._house_named(scene)
        try:
            self._player.run(
                lambda: client.reset(_for_client(scene, house)),
                limit_s=self._settings.thor_start_timeout_s,
                doing=f"the loading of {scene}",
                deadline=deadline,
            )
            self._move_in(house, deadline)
        except (PlayerLostError, ValueError) as error:
            if _UNKNOWN_SCENE in str(error):
                raise _unknown_scene(scene, client.scenes_in_build) from None
            self.close()
            raise _crash(error) from None
        except BaseException:
            self.close()  # Half a load would leave a scene that belongs to no epoch.
            raise

    def step(self, action: Mapping[str, Any], deadline: Deadline) -> Event:
        _refuse_blinds(action, self.event)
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

    def _house_named(self, scene: str) -> Scene | None:
        """The house in our own files that has this name. Any other scene is the player's."""
        try:
            found = None if room_type_of(scene) else load_scene(scene, self._settings.scene_dir)
        except PlannerError as error:
            if error.code is not ErrorCode.UNKNOWN_SCENE:
                raise
            return None
        return found if found and found.layout.rooms else None

    def _move_in(self, house: Scene | None, deadline: Deadline) -> None:
        """Take in a scene that the client has loaded. It does not check that a house was built."""
        self.event = self._player.client.last_event
        if house and house.house:
            metadata = self.event.metadata
            if not metadata["lastActionSuccess"]:
                cause = str(metadata["errorMessage"]).partition("\n")[0][:500].rstrip(".")
                raise _no_start(f"The player could not build {house.name}: {cause}.")
            self.step({"action": "TeleportFull", **house.house["metadata"]["agent"]}, deadline)
        name = self.event.metadata["sceneName"].removesuffix("_physics")
        room_type = name if name in BUILT_IN_ROOMS else room_type_of(name)
        self.scene = (
            SceneFacts(house.name, "", house.layout)
            if house
            else SceneFacts(name, room_type, Layout())
        )

    def _launch(self, scene: str, house: Scene | None, deadline: Deadline) -> None:
        try:
            self._player.launch(self._settings, _for_client(scene, house), deadline)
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


def _for_client(name: str, house: Scene | None) -> str | dict[str, Any]:
    """The client takes a ProcTHOR house as a dictionary, and sends it with CreateHouse."""
    return dict(house.house) if house and house.house else name


def _refuse_blinds(action: Mapping[str, Any], event: Event) -> None:
    if swings_blinds(action, event):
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
