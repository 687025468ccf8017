"""Reads a task network."""

from __future__ import annotations

import heapq
from collections.abc import Mapping

from pyplanner.htn.conditions import Fact
from pyplanner.htn.model import Ordering
from pyplanner.htn.reader.context import Context
from pyplanner.htn.reader.formulas import FormulaReader, Scope
from pyplanner.htn.reader.syntax import Expression, Group, keyword

_ORDERED = (":ordered-subtasks", ":ordered-tasks")
_UNORDERED = (":subtasks", ":tasks")
_ORDERINGS = (":ordering", ":order")
NETWORK_FIELDS = (*_ORDERED, *_UNORDERED, *_ORDERINGS, ":constraints")


def read_network(
    reader: FormulaReader, fields: Mapping[str, Expression], scope: Scope
) -> tuple[tuple[Fact, ...], Ordering]:
    """Read the subtasks among `fields`, as near to the order written as their ordering allows."""
    context = reader.context
    keys = [key for key in fields if key in _ORDERED + _UNORDERED]
    if not keys:
        return (), None
    listing = fields[keys[-1]]
    if len(keys) > 1:
        raise context.malformed(listing, "the subtasks are given twice", "Merge the two lists.")
    tasks: list[Fact] = []
    labels: dict[str, int] = {}
    for entry in _entries(context, listing, "(label (task argument ...))"):
        if entry.names[1:] == [""]:
            label = context.word(entry.items[0], "a label")
            if labels.setdefault(label.text, len(tasks)) != len(tasks):
                message = f"the label '{label.text}' is used twice"
                raise context.malformed(label, message, "Give each task its own label.")
            tasks.append(reader.task(entry.items[1], scope))
        else:
            tasks.append(reader.task(entry, scope))
    edges = {(i, i + 1) for i in range(len(tasks) - 1)} if keys[0] in _ORDERED else set()
    for key in _ORDERINGS:
        if key in fields:
            for entry in _entries(context, fields[key], "(< label label)"):
                edges.add(_edge(context, entry, labels))
    return _sorted(context, listing, tasks, edges)


def _entries(context: Context, expression: Expression, form: str) -> list[Group]:
    """Read ``()``, ``(and entry...)`` or a single entry."""
    group = context.group(expression, f"(and {form} ...)")
    if group.keyword == "and" or not group.items:
        return [context.group(item, form) for item in group.items[1:]]
    return [group]


def _edge(context: Context, entry: Group, labels: Mapping[str, int]) -> tuple[int, int]:
    items = context.group(entry, "(< label label)", 3).items
    if "<" not in (keyword(items[0]), keyword(items[1])):
        raise context.malformed(entry, "expected an ordering", "Write (< label label).")
    ends = []
    for item in (items[1] if entry.keyword == "<" else items[0], items[2]):
        word = context.word(item, "a label")
        name = context.spelling(word, labels, "label") if context.ignore_case else word.text
        if name is None or name not in labels:
            message = f"no subtask has the label '{word.text}'"
            raise context.malformed(word, message, f"Write ({word.text} (task argument ...)).")
        ends.append(labels[name])
    return ends[0], ends[1]


def _sorted(
    context: Context, at: Expression, tasks: list[Fact], edges: set[tuple[int, int]]
) -> tuple[tuple[Fact, ...], Ordering]:
    successors: list[list[int]] = [[] for _ in tasks]
    waiting = [0] * len(tasks)
    for before, after in edges:
        successors[before].append(after)
        waiting[after] += 1
    ready = [index for index, count in enumerate(waiting) if not count]
    places: dict[int, int] = {}
    total = True
    while ready:
        total &= len(ready) == 1
        index = heapq.heappop(ready)
        places[index] = len(places)
        for after in successors[index]:
            waiting[after] -= 1
            if not waiting[after]:
                heapq.heappush(ready, after)
    if len(places) < len(tasks):
        raise context.malformed(at, "the ordering has a cycle", "Remove one of its pairs.")
    ordering = None if total else frozenset((places[a], places[b]) for a, b in edges)
    return tuple(tasks[index] for index in places), ordering
