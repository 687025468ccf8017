"""Draws a plan's decomposition, as text and as an SVG picture."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from pyplanner.htn.conditions import show
from pyplanner.htn.model import Plan

_MAX_DEPTH = 40
"""Deeper tasks are indented no further, so that long recursions stay readable."""
_INDENT, _ROW, _MARGIN, _CHARACTER = 26, 30, 12, 7.9
_STYLE = (
    "text{font:13px monospace;fill:#1b1f24}path{fill:none;stroke:#8c959f}"
    ".task{fill:#ddebff;stroke:#4c7fc9}.action{fill:#dcf5e0;stroke:#3f9654}"
)


class _Row(NamedTuple):
    label: str
    is_action: bool
    parent: int | None
    depth: int
    branches: str


def tree_text(plan: Plan) -> str:
    """Write a task a line: a compound one with its method, an action with its step number."""
    return "".join(f"{row.branches}{row.label}\n" for row in _rows(plan))


def tree_svg(plan: Plan) -> str:
    """Draw the same outline, with compound tasks in blue and actions in green."""
    rows = list(_rows(plan))
    shapes, width = [], 0
    for number, row in enumerate(rows):
        x, y = _MARGIN + _INDENT * row.depth, _MARGIN + _ROW * number
        length = round(_CHARACTER * len(row.label)) + 16
        width = max(width, x + length)
        if row.parent is not None:
            top = _MARGIN + _ROW * row.parent + 22
            shapes.append(f'<path d="M{x - _INDENT // 2} {top}V{y + 11}H{x}"/>')
        kind = "action" if row.is_action else "task"
        shapes += (
            f'<rect class="{kind}" x="{x}" y="{y}" width="{length}" height="22" rx="4"/>',
            f'<text x="{x + 8}" y="{y + 15}">{escape(row.label)}</text>',
        )
    width, height = width + _MARGIN, 2 * _MARGIN + _ROW * len(rows)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><style>{_STYLE}</style>'
    return "\n".join((head, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"))


def _rows(plan: Plan) -> Iterator[_Row]:
    steps = {node: step for step, node in enumerate(plan.interleaved or (), 1)}
    pending = [(node, list[int](), "", "") for node in reversed(plan.roots)]
    number = actions = 0
    while pending:
        node, above, stem, twig = pending.pop()
        actions += node.method is None
        task = show(node.task)
        label = f"{task} by {node.method}" if node.method else f"{steps.get(node, actions)}. {task}"
        yield _Row(label, not node.method, above[-1] if above else None, len(above), stem + twig)
        if len(above) < _MAX_DEPTH:
            above, stem = [*above, number], stem + {"": "", "`- ": "   ", "|- ": "|  "}[twig]
        for place, child in enumerate(reversed(node.children)):
            pending.append((child, above, stem, "|- " if place else "`- "))
        number += 1
