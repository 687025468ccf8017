"""Bar charts with confidence intervals, as inline SVG that fits any width."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element

from pyplanner_app.evaluation.report.estimates import Estimate
from pyplanner_app.evaluation.report.markup import tag

_ROW_PX = 42
_AXIS_PX = 20
_TICKS = 4


def _round_up(value: float) -> float:
    """The next number that divides into tidy ticks."""
    if value <= 0:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 4, 6, 8, 10) if step * power >= value * 0.999)


def bar_chart(
    title: str,
    bars: Mapping[str, Estimate | None],
    show: Callable[[float], str],
    *,
    top: float | None = None,
    kind: str = "",
) -> Element:
    """One labelled bar an estimate, with a whisker for its interval, on an axis from 0 to `top`."""
    found = {name: one for name, one in bars.items() if one}
    scale = top or _round_up(max((one.high for one in found.values()), default=0))
    height = len(found) * _ROW_PX

    def x(value: float) -> str:
        return f"{100 * min(value / scale, 1):.2f}%"

    marks = []
    for index in range(_TICKS + 1):
        value = scale * index / _TICKS
        anchor = {0: "start", _TICKS: "end"}.get(index, "middle")
        label = f"{value:.0%}" if show(1).endswith("%") else f"{value:g}"
        marks.append(
            tag("text", label, x=x(value), y=height + 14, text_anchor=anchor, class_="tick")
        )
    for index, (name, one) in enumerate(found.items()):
        y = index * _ROW_PX + 20
        ends = (x(one.low), x(one.high))
        marks.append(
            tag(
                "g",
                tag("title", f"{name}: {show(one.low)} to {show(one.high)}, n = {one.count}"),
                tag("text", name, x=0, y=y - 6),
                tag("text", show(one.mean), x="100%", y=y - 6, text_anchor="end", class_="value"),
                tag("rect", x=0, y=y, width="100%", height=14, rx=2, class_="track"),
                tag("rect", x=0, y=y, width=x(one.mean), height=14, rx=2, class_=f"bar {kind}"),
                tag("line", x1=ends[0], x2=ends[1], y1=y + 7, y2=y + 7),
                *(tag("line", x1=end, x2=end, y1=y + 3, y2=y + 11) for end in ends),
            )
        )
    svg = tag("svg", *marks, width="100%", height=height + _AXIS_PX, role="img", aria_label=title)
    return tag("figure", tag("figcaption", title), svg)
