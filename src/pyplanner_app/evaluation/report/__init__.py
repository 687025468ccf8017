"""What a run leaves for people to read."""

from __future__ import annotations

from pathlib import Path

from pyplanner_app.evaluation.episode_log import write_text
from pyplanner_app.evaluation.report.page import render_page
from pyplanner_app.evaluation.report.summary import Run
from pyplanner_app.evaluation.report.tables import episodes_csv, headline_table, summary_csv

__all__ = ["Run", "headline_table", "write_report"]


def write_report(run: Run, folder: Path) -> None:
    if run.episodes:
        write_text(folder / "episodes.csv", episodes_csv(run))
        write_text(folder / "summary.csv", summary_csv(run))
        write_text(folder / "report.html", render_page(run))
