"""Sets up the local environment, then runs a command in it. Called by scripts/env.

Set-up is a list of stages. Each leaves a stamp, a digest of its inputs, only once it has finished,
so a changed pin or interface and an interrupted run both lead to the stage being done again.
Standard library only: nothing else is installed yet.
"""

from __future__ import annotations

import fcntl
import hashlib
import importlib.util
import os
import platform
import re
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
PINS = ("core", "features", "test")  # Each holds the ones before it.
ENCODER = ROOT / "src" / "pyplanner" / "language" / "encoder.py"  # It holds the pins.
PROGRESS_PERIOD_S = 10.0
LINKS = {
    "share/ament_index/resource_index/packages/pyplanner_ros": "resource/pyplanner_ros",
    "share/pyplanner_ros/package.xml": "package.xml",
    "share/pyplanner_ros/plugin.xml": "plugin.xml",
    # File by file, because `ros2 launch` does not look into a linked folder.
    **{
        f"{installed}/{path.name}": f"{folder}/{path.name}"
        for folder, installed in {
            "launch": "share/pyplanner_ros/launch",
            "config": "share/pyplanner_ros/config",
            "scripts/nodes": "lib/pyplanner_ros",
        }.items()
        for path in sorted((ROOT / folder).iterdir())
        if path.is_file()
    },
}
"""What `ros2 launch` and `ros2 run` look for, and an editable install leaves out."""


class SetupError(Exception):
    """Set-up cannot go on. The message says what to mend."""


@dataclass(frozen=True)
class Stage:
    """One piece of set-up, done again whenever `inputs` differ from its stamp."""

    name: str
    title: str
    inputs: str
    run: Callable[[], None]


def digest(*parts: str | Path) -> str:
    """A hash of strings, and of the names and contents of the files at or below paths."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, str):
            total.update(part.encode())
            continue
        for path in sorted(part.rglob("*")) if part.is_dir() else [part]:
            if path.is_file() and "__pycache__" not in path.parts:
                total.update(path.name.encode() + path.read_bytes())
    return total.hexdigest()


def say(text: str) -> None:
    """Show progress. Standard output belongs to the user's command."""
    print(text, file=sys.stderr, flush=True)


class Environment:
    """A virtual environment and a colcon build, for one ROS 2 and one Python."""

    def __init__(self) -> None:
        self.sourced = bool(os.environ.get("ROS_DISTRO") and os.environ.get("AMENT_PREFIX_PATH"))
        wheels = os.environ.get("PYPLANNER_ROS_WHEELS", "jazzy")
        self.wheel_pins = ROOT / "requirements" / f"ros-{wheels}.txt"
        flavour = os.environ["ROS_DISTRO"] if self.sourced else f"{wheels}-wheels"
        self.parent = Path(os.environ.get("PYPLANNER_ENV_DIR") or ROOT / ".ros-env").resolve()
        self.home = self.parent / f"{flavour}-{PYTHON}"
        self.venv = self.home / "venv"
        self.python = self.venv / "bin" / "python"
        self.site = self.venv / "lib" / PYTHON / "site-packages"
        self.interfaces = self.home / "interfaces"
        self.log = self.home / "setup.log"

    def variables(self) -> dict[str, str]:
        """The process environment in which the built interfaces and `pyplanner` can be used."""
        variables = dict(os.environ, VIRTUAL_ENV=str(self.venv))
        prefixes = [self.interfaces, self.venv]
        for name, folders in {
            "PATH": [self.venv / "bin"],
            "AMENT_PREFIX_PATH": prefixes,
            "CMAKE_PREFIX_PATH": prefixes,
            "LD_LIBRARY_PATH": [
                *(prefix / "lib" for prefix in prefixes),
                *sorted(self.site.glob("ros_*.libs")),  # The libraries that the wheels bundle.
            ],
            "PYTHONPATH": [
                *self.interfaces.glob("lib/python*/*-packages"),
                *self.interfaces.glob("local/lib/python*/*-packages"),  # Humble's layout.
                ROOT / "src",  # An installed `ros2 launch` runs outside the virtual environment.
            ],
        }.items():
            entries = [*map(str, folders), *variables.get(name, "").split(os.pathsep)]
            variables[name] = os.pathsep.join(dict.fromkeys(filter(None, entries)))
        if not self.sourced:
            # Without this the wheels restart every Python process to set the library path.
            variables["_ROS_WHEELS_BOOTSTRAP_COMPLETE"] = "1"
        if variables.get("ROS_DISTRO") == "humble":
            variables.setdefault("ROS_LOCALHOST_ONLY", "1")
        else:
            variables.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
        return variables

    def stages(self, pins: str) -> list[Stage]:
        """What has to be in place for the set of pins named `pins`."""
        if pins not in PINS:
            raise SetupError(f"PYPLANNER_PINS is '{pins}'; choose from {', '.join(PINS)}.")
        if not self.sourced and not self.wheel_pins.is_file():
            raise SetupError(f"PYPLANNER_ROS_WHEELS names no set of pins: no {self.wheel_pins}.")
        base = digest(
            str(self.home), sys.version, sys.base_prefix, "" if self.sourced else self.wheel_pins
        )
        requirements = ROOT / "requirements" / f"{pins}.txt"
        return [
            Stage(
                "base",
                "Creating a virtual environment" + ("" if self.sourced else " with ROS 2 wheels"),
                base,
                self.create,
            ),
            Stage(
                f"pins-{pins}",
                f"Installing {requirements.relative_to(ROOT)}",
                digest(base, requirements),
                lambda: self.install_pins(requirements),
            ),
            Stage(
                "interfaces",
                "Building pyplanner_msgs with colcon",
                digest(base, ROOT / "src" / "pyplanner_msgs"),
                self.build_interfaces,
            ),
            Stage(
                "package",
                "Installing pyplanner from this checkout",
                digest(base, str(ROOT), ROOT / "setup.py", ROOT / "package.xml", *LINKS),
                self.install_package,
            ),
            Stage("encoder", "Fetching the sentence encoder", digest(base, ENCODER), self.fetch),
        ][: -1 if pins == "core" else None]

    def pending(self, stages: list[Stage]) -> list[Stage]:
        """The stages whose stamp is missing or stale: all of them, if the first one is."""

        def is_current(stage: Stage) -> bool:
            stamp = self.home / f"{stage.name}.stamp"
            return self.python.exists() and stamp.is_file() and stamp.read_text() == stage.inputs

        return [s for s in stages if not is_current(s)] if is_current(stages[0]) else stages

    def prepare(self, pins: str) -> None:
        """Do every pending stage, one process at a time."""
        stages = self.stages(pins)
        if not self.pending(stages):
            return
        self.check_prerequisites()
        self.home.mkdir(parents=True, exist_ok=True)
        (self.parent / "COLCON_IGNORE").touch()
        with (self.home / "lock").open("w") as self._lock:
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                say("Waiting for another set-up of this checkout to finish")
                fcntl.flock(self._lock, fcntl.LOCK_EX)
            todo = self.pending(stages)
            for number, stage in enumerate(todo, start=1):
                say(f"[{number}/{len(todo)}] {stage.title}")
                stamp = self.home / f"{stage.name}.stamp"
                stamp.unlink(missing_ok=True)
                stage.run()
                stamp.write_text(stage.inputs)

    def check_prerequisites(self) -> None:
        """Raise SetupError naming everything that set-up needs and this machine lacks."""
        missing = []
        if not self.sourced and (sys.platform, platform.machine()) != ("linux", "x86_64"):
            missing.append("a sourced ROS 2 (its wheels exist only for Linux on x86-64)")
        if not self.sourced and sys.version_info[:2] > (3, 13):
            missing.append("a sourced ROS 2 (its wheels exist only for Python 3.10 to 3.13)")
        if importlib.util.find_spec("ensurepip") is None:
            missing.append(f"Python's venv module (Debian and Ubuntu: {PYTHON}-venv)")
        if not Path(sysconfig.get_path("include"), "Python.h").is_file():
            missing.append(f"Python's headers (Debian and Ubuntu: {PYTHON}-dev)")
        compilers = shlex.split(os.environ.get("CXX", ""))[:1] or ["c++", "g++", "clang++"]
        if not any(map(shutil.which, compilers)):
            missing.append("a C++ compiler (Debian and Ubuntu: g++)")
        if self.sourced:
            tools = {"colcon": "python3-colcon-common-extensions", "cmake": "cmake"}
            missing += [f"{t} (Ubuntu: {p})" for t, p in tools.items() if not shutil.which(t)]
        if missing:
            raise SetupError("set-up needs " + "; ".join(missing) + ".")

    def create(self) -> None:
        """Make the virtual environment afresh, with the ROS 2 wheels where none is sourced."""
        for stamp in self.home.glob("*.stamp"):
            stamp.unlink()
        system = ["--system-site-packages"] if self.sourced else []
        self.call(sys.executable, "-m", "venv", "--clear", *system, str(self.venv))
        if not self.sourced:
            self.install_pins(self.wheel_pins)
            self.relocate_cmake_exports()

    def relocate_cmake_exports(self) -> None:
        """Point the wheels' CMake files at our headers instead of their build machine's."""
        numpy_headers = next(self.site.glob("numpy/*core/include"))

        def local(match: re.Match[str]) -> str:
            return str(numpy_headers) if "numpy" in match[0] else sysconfig.get_path("include")

        for path in (self.venv / "share").rglob("*.cmake"):
            text = path.read_text(encoding="utf-8")
            mended = re.sub(r"/opt/python/[^;\"\s]*/include[^;\"\s]*", local, text)
            if mended != text:
                path.write_text(mended, encoding="utf-8")

    def install_pins(self, pins: Path) -> None:
        """Install exactly what `pins` lists, checking each hash."""
        self.pip("--require-hashes", "--requirement", str(pins))

    def install_package(self) -> None:
        """Make this checkout the package `pyplanner_ros`, so that edits need no new set-up."""
        self.pip("--no-build-isolation", "--editable", str(ROOT))
        for name, source in LINKS.items():
            link = self.venv / name
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(ROOT / source)

    def fetch(self) -> None:
        """Try once for the sentence encoder. Everything else works without it."""
        try:
            self.call(str(self.python), "-m", "pyplanner_app", "data", "fetch", "--encoder")
        except SetupError:
            say(f"  {self.log_tail(1)}\n  To try again: pyplanner data fetch --encoder")

    def pip(self, *arguments: str) -> None:
        """Run `pip install` in the virtual environment."""
        options = ("--no-deps", "--disable-pip-version-check")
        self.call(str(self.python), "-m", "pip", "install", *options, *arguments)

    def build_interfaces(self) -> None:
        """Generate pyplanner_msgs from nothing, so that no removed interface lingers."""
        build = self.home / "build"
        for folder in (build, self.interfaces):
            shutil.rmtree(folder, ignore_errors=True)
        cmake = ["-DBUILD_TESTING=OFF", "--no-warn-unused-cli"]
        if not self.sourced:
            cmake += ["-GNinja", f"-DPython3_EXECUTABLE={self.python}"]
        self.call(
            *("colcon", "--log-base", os.devnull, "build", "--merge-install"),
            *("--base-paths", str(ROOT / "src" / "pyplanner_msgs")),
            *("--build-base", str(build), "--install-base", str(self.interfaces)),
            *("--event-handlers", "console_direct+", "--cmake-args", *cmake),
            # A sourced ROS 2 generates code with its own Python packages, not with ours.
            variables=dict(os.environ) if self.sourced else None,
        )
        shutil.rmtree(build)

    def call(self, *command: str, variables: dict[str, str] | None = None) -> None:
        """Run `command` with its output in the log, showing its latest line now and then."""
        started = time.monotonic()
        with (
            self.log.open("w") as log,
            subprocess.Popen(
                command,
                cwd=self.home,
                env=variables or self.variables(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                # If we are killed, the next set-up must wait for this child to end.
                pass_fds=[self._lock.fileno()],
            ) as process,
        ):
            while process.poll() is None:
                try:
                    process.wait(PROGRESS_PERIOD_S)
                except subprocess.TimeoutExpired:
                    say(f"  {time.monotonic() - started:3.0f} s  {self.log_tail(1)[:70]}")
        if process.returncode:
            raise SetupError(
                f"`{shlex.join(command)}` failed. Its log, {self.log}, ends:\n{self.log_tail(20)}"
            )

    def log_tail(self, lines: int) -> str:
        """The last lines of the latest command's output."""
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-lines:]).strip()


def main(command: list[str]) -> NoReturn:
    """Set up, then become `command`."""
    environment = Environment()
    try:
        environment.prepare(os.environ.get("PYPLANNER_PINS") or "features")
    except (SetupError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        say("Set-up was interrupted. Run the same command again to finish it.")
        sys.exit(130)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would keep that.
    try:
        os.execvpe(command[0], command, environment.variables())
    except OSError as error:
        say(f"error: cannot run '{command[0]}': {error.strerror}.")
        sys.exit(127)


if __name__ == "__main__":
    main(sys.argv[1:])
