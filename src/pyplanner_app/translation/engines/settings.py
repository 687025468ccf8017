"""Which planner searches, and within what limits."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class EngineSettings(Settings):
    engine: str = setting("builtin", "The HTN planner.", choices=("builtin", "panda", "aries"))
    time_limit_s: float = setting(60.0, "Wall time for one search.", minimum=0.001, maximum=1e6)
    memory_limit_mb: int = setting(2048, "Memory for one search.", minimum=1)
    panda_dir: str = setting("", "The folder of PANDA's three programs, if they are not on PATH.")
