"""The figures of a run, and what must be said beside them."""

from __future__ import annotations

import dataclasses
import itertools
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyplanner.core.domain import SYMBOLIC
from pyplanner_app.evaluation.report.estimates import Estimate, estimate
from pyplanner_app.evaluation.report.paired import Difference, differences
from pyplanner_app.evaluation.scoring import causes
from pyplanner_app.evaluation.scoring.metrics import Scores
from pyplanner_app.evaluation.tasks.case import ALFRED_RULES

Episode = Mapping[str, Any]

SCORES = tuple(field.name for field in dataclasses.fields(Scores))
COSTS = (
    *("latency_s", "llm_calls", "input_tokens", "output_tokens", "total_tokens"),
    *("tokens_per_step", "num_steps", "parse_ok", "replans"),
)
_VERDICTS = ("task_success", "false_success", "asked_or_refused")
SHARES = ("goal_condition_success", "path_weighted_success")
FIGURES = (
    *(*_VERDICTS, *SHARES),
    *(*SCORES, *COSTS, "cost", "wall_s", "cpu_s"),
)
GROUPS = ("difficulty", "room", "task_type")
_LOST = {code.name for code in causes.INFRASTRUCTURE}
_UNREAD = ("MODEL_UNREADABLE", "MODEL_CUT_OFF")
_DECLINED = ("needs_clarification", "refused")
_BACKENDS = {"embedded": "the embedded simulator", "ai2thor": "AI2-THOR"}
_KNOWLEDGE = {"full": "full knowledge of the scene", "seen": "knowledge only of what was seen"}


def is_lost(episode: Episode) -> bool:
    """Whether the infrastructure or the row failed. Such an episode counts in no figure."""
    return episode["cause"] in (causes.LOST, causes.NOT_STAGED) or episode["error_code"] in _LOST


def trial_of(episode: Episode) -> str:
    return str(episode.get("trial") or episode["id"].partition("#")[0])


def figure(episode: Episode, name: str) -> Any:
    """One of `FIGURES`, or None where it does not apply."""
    if is_lost(episode) or (name in _VERDICTS and episode["task_success"] is None):
        return None
    if name in SCORES:
        return (episode["scores"] or {}).get(name)
    if name == "parse_ok":
        unread = episode["error_code"] in _UNREAD or episode["metrics"]["extra"].get("unparsed")
        read = episode["metrics"][name] and not unread
        return read if episode["metrics"]["llm_calls"] else None
    if name in COSTS:
        return episode["metrics"].get(name)
    if name == "asked_or_refused":
        return not episode["task_success"] and episode["outcome"] in _DECLINED
    return episode.get(name)


def mean_of(episodes: Iterable[Episode], name: str) -> Estimate | None:
    listed = list(episodes)
    values = (figure(one, name) for one in listed)
    return estimate(values, [trial_of(one) for one in listed], is_share=name in SHARES)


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
    """A folder's episodes, their settings, and how many that were asked for have yet to run.

    `record` is the rest of `run.json`. `pairs` are the methods to compare, if not the usual ones.
    """

    episodes: Sequence[Episode]
    settings: Mapping[str, Any]
    missing: int = 0
    record: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    currency: str = ""
    pairs: Sequence[tuple[str, str]] = ()
    remarks: Sequence[str] = ()

    @cached_property
    def by_method(self) -> dict[str, list[Episode]]:
        return grouped(self.episodes, lambda episode: episode["method"])

    @cached_property
    def by_cause(self) -> dict[str, list[Episode]]:
        """The misses, the commonest cause first."""
        found = grouped(self.episodes, lambda episode: episode["cause"])
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))

    @cached_property
    def labelled(self) -> bool:
        return any(episode["task_success"] is not None for episode in self.episodes)

    @property
    def measure(self) -> str:
        """The figure by which methods are compared."""
        return "task_success" if self.labelled else "quality"

    @cached_property
    def cells(self) -> dict[str, tuple[str, str]]:
        """Each method's row and column in the grid of method by model."""
        cells = {name: own[0].get("cell") for name, own in self.by_method.items()}
        return {n: (c["method"], c["model"]) if c else (n, "") for n, c in cells.items()}

    @cached_property
    def differences(self) -> list[Difference]:
        """Between methods with the same model, and between models under the same method."""
        pairs = self.pairs or [
            (first, second)
            for (first, a), (second, b) in itertools.combinations(self.cells.items(), 2)
            if a[0] == b[0] or a[1] == b[1] or not (a[1] and b[1])
        ]
        scores: dict[str, dict[str, float]] = {}
        for method, own in self.by_method.items() if pairs else ():
            kept = (episode for episode in own if figure(episode, self.measure) is not None)
            scores[method] = {
                row: statistics.fmean(figure(one, self.measure) for one in repeats)
                for row, repeats in grouped(kept, lambda episode: episode["id"]).items()
            }
        trials = {episode["id"]: trial_of(episode) for episode in self.episodes}
        pairs = [pair for pair in pairs if scores.keys() >= set(pair)]
        return differences(scores, trials, pairs, is_rate=self.labelled)

    @cached_property
    def conditions(self) -> str:
        """What must be said beside every figure."""
        if self.settings["offline"]:
            return "Offline: the plans were scored as text, and nothing was executed."
        backends = sorted({episode["backend"] for episode in self.episodes} - {""})
        if backends == [SYMBOLIC]:
            return "From the symbolic backend, which applies the model and so proves only plans."
        names = " and ".join(_BACKENDS.get(name, name) for name in backends) or "no simulator"
        return f"From {names}, with {_KNOWLEDGE[self.settings['knowledge']]}."

    @cached_property
    def caveats(self) -> list[str]:
        """What a reader must know so as not to misread the figures."""
        settings, said = self.settings, list(self.remarks)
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
            own = dict(rules) == ALFRED_RULES
            flags = " ".join(f"--{name} {value}" for name, value in rules)
            said.append(f"ALFRED's rows ran under {'its own rules: ' if own else ''}{flags}.")
        if lost := sum(map(is_lost, self.episodes)):
            said.append(
                f"Episodes lost to the infrastructure, which count in no figure: {lost}. "
                "--retry-errors runs them again."
            )
        if changed := self.record.get("changed"):
            said.append(f"Changed before the run was resumed: {', '.join(changed)}.")
        if "replay_of" in self.record:
            said.append(f"A replay of {self.record['replay_of']}, whose seconds it keeps.")
        if self.settings["temperature"] == 0 and any(
            episode.get("repeat") and episode["metrics"]["llm_calls"] for episode in self.episodes
        ):
            said.append("At --temperature 0, repeats show little of a model's variation.")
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
    "Rows that could not be set up": lambda e: e["cause"] == causes.NOT_STAGED,
    "Rows that ran in a built-in room": lambda e: e["scene"] == e["groups"]["room"] != "",
}
