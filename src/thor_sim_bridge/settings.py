"""The simulated robot's tunable values."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting

_QUALITIES = ("Very Low", "Low", "Medium", "MediumCloseFitShadows", "High", "Very High", "Ultra")


@dataclass(frozen=True, kw_only=True)
class RobotSettings(Settings):
    sim: str = setting("embedded", "The simulator.", choices=("embedded", "ai2thor"))
    scene: str = setting("", "The first scene. Empty means kitchen, or FloorPlan1 in AI2-THOR.")
    scene_dir: str = setting(
        "", "A folder of scenes and houses. Empty means the cache of `pyplanner data fetch`."
    )
    room_names: str = setting(
        "", "Your own names for rooms, such as `room|4=study, room|6=nursery`."
    )
    user_place: str = setting(
        "", "Where you are, for `bring me`: a room, furniture such as `sofa`, an id, or `x,z`."
    )
    knowledge: str = setting(
        "full",
        "What the planner knows: the whole scene, or only what the camera has seen.",
        choices=("full", "seen"),
    )
    placement: str = setting(
        "strict",
        "Keep AI2-THOR's table of what may go where, or lift it as ALFRED does.",
        choices=("strict", "free"),
    )
    allow_fallback: bool = setting(
        False, "Use the embedded simulator, and say so in every result, if AI2-THOR cannot start."
    )
    navigation: str = setting(
        "teleport",
        "Jump to the end of each route, or walk it cell by cell.",
        choices=("teleport", "walk"),
    )
    walk_speed_m_s: float = setting(
        1.0, "The pace of navigation=walk, in metres a second.", minimum=0.01
    )
    camera_width: int = setting(640, "The camera's width in pixels.", minimum=16, maximum=4096)
    camera_height: int = setting(480, "The camera's height in pixels.", minimum=16, maximum=4096)
    failure_rate: float = setting(
        0.0, "The share of actions that the embedded simulator fails.", minimum=0.0, maximum=1.0
    )
    failure_seed: int = setting(0, "The seed that picks those actions.", minimum=0)
    thor_executable: str = setting(
        "", "A local AI2-THOR player, with any arguments. Empty lets AI2-THOR download its own."
    )
    thor_platform: str = setting(
        "auto",
        "The AI2-THOR build. CloudRendering needs Vulkan and no display.",
        choices=("auto", "Linux64", "OSXIntel64", "CloudRendering"),
    )
    thor_display: str = setting("", "The X display of the player, such as :0. Empty means DISPLAY.")
    thor_quality: str = setting("Ultra", "The player's rendering quality.", choices=_QUALITIES)
    thor_download_timeout_s: float = setting(
        1800.0, "How long AI2-THOR may take to find or download its player.", minimum=0.1
    )
    thor_start_timeout_s: float = setting(
        120.0, "How long the player may take to start, or to load a scene.", minimum=0.1
    )
    thor_step_timeout_s: float = setting(
        30.0, "How long the player may take over one action before it counts as hung.", minimum=0.1
    )

    @property
    def longest_start_s(self) -> float:
        """A limit for a first start that lets the watchdogs, which know the cause, fire first."""
        return self.thor_download_timeout_s + self.thor_start_timeout_s + self.thor_step_timeout_s
