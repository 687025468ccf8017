"""Infers what compound tasks need, what they may bring about, and how small they can be.

Methods often leave a variable free and let a later action reject the wrong objects. Testing those
conditions first changes no result and turns the guessing into a join. Subtasks are taken to run
in the order listed.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property

from pyplanner.htn.conditions import (
    Fact,
    Literal,
    Parameter,
    is_variable,
    substitute,
    top_literals,
)
from pyplanner.htn.engine.limits import Check
from pyplanner.htn.model import Domain, Method

ANY = "? "
"""In an outcome, this and a type stand for an argument that the task's own do not fix."""

_Pattern = tuple[bool, Fact]
"""Whether a fact is added or deleted, and the fact."""


class Analysis:
    """Which facts each task may change, and which literals it cannot start without."""

    def __init__(self, domain: Domain, check: Check) -> None:
        self.domain = domain
        self._parameters = {
            name: [parameter.name for parameter in own] for name, own in domain.signatures.items()
        }
        self._overlap = cache(domain.overlap)
        self.methods: dict[str, list[Method]] = {name: [] for name in domain.tasks}
        self._callers: dict[str, set[str]] = {name: set() for name in domain.signatures}
        for method in domain.methods:
            self.methods[method.task[0]].append(method)
            for subtask in method.subtasks:
                self._callers[subtask[0]].add(method.task[0])
        self._outcomes: Mapping[str, frozenset[Literal]] = {}
        self._changes: dict[str, set[_Pattern]] = {name: set() for name in domain.tasks}
        self._needs: dict[str, list[Literal]] = {name: [] for name in domain.tasks}
        for name, action in domain.actions.items():
            self._changes[name] = self._effects(name, {})
            self._needs[name] = top_literals(action.precondition)
        self._settle(self._spread_changes, check)
        self._by_predicate = cache(self._group_changes)
        self._settle(self._tighten, check)

    def needs(self, method: Method) -> list[Literal]:
        """List the literals that a subtask needs and no earlier one can bring about."""
        found: dict[Literal, None] = {}
        types = _wildcards(method.parameters)
        earlier: dict[str, None] = {}
        for subtask in method.subtasks:
            for need in self.needs_of(subtask):
                if not any(self._may_achieve(name, need, types) for name in earlier):
                    found[need] = None
            earlier[subtask[0]] = None
        return list(found)

    def needs_of(self, task: Fact) -> list[Literal]:
        """List the literals that must hold where `task` starts."""
        binding = dict(zip(self._parameters[task[0]], task[1:], strict=True))
        return [Literal(substitute(n.fact, binding), n.positive) for n in self._needs[task[0]]]

    def outcomes(self, check: Check) -> Mapping[str, frozenset[Literal]]:
        """For each task, every literal that it may bring about, in terms of its parameters."""
        if self._outcomes:
            return self._outcomes
        found: dict[str, set[_Pattern]] = {name: set() for name in self.domain.tasks}
        for name in self.domain.actions:
            found[name] = self._effects(name, {own: own for own in self._parameters[name]})

        def spread(task: str) -> bool:
            own, size = found[task], len(found[task])
            for method in self.methods[task]:
                renaming = _wildcards(method.parameters) | self._renaming(method)
                for subtask in method.subtasks:
                    terms = substitute(subtask[1:], renaming)
                    binding = dict(zip(self._parameters[subtask[0]], terms, strict=True))
                    own |= {(sign, substitute(fact, binding)) for sign, fact in found[subtask[0]]}
            return len(own) > size

        self._settle(spread, check)
        self._outcomes = {
            name: frozenset(Literal(fact, sign) for sign, fact in own)
            for name, own in found.items()
        }
        return self._outcomes

    def least(
        self, actions: Mapping[str, float], per_method: float, check: Check
    ) -> dict[str, float]:
        """For each task, the least sum over a decomposition. Infinite if it has none."""
        totals = {**dict.fromkeys(self.domain.tasks, math.inf), **actions}

        def lower(task: str) -> bool:
            sums = (sum(totals[sub[0]] for sub in m.subtasks) for m in self.methods[task])
            before, totals[task] = totals[task], per_method + min(sums, default=math.inf)
            return totals[task] < before

        self._settle(lower, check)
        return totals

    def _settle(self, update: Callable[[str], bool], check: Check) -> None:
        """Update each compound task after its subtasks, and again if one of them changes."""
        places = {task: place for place, task in enumerate(self._bottom_up)}
        pending, queued = list(range(len(places))), set(places)
        while pending:
            check()
            queued.remove(task := self._bottom_up[heapq.heappop(pending)])
            if update(task):
                for caller in self._callers[task] - queued:
                    heapq.heappush(pending, places[caller])
                queued |= self._callers[task]

    @cached_property
    def _bottom_up(self) -> list[str]:
        order, seen = [], set()
        stack = [(task, False) for task in self.methods]
        while stack:
            task, done = stack.pop()
            if done:
                order.append(task)
            elif task in self.methods and task not in seen:
                seen.add(task)
                stack.append((task, True))
                stack += ((sub[0], False) for m in self.methods[task] for sub in m.subtasks)
        return order

    def _effects(self, name: str, kept: Mapping[str, str]) -> set[_Pattern]:
        action = self.domain.actions[name]
        patterns = set()
        for effect in action.effects:
            renaming = {**_wildcards((*action.parameters, *effect.variables)), **kept}
            patterns |= {(lit.positive, substitute(lit.fact, renaming)) for lit in effect.literals}
        return patterns

    def _group_changes(self, task: str) -> dict[tuple[bool, str], list[Fact]]:
        groups: dict[tuple[bool, str], list[Fact]] = {}
        for sign, fact in self._changes[task]:
            groups.setdefault((sign, fact[0]), []).append(fact)
        return groups

    def _may_achieve(self, task: str, need: Literal, types: Mapping[str, str]) -> bool:
        patterns = self._by_predicate(task).get((need.positive, need.fact[0]), ())
        return any(all(map(self._may_equal, p, substitute(need.fact, types))) for p in patterns)

    def _may_equal(self, left: str, right: str) -> bool:
        if left.startswith(ANY) and right.startswith(ANY):
            return self._overlap(left.removeprefix(ANY), right.removeprefix(ANY))
        return left == right or is_variable(left) or is_variable(right)

    def _renaming(self, method: Method) -> dict[str, str]:
        """Map a method's variables to the parameters of its task."""
        pairs = zip(method.task[1:], self._parameters[method.task[0]], strict=True)
        return {term: name for term, name in pairs if is_variable(term)}

    def _spread_changes(self, task: str) -> bool:
        own, size = self._changes[task], len(self._changes[task])
        own.update(*(self._changes[sub[0]] for m in self.methods[task] for sub in m.subtasks))
        return len(own) > size

    def _tighten(self, task: str) -> bool:
        """Let `task` need what all its methods need of its own parameters."""
        common: list[Literal] | None = None
        for method in self.methods[task]:
            own = self._needs_of_task(method)
            common = list(own) if common is None else [need for need in common if need in own]
            if not common:
                break
        grew = len(common or ()) > len(self._needs[task])
        self._needs[task] = common or []
        return grew

    def _needs_of_task(self, method: Method) -> dict[Literal, None]:
        renaming = self._renaming(method)
        return {
            Literal(substitute(literal.fact, renaming), literal.positive): None
            for literal in (*top_literals(method.precondition), *self.needs(method))
            if all(term in renaming for term in filter(is_variable, literal.fact))
        }


def _wildcards(parameters: Iterable[Parameter]) -> dict[str, str]:
    return {parameter.name: ANY + parameter.type for parameter in parameters}
