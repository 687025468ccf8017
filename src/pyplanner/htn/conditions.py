"""First-order conditions, as they stand in preconditions, constraints and goals."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

Fact = tuple[str, ...]
"""A name and its arguments, such as ``("in", "mug", "sink")``. Tasks have the same shape."""

EQUALS = "="
ROOT_TYPE = "object"


@dataclass(frozen=True, slots=True)
class Parameter:
    """A typed variable. Its name starts with a question mark."""

    name: str
    type: str = ROOT_TYPE


@dataclass(frozen=True, slots=True)
class Literal:
    """A fact, or an equality ``("=", a, b)``, that must hold or must not."""

    fact: Fact
    positive: bool = True

    def __str__(self) -> str:
        return show(self.fact) if self.positive else f"(not {show(self.fact)})"


@dataclass(frozen=True, slots=True)
class OfType:
    """HDDL's ``sortof`` constraint."""

    term: str
    type: str
    positive: bool = True


@dataclass(frozen=True, slots=True)
class And:
    """Every part holds. True when there is none."""

    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Or:
    """Some part holds. False when there is none."""

    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Imply:
    """The conclusion holds if the premise does."""

    premise: Condition
    conclusion: Condition


@dataclass(frozen=True, slots=True)
class Forall:
    """The body holds for every choice of objects."""

    variables: tuple[Parameter, ...]
    body: Condition


@dataclass(frozen=True, slots=True)
class Exists:
    """The body holds for some choice of objects."""

    variables: tuple[Parameter, ...]
    body: Condition


Condition = Literal | OfType | And | Or | Imply | Forall | Exists
"""Negation stands only on literals; `negate` pushes it there."""

TRUE = And()
FALSE = Or()
Stage = tuple[tuple[Parameter, ...], And]
"""A variable to bind, or none, and what can be tested once it is bound."""


def show(fact: Fact) -> str:
    """Write a fact or a task as HDDL does."""
    return f"({' '.join(fact)})"


def is_variable(term: str) -> bool:
    """Tell a variable from an object's name."""
    return term.startswith("?")


def substitute(fact: Fact, binding: Mapping[str, str]) -> Fact:
    """Replace the variables that `binding` names and keep every other term."""
    return tuple(map(binding.get, fact, fact))


def match_terms(
    patterns: Sequence[Fact], facts: Sequence[Fact], given: Mapping[str, str] | None = None
) -> dict[str, str] | None:
    """Extend `given` to a binding that turns `patterns` into `facts`, if there is one."""
    if len(patterns) != len(facts):
        return None
    binding = dict(given) if given else {}
    for index, pattern in enumerate(patterns):
        if len(pattern) != len(fact := facts[index]):
            return None
        for column, term in enumerate(pattern):
            value = fact[column]
            if value != (binding.setdefault(term, value) if term[0] == "?" else term):
                return None
    return binding


def all_of(facts: Iterable[Fact]) -> And:
    """Build the condition that all of `facts` hold."""
    return And(tuple(Literal(fact) for fact in facts))


def conjoin(parts: Iterable[Condition]) -> Condition:
    """Build a flat conjunction, without what is plainly true or said twice."""
    own = tuple(dict.fromkeys(inner for part in parts for inner in conjuncts(part)))
    if FALSE in own:
        return FALSE
    return own[0] if len(own) == 1 else And(own)


def disjoin(parts: Iterable[Condition]) -> Condition:
    """Build a flat disjunction, without what is plainly false or said twice."""
    return negate(conjoin(map(negate, parts)))


def rename_apart(
    variables: Sequence[Parameter], taken: Collection[str]
) -> tuple[tuple[Parameter, ...], dict[str, str]]:
    """Give `variables` names that are not `taken`. Returns them, and the new name of each."""
    renaming: dict[str, str] = {}
    for variable in variables:
        name = variable.name
        while name in taken or name in renaming.values():
            name += "_"
        renaming[variable.name] = name
    return tuple(Parameter(renaming[v.name], v.type) for v in variables), renaming


def bind(condition: Condition, binding: Mapping[str, str]) -> Condition:
    """Replace the free variables that `binding` names, with objects or other variables."""
    match condition:
        case Literal(fact, positive):
            return Literal(substitute(fact, binding), positive)
        case OfType(term, type_, positive):
            return OfType(binding.get(term, term), type_, positive)
        case And(parts) | Or(parts):
            return type(condition)(tuple(bind(part, binding) for part in parts))
        case Imply(premise, conclusion):
            return Imply(bind(premise, binding), bind(conclusion, binding))
        case Forall(variables, body) | Exists(variables, body):
            taken = {binding.get(name, name) for name in free_variables(condition)}
            fresh, renaming = rename_apart(variables, taken)
            return type(condition)(fresh, bind(body, {**binding, **renaming}))


def negate(condition: Condition) -> Condition:
    """Build the condition that holds exactly when `condition` does not."""
    match condition:
        case Literal(fact, positive):
            return Literal(fact, not positive)
        case OfType(term, type_, positive):
            return OfType(term, type_, not positive)
        case And(parts):
            return Or(tuple(map(negate, parts)))
        case Or(parts):
            return And(tuple(map(negate, parts)))
        case Imply(premise, conclusion):
            return And((premise, negate(conclusion)))
        case Forall(variables, body):
            return Exists(variables, negate(body))
        case Exists(variables, body):
            return Forall(variables, negate(body))


def conjuncts(condition: Condition) -> Iterator[Condition]:
    """Yield the parts of a conjunction, however it is nested."""
    if isinstance(condition, And):
        for part in condition.parts:
            if isinstance(part, And):
                yield from conjuncts(part)
            else:
                yield part
    else:
        yield condition


def top_literals(condition: Condition) -> list[Literal]:
    """List the literals that `condition` requires outright."""
    return [part for part in conjuncts(condition) if isinstance(part, Literal)]


def literals_in(condition: Condition) -> Iterator[Literal]:
    """Yield every literal that can help to make `condition` true, however deep it stands."""
    match condition:
        case Literal():
            yield condition
        case And(parts) | Or(parts):
            for part in parts:
                yield from literals_in(part)
        case Imply(premise, conclusion):
            yield from literals_in(Or((negate(premise), conclusion)))
        case Forall(_, body) | Exists(_, body):
            yield from literals_in(body)


def free_variables(condition: Condition) -> set[str]:
    """Find the variables that no quantifier inside `condition` binds."""
    match condition:
        case Literal():
            return {term for term in condition.fact if term[0] == "?"}
        case OfType(term):
            return {term} if is_variable(term) else set()
        case And(parts) | Or(parts):
            return {name for part in parts for name in free_variables(part)}
        case Imply(premise, conclusion):
            return free_variables(premise) | free_variables(conclusion)
        case Forall(variables, body) | Exists(variables, body):
            return free_variables(body) - {variable.name for variable in variables}


def stages(variables: Sequence[Parameter], condition: Condition) -> list[Stage]:
    """Split a conjunction so that each part is tested as soon as its `variables` are bound."""
    levels = {variable.name: level for level, variable in enumerate(variables, 1)}
    ready: list[list[Condition]] = [[] for _ in range(len(variables) + 1)]
    for part in conjuncts(condition):
        ready[max((levels.get(name, 0) for name in free_variables(part)), default=0)].append(part)
    bound = [(), *((variable,) for variable in variables)]
    return [(own, And(tuple(parts))) for own, parts in zip(bound, ready, strict=True)]
