"""What AI2-THOR needs of a machine, checked without starting it or using the network."""

# ruff: noqa: PTH110, PTH111, PTH113 (pathlib raises for an overlong name or an unknown user)

from __future__ import annotations

import ctypes.util
import importlib.util
import os
import platform
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from thor_sim_bridge.settings import RobotSettings

X_SOCKETS = Path("/tmp/.X11-unix")
NO_DISPLAY_FIX = (
    "Set DISPLAY or --thor-display, start a server with `sudo ai2thor-xorg start`, "
    "or use --thor-platform CloudRendering."
)
VULKAN_FIX = "Install Vulkan and its tools (`sudo apt install libvulkan1 vulkan-tools`)."


@dataclass(frozen=True)
class Obstacle:
    """Two sentences: what keeps AI2-THOR from starting, and how to fix it."""

    cause: str
    fix: str

    def __str__(self) -> str:
        return f"{self.cause} {self.fix}"


def first_obstacle(settings: RobotSettings) -> Obstacle | None:
    return (
        package_obstacle()
        or player_obstacle(settings)
        or display_obstacle(settings)
        or vulkan_obstacle(settings)
    )


def package_obstacle() -> Obstacle | None:
    if importlib.util.find_spec("ai2thor") is None:
        return Obstacle(
            "The ai2thor package is not installed.", "Run `pip install ai2thor==5.0.0`."
        )
    return None


def player_obstacle(settings: RobotSettings) -> Obstacle | None:
    system, machine = platform.system(), platform.machine()
    if system not in ("Linux", "Darwin"):
        return Obstacle(f"AI2-THOR 5.0.0 has no player for {system}.", "Use Linux, WSL 2 or macOS.")
    if not settings.thor_executable:
        if system == "Linux" and machine != "x86_64":
            return Obstacle(
                f"AI2-THOR 5.0.0 has no player for Linux on {machine}.",
                "Use an x86-64 machine, or name your own build with --thor-executable.",
            )
        return None
    fix = "Point --thor-executable at the player's program, or leave it out to download one."
    try:
        program = player_command(settings)[0]
    except ValueError as error:
        return Obstacle(f"thor_executable cannot be read as a command: {error}.", fix)
    if shutil.which(program):
        return None
    if os.path.isfile(program):
        return Obstacle(f"{program} is not executable.", f"Run `chmod +x {shlex.quote(program)}`.")
    return Obstacle(f"There is no program at {program[:300]!r}.", fix)


def display_obstacle(settings: RobotSettings) -> Obstacle | None:
    """Whether a player of the user's own needs a display cannot be known, so it is let try."""
    needed = platform.system() == "Linux" and settings.thor_platform != "CloudRendering"
    if needed and not settings.thor_executable and not has_display(settings):
        return Obstacle("There is no X display.", NO_DISPLAY_FIX)
    return None


def vulkan_obstacle(settings: RobotSettings) -> Obstacle | None:
    cloud = settings.thor_platform == "CloudRendering" and not settings.thor_executable
    if cloud and not has_vulkan():
        return Obstacle("CloudRendering needs the Vulkan library, which is missing.", VULKAN_FIX)
    # https://github.com/allenai/ai2thor/issues/1144
    devices = os.environ.get("CUDA_VISIBLE_DEVICES", "").split(",")
    mapped = (Path.home() / ".ai2thor" / "cuda-vulkan-mapping.json").exists()
    if any(device.strip().isdigit() for device in devices) and not mapped:
        for tool in ("vulkaninfo", "nvidia-smi"):
            if not shutil.which(tool):
                return Obstacle(
                    f"With CUDA_VISIBLE_DEVICES set, AI2-THOR runs {tool}, which is missing.",
                    f"Unset CUDA_VISIBLE_DEVICES, or install {tool}.",
                )
    return None


def player_command(settings: RobotSettings) -> list[str]:
    """`thor_executable` as words. A path with spaces needs no quotes if no arguments follow."""
    text = settings.thor_executable
    whole = os.path.expanduser(text)
    if os.path.exists(whole):
        return [whole if shutil.which(whole) else str(Path(whole).absolute())]
    return [os.path.expanduser(word) for word in shlex.split(text)]


def display(settings: RobotSettings) -> str:
    return settings.thor_display or os.environ.get("DISPLAY", "")


def has_display(settings: RobotSettings) -> bool:
    """Whether a display is named, or there is a local one for AI2-THOR to find."""
    return bool(display(settings)) or any(X_SOCKETS.glob("X[0-9]*"))


def has_vulkan() -> bool:
    return ctypes.util.find_library("vulkan") is not None
