"""The safety rules' tunable values. None of them can be an option of a single task."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class SafetySettings(Settings):
    safety: str = setting(
        "enforce",
        "Plan around a safety rule or else refuse, only warn of it, or check nothing.",
        choices=("enforce", "warn", "off"),
    )
    safety_rules: str = setting("", "A YAML file that adds to or replaces the built-in rules.")
    off_limits: str = setting(
        "", "Objects and places to leave alone: names, types, groups or ids, separated by commas."
    )
