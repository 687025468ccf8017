"""The tunable values of the executor's standard topics. Importing this needs no ROS."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class MonitorSettings(Settings):
    monitor_rate_hz: float = setting(
        10.0,
        "How often pictures, poses and changed markers are published.",
        minimum=0.1,
        maximum=60.0,
    )
    cmd_vel_timeout_s: float = setting(
        0.5, "How long one cmd_vel message keeps the robot moving.", minimum=0.1, maximum=60.0
    )
