"""Which tasks and actions make a literal hold, read off the action model.

A task achieves the literal under which it has nothing to do: `make-open` has a method with no
subtasks whose precondition is `(opened ?o)`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from pyplanner.core.conditions import Condition, Predicate
from pyplanner.household.model import action_model
from pyplanner.htn import Fact, Literal
from pyplanner.htn import conditions as c

_MODEL_PREDICATES = {
    Predicate.SLICED: "sliced",
    Predicate.WASHED: "washed",
    Predicate.CLEAN: "dirty",
    Predicate.POURED: "filled",
    Predicate.FILLED: "filled",
    Predicate.COOKED: "cooked",
    Predicate.HEATED: "heated",
    Predicate.COOLED: "cooled",
    Predicate.USED_UP: "used-up",
    Predicate.IN: "in",
    Predicate.DROPPED: "released",
    Predicate.THROWN: "thrown",
    Predicate.BROKEN: "broken",
    Predicate.FACT: "",
    Predicate.HELD: "holding",
    Predicate.OPEN: "opened",
    Predicate.SWITCHED_ON: "on",
    Predicate.NEAR: "at",
    Predicate.POSTURE: "crouching",
}
"""The model's name for each predicate of a goal, in the order in which they are best tackled."""
_OPPOSITE = (Predicate.CLEAN, Predicate.POURED)

GOAL_ORDER = {predicate: index for index, predicate in enumerate(_MODEL_PREDICATES)}


@dataclass(frozen=True)
class _Achiever:
    task: Fact
    literal: Literal
    is_means: bool
    """Whether another task uses it."""


def literal_of(condition: Condition, key: str = "", target: str = "") -> Literal:
    """What a condition says of these objects in the model's terms."""
    predicate, positive = condition.predicate, not condition.negated
    if predicate is Predicate.POSTURE:
        return Literal(("crouching",), positive == (condition.value == "crouching"))
    if predicate is Predicate.FILLED and condition.value:
        return Literal(("contains", key, condition.value), positive)
    name = _MODEL_PREDICATES[predicate] or condition.value
    arity = len(action_model().predicates.get(name, ()))
    return Literal((name, key, target)[: 1 + arity], positive != (predicate in _OPPOSITE))


def task_for(literal: Literal, *, as_means: bool = False) -> Fact | None:
    """The task that achieves a ground literal: as an end in itself, or else as a means to one."""
    found = _achievers().get((literal.fact[0], literal.positive), ())
    for achiever in sorted(found, key=lambda one: one.is_means != as_means):
        if achiever.is_means or not as_means:
            return c.substitute(achiever.task, _binding(achiever.literal, literal))
    return None


def actions_for(literal: Literal) -> list[Fact]:
    """The actions that always have this literal as an effect. Other arguments stay variables."""
    return [
        c.substitute((name, *(p.name for p in action.parameters)), _binding(own, literal))
        for name, action in action_model().actions.items()
        for effect in action.effects
        if effect.condition == c.TRUE and not effect.variables
        for own in effect.literals
        if (own.fact[0], own.positive) == (literal.fact[0], literal.positive)
        if all(c.is_variable(a) or a == b for a, b in zip(own.fact, literal.fact, strict=True))
    ]


@cache
def fluents() -> frozenset[str]:
    """The predicates that some action changes."""
    effects = (effect for action in action_model().actions.values() for effect in action.effects)
    return frozenset(literal.fact[0] for effect in effects for literal in effect.literals)


def _binding(pattern: Literal, ground: Literal) -> dict[str, str]:
    return dict(zip(pattern.fact[1:], ground.fact[1:], strict=True))


@cache
def _achievers() -> dict[tuple[str, bool], list[_Achiever]]:
    methods = action_model().methods
    means = {sub[0] for method in methods for sub in method.subtasks if sub[0] != method.task[0]}
    found: dict[tuple[str, bool], list[_Achiever]] = {}
    for method in methods:
        changing = [part for part in _literals(method.precondition) if part.fact[0] in fluents()]
        if not method.subtasks and len(changing) == 1:
            [literal] = changing
            if _is_about(method.task, literal):
                achiever = _Achiever(method.task, literal, method.task[0] in means)
                found.setdefault((literal.fact[0], literal.positive), []).append(achiever)
    return found


def _is_about(task: Fact, literal: Literal) -> bool:
    """A task with no argument, such as shutting all doors, is not about one object's fact."""
    return set(task[1:]) <= set(literal.fact) and (len(task) > 1 or len(literal.fact) == 1)


def _literals(condition: c.Condition) -> Iterator[Literal]:
    match condition:
        case Literal():
            yield condition
        case c.And(parts) | c.Or(parts):
            for part in parts:
                yield from _literals(part)
        case c.Imply(premise, conclusion):
            yield from _literals(c.negate(premise))
            yield from _literals(conclusion)
        case c.Forall(_, body) | c.Exists(_, body):
            yield from _literals(body)
