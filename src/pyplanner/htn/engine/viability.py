"""Finds ground tasks that the unchanging facts alone rule out, such as a trip up a blind alley."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact
from pyplanner.htn.engine.program import CompiledMethod, Program
from pyplanner.htn.engine.universe import Universe

_MAX_DEPTH = 100
_MAX_BINDINGS = 20


class Viability:
    """Decomposes tasks with no regard to the state. In doubt, a task counts as viable."""

    def __init__(self, program: Program, universe: Universe) -> None:
        self._program, self._universe = program, universe
        self._methods: dict[str, list[CompiledMethod]] = {}
        self._known: dict[Fact, bool] = {}

    def allows(self, task: Fact, depth: int = 0) -> bool:
        """False only if `task` can be done in no state."""
        if task[0] not in self._program.domain.tasks or depth > _MAX_DEPTH:
            return True
        if task not in self._known:
            self._known[task] = True  # For a recursion that comes back to it.
            self._known[task] = self._decomposes(task, depth)
        return self._known[task]

    def _decomposes(self, task: Fact, depth: int) -> bool:
        for own in self._stateless(task[0]):
            for tried, subtasks in enumerate(own.instances(task, 0, self._universe)):
                self._universe.ticker.tick()
                if tried >= _MAX_BINDINGS or all(self.allows(sub, depth + 1) for sub in subtasks):
                    return True
        return False

    def _stateless(self, task: str) -> list[CompiledMethod]:
        if task not in self._methods:
            self._methods[task] = []
            for method in self._program.analysis.methods[task]:
                parts = (*c.conjuncts(method.precondition), *self._program.analysis.needs(method))
                fixed = replace(method, precondition=c.And(tuple(filter(self._is_fixed, parts))))
                self._methods[task].append(self._program.compile(fixed, infer_needs=False))
        return self._methods[task]

    def _is_fixed(self, condition: Condition) -> bool:
        fluents = self._program.domain.fluents
        return all(literal.fact[0] not in fluents for literal in c.literals_in(condition))
