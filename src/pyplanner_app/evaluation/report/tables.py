"""The tables that the terminal, the page and the exports share, as rows of text."""

from __future__ import annotations

import statistics

from pyplanner_app.evaluation.report.estimates import Estimate
from pyplanner_app.evaluation.report.exports import markdown, printable
from pyplanner_app.evaluation.report.summary import SHARES, Run, grouped, is_lost, mean_of

Rows = list[list[str]]

_ROWS_NAMED = 8


def rate(found: Estimate | None) -> str:
    return f"{found.mean:.1%} ({found.total}/{found.count})" if found else "n/a"


def number(found: Estimate | None, digits: int = 2) -> str:
    return f"{found.mean:.{digits}f}" if found else "n/a"


def _interval(found: Estimate | None) -> str:
    return f"{found.low:.1%} to {found.high:.1%}" if found else "n/a"


def _share(found: Estimate | None) -> str:
    return f"{found.mean:.1%} ({_interval(found)})" if found else "n/a"


def headline_rows(run: Run) -> Rows:
    """The header, then a row for each method. Costs are means for one episode."""
    if run.labelled:
        rows = [["Method", "Task success", "95% interval", "False successes", "Asked or refused"]]
    else:
        rows = [["Method", "Episodes", "Planned" if run.settings["offline"] else "Claimed"]]
        rows[0].append("Plan quality")
    priced = any(episode.get("cost") is not None for episode in run.episodes)
    rows[0] += ["Seconds", "Calls", "Tokens in", "Tokens out", *[f"Cost, {run.currency}"] * priced]
    for method, own in run.by_method.items():
        if run.labelled:
            success = mean_of(own, "task_success")
            cells = [rate(success), _interval(success)]
            cells += [rate(mean_of(own, name)) for name in ("false_success", "asked_or_refused")]
        else:
            kept = [episode for episode in own if not is_lost(episode)]
            fine = sum(not episode["cause"] for episode in kept)
            cells = [str(len(kept)), str(fine), number(mean_of(own, "quality"))]
        costs = [("latency_s", 3), ("llm_calls", 2), ("input_tokens", 0), ("output_tokens", 0)]
        costs += [("cost", 6)] * priced
        rows.append([method, *cells, *(number(mean_of(own, n), digits) for n, digits in costs)])
    return rows


def measure_rows(run: Run) -> Rows:
    if not run.labelled:
        return []
    return [
        ["Method", "Goal-condition success", "Path-weighted success"],
        *([m, *(_share(mean_of(own, n)) for n in SHARES)] for m, own in run.by_method.items()),
    ]


def grid_rows(run: Run) -> Rows:
    methods, models = (list(dict.fromkeys(c[i] for c in run.cells.values())) for i in (0, 1))
    if len(models) < 2:
        return []
    show = rate if run.labelled else number
    shown = {run.cells[m]: show(mean_of(own, run.measure)) for m, own in run.by_method.items()}
    return [
        ["Method", *(model or run.settings["model"] or "The run's model" for model in models)],
        *([method, *(shown.get((method, model), "") for model in models)] for method in methods),
    ]


def repeat_rows(run: Run) -> Rows:
    if not any(episode.get("repeat") for episode in run.episodes):
        return []
    rows = [["Method", "Repeats", "Each repeat", "Mean", "Standard deviation"]]
    for method, own in run.by_method.items():
        repeats = grouped(own, lambda episode: str(episode.get("repeat", 0)))
        found = (mean_of(repeats[key], run.measure) for key in sorted(repeats, key=int))
        if means := [one.mean for one in found if one]:
            spread = f"{statistics.stdev(means):.1%}" if means[1:] else "n/a"
            each = ", ".join(f"{mean:.1%}" for mean in means)
            rows.append([method, str(len(means)), each, f"{statistics.fmean(means):.1%}", spread])
    return rows


def paired_rows(run: Run) -> Rows:
    header = ["First", "Second", "Rows", "Difference, points", "95% interval"]
    header += ["Rows won, lost", "Test", "p", "p, Holm"]
    rows = [
        [
            *(one.first, one.second, str(one.rows), f"{100 * one.mean:+.1f}"),
            f"{100 * one.low:+.1f} to {100 * one.high:+.1f}",
            f"{len(one.first_better)}, {len(one.second_better)}",
            *(one.test, f"{one.p:.3g}", f"{one.p_holm:.3g}"),
        ]
        for one in run.differences
    ]
    return [header, *rows] if rows else []


def all_tables(run: Run) -> dict[str, Rows]:
    """Those that apply to this run, by title."""
    measure = "task success" if run.labelled else "plan quality"
    tables = {
        "Methods": headline_rows(run),
        f"Method by model: {measure}": grid_rows(run),
        "Partial and weighted success, with 95% intervals": measure_rows(run),
        f"Spread between repeats: {measure}": repeat_rows(run),
        f"Paired differences in {measure}": paired_rows(run),
    }
    return {title: rows for title, rows in tables.items() if rows}


def differing_rows(run: Run) -> list[str]:
    """A line for each side of a pair that did better on some rows, with the first of them."""
    return [
        printable(f"{a} beats {b} on: {', '.join(ids[:_ROWS_NAMED])}")
        + (f" and {len(ids) - _ROWS_NAMED} more" if ids[_ROWS_NAMED:] else "")
        for one in run.differences
        for a, b, ids in (
            (one.first, one.second, one.first_better),
            (one.second, one.first, one.second_better),
        )
        if ids
    ]


def headline_table(run: Run) -> str:
    """The figures, what qualifies them and the causes of the misses, as Markdown."""
    (_, headline), *others = all_tables(run).items()
    parts = [markdown(headline), "\n".join(map(printable, [run.conditions, *run.caveats]))]
    parts += [f"{title}:\n\n{markdown(rows)}" for title, rows in others]
    if 0 < len(lines := differing_rows(run)) <= _ROWS_NAMED:
        parts.append("\n".join(lines))
    if run.by_cause:
        causes = [[cause, str(len(missed))] for cause, missed in run.by_cause.items()]
        parts.append(markdown([["Cause of a miss", "Episodes"], *causes]))
    return "\n\n".join(parts)
