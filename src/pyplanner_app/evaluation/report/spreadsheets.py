"""The CSV files."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

from pyplanner_app.evaluation.episode_log import VERSION
from pyplanner_app.evaluation.report.summary import (
    FIGURES,
    GROUPS,
    Episode,
    Run,
    by_group,
    figure,
    is_lost,
    mean_of,
    trial_of,
)
from pyplanner_app.evaluation.tasks.case import ALFRED_RULES
from pyplanner_app.spreadsheet import csv_cell

_TEXT = ("id", "method", "instruction", "scene", "backend", "outcome", "error_code", "message")
_FLAGS = ("cause", "approximate", "met_at_start", "injected_failures", "dry_run")
_WITH_INTERVAL = (
    *("task_success", "false_success", "goal_condition_success", "path_weighted_success"),
    *("quality", "overall", "latency_s"),
)


def _csv(rows: Sequence[Mapping[str, Any]]) -> str:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow([*columns, "version"])
    writer.writerows([*(csv_cell(row.get(name)) for name in columns), VERSION] for row in rows)
    return buffer.getvalue()


def episodes_csv(run: Run) -> str:
    return _csv(
        [
            {name: episode[name] for name in (*_TEXT, *_FLAGS)}
            | {"repeat": episode.get("repeat", 0), "trial": trial_of(episode)}
            | {"lost": is_lost(episode)}
            | {"unmet": " ".join(episode["unmet"]), **episode["groups"]}
            | {name: episode["metrics"][name] for name in ("model", "repair")}
            | {name: episode["rules"].get(name) for name in ALFRED_RULES}
            | {name: figure(episode, name) for name in FIGURES}
            | {f"tag_{name}": value for name, value in episode["tags"].items()}
            for episode in run.episodes
        ]
    )


def summary_csv(run: Run) -> str:
    """Each figure's mean: for each method over all rows, then over each group of them."""
    rows = [_aggregate(method, "all", "", own) for method, own in run.by_method.items()]
    for group in GROUPS:
        for method, own in run.by_method.items():
            parts = sorted(by_group(own, group).items())
            rows += [_aggregate(method, group, value, part) for value, part in parts]
    return _csv(rows)


def _aggregate(method: str, group: str, value: str, episodes: Sequence[Episode]) -> dict[str, Any]:
    row: dict[str, Any] = {"method": method, "group": group, "value": value}
    row["episodes"] = len(episodes)
    row["lost"] = sum(map(is_lost, episodes))
    row["labelled"] = sum(figure(episode, "task_success") is not None for episode in episodes)
    for name in FIGURES:
        found = mean_of(episodes, name)
        row[name] = found and found.mean
        if name in _WITH_INTERVAL:
            row |= {f"{name}_low": found and found.low, f"{name}_high": found and found.high}
    return row


def paired_csv(run: Run) -> str:
    """Each pair of methods, with the ids of the rows on which either did better."""
    return _csv(
        [
            {"measure": run.measure}
            | {k: json.dumps(v) if isinstance(v, tuple) else v for k, v in vars(one).items()}
            | {"p": f"{one.p:.6g}", "p_holm": f"{one.p_holm:.6g}"}  # Six places would give 0.
            for one in run.differences
        ]
    )
