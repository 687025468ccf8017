"""A PDDL problem, and its objects, facts and goal in an HDDL domain's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pyplanner.errors import invalid
from pyplanner.htn import Domain, Fact, Literal, Problem, Simulator
from pyplanner.htn import conditions as c
from pyplanner.htn.model import all_objects
from pyplanner_app.translation.documents import Document


class Spelling:
    """Finds a name among `names` whatever its case, and failing that, whatever its separators."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {name: name for name in names}
        self._folded = {name.lower(): name for name in self._exact}
        self._plain = {name.lower().replace("_", "-"): name for name in self._exact}

    def find(self, name: str) -> str | None:
        lower = name.lower()
        plain = lower.replace("_", "-")
        return self._exact.get(name) or self._folded.get(lower) or self._plain.get(plain)


@dataclass(frozen=True)
class Source:
    """What a translation must be faithful to."""

    domain: Document[Domain]
    problem: Document[Problem]
    expected: Problem
    """The mechanical translation: all but the task network."""


def make_source(domain: Document[Domain], problem: Document[Problem], target: Domain) -> Source:
    """Translate `problem` into `target`'s words, or raise INVALID_REQUEST if they do not suffice.

    A one-place predicate that no action changes becomes a type if `target` has one of that name.
    Other initial facts that `target` has no predicate for are left out: no task can read them.
    """
    return Source(domain, problem, _Converter(domain.content, problem, target).convert())


class _Converter:
    def __init__(self, domain: Domain, problem: Document[Problem], target: Domain) -> None:
        self._domain, self._problem, self._target = domain, problem.content, target
        self._name = problem.name
        self._types = Spelling(target.supertypes)
        self._predicates = Spelling(target.predicates)
        constants = Spelling(target.constants)
        self._declared = all_objects(domain, problem.content.objects)
        self._objects = {name: constants.find(name) or name for name in self._declared}
        changed = {
            literal.fact[0]
            for action in domain.actions.values()
            for effect in action.effects
            for literal in effect.literals
        }
        self._type_predicates = {
            name: type_
            for name, parameters in domain.predicates.items()
            if len(parameters) == 1 and name not in changed and (type_ := self._types.find(name))
        }

    def convert(self) -> Problem:
        stated: dict[str, set[str]] = {name: set() for name in self._declared}
        for fact in self._problem.init:
            if fact[0] in self._type_predicates:
                stated[fact[1]].add(self._type_predicates[fact[0]])
        objects = {
            self._objects[name]: self._type(name, stated[name])
            for name in self._declared
            if self._objects[name] not in self._target.constants
        }
        kept = (fact for fact in self._problem.init if self._predicates.find(fact[0]))
        init = frozenset(map(self._fact, kept))
        self._check_types(objects, init)
        goal = self._condition(self._problem.goal)
        functions = Spelling(self._target.functions)
        values = {
            (name, *(self._objects[argument] for argument in term[1:])): value
            for term, value in self._problem.values.items()
            if (name := functions.find(term[0]))
            and len(self._target.functions[name]) == len(term) - 1
        }
        return Problem(
            name=self._problem.name, objects=objects, init=init, goal=goal, values=values
        )

    def _type(self, name: str, stated: set[str]) -> str:
        """Choose the most general type that is all that the source says of the object."""
        declared = map(self._types.find, self._domain.supertypes[self._declared[name]])
        wanted = stated | {type_ for type_ in declared if type_}
        supertypes = self._target.supertypes
        fitting = [type_ for type_, own in supertypes.items() if wanted <= own]
        if not fitting:
            kinds = " and ".join(sorted(wanted - {c.ROOT_TYPE}))
            raise self._mismatch(f"'{name}' is {kinds}, and no type of it is all of those")
        return min(fitting, key=lambda type_: len(supertypes[type_]))

    def _fact(self, fact: Fact) -> Fact:
        name = c.EQUALS if fact[0] == c.EQUALS else self._predicates.find(fact[0])
        if name is None:
            raise self._mismatch(f"it has no predicate '{fact[0]}', which the goal uses")
        if name != c.EQUALS and len(self._target.predicates[name]) != len(fact) - 1:
            raise self._mismatch(f"its predicate '{name}' takes another number of arguments")
        return (name, *c.substitute(fact[1:], self._objects))

    def _check_types(self, objects: Mapping[str, str], facts: Iterable[Fact]) -> None:
        simulator = Simulator(self._target, objects)
        for fact in sorted(facts):
            for name, parameter in zip(fact[1:], self._target.predicates[fact[0]], strict=True):
                if not simulator.has_type(name, parameter.type):
                    reason = f"{c.show(fact)} needs '{name}' to be of type {parameter.type}"
                    raise self._mismatch(f"{reason}, which the source does not say")

    def _condition(self, condition: c.Condition) -> c.Condition:
        match condition:
            case Literal(fact, positive):
                if fact[0] in self._type_predicates and not self._predicates.find(fact[0]):
                    if not c.is_variable(fact[1]):
                        return c.TRUE if (fact in self._problem.init) == positive else c.Or()
                    return c.OfType(fact[1], self._type_predicates[fact[0]], positive)
                return Literal(self._fact(fact), positive)
            case c.OfType(term, type_, positive):
                return c.OfType(self._objects.get(term, term), self._named_type(type_), positive)
            case c.And(parts) | c.Or(parts):
                return replace(condition, parts=tuple(map(self._condition, parts)))
            case c.Imply(premise, conclusion):
                return c.Imply(self._condition(premise), self._condition(conclusion))
            case c.Forall(variables, body) | c.Exists(variables, body):
                renamed = tuple(replace(v, type=self._named_type(v.type)) for v in variables)
                return replace(condition, variables=renamed, body=self._condition(body))

    def _named_type(self, name: str) -> str:
        found = self._types.find(name)
        if found is None:
            raise self._mismatch(f"it has no type '{name}', which the goal uses")
        return found

    def _mismatch(self, reason: str) -> Exception:
        return invalid(f"{self._name} does not fit the HDDL domain {self._target.name}: {reason}.")
