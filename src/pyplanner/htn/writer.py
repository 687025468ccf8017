"""Writes domains and problems as HDDL that this reader and other planners accept."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter, show
from pyplanner.htn.model import Action, Domain, Effect, Method, Ordering, Problem
from pyplanner.htn.quantities import TOTAL_COST, Arithmetic, Quantity

_REQUIREMENTS = (
    ":typing :negative-preconditions :equality :disjunctive-preconditions"
    " :existential-preconditions :universal-preconditions :conditional-effects"
)


def write_domain(domain: Domain) -> str:
    """Write `domain`. It reads back the same, but that durative actions lose their duration."""
    hierarchy = " :hierarchy :method-preconditions" if domain.tasks else ""
    costs = " :action-costs" if domain.has_costs else ""
    sections = [f"(:requirements {_REQUIREMENTS}{hierarchy}{costs})"]
    types = [
        f"{name} - {parent}"
        for name, parents in domain.types.items()
        for parent in parents or (c.ROOT_TYPE,)
    ]
    predicates = [show((name, *_typed(own))) for name, own in domain.predicates.items()]
    functions = [show((name, *_typed(own))) for name, own in domain.functions.items()]
    for keyword, lines in (
        (":types", types),
        (":constants", _objects(domain.constants)),
        (":predicates", predicates),
        (":functions", functions),
    ):
        if lines:
            sections.append(_block(keyword, lines))
    sections += [f"(:task {name} {_parameters(own)})" for name, own in domain.tasks.items()]
    sections += map(_method, domain.methods)
    sections += map(_action, domain.actions.values())
    return _block(f"define (domain {domain.name})", sections) + "\n"


def write_problem(problem: Problem, domain: Domain) -> str:
    """Write `problem`, keeping the order of its objects. Without tasks the text is PDDL."""
    own = {name: type_ for name, type_ in problem.objects.items() if name not in domain.constants}
    sections = [f"(:domain {domain.name})", _block(":objects", _objects(own))]
    if problem.tasks is not None:
        network = [_parameters(problem.parameters), _subtasks(problem.tasks, problem.ordering)]
        if problem.constraints != c.TRUE:
            network.append(f":constraints {write_condition(problem.constraints)}")
        sections.append(_block(":htn", network))
    values = {(TOTAL_COST,): 0.0, **problem.values} if domain.has_costs else problem.values
    assigned = (f"(= {show(term)} {_quantity(value)})" for term, value in values.items())
    sections.append(_block(":init", (*map(show, sorted(problem.init)), *assigned)))
    if problem.goal != c.TRUE:
        sections.append(f"(:goal {write_condition(problem.goal)})")
    if domain.has_costs:
        sections.append(f"(:metric minimize ({TOTAL_COST}))")
    return _block(f"define (problem {problem.name})", sections) + "\n"


def write_condition(condition: Condition) -> str:
    """Write a condition on one line."""
    match condition:
        case Literal():
            return str(condition)
        case c.OfType(term, type_, positive):
            return str(Literal(("sortof", term, "-", type_), positive))
        case c.And(parts) | c.Or(parts):
            return show((type(condition).__name__.lower(), *map(write_condition, parts)))
        case c.Imply(premise, conclusion):
            return f"(imply {write_condition(premise)} {write_condition(conclusion)})"
        case c.Forall(variables, body) | c.Exists(variables, body):
            quantifier = type(condition).__name__.lower()
            return f"({quantifier} {show(_typed(variables))} {write_condition(body)})"


def _block(head: str, parts: Iterable[str]) -> str:
    return "(" + "\n".join((head, *parts)).replace("\n", "\n  ") + ")"


def _typed(parameters: Sequence[Parameter]) -> tuple[str, ...]:
    return tuple(f"{parameter.name} - {parameter.type}" for parameter in parameters)


def _parameters(parameters: Sequence[Parameter]) -> str:
    return f":parameters {show(_typed(parameters))}"


def _objects(objects: Mapping[str, str]) -> list[str]:
    return [f"{' '.join(names)} - {type_}" for type_, names in groupby(objects, objects.get)]


def _subtasks(tasks: Sequence[Fact], ordering: Ordering) -> str:
    entries = (f"(task{number} {show(task)})" for number, task in enumerate(tasks, 1))
    if ordering is None:
        return f":ordered-subtasks {_block('and', entries)}"
    pairs = (f"(< task{before + 1} task{after + 1})" for before, after in sorted(ordering))
    listing = f":subtasks {_block('and', entries)}"
    return f"{listing}\n:ordering {_block('and', pairs)}" if ordering else listing


def _method(method: Method) -> str:
    parts = list(c.conjuncts(method.precondition))
    constraints = tuple(part for part in parts if isinstance(part, c.OfType))
    precondition = method.precondition
    if constraints:
        precondition = c.And(tuple(part for part in parts if part not in constraints))
    lines = [_parameters(method.parameters), f":task {show(method.task)}"]
    if precondition != c.TRUE:
        lines.append(f":precondition {write_condition(precondition)}")
    lines.append(_subtasks(method.subtasks, method.ordering))
    if constraints:
        lines.append(f":constraints {write_condition(c.And(constraints))}")
    return _block(f":method {method.name}", lines)


def _action(action: Action) -> str:
    lines = [
        _parameters(action.parameters),
        f":precondition {write_condition(action.precondition)}",
        f":effect {_block('and', map(_effect, action.effects))}",
    ]
    return _block(f":action {action.name}", lines)


def _quantity(quantity: Quantity) -> str:
    if isinstance(quantity, Arithmetic):
        return show((quantity.operator, *map(_quantity, quantity.operands)))
    return show(quantity) if isinstance(quantity, tuple) else f"{quantity:.15g}"


def _effect(effect: Effect) -> str:
    text = " ".join(map(str, effect.literals))
    if effect.cost is not None:
        text += f"(increase ({TOTAL_COST}) {_quantity(effect.cost)})"
    if effect.variables or effect.condition != c.TRUE:
        text = f"(and {text})"
    if effect.condition != c.TRUE:
        text = f"(when {write_condition(effect.condition)} {text})"
    return f"(forall {show(_typed(effect.variables))} {text})" if effect.variables else text
