"""The HTML report: one file, with no script and nothing to download."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from pyplanner_app.evaluation.episode_log import VERSION
from pyplanner_app.evaluation.report.charts import bar_chart
from pyplanner_app.evaluation.report.estimates import Estimate
from pyplanner_app.evaluation.report.markup import Node, table, tag
from pyplanner_app.evaluation.report.misses import miss
from pyplanner_app.evaluation.report.plots import Plot
from pyplanner_app.evaluation.report.summary import (
    GROUPS,
    Run,
    by_group,
    mean_of,
)
from pyplanner_app.evaluation.report.tables import all_tables, headline_rows, number, rate

_TITLE = "PyPlanner evaluation"
_PLAN = ("executability", "precondition", "completeness", "redundancy", "hallucination", "quality")
_REST = (
    *("efficiency", "step_success", "reward", "replan_success", "replan_latency_s", "overlap"),
    *("robustness", "overall", "combined"),
)


def render_page(run: Run, plots: Sequence[Plot] = ()) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", name="pyplanner-report-version", content=VERSION),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; style-src 'unsafe-inline'; img-src data:",
        ),
        tag("title", _TITLE),
        tag("style", Path(__file__).with_name("style.css").read_text(encoding="utf-8")),
    )
    body = tag("body", *_headline(run), *_comparisons(run), *_cost(run), *map(_picture, plots))
    for section in (_groups, _misses, _formulas, _settings):
        body.extend(section(run))
    page = tostring(tag("html", head, body, lang="en"), encoding="unicode", method="html")
    return f"<!DOCTYPE html>\n{page}\n"


def _picture(plot: Plot) -> Element:
    """As an image, the plot's own styles stay apart from the page's."""
    data = base64.b64encode(plot.svg).decode()
    style = f"background-image: url(data:image/svg+xml;base64,{data})"
    return tag("div", class_="plot", role="img", aria_label=_words(plot.name), style=style)


def _means(run: Run, name: str) -> dict[str, Estimate | None]:
    return {method: mean_of(own, name) for method, own in run.by_method.items()}


def _heading(run: Run, title: str, text: str) -> tuple[Element, Element]:
    return tag("h2", title), tag("p", f"{text} {run.conditions}")


def _words(name: str) -> str:
    return name.replace("_latency_s", " seconds").replace("_", " ").capitalize()


def _headline(run: Run) -> Iterator[Element]:
    rows = len({episode["id"] for episode in run.episodes})
    models = sorted({episode["metrics"]["model"] for episode in run.episodes} - {""})
    model = f"Model: {', '.join(models)}." if models else "No model was called."
    yield tag("h1", _TITLE)
    yield tag("p", f"Episodes: {len(run.episodes)}. Rows: {rows}. {model} {run.conditions}")
    if run.caveats:
        yield tag("ul", *(tag("li", caveat) for caveat in run.caveats))
    yield table(headline_rows(run))
    if run.labelled:
        yield tag(
            "p",
            "Task success is the scorer's verdict against each row's label. A false success is an "
            "episode that the system called a success and the label denies. Whiskers are 95% "
            "intervals, which allow for rows and repeats that share a trial.",
        )
        percent = "{:.1%}".format
        yield tag(
            "div",
            bar_chart("Task success", _means(run, "task_success"), percent, top=1),
            bar_chart("False successes", _means(run, "false_success"), percent, top=1, kind="bad"),
            class_="charts",
        )


def _cost(run: Run) -> Iterator[Element]:
    yield from _heading(run, "Cost", "Means for one episode. Seconds are for planning, not moving.")
    charts = [("Seconds", "latency_s", "{:.3f}"), ("Steps", "num_steps", "{:.1f}")]
    if any(episode["metrics"]["llm_calls"] for episode in run.episodes):
        charts[1:] = [("Model calls", "llm_calls", "{:.2f}"), ("Tokens", "total_tokens", "{:.0f}")]
    drawn = (bar_chart(t, _means(run, name), form.format, kind="cost") for t, name, form in charts)
    yield tag("div", *drawn, class_="charts")
    notes = [
        tag("li", f"{method}, in {count} of its episodes: {note}")
        for method in run.by_method
        for note, count in run.notes(method)
    ]
    if notes:
        yield tag("ul", *notes)


def _groups(run: Run) -> Iterator[Element]:
    name, show = ("task_success", rate) if run.labelled else ("quality", number)
    for group in GROUPS:
        parts = by_group(run.episodes, group)
        if len(parts) < 2:
            continue
        order = {"easy": "0", "medium": "1", "hard": "2"}
        values = sorted(parts, key=lambda value: order.get(value, value))
        rows: list[list[Node]] = [["Method", *map(_words, values)]]
        for method, own in run.by_method.items():
            mine = by_group(own, group)
            rows.append([method, *(show(mean_of(mine.get(v, ()), name)) for v in values)])
        yield from _heading(run, f"By {_words(group).lower()}", f"{_words(name)}.")
        yield table(rows)


def _comparisons(run: Run) -> Iterator[Element]:
    for title, rows in list(all_tables(run).items())[1:]:
        yield tag("h2", title)
        yield table(rows)
    if run.differences:
        yield tag(
            "p",
            "Each pair is compared on the rows that both ran, with trials as the units. Holm's p "
            f"is corrected for the number of comparisons ({len(run.differences)}); intervals are "
            "not. Open a pair to see the rows on which it differs.",
        )
    sentences = {episode["id"]: episode["instruction"] for episode in run.episodes}
    for one in run.differences:
        sides = ((one.first, one.first_better), (one.second, one.second_better))
        if lines := [f"{side} wins {row}: {sentences[row]}" for side, ids in sides for row in ids]:
            pair = tag("summary", tag("b", str(len(lines))), f"{one.first} against {one.second}")
            yield tag("details", pair, tag("pre", "\n".join(lines)))


def _misses(run: Run) -> Iterator[Element]:
    text = "Open a cause, then an episode, to see its prompts, replies and steps."
    yield from _heading(run, "Misses by cause", text if run.by_cause else "There were none.")
    for cause, missed in run.by_cause.items():
        counts = Counter(episode["method"] for episode in missed)
        split = "; ".join(f"{method}: {count}" for method, count in counts.items())
        title = tag("summary", tag("b", str(len(missed))), cause)
        yield tag("details", title, tag("p", f"{split}."), *map(miss, missed))


def _formulas(run: Run) -> Iterator[Element]:
    if not any(episode["scores"] for episode in run.episodes):
        return
    yield from _heading(
        run,
        "Formula scores",
        "For comparison only: a plan that just walks to the expected objects has quality 1.00, "
        "and an empty plan 0.45.",
    )
    for names in (_PLAN, _REST):
        rows = [[m, *(number(mean_of(own, n)) for n in names)] for m, own in run.by_method.items()]
        yield table([["Method", *map(_words, names)], *rows])
    charts = (
        bar_chart(_words(name), _means(run, name), "{:.2f}".format, top=1, kind="cost")
        for name in ("quality", "overall")
    )
    yield tag("div", *charts, class_="charts")


def _settings(run: Run) -> Iterator[Element]:
    rows = [
        [name, "the row's own, or the default" if value is None else str(value)]
        for name, value in run.settings.items()
        if value != ""
    ]
    recorded = ("product_version", "served_models", "clients", "hashes")
    rows += [[name, str(run.record[name])] for name in recorded if run.record.get(name)]
    yield tag("h2", "Settings")
    listed = table([["Setting", "Value"], *rows], kind="settings")
    yield tag("details", tag("summary", "Everything that shaped these results"), listed)
