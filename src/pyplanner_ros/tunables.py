"""Which node has which settings as its parameters. Importing this needs no ROS."""

from __future__ import annotations

import difflib
from collections.abc import Collection
from functools import cache

from pyplanner.settings import Setting, Settings
from pyplanner.task.configuration import RUNNER_SETTINGS
from pyplanner_ros.monitoring.settings import MonitorSettings
from pyplanner_ros.settings import (
    BindingSettings,
    DomainName,
    LifecycleSettings,
    LinkSettings,
    PlannerSettings,
    RobotFile,
)
from thor_sim_bridge.settings import RobotSettings

NODE_SETTINGS: dict[str, tuple[type[Settings], ...]] = {
    "planner": (*RUNNER_SETTINGS, PlannerSettings, RobotFile, LifecycleSettings),
    "skill_executor": (
        DomainName,
        BindingSettings,
        RobotSettings,
        MonitorSettings,
        LinkSettings,
        LifecycleSettings,
    ),
    "goal_checker": (DomainName, LifecycleSettings),
}

_LOOKALIKES = ("mode",)  # Common in other packages, and a letter away from a name of ours.
_ROS_OWN = ("use_sim_time", "start_type_description_service", "qos_overrides")
# Any node can set a parameter, so none may send the planner's key elsewhere or pick its files.
_FIXED = (
    "domain",
    "host",
    "provider",
    "stored_keys",
    "lexicon",
    "safety_rules",
    "autostart",
    "result_timeout_s",
)


@cache
def parameters_of(node: str) -> dict[str, Setting]:
    return {spec.name: spec for cls in NODE_SETTINGS[node] for spec in cls.describe()}


@cache
def all_parameters() -> dict[str, Setting]:
    return {name: spec for node in NODE_SETTINGS for name, spec in parameters_of(node).items()}


def is_changeable(node: str, name: str) -> bool:
    """Whether `ros2 param set` may change it. The planner reads its parameters for each task."""
    return node == "planner" and name not in _FIXED and not name.endswith(("_dir", "_file"))


def is_ros_parameter(name: str) -> bool:
    """Whether every ROS node has this parameter."""
    return name.partition(".")[0] in _ROS_OWN


def misspelling(name: object, ours: Collection[str], *, likeness: float = 0.85) -> str:
    """ " Did you mean ...?" for a slip of the pen, or nothing for what may be another package's."""
    written = str(name)[:100].lower().replace("-", "_")
    if written in ours:
        return f" Did you mean {written!r}?"
    close = difflib.get_close_matches(written, list(ours), n=1, cutoff=likeness)
    return f" Did you mean {close[0]!r}?" if close and written not in _LOOKALIKES else ""
