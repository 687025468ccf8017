"""Checks of the simulators, and of the display and Vulkan that AI2-THOR draws with."""

from __future__ import annotations

import dataclasses
import platform
import re
import shutil
from collections.abc import Iterator

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_app.doctor.finding import Finding, Status, probe, probe_python
from thor_sim_bridge import RobotSettings, SimRobot
from thor_sim_bridge.unity import prerequisites

_VERSION = "5.0.0"
_CLIENT = "import ai2thor, ai2thor.controller; print(ai2thor.__version__)"
_SCREEN = """
import sys
from ai2thor.platform import Linux64, Request
display, width, height = sys.argv[1:]
errors = Linux64.validate(Request("Linux", int(width), int(height), display or None, False))
sys.exit(" ".join(errors) or None)
"""


def check_simulators(settings: RobotSettings, *, start: bool) -> Iterator[Finding]:
    """With `start`, or a player of the user's own, AI2-THOR is really started."""
    settings = dataclasses.replace(settings, allow_fallback=False, knowledge="full")
    needed = start or settings.sim == "ai2thor" or bool(settings.thor_executable)
    yield _embedded(settings)
    client = _client(settings, needed=needed)
    yield client
    cloud, own = settings.thor_platform == "CloudRendering", bool(settings.thor_executable)
    yield _display(settings, needed=needed and not (cloud or own), look=client.status is Status.OK)
    yield _vulkan(settings, wanted=needed, needed=needed and cloud)
    if client.status is Status.OK and (start or own):
        yield _start("Player", dataclasses.replace(settings, sim="ai2thor"))


def _embedded(settings: RobotSettings) -> Finding:
    scene = settings.scene if settings.sim == "embedded" else ""
    return _start("Simulator", dataclasses.replace(settings, sim="embedded", scene=scene))


def _start(subject: str, settings: RobotSettings) -> Finding:
    try:
        with SimRobot(settings) as robot:
            world = robot.observe(Deadline(settings.longest_start_s))
    except PlannerError as error:
        message = error.message
        if error.code is ErrorCode.SIMULATOR_START:
            message = message.removeprefix("AI2-THOR cannot start. ")
        cause, _, fix = message.partition(". ")
        return Finding(subject, Status.PROBLEM, f"{cause.rstrip('.')}.", fix)
    detail = f"{world.backend} loads {world.scene}, with {len(world.objects)} objects."
    return Finding(subject, Status.OK, detail)


def _client(settings: RobotSettings, *, needed: bool) -> Finding:
    subject, install = "AI2-THOR", f"Run `pip install ai2thor=={_VERSION}`."
    if obstacle := prerequisites.package_obstacle() or prerequisites.player_obstacle(settings):
        return Finding.lack(subject, obstacle.cause, obstacle.fix, needed=needed)
    client = probe_python(_CLIENT)
    if not client.ok:
        return Finding.lack(subject, f"It does not load: {client.text}.", install, needed=needed)
    if client.text != _VERSION:
        detail = f"Version {client.text} is installed, and the skills are written for {_VERSION}."
        return Finding.lack(subject, detail, install, needed=needed)
    return Finding(subject, Status.OK, f"The client, version {_VERSION}, loads.")


def _display(settings: RobotSettings, *, needed: bool, look: bool) -> Finding:
    subject, fix = "Display", prerequisites.NO_DISPLAY_FIX
    if platform.system() != "Linux":
        return Finding(subject, Status.OK, "Only Linux needs an X display.")
    if not prerequisites.has_display(settings):
        return Finding.lack(subject, "There is no X display.", fix, needed=needed)
    name = prerequisites.display(settings)
    name = name if ":" in name or not name else f":{name}"
    label = f"Display {name}" if name else "A local display"
    if not look:
        return Finding(subject, Status.OPTIONAL, f"{label} cannot be tried without AI2-THOR.")
    screen = probe_python(_SCREEN, name, str(settings.camera_width), str(settings.camera_height))
    if not screen.ok:
        return Finding.lack(subject, f"{screen.text}.", fix, needed=needed)
    return Finding(subject, Status.OK, f"{label} has GLX, 24-bit colour and room for the camera.")


def _vulkan(settings: RobotSettings, *, wanted: bool, needed: bool) -> Finding:
    subject, fix = "Vulkan", prerequisites.VULKAN_FIX
    if obstacle := prerequisites.vulkan_obstacle(settings):
        return Finding.lack(subject, obstacle.cause, obstacle.fix, needed=wanted)
    if not prerequisites.has_vulkan():
        detail = "The library is missing. Only CloudRendering needs it."
        return Finding.lack(subject, detail, fix, needed=needed)
    if not shutil.which("vulkaninfo"):
        return Finding(subject, Status.OPTIONAL, "No vulkaninfo is here to list the GPUs.", fix)
    summary = probe(["vulkaninfo", "--summary"])
    devices = re.findall(r"deviceName\s*=\s*(.+)", summary.text) if summary.ok else []
    if not devices:
        detail = f"vulkaninfo lists no device{'' if summary.ok else ': ' + summary.text}."
        return Finding.lack(subject, detail, "Install your GPU's Vulkan driver.", needed=needed)
    return Finding(subject, Status.OK, f"It offers {', '.join(devices)}.")
