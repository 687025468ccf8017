"""Reads actions, plain and durative."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import TRUE, Condition, Literal, Parameter
from pyplanner.htn.durative import sequential_action
from pyplanner.htn.model import Action, Effect
from pyplanner.htn.quantities import Quantity
from pyplanner.htn.reader.formulas import FormulaReader, Scope, extend
from pyplanner.htn.reader.numbers import is_total_cost, read_duration, read_quantity
from pyplanner.htn.reader.syntax import Expression, Group, keyword

ACTION_FIELDS = (":parameters", ":precondition", ":effect")
_DURATIVE_FIELDS = (":parameters", ":duration", ":condition", ":effect")
_START, _END, _THROUGHOUT = "at start", "at end", "over all"
_QUANTIFIED = "(forall (?name - type) ...)"


def read_action(reader: FormulaReader, name: str, group: Group) -> Action:
    """Read an ``:action`` or a ``:durative-action``."""
    durative = group.keyword == ":durative-action"
    fields = reader.context.fields(group.items[2:], _DURATIVE_FIELDS if durative else ACTION_FIELDS)
    parameters = reader.parameters(fields.get(":parameters"))
    scope = extend({}, parameters)
    nothing = Group(group.line, group.column, [])
    effect = fields.get(":effect", nothing)
    if not durative:
        precondition = reader.condition(fields.get(":precondition"), scope)
        return Action(name, parameters, precondition, _merged(_effects(reader, effect, scope)))
    duration = read_duration(reader, fields[":duration"], scope) if ":duration" in fields else 1.0
    before, after = _timed_condition(reader, fields.get(":condition", nothing), scope)
    timed = list(_timed_effects(reader, effect, scope, duration))
    start = Action(name, parameters, before, tuple(e for time, e, _ in timed if time == _START))
    end = [(guard, e) for time, e, guard in timed if time == _END]
    whole = sequential_action(reader.domain, start, after, end)
    return replace(whole, effects=_merged(iter(whole.effects)), duration=duration)


def _effects(
    reader: FormulaReader, item: Expression, scope: Scope, duration: Quantity | None = None
) -> Iterator[Effect]:
    """Yield one effect for each literal or cost, with the quantifiers and conditions around it."""
    shape = reader.context.group
    group = shape(item, "an effect such as (and (predicate argument) ...)")
    head = group.keyword
    if head == "and" or not (head or group.items):
        for part in group.items[1:]:
            yield from _effects(reader, part, scope, duration)
    elif head == "forall":
        fresh = _fresh_variables(reader, group, scope)
        for effect in _effects(reader, group.items[2], extend(scope, fresh), duration):
            yield replace(effect, variables=fresh + effect.variables)
    elif head == "when":
        guard = reader.condition(shape(group, "(when CONDITION EFFECT)", 3).items[1], scope)
        for effect in _effects(reader, group.items[2], scope, duration):
            yield replace(effect, condition=_both(guard, effect.condition))
    elif head == "increase" and len(group.items) == 3 and is_total_cost(group.items[1]):
        yield Effect((), cost=read_quantity(reader, group.items[2], scope, duration))
    else:
        positive = head != "not"
        atom = group if positive else shape(group, "(not (predicate ...))", 2).items[1]
        yield Effect((Literal(reader.fact(atom, scope), positive),))


def _timed_condition(
    reader: FormulaReader, item: Expression, scope: Scope
) -> tuple[Condition, Condition]:
    """Split a condition into what must hold before the start effects, and after them."""
    group = reader.context.group(item, "(and (at start CONDITION) ...)")
    if group.keyword == "and" or not group.items:
        pairs = [_timed_condition(reader, part, scope) for part in group.items[1:]]
        return c.conjoin(pair[0] for pair in pairs), c.conjoin(pair[1] for pair in pairs)
    if group.keyword == "forall":
        fresh = _fresh_variables(reader, group, scope)
        bodies = _timed_condition(reader, group.items[2], extend(scope, fresh))
        before, after = (TRUE if body == TRUE else c.Forall(fresh, body) for body in bodies)
        return before, after
    time = _time(reader, group, (_START, _THROUGHOUT, _END))
    condition = reader.condition(group.items[2], scope)
    return (condition, TRUE) if time == _START else (TRUE, condition)


def _timed_effects(
    reader: FormulaReader, item: Expression, scope: Scope, duration: Quantity
) -> Iterator[tuple[str, Effect, Condition]]:
    """Yield each effect with its time and, for one at the end, what it asks of the start."""
    shape = reader.context.group
    group = shape(item, "(and (at end EFFECT) ...)")
    if group.keyword == "and" or not group.items:
        for part in group.items[1:]:
            yield from _timed_effects(reader, part, scope, duration)
    elif group.keyword == "forall":
        fresh = _fresh_variables(reader, group, scope)
        inner = extend(scope, fresh)
        for time, effect, guard in _timed_effects(reader, group.items[2], inner, duration):
            yield time, replace(effect, variables=fresh + effect.variables), guard
    elif group.keyword == "when":
        _, test, body = shape(group, "(when CONDITION EFFECT)", 3).items
        before, after = _timed_condition(reader, test, scope)
        for time, effect, guard in _timed_effects(reader, body, scope, duration):
            if time == _START and after != TRUE:
                message = "an effect at the start depends on a later condition"
                raise reader.context.malformed(test, message, "Write (at start CONDITION).")
            condition = _both(before if time == _START else after, effect.condition)
            yield time, replace(effect, condition=condition), _both(before, guard)
    elif group.keyword in ("increase", "decrease"):
        raise reader.context.unsupported(group, f"continuous effects ('{group.keyword}')")
    else:
        time = _time(reader, group, (_END, _START))
        for effect in _effects(reader, group.items[2], scope, duration):
            yield time, effect, TRUE


def _time(reader: FormulaReader, group: Group, allowed: Sequence[str]) -> str:
    time = " ".join(map(keyword, group.items[:2]))
    if time not in allowed or len(group.items) != 3:
        advice = f"Write {' or '.join(f'({option} (...))' for option in allowed)}."
        raise reader.context.malformed(group, "a durative action must say when this holds", advice)
    return time


def _fresh_variables(reader: FormulaReader, group: Group, scope: Scope) -> tuple[Parameter, ...]:
    listing = reader.context.group(group, _QUANTIFIED, 3).items[1]
    fresh = reader.parameters(listing)
    if hidden := [variable.name for variable in fresh if variable.name in scope]:
        raise reader.context.malformed(listing, f"'{hidden[0]}' is declared twice", "Rename one.")
    return fresh


def _both(outer: Condition, inner: Condition) -> Condition:
    return outer if inner == TRUE else c.conjoin((outer, inner))


def _merged(effects: Iterator[Effect]) -> tuple[Effect, ...]:
    """Gather the literals that share their quantifiers and condition. Costs come last."""
    literals: dict[tuple[tuple[Parameter, ...], Condition], list[Literal]] = {}
    costs = []
    for effect in effects:
        if effect.cost is None:
            literals.setdefault((effect.variables, effect.condition), []).extend(effect.literals)
        else:
            costs.append(effect)
    return (*(Effect(tuple(own), *key) for key, own in literals.items()), *costs)
