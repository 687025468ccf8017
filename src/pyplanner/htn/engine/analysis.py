"""Infers what a method's subtasks need of the state in which it starts.

Methods often leave a variable free and let a later action reject the wrong objects. Testing those
conditions first changes no result and turns the guessing into a join.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from pyplanner.htn.conditions import (
    Fact,
    Literal,
    Parameter,
    is_variable,
    substitute,
    top_literals,
)
from pyplanner.htn.model import Domain, Method

ANY = "?"
"""In an outcome, an argument that the task's own arguments do not fix."""

_Change = tuple[str, bool]
"""A predicate, and whether it is added or deleted."""


class Analysis:
    """Which predicates each task may change, and which literals it cannot start without."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._signatures = domain.signatures
        self._changes: dict[str, set[_Change]] = {name: set() for name in domain.tasks}
        self._needs: dict[str, list[Literal]] = {name: [] for name in domain.tasks}
        for name, action in domain.actions.items():
            literals = [literal for effect in action.effects for literal in effect.literals]
            self._changes[name] = {(literal.fact[0], literal.positive) for literal in literals}
            self._needs[name] = top_literals(action.precondition)
        self.fluents = frozenset(name for own in self._changes.values() for name, _ in own)
        self.methods: dict[str, list[Method]] = {name: [] for name in domain.tasks}
        for method in domain.methods:
            self.methods[method.task[0]].append(method)
        while sum(map(self._spread_changes, domain.methods)):
            pass
        while sum(map(self._tighten, domain.tasks)):
            pass

    def needs(self, subtasks: Sequence[Fact]) -> list[Literal]:
        """List the literals that a subtask needs and no earlier one can bring about."""
        found: dict[Literal, None] = {}
        earlier: set[_Change] = set()
        for subtask in subtasks:
            binding = _binding(self._signatures[subtask[0]], subtask)
            for literal in self._needs[subtask[0]]:
                if (literal.fact[0], literal.positive) not in earlier:
                    found[Literal(substitute(literal.fact, binding), literal.positive)] = None
            earlier |= self._changes[subtask[0]]
        return list(found)

    @cached_property
    def outcomes(self) -> Mapping[str, frozenset[Literal]]:
        """For each task, every literal that it may bring about, in terms of its parameters."""
        found: dict[str, set[Literal]] = {name: set() for name in self._signatures}
        for name, action in self._domain.actions.items():
            own = {parameter.name: parameter.name for parameter in action.parameters}
            found[name] = {_project(lit, own) for e in action.effects for lit in e.literals}
        size = -1
        while size != (size := sum(map(len, found.values()))):
            for method in self._domain.methods:
                renaming = self._renaming(method)
                for subtask in method.subtasks:
                    binding = _binding(self._signatures[subtask[0]], subtask)
                    found[method.task[0]] |= {
                        _project(Literal(substitute(lit.fact, binding), lit.positive), renaming)
                        for lit in found[subtask[0]]
                    }
        return {name: frozenset(literals) for name, literals in found.items()}

    def last_chances(self, tasks: Sequence[Fact], goals: Sequence[Literal]) -> dict[Literal, int]:
        """For each goal, count the tasks up to the last one that may bring it about."""
        chances = dict.fromkeys(goals, 0)
        wanted = {goal.fact[0] for goal in goals}
        for count, task in enumerate(tasks if goals else (), 1):
            binding = _binding(self._signatures[task[0]], task)
            for outcome in self.outcomes[task[0]]:
                if outcome.fact[0] in wanted:
                    pattern = Literal(substitute(outcome.fact, binding), outcome.positive)
                    chances.update((goal, count) for goal in _matching(pattern, chances))
        return chances

    def _renaming(self, method: Method) -> dict[str, str]:
        """Map a method's variables to the parameters of its task."""
        terms = _binding(self._signatures[method.task[0]], method.task)
        return {term: name for name, term in terms.items() if is_variable(term)}

    def _spread_changes(self, method: Method) -> bool:
        own = self._changes[method.task[0]]
        before = len(own)
        own.update(*(self._changes[subtask[0]] for subtask in method.subtasks))
        return len(own) > before

    def _tighten(self, task: str) -> bool:
        """Let `task` need what all its methods need of its own parameters."""
        per_method = [self._needs_of_task(method) for method in self.methods[task]]
        if not per_method:
            return False
        common = [need for need in per_method[0] if all(need in other for other in per_method)]
        grew = len(common) > len(self._needs[task])
        self._needs[task] = common
        return grew

    def _needs_of_task(self, method: Method) -> dict[Literal, None]:
        renaming = self._renaming(method)
        return {
            Literal(substitute(literal.fact, renaming), literal.positive): None
            for literal in (*top_literals(method.precondition), *self.needs(method.subtasks))
            if all(term in renaming for term in filter(is_variable, literal.fact))
        }


def _project(literal: Literal, renaming: Mapping[str, str]) -> Literal:
    terms = (renaming.get(term, ANY) if is_variable(term) else term for term in literal.fact)
    return Literal(tuple(terms), literal.positive)


def _matching(pattern: Literal, goals: Mapping[Literal, int]) -> Iterator[Literal]:
    fixed = [(column, term) for column, term in enumerate(pattern.fact) if not is_variable(term)]
    if len(fixed) == len(pattern.fact):
        return iter([pattern] if pattern in goals else [])
    return (
        goal
        for goal in goals
        if goal.positive == pattern.positive and all(goal.fact[i] == term for i, term in fixed)
    )


def _binding(parameters: Sequence[Parameter], task: Fact) -> dict[str, str]:
    return {parameter.name: term for parameter, term in zip(parameters, task[1:], strict=True)}
