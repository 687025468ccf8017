"""Numbers that no action changes: the costs and durations of actions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce

from pyplanner.htn.conditions import Fact, substitute

TOTAL_COST = "total-cost"
TOTAL_TIME = "total-time"
OPERATORS: Mapping[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / (right or 1.0),
}


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """One of `OPERATORS`, applied from left to right."""

    operator: str
    operands: tuple[Quantity, ...]


Quantity = float | Fact | Arithmetic
"""A number, a function with its arguments, or arithmetic on those."""


def evaluate(quantity: Quantity, values: Mapping[Fact, float], binding: Mapping[str, str]) -> float:
    """Work out `quantity`. A value that is not given counts as 1, and so does a divisor of 0."""
    if isinstance(quantity, Arithmetic):
        operands = (evaluate(operand, values, binding) for operand in quantity.operands)
        return reduce(OPERATORS[quantity.operator], operands)
    if isinstance(quantity, tuple):
        return values.get(substitute(quantity, binding), 1.0)
    return quantity
