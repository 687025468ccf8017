"""Builds the ground task for a goal, with actions over some or all of the objects."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cache
from itertools import product

from pyplanner.htn import conditions as c
from pyplanner.htn.classical.reachability import Reachability
from pyplanner.htn.classical.task import ALWAYS, Formula, GroundEffect, Operator, Task
from pyplanner.htn.classical.templates import templates
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter
from pyplanner.htn.engine.universe import Members
from pyplanner.htn.model import Domain
from pyplanner.htn.quantities import evaluate

_Binding = Mapping[str, str]
_NEVER = Formula(choices=((),))


class Grounder:
    """Numbers facts and grounds conditions, deciding at once whatever no action can change.

    Quantifiers range over all the `members`, whichever objects the actions may take.
    """

    def __init__(
        self,
        domain: Domain,
        members: Members,
        state: AbstractSet[Fact],
        values: Mapping[Fact, float],
        tick: Callable[[], None],
    ) -> None:
        self._domain, self._members, self._state, self._values = domain, members, state, values
        self._tick, self._templates = tick, templates(domain)
        self._numbers: dict[Fact, int] = {}
        self.operators: list[Operator] = []
        """All that `task` grounded, those that its goal has no use for included."""

    def task(
        self,
        objects: Collection[str],
        facts: Iterable[Fact],
        goal: Condition,
        reached: Collection[Condition],
        invariant: Condition,
        forbidden: AbstractSet[Fact],
    ) -> Task:
        """Ground the actions over `objects`, of which `facts` are all that hold.

        The literals in `reached` hold now, and must hold again at the end.
        """
        kept = self.formula(invariant, {})
        operators = self.operators

        def admit(action: Fact, binding: _Binding) -> list[Fact]:
            added: list[Fact] = []
            operator = None if action in forbidden else self._operator(action, binding, added)
            if operator is None or (kept.literals and _breaks(operator, kept)):
                return []
            operators.append(operator)
            return added

        @cache
        def members(type_: str) -> Collection[str]:
            return dict.fromkeys(filter(self._members[type_].__contains__, objects))

        Reachability(self._domain, members, self._tick).explore(facts, admit)
        touched = self.literals(range(2 * len(self._numbers))) if reached else ()
        wanted = self.formula(c.And((goal, *(lit for lit in touched if lit in reached))), {})
        return Task(operators, self.true_literals(), wanted, kept)

    def true_literals(self) -> frozenset[int]:
        """The state, as literals over the facts met so far."""
        return frozenset(n + (fact not in self._state) for fact, n in self._numbers.items())

    def literals(self, numbers: Iterable[int]) -> list[Literal]:
        """Spell numbered literals out."""
        facts = list(self._numbers)
        return [Literal(facts[number // 2], not number & 1) for number in numbers]

    def formula(self, condition: Condition, binding: _Binding) -> Formula:
        """Ground `condition`."""
        literals: list[int] = []
        choices: list[tuple[Formula, ...]] = []
        if not self._require(condition, binding, literals, choices):
            return _NEVER
        return Formula(frozenset(literals), tuple(choices)) if literals or choices else ALWAYS

    def _require(
        self,
        condition: Condition,
        binding: _Binding,
        literals: list[int],
        choices: list[tuple[Formula, ...]],
    ) -> bool:
        """Add what `condition` asks for to the two lists. False if it can never hold."""
        if isinstance(condition, Literal):
            fact = c.substitute(condition.fact, binding)
            if fact[0] in self._domain.fluents:
                literals.append(self._number(fact, positive=condition.positive))
                return True
            true = fact[1] == fact[2] if fact[0] == c.EQUALS else fact in self._state
            return true == condition.positive
        match condition:
            case c.And(parts):
                return all(self._require(part, binding, literals, choices) for part in parts)
            case c.OfType(term, type_, positive):
                return (binding.get(term, term) in self._members[type_]) == positive
            case c.Forall(variables, body):
                inner = self._bindings(variables, binding)
                return all(self._require(body, each, literals, choices) for each in inner)
            case c.Imply(premise, conclusion):
                options = [self.formula(part, binding) for part in (c.negate(premise), conclusion)]
            case c.Or(parts):
                options = [self.formula(part, binding) for part in parts]
            case c.Exists(variables, body):
                options = [self.formula(body, each) for each in self._bindings(variables, binding)]
        options = [option for option in options if option is not _NEVER]
        if len(options) == 1:
            literals += options[0].literals
            choices += options[0].choices
        elif ALWAYS not in options:
            choices.append(tuple(options))
        return bool(options)

    def _operator(self, action: Fact, binding: _Binding, added: list[Fact]) -> Operator | None:
        template = self._templates[action[0]]
        row, numbers = action + template.constants, self._numbers
        needs: list[int] = []
        choices: list[tuple[Formula, ...]] = []
        if template.other_needs and not self._require(
            template.other_needs, binding, needs, choices
        ):
            return None
        for make, positive in template.needs:
            needs.append(numbers.setdefault(make(row), 2 * len(numbers)) + (not positive))
        precondition, literals = Formula(frozenset(needs), tuple(choices)), []
        for make, positive in template.changes:
            literals.append(
                numbers.setdefault(fact := make(row), 2 * len(numbers)) + (not positive)
            )
            if positive:
                added.append(fact)
        effects, cost = [GroundEffect(ALWAYS, literals, 0.0)], 0.0
        if not self._domain.has_costs:
            cost = max(evaluate(template.duration, self._values, binding), 0.0)
        for effect in template.other_effects:
            for inner in self._bindings(effect.variables, binding):
                if (condition := self.formula(effect.condition, inner)) is _NEVER:
                    continue
                literals = []
                for literal in effect.literals:
                    fact = c.substitute(literal.fact, inner)
                    literals.append(self._number(fact, positive=literal.positive))
                    if literal.positive:
                        added.append(fact)
                extra = max(evaluate(effect.cost, self._values, inner), 0.0) if effect.cost else 0.0
                if condition is ALWAYS:
                    cost, extra = cost + extra, 0.0
                if literals or extra:
                    effects.append(GroundEffect(condition, literals, extra))
        return Operator(action, precondition, effects, cost)

    def _number(self, fact: Fact, *, positive: bool) -> int:
        return self._numbers.setdefault(fact, 2 * len(self._numbers)) + (not positive)

    def _bindings(self, variables: Sequence[Parameter], outer: _Binding) -> Iterator[_Binding]:
        names = [variable.name for variable in variables]
        for values in product(*(self._members[variable.type] for variable in variables)):
            self._tick()
            yield {**outer, **dict(zip(names, values, strict=True))}


def _breaks(operator: Operator, invariant: Formula) -> bool:
    """Tell whether `operator` leaves the invariant false in whatever state it runs."""
    possible = {literal for effect in operator.effects for literal in effect.literals}
    return any(
        literal ^ 1 in invariant.literals and not (literal & 1 and literal ^ 1 in possible)
        for effect in operator.effects
        if effect.condition is ALWAYS
        for literal in effect.literals
    )
