"""Goals as PDDL formulas, and the conditions in which requests, results and messages carry them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from pyplanner import htn
from pyplanner.core.conditions import Condition, Goal, Predicate
from pyplanner.errors import invalid
from pyplanner.htn import conditions as c


def as_goal(formulas: Iterable[htn.Condition], stage: int = 0) -> Goal:
    """One condition for each conjunct, so that each gets its own evidence."""
    parts = dict.fromkeys(part for formula in formulas for part in c.conjuncts(formula))
    return tuple(
        Condition(Predicate.FORMULA, value=htn.write_condition(part), stage=stage) for part in parts
    )


def formula_of(
    condition: Condition, model: htn.Domain, objects: Mapping[str, str]
) -> htn.Condition:
    """Raises `INVALID_REQUEST` for a household condition, or a name that the domain lacks."""
    if condition.predicate is not Predicate.FORMULA:
        example = next(iter(model.predicates), "predicate")
        raise invalid(f"A goal in the domain {model.name} is a formula, such as ({example} ...).")
    formula = htn.parse_condition(condition.value, model, objects, source="goal")
    return c.negate(formula) if condition.negated else formula
