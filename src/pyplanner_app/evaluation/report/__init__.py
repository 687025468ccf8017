"""What a run leaves for people to read."""

from __future__ import annotations

from pathlib import Path

from pyplanner_app.evaluation.episode_log import replacing, write_text
from pyplanner_app.evaluation.report.exports import latex_document, markdown_document
from pyplanner_app.evaluation.report.page import render_page
from pyplanner_app.evaluation.report.plots import trade_offs
from pyplanner_app.evaluation.report.spreadsheets import episodes_csv, paired_csv, summary_csv
from pyplanner_app.evaluation.report.summary import Run
from pyplanner_app.evaluation.report.tables import all_tables, headline_table

__all__ = ["Run", "headline_table", "write_report"]


def write_report(run: Run, folder: Path) -> None:
    if not run.episodes:
        return
    tables, notes = all_tables(run), [run.conditions, *run.caveats]
    write_text(folder / "episodes.csv", episodes_csv(run))
    write_text(folder / "summary.csv", summary_csv(run))
    if run.differences:
        write_text(folder / "paired.csv", paired_csv(run))
    write_text(folder / "tables.md", markdown_document(tables, notes))
    write_text(folder / "tables.tex", latex_document(tables, notes))
    plots = trade_offs(run)
    for plot in plots:
        for suffix, data in (("svg", plot.svg), ("pdf", plot.pdf)):
            with replacing(folder / f"{plot.name}.{suffix}") as file:
                file.write(data)
    write_text(folder / "report.html", render_page(run, plots))
