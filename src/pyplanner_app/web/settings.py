"""The console's tunable values. Importing this needs no web framework."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting
from pyplanner_ros.settings import LaunchSettings

TOKEN_VARIABLE = "PYPLANNER_WEB_TOKEN"


@dataclass(frozen=True, kw_only=True)
class WebSettings(Settings):
    bind: str = setting("127.0.0.1", "The address to listen on. Any but loopback needs a token.")
    port: int = setting(
        LaunchSettings.web_port, "The port to listen on. 0 takes any.", minimum=0, maximum=65535
    )
    allowed_hosts: str = setting(
        "", "Further names under which browsers reach this machine, separated by commas."
    )
    ros: str = setting(
        "auto",
        "Attach to running nodes (on), run the loop in process (off), or attach if a planner "
        "answers (auto).",
        choices=("auto", "on", "off"),
    )
    namespace: str = setting("", "The namespace of the nodes.")
    history_dir: str = setting(
        "", "Where past runs and the comparison are kept. Empty: ~/.local/state/pyplanner/console."
    )
