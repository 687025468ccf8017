"""The benchmarks' tunable values."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class RowSettings(Settings):
    """Which rows run, and where."""

    max_samples: int = setting(0, "Take a random sample of this many rows; 0 takes all.", minimum=0)
    seed: int = setting(0, "The seed of that sample, and of --failure-rate.", minimum=0)
    built_in_rooms: bool = setting(
        False, "Run a row that has a `room` in that built-in room, even if its scene is available."
    )


@dataclass(frozen=True, kw_only=True)
class EvalSettings(Settings):
    """How methods are compared."""

    offline: bool = setting(False, "Score the plans alone. Nothing is executed.")
    dry_run: bool = setting(
        False, "Try the whole pipeline with no model: Verified stands in for every method."
    )
    true_goal: bool = setting(
        False, "Hand each row's label to the planner as its goal, to measure all but language."
    )
    retry_errors: bool = setting(False, "When resuming, run again what ended as `error`.")
    jobs: int = setting(
        0,
        "How many episodes run at once. 0 means one for each core, or just one where a model or "
        "AI2-THOR is shared.",
        minimum=0,
        maximum=4096,
    )
    ray: str = setting("", "Spread episodes over the Ray cluster at this address.")
