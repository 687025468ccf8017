"""Finding rviz2, rqt and the files that set them up. Importing this needs no ROS."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from pyplanner.errors import invalid


@dataclass(frozen=True)
class Viewer:
    """A program of another ROS package, and the option that hands it one of `config/`'s files."""

    package: str
    option: str
    file_name: str
    remappings: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    def arguments(self) -> tuple[str, ...]:
        """Raises `INVALID_REQUEST` unless the program is installed."""
        executable_of(self.package)
        remaps = [word for rule in self.remappings for word in ("-r", rule)]
        ros_arguments = ("--ros-args", *remaps, "--") if remaps else ()
        return (self.option, str(config_file(self.file_name)), *self.flags, *ros_arguments)


VIEWERS = {
    # tf2 listens to the global /tf, and each robot has its own.
    "rviz": Viewer("rviz2", "-d", "pyplanner.rviz", ("/tf:=tf", "/tf_static:=tf_static")),
    # The runtime monitor would listen in the robot's namespace, and rqt caches its list of plugins.
    "rqt": Viewer(
        "rqt_gui",
        "--perspective-file",
        "pyplanner.perspective",
        ("diagnostics:=/diagnostics",),
        ("--force-discover",),
    ),
}
"""By the launch argument that starts each."""


def executable_of(package: str) -> Path:
    """The program that `ros2 run PACKAGE PACKAGE` would start."""
    for prefix in _prefixes():
        for path in (prefix / "lib" / package / name for name in (package, f"{package}.exe")):
            if path.is_file():
                return path
    debian = f"ros-{os.environ.get('ROS_DISTRO') or 'jazzy'}-{package.replace('_', '-')}"
    raise invalid(
        f"The ROS package {package} is not installed. Run `sudo apt install {debian}` and source "
        "that ROS 2. With the wheels of scripts/env, which lack it, use `pyplanner web`."
    )


def config_file(name: str) -> Path:
    """A file of `config/`, in a checkout or where the package was installed."""
    shares = [prefix / "share" / "pyplanner_ros" for prefix in (*_prefixes(), Path(sys.prefix))]
    for folder in (Path(__file__).resolve().parents[3], *shares):
        if (path := folder / "config" / name).is_file():
            return path
    raise invalid(f"config/{name} was not installed with pyplanner_ros. Install the package again.")


def _prefixes() -> list[Path]:
    return [Path(p) for p in os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep) if p]
