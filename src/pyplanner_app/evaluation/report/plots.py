"""Success against time and against cost, drawn once for the page and as files for a paper."""

from __future__ import annotations

import io
import itertools
import warnings
from dataclasses import dataclass
from typing import Any

from pyplanner_app.evaluation.report.exports import printable
from pyplanner_app.evaluation.report.summary import Run, mean_of

_MARKERS = "os^Dv<>PX*"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "pyplanner",
    "pdf.fonttype": 42,
    "font.size": 9,
}


@dataclass(frozen=True)
class Plot:
    name: str
    svg: bytes
    pdf: bytes


def trade_offs(run: Run) -> list[Plot]:
    """Cost is in money if there are prices, and else in tokens. One method has only a point."""
    priced = any(episode.get("cost") for episode in run.episodes)
    if len(run.by_method) < 2 and not priced:
        return []
    axes = {"success_vs_time": ("latency_s", "Seconds of planning for an episode")}
    if priced:
        axes["success_vs_cost"] = ("cost", f"Cost of an episode, {run.currency}")
    elif any(episode["metrics"]["llm_calls"] for episode in run.episodes):
        axes["success_vs_cost"] = ("total_tokens", "Tokens for an episode")
    return [_plot(run, name, figure, label) for name, (figure, label) in axes.items()]


def _plot(run: Run, name: str, across: str, label: str) -> Plot:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    # A method's name may have letters that the font lacks.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(4.6, 3.0))
        axes = figure.subplots()
        for (method, own), marker in zip(run.by_method.items(), itertools.cycle(_MARKERS)):
            x, y = mean_of(own, across), mean_of(own, run.measure)
            if x and y:
                whiskers = [[max(0.0, y.mean - y.low)], [max(0.0, y.high - y.mean)]]
                shown = printable(method).replace("$", r"\$")
                axes.errorbar(
                    x.mean, y.mean, whiskers, fmt=marker, capsize=3, linewidth=1, label=shown
                )
        axes.set(xlabel=label.replace("$", r"\$"), ylim=(-0.03, 1.03))
        axes.set_ylabel("Task success" if run.labelled else "Plan quality")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.locator_params(axis="x", nbins=4)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        if axes.containers:
            axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
        svg, pdf = io.BytesIO(), io.BytesIO()
        figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
        figure.savefig(pdf, format="pdf", bbox_inches="tight", metadata={"CreationDate": None})
    return Plot(name, svg.getvalue(), pdf.getvalue())
