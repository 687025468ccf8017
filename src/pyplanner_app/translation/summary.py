"""A run's results as a CSV file and as a table by verdict."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

from pyplanner_app.spreadsheet import csv_cell
from pyplanner_app.translation.folder import VERSION, write_text
from pyplanner_app.translation.verdict import Grade


@dataclass(frozen=True, kw_only=True)
class Row:
    """One job's line in summary.csv. `first_verdict` is the verdict before any repair."""

    domain: str
    variant: str
    repeat: int
    problem: str
    model: str
    engine: str
    verdict: str
    first_verdict: str
    repairs: int
    cut_off: bool
    plan_length: int | None
    input_tokens: int
    output_tokens: int
    model_seconds: float
    seconds: float
    reason: str

    @classmethod
    def from_dict(cls, data: Mapping[str, Any] | None) -> Row | None:
        """Read a saved row. None if there is none, or it is incomplete."""
        names = [field.name for field in fields(cls)]
        if not data or any(name not in data for name in names):
            return None
        known = data["verdict"] in [verdict.value for verdict in Grade]
        return cls(**{name: data[name] for name in names}) if known else None


def write_summary(rows: Sequence[Row], out: Path) -> None:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow([*(field.name for field in fields(Row)), "version"])
    writer.writerows((*map(csv_cell, astuple(row)), VERSION) for row in rows)
    write_text(out / "summary.csv", buffer.getvalue())
    failures = [
        f"- {row.domain}, {row.variant}, repeat {row.repeat}, {row.problem}: "
        f"{row.verdict}. {' '.join(row.reason.split())}\n"
        for row in rows
        if not Grade(row.verdict).good
    ]
    details = "".join(["\n", *failures]) if failures else ""
    write_text(out / "summary.md", f"{table(rows)}\n{details}")


def table(rows: Sequence[Row]) -> str:
    """Count the verdicts for each domain and variant, as a Markdown table and a total."""
    groups: dict[tuple[str, str], Counter[str]] = {}
    for row in rows:
        groups.setdefault((row.domain, row.variant), Counter())[row.verdict] += 1
    total = Counter(row.verdict for row in rows)
    correct = Grade.CORRECT.value
    columns = [correct, *(v.value for v in Grade if total[v.value] and v.value != correct)]
    cells = [["domain", "variant", "problems", *columns]]
    cells += [
        [*key, str(counts.total()), *(str(counts[column]) for column in columns)]
        for key, counts in groups.items()
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, line, widths))} |" for line in cells]
    models = ", ".join(dict.fromkeys(row.model for row in rows))
    closing = f"{total[correct]} of {len(rows)} correct. Model: {models}."
    if cut_off := sum(row.cut_off for row in rows):
        closing += f" Answers cut off at the token cap, and judged as they stood: {cut_off}."
    return "\n".join([*lines, "", closing])
