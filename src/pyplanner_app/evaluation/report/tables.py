"""The two CSV files, and the headline table that the terminal and the page share."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyplanner_app.evaluation.episode_log import VERSION
from pyplanner_app.evaluation.report.summary import (
    FIGURES,
    GROUPS,
    Episode,
    Estimate,
    Run,
    by_group,
    figure,
    mean_of,
)
from pyplanner_app.spreadsheet import csv_cell

_TEXT = ("id", "method", "instruction", "scene", "backend", "outcome", "error_code", "message")
_FLAGS = ("cause", "approximate", "met_at_start", "injected_failures", "dry_run")
_WITH_INTERVAL = ("task_success", "false_success", "quality", "overall", "latency_s")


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
            | {"unmet": " ".join(episode["unmet"]), **episode["groups"]}
            | {name: episode["metrics"][name] for name in ("model", "repair")}
            | {name: episode["rules"].get(name) for name in ("placement", "safety")}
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
    row["labelled"] = sum(episode["task_success"] is not None for episode in episodes)
    for name in FIGURES:
        found = mean_of(episodes, name)
        row[name] = found and found.mean
        if name in _WITH_INTERVAL:
            row |= {f"{name}_low": found and found.low, f"{name}_high": found and found.high}
    return row


def rate(found: Estimate | None) -> str:
    return f"{found.mean:.1%} ({found.total}/{found.count})" if found else "n/a"


def number(found: Estimate | None, digits: int = 2) -> str:
    return f"{found.mean:.{digits}f}" if found else "n/a"


def headline_rows(run: Run) -> list[list[str]]:
    """The header, then a row for each method. Costs are means for one episode."""
    if run.labelled:
        rows = [["Method", "Task success", "95% interval", "False successes"]]
    else:
        rows = [["Method", "Episodes", "Planned" if run.settings["offline"] else "Claimed"]]
        rows[0].append("Plan quality")
    rows[0] += ["Seconds", "Calls", "Tokens in", "Tokens out"]
    for method, own in run.by_method.items():
        if run.labelled:
            success = mean_of(own, "task_success")
            interval = f"{success.low:.1%} to {success.high:.1%}" if success else "n/a"
            cells = [rate(success), interval, rate(mean_of(own, "false_success"))]
        else:
            fine = sum(not episode["cause"] for episode in own)
            cells = [str(len(own)), str(fine), number(mean_of(own, "quality"))]
        costs = (("latency_s", 3), ("llm_calls", 2), ("input_tokens", 0), ("output_tokens", 0))
        rows.append([method, *cells, *(number(mean_of(own, n), digits) for n, digits in costs)])
    return rows


def printable(text: str) -> str:
    """Text from a file or a model, made unable to steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def markdown(rows: Iterable[Sequence[str]]) -> str:
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def headline_table(run: Run) -> str:
    """The headline figures, what qualifies them and the causes of the misses, as Markdown."""
    parts = [markdown(headline_rows(run)), "\n".join([run.conditions, *run.caveats])]
    if run.by_cause:
        causes = [[cause, str(len(missed))] for cause, missed in run.by_cause.items()]
        parts.append(markdown([["Cause of a miss", "Episodes"], *causes]))
    return "\n\n".join(parts)
