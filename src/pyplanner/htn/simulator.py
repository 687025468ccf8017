"""Runs ground actions one at a time.

This reads conditions directly, without the search's compiler, so it can check the search.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter
from pyplanner.htn.model import Action, Domain, Effect, State, all_objects
from pyplanner.htn.quantities import evaluate

Binding = Mapping[str, str]
Facts = AbstractSet[Fact]


@dataclass(frozen=True, slots=True)
class Change:
    """What an action makes true and false. A fact that it both deletes and adds is only added."""

    add: State
    delete: State

    def applied_to(self, state: State) -> State:
        """Return the next state."""
        return (state - self.delete) | self.add

    def update(self, state: set[Fact]) -> None:
        """Turn `state` itself into the next state."""
        state -= self.delete
        state |= self.add


class _Stage(NamedTuple):
    """A variable to bind or none, what can then be tested, and a fact of that which names it."""

    variables: tuple[Parameter, ...]
    ready: Condition
    source: Fact


@lru_cache(maxsize=1024)
def _stages(variables: tuple[Parameter, ...], condition: Condition) -> list[_Stage]:
    found = []
    for own, ready in c.stages(variables, condition):
        facts = (x.fact for x in c.top_literals(ready) if x.positive and x.fact[0] != c.EQUALS)
        source = next((fact for fact in facts if own and fact.count(own[0].name) == 1), ())
        if own or ready.parts:
            found.append(_Stage(own, ready, source))
    return found or [_Stage((), c.TRUE, ())]


class Simulator:
    """The meaning of a domain's actions over one set of objects (name to type).

    `tick` is called as quantifiers are spelt out, and may raise to end that.
    """

    def __init__(
        self, domain: Domain, objects: Mapping[str, str], *, tick: Callable[[], None] = lambda: None
    ) -> None:
        self.domain, self._tick = domain, tick
        self._objects = all_objects(domain, objects)
        self._members: dict[str, list[str]] = {}

    def unmet(self, state: Facts, action: Fact) -> tuple[Literal, ...]:
        """List the ground literals that stop `action`, in the order written. Empty if it can run.

        An argument of the wrong type gives ``("sortof", argument, type)`` alone. For the other
        forms see `explain`. Raises INVALID_PLAN for an unknown action or a wrong argument count.
        """
        schema, binding = self._bind(action)
        mistyped = tuple(
            Literal(("sortof", binding[parameter.name], parameter.type))
            for parameter in schema.parameters
            if not self.has_type(binding[parameter.name], parameter.type)
        )
        return mistyped or self.explain(state, schema.precondition, binding)

    def change(self, state: Facts, action: Fact) -> Change:
        """Work out the effects of `action` in `state`, whether or not it can run."""
        schema, binding = self._bind(action)
        add, delete = self._changes(state, schema, binding)
        return Change(frozenset(add), frozenset(delete - add))

    def _changes(
        self, state: Facts, schema: Action, binding: Binding
    ) -> tuple[set[Fact], set[Fact]]:
        add: set[Fact] = set()
        delete: set[Fact] = set()
        for effect in schema.effects:
            for inner in self._triggers(state, effect, binding):
                for literal in effect.literals:
                    (add if literal.positive else delete).add(c.substitute(literal.fact, inner))
        return add, delete

    def advance(self, state: set[Fact], action: Fact) -> bool:
        """Turn `state` itself into the state after `action`, if that can run."""
        schema, binding = self._bind(action)
        typed = self.fit(action[1:], schema.parameters)
        if not (typed and self.holds(state, schema.precondition, binding)):
            return False
        add, delete = self._changes(state, schema, binding)
        state -= delete
        state |= add
        return True

    def apply(self, state: State, action: Fact) -> State:
        """Return the state after `action`, whether or not it can run."""
        return self.change(state, action).applied_to(state)

    def cost(self, state: Facts, action: Fact, values: Mapping[Fact, float]) -> float:
        """What `action` adds to ``total-cost``; in a domain without it, its duration, or else 1."""
        schema, binding = self._bind(action)
        if self.domain.has_costs:
            amounts = [
                evaluate(effect.cost, values, inner)
                for effect in schema.effects
                if effect.cost is not None
                for inner in self._triggers(state, effect, binding)
            ]
        else:
            amounts = [
                1.0 if schema.duration is None else evaluate(schema.duration, values, binding)
            ]
        return sum(max(amount, 0.0) for amount in amounts)

    def holds(self, state: Facts, condition: Condition, binding: Binding | None = None) -> bool:
        """Tell whether `condition` is true in `state`."""
        binding = binding or {}
        for part in condition.parts if isinstance(condition, c.And) else (condition,):
            if isinstance(part, Literal):
                fact = tuple(map(binding.get, part.fact, part.fact))
                true = fact[1] == fact[2] if fact[0] == c.EQUALS else fact in state
                if true != part.positive:
                    return False
            elif not self._holds_compound(state, part, binding):
                return False
        return True

    def _holds_compound(self, state: Facts, condition: Condition, binding: Binding) -> bool:
        match condition:
            case Literal() | c.And():
                return self.holds(state, condition, binding)
            case c.Or():
                return any(self.holds(state, part, binding) for part in condition.parts)
            case c.Imply():
                premise = self.holds(state, condition.premise, binding)
                return not premise or self.holds(state, condition.conclusion, binding)
            case c.OfType(term, type_, positive):
                return self.has_type(binding.get(term, term), type_) == positive
            case c.Forall():
                return not self.holds(state, c.negate(condition), binding)
            case c.Exists(variables, body):
                return any(True for _ in self._satisfying(state, _stages(variables, body), binding))

    def explain(
        self, state: Facts, condition: Condition, binding: Binding | None = None
    ) -> tuple[Literal, ...]:
        """List ground literals that are false and would make `condition` true. Empty if it holds.

        ``imply`` blames its conclusion. ``or`` and ``exists`` blame the alternative that lacks the
        fewest literals, the earliest among equals. Where there is no alternative at all, the
        literal is ``("or",)`` or ``("exists", type...)``.
        """
        binding = binding or {}
        if self.holds(state, condition, binding):
            return ()
        match condition:
            case Literal(fact, positive):
                return (Literal(c.substitute(fact, binding), positive),)
            case c.OfType(term, type_, positive):
                return (Literal(("sortof", binding.get(term, term), type_), positive),)
            case c.Imply(_, conclusion):
                return self.explain(state, conclusion, binding)
            case c.And(parts) | c.Or(parts):
                cases = [self.explain(state, part, binding) for part in parts]
                nothing: Fact = ("or",)
            case c.Forall(variables, body) | c.Exists(variables, body):
                cases = [self.explain(state, body, b) for b in self.bindings(variables, binding)]
                nothing = ("exists", *(variable.type for variable in variables))
        if isinstance(condition, c.And | c.Forall):
            return tuple(dict.fromkeys(literal for case in cases for literal in case))
        return min(cases, key=len, default=(Literal(nothing),))

    def ground_conjuncts(self, condition: Condition) -> Iterator[Condition]:
        """Yield the parts of a conjunction, with each ``forall`` spelt out."""
        for part in c.conjuncts(condition):
            if isinstance(part, c.Forall):
                for binding in self.bindings(part.variables, {}):
                    yield from self.ground_conjuncts(c.bind(part.body, binding))
            else:
                yield part

    def has_type(self, name: str, type_: str) -> bool:
        """Tell whether `name` is a known object of `type_` or of one of its subtypes."""
        own = self._objects.get(name, "")
        return own == type_ or self.domain.is_a(own, type_)

    def fit(self, names: Iterable[str], parameters: Iterable[Parameter]) -> bool:
        """Tell whether each of `names` has the type of its parameter."""
        for name, parameter in zip(names, parameters, strict=False):
            if self._objects.get(name) != parameter.type and not self.has_type(
                name, parameter.type
            ):
                return False
        return True

    def members(self, type_: str) -> Sequence[str]:
        """List the objects of `type_`, in order."""
        if type_ not in self._members:
            self._members[type_] = [name for name in self._objects if self.has_type(name, type_)]
        return self._members[type_]

    def bindings(self, variables: Sequence[Parameter], outer: Binding) -> Iterator[Binding]:
        """Extend `outer` with each choice of objects for `variables`."""
        names = [variable.name for variable in variables]
        for values in product(*(self.members(variable.type) for variable in variables)):
            self._tick()
            binding = dict(outer)
            binding.update(zip(names, values, strict=True))
            yield binding

    def _triggers(self, state: Facts, effect: Effect, binding: Binding) -> Iterable[Binding]:
        """Give the bindings for which `effect` takes place."""
        if effect.variables:
            return self._satisfying(state, _stages(effect.variables, effect.condition), binding)
        always = effect.condition is c.TRUE
        return (binding,) if always or self.holds(state, effect.condition, binding) else ()

    def _satisfying(
        self, state: Facts, stages: Sequence[_Stage], outer: Binding
    ) -> Iterator[Binding]:
        stage, rest = stages[0], stages[1:]
        for binding in self._candidates(state, stage, outer):
            if self.holds(state, stage.ready, binding):
                if rest:
                    yield from self._satisfying(state, rest, binding)
                else:
                    yield binding

    def _candidates(self, state: Facts, stage: _Stage, outer: Binding) -> Iterable[Binding]:
        """Bind a stage's variable, skipping the objects that one of its facts rules out."""
        if not stage.source:
            return self.bindings(stage.variables, outer) if stage.variables else (outer,)
        self._tick()
        name, members = stage.variables[0].name, self.members(stage.variables[0].type)
        ground, column = c.substitute(stage.source, outer), stage.source.index(name)
        before, after = ground[:column], ground[column + 1 :]
        return ({**outer, name: m} for m in members if (*before, m, *after) in state)

    def _bind(self, action: Fact) -> tuple[Action, Binding]:
        schema = self.domain.actions.get(action[0])
        if schema is None:
            message = f"The domain {self.domain.name} has no action '{action[0]}'."
            raise PlannerError(ErrorCode.INVALID_PLAN, message)
        if len(action) - 1 != len(schema.parameters):
            message = f"{c.show(action)} needs {len(schema.parameters)} argument(s)."
            raise PlannerError(ErrorCode.INVALID_PLAN, message)
        return schema, {p.name: v for p, v in zip(schema.parameters, action[1:], strict=True)}
