"""What to start. `ros2 launch` and `pyplanner up` both follow this, and it needs neither."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid, suggestion
from pyplanner.settings import Setting, Value
from pyplanner_ros.bringup.params_file import read_params_file
from pyplanner_ros.monitoring.viewers import VIEWERS
from pyplanner_ros.settings import LaunchSettings, absolute_namespace
from pyplanner_ros.tunables import NODE_SETTINGS, all_parameters, parameters_of

PACKAGE = "pyplanner_ros"
RESPAWN_DELAY_S = 1.0
RESTARTABLE = {"FASTRTPS_DEFAULT_PROFILES_FILE": str(Path(__file__).with_name("fastdds_udp.xml"))}
"""The environment in which a process can be killed, and its successor still be reached."""


@dataclass(frozen=True)
class NodeDescription:
    """One process: what `ros2 run PACKAGE EXECUTABLE ARGUMENTS --ros-args ...` would start.

    Without a `package`, `executable` is a program's path.
    """

    executable: str
    namespace: str
    log_level: str
    parameters: Mapping[str, Value] = field(default_factory=dict, hash=False)
    package: str = PACKAGE
    arguments: tuple[str, ...] = ()
    respawn: bool = False

    @property
    def environment(self) -> dict[str, str]:
        """What to add to the process's environment. A user's own set-up of Fast DDS stands."""
        own = any(name.startswith(("FASTRTPS_", "FASTDDS_")) for name in os.environ)
        return dict(RESTARTABLE) if self.respawn and not own else {}


def arguments() -> tuple[Setting, ...]:
    """Every launch argument: the launch's own, then each parameter of each node."""
    return (*LaunchSettings.describe(), *all_parameters().values())


def check_argument_names(names: Iterable[str]) -> None:
    """Raise `INVALID_REQUEST` for a name that launch itself would silently ignore."""
    known = [spec.name for spec in arguments()]
    for name in names:
        if name not in known:
            hint = suggestion(name, known) or " --show-args lists them."
            raise invalid(f"Unknown launch argument {name!r}.{hint}")


def _shared(filed: Mapping[str, Mapping[str, Any]], given: Mapping[str, Any]) -> dict[str, Any]:
    """What all nodes must agree on, whichever node's section gives it. Raises if it is faulty."""
    shared = {}
    for name in ("domain", "robot_file"):
        default = all_parameters()[name].default
        found = {values[name] for values in filed.values() if name in values} - {default}
        if len(found) > 1 and name not in given:
            raise invalid(f"The nodes need the same {name}, not {' and '.join(sorted(found))}.")
        if value := given.get(name) or next(iter(found), ""):
            shared[name] = str(value)
    if shared:
        from pyplanner import library
        from pyplanner_ros.bindings.check import check

        review = check(library.load_domain(shared), shared.get("robot_file", ""))
        if review.errors:
            raise invalid("\n".join(review.errors))
    return shared


def describe(given: Mapping[str, Any]) -> list[NodeDescription]:
    """The processes for these arguments, of which None and "" count as not given.

    An argument wins over `params_file`, which wins over the default. Raises `INVALID_REQUEST` for
    a bad value, so that nothing starts.
    """
    given = {name: value for name, value in given.items() if value not in (None, "")}
    launch = LaunchSettings.pick(given)
    namespace = absolute_namespace(launch.namespace)
    filed = read_params_file(launch.params_file, namespace) if launch.params_file else {}
    clock = {"use_sim_time": launch.use_sim_time} if "use_sim_time" in given else {}
    shared = _shared(filed, given)
    nodes = []
    for node in (node for node in NODE_SETTINGS if launch.executor or node != "skill_executor"):
        specs = parameters_of(node)
        named = {name: specs[name].parse(value) for name, value in given.items() if name in specs}
        agreed = {name: value for name, value in shared.items() if name in specs}
        values = filed.get(node, {}) | agreed | named | clock
        nodes.append(
            NodeDescription(node, namespace, launch.log_level, values, respawn=launch.respawn)
        )
    for viewer in (viewer for name, viewer in VIEWERS.items() if getattr(launch, name)):
        name, words = viewer.package, viewer.arguments()
        nodes.append(NodeDescription(name, namespace, launch.log_level, clock, name, words))
    if launch.web:
        port = str(launch.web_port)
        words = ("-m", "pyplanner_app", "web", "--namespace", namespace, "--port", port)
        nodes.append(NodeDescription(sys.executable, namespace, launch.log_level, {}, "", words))
    return nodes
