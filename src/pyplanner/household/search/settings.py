"""The search's tunable values. They matter only with a robot that knows just what it has seen."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class SearchSettings(Settings):
    search_order: str = setting(
        "likely",
        "Where to look next for something unseen: the best chance for the walk, or the nearest.",
        choices=("likely", "nearest"),
    )
    search_memory_s: float = setting(
        600.0, "How long later tasks take a place that was searched to hold nothing new.", minimum=0
    )
