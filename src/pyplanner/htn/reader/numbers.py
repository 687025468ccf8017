"""Reads functions, costs, durations and metrics. Only ``total-cost`` may change."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pyplanner.htn.conditions import Parameter
from pyplanner.htn.findings import Finding, Flaw
from pyplanner.htn.quantities import OPERATORS, TOTAL_COST, TOTAL_TIME, Arithmetic, Quantity
from pyplanner.htn.reader.context import Context
from pyplanner.htn.reader.formulas import FormulaReader, Scope
from pyplanner.htn.reader.syntax import Expression, Group, Word, keyword

_NUMBER = re.compile(r"(\d{1,30}\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)


def read_functions(
    reader: FormulaReader, items: Sequence[Expression]
) -> dict[str, tuple[Parameter, ...]]:
    """Read the contents of ``:functions``."""
    context = reader.context
    functions: dict[str, tuple[Parameter, ...]] = {}
    remaining = iter(items)
    for item in remaining:
        if keyword(item) == "-":
            if keyword(next(remaining, item)) != "number":
                raise context.unsupported(item, "object fluents", "Use a predicate.")
            continue
        group = context.group(item, "(function ?name - type ...)")
        name = context.new_name(group, 0, functions)
        functions[name] = reader.parameters(group.rest())
    return functions


def number(expression: Expression) -> float | None:
    """Read a number that is not negative, if `expression` is one."""
    return float(text) if _NUMBER.fullmatch(text := keyword(expression)) else None


def read_quantity(
    reader: FormulaReader, expression: Expression, scope: Scope, duration: Quantity | None = None
) -> Quantity:
    """Read a numeric expression, in which ``?duration`` stands for `duration`."""
    context = reader.context
    if (value := number(expression)) is not None:
        return value
    if duration is not None and keyword(expression) == "?duration":
        return duration
    if keyword(expression) == "#t":
        raise context.unsupported(expression, "continuous effects ('#t')")
    group = context.group(expression, "a number that is not negative, or (function argument ...)")
    if group.keyword in OPERATORS and len(group.items) > 2:
        operands = (read_quantity(reader, item, scope, duration) for item in group.items[1:])
        return Arithmetic(group.keyword, tuple(operands))
    if group.keyword == TOTAL_COST:
        raise context.unsupported(group, f"numeric fluents (reading '{TOTAL_COST}')")
    return reader.atom(group, scope, reader.domain.functions, "function")


def is_total_cost(expression: Expression) -> bool:
    """Recognise ``(total-cost)``, with or without its parentheses."""
    return _bare_name(expression) == TOTAL_COST


def read_duration(reader: FormulaReader, expression: Expression, scope: Scope) -> Quantity:
    """Read ``(= ?duration VALUE)``. Of a range, the first bound stands for the duration."""
    form = "(= ?duration NUMBER)"
    group = reader.context.group(expression, form)
    if group.keyword == "and" and len(group.items) > 1:
        return read_duration(reader, group.items[1], scope)
    items = reader.context.group(group, form, 3).items
    if group.keyword not in ("=", "<=", ">=") or keyword(items[1]) != "?duration":
        raise reader.context.malformed(group, "expected a duration", f"Write {form}.")
    return read_quantity(reader, items[2], scope)


def check_metric(context: Context, section: Group) -> tuple[Finding, ...]:
    """Warn of a metric that the search does not follow. Its plans are valid all the same."""
    _, direction, measure = context.group(section, "(:metric minimize (total-cost))", 3).items
    if keyword(direction) == "minimize" and _bare_name(measure) in (TOTAL_COST, TOTAL_TIME):
        return ()
    advice = f"Plans are compared by {TOTAL_COST}, or else by duration or length."
    message = "this metric is ignored"
    return (Finding(Flaw.UNSUPPORTED, message, advice, context.source, section.position),)


def _bare_name(expression: Expression) -> str:
    if isinstance(expression, Word):
        return keyword(expression)
    return expression.keyword if len(expression.items) == 1 else ""
