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
from pyplanner.stopwatch import loading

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

WHEREABOUTS = frozenset({"at", "crouching"})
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


def actions_for(literal: Literal, *, surely: bool = True) -> list[Fact]:
    """The actions that have this literal as an effect: always, or if not `surely`, sometimes.

    Arguments that the literal does not fix stay variables.
    """
    found = (
        c.substitute((name, *(p.name for p in action.parameters)), _binding(own, literal))
        for name, action in action_model().actions.items()
        for effect in action.effects
        if not surely or (effect.condition == c.TRUE and not effect.variables)
        for own in effect.literals
        if (own.fact[0], own.positive) == (literal.fact[0], literal.positive)
        if all(c.is_variable(a) or a == b for a, b in zip(own.fact, literal.fact, strict=True))
    )
    return list(dict.fromkeys(found))


def needs(action: Fact, literal: Literal) -> bool:
    """Whether an action's precondition asks for a literal, whatever else is so."""
    schema = action_model().actions[action[0]]
    binding = {p.name: key for p, key in zip(schema.parameters, action[1:], strict=True)}
    parts = (part for part in c.conjuncts(schema.precondition) if isinstance(part, Literal))
    return any(Literal(c.substitute(p.fact, binding), p.positive) == literal for p in parts)


@cache
def changes(action: str) -> frozenset[tuple[str, bool]]:
    """The predicates that an action may make true, and false. None for a name the model lacks."""
    schema = action_model().actions.get(action)
    literals = (own for effect in (schema.effects if schema else ()) for own in effect.literals)
    return frozenset((own.fact[0], own.positive) for own in literals)


@cache
def only_travels(action: str) -> bool:
    """Whether an action takes the robot to a thing, and does nothing to it."""
    changed = changes(action)
    return ("at", True) in changed and all(name in WHEREABOUTS for name, _ in changed)


@cache
def actions_on(task: str, object_type: str) -> frozenset[str]:
    """The actions that a task's methods may apply to its first argument, given that one's type."""
    model = action_model()
    reached, pending = {task}, [task]
    for name in pending:
        for method in (method for method in model.methods if method.task[0] == name):
            for own in (p for p in method.parameters if (p.name,) == method.task[1:2]):
                if own.type in model.supertypes[object_type]:
                    fresh = {sub[0] for sub in method.subtasks if sub[1:2] == (own.name,)} - reached
                    reached |= fresh
                    pending += fresh
    return frozenset(reached & model.actions.keys())


@cache
def fluents() -> frozenset[str]:
    """The predicates that some action changes."""
    return frozenset(name for action in action_model().actions for name, _ in changes(action))


def _binding(pattern: Literal, ground: Literal) -> dict[str, str]:
    return dict(zip(pattern.fact[1:], ground.fact[1:], strict=True))


@cache
@loading()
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
