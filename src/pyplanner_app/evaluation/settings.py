"""The benchmarks' tunable values."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.methods.strategies.react import ReActOptions
from pyplanner.methods.strategies.self_refine import SelfRefineOptions
from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class RowSettings(Settings):
    """Which rows run, and where."""

    max_samples: int = setting(0, "Take a random sample of this many rows; 0 takes all.", minimum=0)
    seed: int = setting(
        0, "The seed of that sample, of --failure-rate and of the model.", minimum=0
    )
    built_in_rooms: bool = setting(
        False, "Run a row that has a `room` in that built-in room, even if its scene is available."
    )


@dataclass(frozen=True, kw_only=True)
class MethodLimits(Settings):
    """Options of single methods, as flags of a whole run."""

    react_max_steps: int = setting(
        ReActOptions.max_steps, "How many steps ReAct may take.", minimum=1, maximum=1000
    )
    refine_iterations: int = setting(
        SelfRefineOptions.max_iterations, "Self-Refine's rounds of critique.", minimum=0, maximum=20
    )

    def options_for(self, method: str) -> dict[str, str]:
        return {
            "ReAct": {"react_max_steps": str(self.react_max_steps)},
            "Self-Refine": {"max_iterations": str(self.refine_iterations)},
        }.get(method, {})


@dataclass(frozen=True, kw_only=True)
class EvalSettings(MethodLimits):
    """How methods are compared."""

    offline: bool = setting(False, "Score the plans alone. Nothing is executed.")
    dry_run: bool = setting(
        False, "Try the whole pipeline with no model: Verified stands in for every method."
    )
    true_goal: bool = setting(
        False, "Hand each row's label to the planner as its goal, to measure all but language."
    )
    repeats: int = setting(
        1,
        "How often each episode runs, with the seed one higher each time.",
        minimum=1,
        maximum=1000,
    )
    prices: str = setting("", "A YAML, JSON or CSV file of prices for a million tokens.")
    budget: float = setting(
        0.0, "Stop when the run has cost this much by --prices. 0: no limit.", minimum=0
    )
    retry_errors: bool = setting(
        False, "When resuming, run again what was lost or ended as `error`."
    )
    jobs: int = setting(
        0,
        "How many model calls, or else episodes, run at once. 0 means one for each core with no "
        "model, 8 with a hosted one, and one where a local model or AI2-THOR is shared.",
        minimum=0,
        maximum=4096,
    )
    ray: str = setting("", "Spread episodes over the Ray cluster at this address.")
