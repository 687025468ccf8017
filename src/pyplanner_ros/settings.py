"""The tunable values that only the ROS nodes have."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pyplanner.core.domain import HOUSEHOLD, DomainSettings
from pyplanner.errors import invalid
from pyplanner.settings import Settings, setting

API_KEY_VARIABLE = "PYPLANNER_API_KEY"
"""How `pyplanner up --api-key` reaches the planner. A parameter could be read by any node."""


@dataclass(frozen=True, kw_only=True)
class LifecycleSettings(Settings):
    autostart: bool = setting(
        True, "Become active at the start. If false, a lifecycle manager runs the node."
    )


@dataclass(frozen=True, kw_only=True)
class DomainName(Settings):
    """The one setting of `DomainSettings` that the nodes which do not plan need too."""

    domain: str = setting(DomainSettings.domain, DomainSettings.describe()[0].help)


@dataclass(frozen=True, kw_only=True)
class RobotFile(Settings):
    robot_file: str = setting(
        "", "A YAML file that binds steps to ROS actions. Empty means the domain's domain.yaml."
    )


@dataclass(frozen=True, kw_only=True)
class BindingSettings(RobotFile):
    server_timeout_s: float = setting(
        5.0,
        "How long to wait for a bound action, service or topic to appear.",
        minimum=0.1,
        maximum=1e6,
    )


@dataclass(frozen=True, kw_only=True)
class LinkSettings(Settings):
    heartbeat_timeout_s: float = setting(
        5.0,
        "How long another node may be silent during a task before it counts as lost.",
        minimum=0.5,
    )


@dataclass(frozen=True, kw_only=True)
class PlannerSettings(LinkSettings):
    connect_timeout_s: float = setting(
        10.0, "How long a task waits for an executor or a goal checker to appear.", minimum=0.5
    )
    step_timeout_s: float = setting(
        120.0, "The time limit of a step whose action has no longer one.", minimum=0.1, maximum=1e6
    )
    when_busy: str = setting(
        "reject",
        "What a goal does while another runs: end with BUSY, end the other, or wait its turn.",
        choices=("reject", "preempt", "queue"),
    )
    queue_limit: int = setting(
        1000, "How many goals may wait with when_busy=queue.", minimum=1, maximum=4000
    )
    preempt: bool = setting(False, "The same as when_busy=preempt, over which it wins.")
    result_timeout_s: int = setting(
        5,
        "How long a result that has been fetched can be fetched again.",
        minimum=1,
        maximum=86_400,
    )

    @property
    def policy(self) -> str:
        """`when_busy`, with `preempt` taken into account."""
        return "preempt" if self.preempt else self.when_busy


@dataclass(frozen=True, kw_only=True)
class LaunchSettings(Settings):
    namespace: str = setting("", "The nodes' namespace. Each robot needs its own.")
    params_file: str = setting(
        "", "A ROS parameter file, such as a changed copy of config/pyplanner.yaml."
    )
    executor: bool = setting(True, "Start skill_executor. Say false if a node of yours is that.")
    respawn: bool = setting(False, "Start a node again if it dies.")
    use_sim_time: bool = setting(
        False, "Take stamps, the age of facts and the time limits in domain.yaml from /clock."
    )
    rviz: bool = setting(False, "Also start rviz2, with the scene, the plan and the camera.")
    rqt: bool = setting(False, "Also start rqt, with the camera, diagnostics, log and parameters.")
    web: bool = setting(False, "Also serve the web console, on loopback.")
    web_port: int = setting(8000, "The web console's port.", minimum=0, maximum=65535)
    log_level: str = setting(
        "info", "The nodes' log level.", choices=("debug", "info", "warn", "error", "fatal")
    )


def may_have_bindings(values: Mapping[str, object]) -> bool:
    """Whether a node's parameters name a file in which steps could be bound to ROS actions."""
    return bool(values["robot_file"]) or values["domain"] not in ("", HOUSEHOLD)


def absolute_namespace(namespace: str) -> str:
    """`/robot1` for `robot1`, and `/` for nothing. Raises `INVALID_REQUEST` for a bad name."""
    path = namespace.strip().strip("/")
    if path and not all(re.fullmatch(r"[A-Za-z_]\w*", t, re.ASCII) for t in path.split("/")):
        raise invalid(
            f"{namespace!r} is not a ROS namespace. Use letters, digits, underscores and slashes, "
            "with no part starting with a digit."
        )
    return f"/{path}"
