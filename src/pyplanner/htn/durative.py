"""Turns a durative action into one plain action, for plans whose steps never overlap.

Nothing else happens between such a step's start and its end. So what it needs ``over all`` and
``at end`` must hold just after its own start effects, and can be regressed through them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import FALSE, Condition, Literal, Parameter
from pyplanner.htn.model import Action, Domain, Effect

_Types = Mapping[str, str]
"""The variables in reach, with their types."""


def sequential_action(
    domain: Domain, start: Action, later: Condition, end: Sequence[tuple[Condition, Effect]]
) -> Action:
    """Join `start`, the condition `later`, and the effects at the end.

    Each of those comes with a condition on the first state; its own is about the last.
    """
    types = _typed({}, start.parameters)
    last = []
    for guard, effect in end:
        own = _regress(domain, effect.condition, start.effects, _typed(types, effect.variables))
        last.append(replace(effect, condition=c.conjoin((guard, own))))
    first = []
    for effect in start.effects:
        condition = effect.condition
        for literal in effect.literals:
            opposite = Literal(literal.fact, not literal.positive)
            undone = _caused(domain, opposite, last, _typed(types, effect.variables))
            # Additions win over deletions anyway, so a deletion needs no further condition.
            if literal.positive or undone == c.TRUE:
                condition = c.conjoin((condition, c.negate(undone)))
        first.append(replace(effect, condition=condition))
    precondition = c.conjoin((start.precondition, _regress(domain, later, start.effects, types)))
    effects = tuple(effect for effect in (*first, *last) if effect.condition != FALSE)
    return replace(start, precondition=precondition, effects=effects)


def _regress(
    domain: Domain, condition: Condition, effects: Sequence[Effect], types: _Types
) -> Condition:
    """Build what must hold before `effects` for `condition` to hold after them."""
    match condition:
        case Literal(fact, positive):
            added = _caused(domain, Literal(fact), effects, types)
            deleted = _caused(domain, Literal(fact, positive=False), effects, types)
            true = c.disjoin((added, c.conjoin((Literal(fact), c.negate(deleted)))))
            return true if positive else c.negate(true)
        case c.OfType():
            return condition
        case c.And(parts) | c.Or(parts):
            combine = c.conjoin if isinstance(condition, c.And) else c.disjoin
            return combine(_regress(domain, part, effects, types) for part in parts)
        case c.Imply(premise, conclusion):
            return _regress(domain, c.Or((c.negate(premise), conclusion)), effects, types)
        case c.Forall(variables, body) | c.Exists(variables, body):
            fresh, renaming = c.rename_apart(variables, types)
            inner = _regress(domain, c.bind(body, renaming), effects, _typed(types, fresh))
            return type(condition)(fresh, inner)


def _caused(domain: Domain, wanted: Literal, effects: Sequence[Effect], types: _Types) -> Condition:
    """Build the condition under which one of `effects` is `wanted`."""
    cases = []
    for effect in effects:
        fresh, renaming = c.rename_apart(effect.variables, types)
        inner = _typed(types, fresh)
        for literal in effect.literals:
            if (literal.fact[0], literal.positive) == (wanted.fact[0], wanted.positive):
                pairs = zip(c.substitute(literal.fact, renaming), wanted.fact, strict=False)
                same = (_equal(domain, left, right, inner) for left, right in pairs)
                case = c.conjoin((*same, c.bind(effect.condition, renaming)))
                cases.append(c.Exists(fresh, case) if fresh and case != FALSE else case)
    return c.disjoin(cases)


def _equal(domain: Domain, left: str, right: str, types: _Types) -> Condition:
    if left == right:
        return c.TRUE
    if left not in types and right not in types:
        return FALSE
    if left in types and right in types and not domain.overlap(types[left], types[right]):
        return FALSE
    return Literal((c.EQUALS, left, right))


def _typed(types: _Types, variables: Sequence[Parameter]) -> _Types:
    return {**types, **{variable.name: variable.type for variable in variables}}
