"""Compares a translation's objects, facts and goal with its source's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice

from pyplanner.htn import Domain, Fact, Finding, Flaw, Literal, Problem
from pyplanner.htn import conditions as c
from pyplanner.htn.writer import write_condition

MAX_DIFFERENCES = 50

_Difference = tuple[Fact, str, str]
"""Where it is, as a key of `Problem.positions`; the message; the suggestion."""


def source_names(problem: Problem, expected: Problem) -> dict[str, str]:
    """Pair the translation's objects with the source's. PDDL ignores case, so this does too."""
    spare = {name.lower(): name for name in expected.objects if name not in problem.objects}
    names = {}
    for name in problem.objects:
        if found := name if name in expected.objects else spare.pop(name.lower(), None):
            names[name] = found
    return names


def differences(problem: Problem, expected: Problem, domain: Domain, file: str) -> list[Finding]:
    """List what `problem` adds, drops or changes. Order is free; the whole goal may be absent."""
    names = source_names(problem, expected)
    found = (
        *_objects(problem, expected, domain, names),
        *_facts(problem, expected, names),
        *_goal(problem, expected, names),
    )
    places = problem.positions
    return [
        Finding(Flaw.MEANING, message, advice, file, places.get(key) or places.get(()))
        for key, message, advice in islice(found, MAX_DIFFERENCES)
    ]


def _objects(
    problem: Problem, expected: Problem, domain: Domain, names: Mapping[str, str]
) -> Iterator[_Difference]:
    for name, type_ in problem.objects.items():
        if name not in names and name not in domain.constants:
            yield (":objects", name), f"the source has no object '{name}'", "Remove it."
        elif name in names and type_ != (wanted := expected.objects[names[name]]):
            message = f"'{name}' has type {type_}, but {wanted} in the source"
            yield (":objects", name), message, f"Write {name} - {wanted}."
    present = set(names.values())
    for name, type_ in expected.objects.items():
        if name not in present:
            yield (":objects",), f"the object '{name}' is missing", f"Add {name} - {type_}."


def _facts(problem: Problem, expected: Problem, names: Mapping[str, str]) -> Iterator[_Difference]:
    stated = {rename(fact, names): fact for fact in sorted(problem.init)}
    for fact, written in stated.items():
        if fact not in expected.init:
            message = f"the initial fact {c.show(written)} is not in the source"
            yield (":init", *written), message, "Remove it."
    for fact in sorted(expected.init - stated.keys()):
        yield (":init",), f"the initial fact {c.show(fact)} is missing", "Add it to :init."


def _goal(problem: Problem, expected: Problem, names: Mapping[str, str]) -> Iterator[_Difference]:
    stated = {_canonical(part, names): part for part in c.conjuncts(problem.goal)}
    wanted = {_canonical(part, {}): part for part in c.conjuncts(expected.goal)}
    for key, part in stated.items():
        if key not in wanted:
            place = (":goal", *part.fact) if isinstance(part, Literal) else (":goal",)
            yield place, f"the goal {write_condition(part)} is not in the source", "Remove it."
    for key, part in wanted.items():
        if stated and key not in stated:
            yield (":goal",), f"the goal {write_condition(part)} is missing", "Add it to :goal."


def rename(fact: Fact, names: Mapping[str, str]) -> Fact:
    """Rename a fact's arguments, leaving its predicate, which an object may share a name with."""
    return (fact[0], *c.substitute(fact[1:], names))


def _canonical(condition: c.Condition, names: Mapping[str, str], depth: int = 0) -> object:
    """A form that ignores the order of parts and the names of variables."""
    match condition:
        case Literal(fact, positive):
            return Literal(rename(fact, names), positive)
        case c.OfType(term, type_, positive):
            return c.OfType(names.get(term, term), type_, positive)
        case c.And(parts) | c.Or(parts):
            unique = frozenset(_canonical(part, names, depth) for part in parts)
            return next(iter(unique)) if len(unique) == 1 else (type(condition), unique)
        case c.Imply(premise, conclusion):
            return _canonical(c.Or((c.negate(premise), conclusion)), names, depth)
        case c.Forall(variables, body) | c.Exists(variables, body):
            inner = {**names, **{v.name: f"?{depth}.{i}" for i, v in enumerate(variables)}}
            types = tuple(variable.type for variable in variables)
            return type(condition), types, _canonical(body, inner, depth + 1)
