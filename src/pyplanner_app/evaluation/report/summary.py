"""Aggregates over episodes, with 95% confidence intervals."""

from __future__ import annotations

import dataclasses
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyplanner_app.evaluation.scoring.metrics import Scores

Episode = Mapping[str, Any]

SCORES = tuple(field.name for field in dataclasses.fields(Scores))
COSTS = (
    *("latency_s", "llm_calls", "input_tokens", "output_tokens", "total_tokens"),
    *("tokens_per_step", "num_steps", "parse_ok", "replans"),
)
FIGURES = ("task_success", "false_success", *SCORES, *COSTS, "wall_s", "cpu_s")
GROUPS = ("difficulty", "room", "task_type")
_Z = statistics.NormalDist().inv_cdf(0.975)
_BACKENDS = {"embedded": "the embedded simulator", "ai2thor": "AI2-THOR"}
_KNOWLEDGE = {"full": "full knowledge of the scene", "seen": "knowledge only of what was seen"}


@dataclass(frozen=True)
class Estimate:
    """A mean of `count` values and its interval."""

    mean: float
    low: float
    high: float
    count: int

    @property
    def total(self) -> int:
        """For a rate: how many were true."""
        return round(self.mean * self.count)


def estimate(values: Iterable[float | bool | None]) -> Estimate | None:
    """Wilson's interval for booleans, and the normal one otherwise. None values are left out."""
    given = [value for value in values if value is not None]
    if not given:
        return None
    count, mean = len(given), statistics.fmean(given)
    if all(isinstance(value, bool) for value in given):
        pull = _Z**2 / count
        centre = (mean + pull / 2) / (1 + pull)
        half = _Z * math.sqrt(mean * (1 - mean) / count + pull / (4 * count)) / (1 + pull)
        return Estimate(mean, max(0.0, centre - half), min(1.0, centre + half), count)
    squares = math.fsum((value - mean) ** 2 for value in given)
    half = _Z * math.sqrt(squares / (count - 1) / count) if count > 1 else 0.0
    return Estimate(mean, max(0.0, mean - half), mean + half, count)


def figure(episode: Episode, name: str) -> Any:
    """One of `FIGURES`, or None where it does not apply."""
    if name in SCORES:
        return (episode["scores"] or {}).get(name)
    if name in COSTS:
        return episode["metrics"].get(name)
    if name == "false_success" and episode["task_success"] is None:
        return None
    return episode.get(name)


def mean_of(episodes: Iterable[Episode], name: str) -> Estimate | None:
    return estimate(figure(episode, name) for episode in episodes)


def grouped(episodes: Iterable[Episode], key: Callable[[Episode], str]) -> dict[str, list[Episode]]:
    """The episodes under each key that is not empty, in order of first appearance."""
    groups: dict[str, list[Episode]] = {}
    for episode in episodes:
        if name := key(episode):
            groups.setdefault(name, []).append(episode)
    return groups


def by_group(episodes: Iterable[Episode], group: str) -> dict[str, list[Episode]]:
    return grouped(episodes, lambda episode: episode["groups"].get(group, ""))


@dataclass(frozen=True)
class Run:
    """A folder's episodes, their settings, and how many that were asked for have yet to run."""

    episodes: Sequence[Episode]
    settings: Mapping[str, Any]
    missing: int = 0

    @cached_property
    def by_method(self) -> dict[str, list[Episode]]:
        return grouped(self.episodes, lambda episode: episode["method"])

    @cached_property
    def by_cause(self) -> dict[str, list[Episode]]:
        """The misses, the commonest cause first."""
        causes = grouped(self.episodes, lambda episode: episode["cause"])
        return dict(sorted(causes.items(), key=lambda item: -len(item[1])))

    @cached_property
    def labelled(self) -> bool:
        return any(episode["task_success"] is not None for episode in self.episodes)

    @cached_property
    def conditions(self) -> str:
        """What must be said beside every figure."""
        if self.settings["offline"]:
            return "Offline: the plans were scored as text, and nothing was executed."
        backends = sorted({episode["backend"] for episode in self.episodes} - {""})
        names = " and ".join(_BACKENDS.get(name, name) for name in backends) or "no simulator"
        return f"From {names}, with {_KNOWLEDGE[self.settings['knowledge']]}."

    @cached_property
    def caveats(self) -> list[str]:
        """What a reader must know so as not to misread the figures."""
        settings, said = self.settings, []
        if self.missing:
            said.append(f"Unfinished: {self.missing} episodes have yet to run.")
        if settings["dry_run"]:
            said.append("Dry run: Verified stood in for every method, and no model was called.")
        if settings["true_goal"]:
            said.append("The planner was given each label as its goal, so language is not tested.")
        if settings["failure_rate"]:
            said.append(f"{settings['failure_rate']:.0%} of actions failed at random.")
        if len({frozenset(e["id"] for e in own) for own in self.by_method.values()}) > 1:
            said.append("The methods did not all run on the same rows.")
        alfred = {tuple(e["rules"].items()) for e in self.episodes if e["groups"]["task_type"]}
        for rules in sorted(alfred) if not settings["offline"] else ():
            own = dict(rules) == {"placement": "free", "safety": "warn"}
            flags = " ".join(f"--{name} {value}" for name, value in rules)
            said.append(f"ALFRED's rows ran under {'its own rules: ' if own else ''}{flags}.")
        for text, test in _COUNTED.items():
            if rows := {episode["id"] for episode in self.episodes if test(episode)}:
                said.append(f"{text}: {len(rows)}.")
        if any(episode["metrics"]["extra"].get("cached_calls") for episode in self.episodes):
            said.append("A cached answer counts with the seconds and tokens of its first call.")
        return said

    def notes(self, method: str) -> list[tuple[str, int]]:
        """The remarks that a method made most often, such as which verifier it had."""
        notes = Counter(episode["metrics"]["notes"] for episode in self.by_method[method])
        del notes[""]
        return notes.most_common(2)


_COUNTED: dict[str, Callable[[Episode], bool]] = {
    "Rows whose label is only the nearest observable goal": lambda e: e["approximate"],
    "Rows whose label held before the robot moved": lambda e: e["met_at_start"],
    "Rows that could not be set up": lambda e: e["scores"] is None,
    "Rows that ran in a built-in room": lambda e: e["scene"] == e["groups"]["room"] != "",
}
