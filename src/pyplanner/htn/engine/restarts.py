"""Starts a depth-first search again and again, each time with its choices in another order."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.program import CompiledMethod, Program
from pyplanner.htn.engine.progression import Guidance, Progression
from pyplanner.htn.engine.space import Space
from pyplanner.htn.engine.universe import Bits, Universe
from pyplanner.htn.model import Plan

_STEPS_PER_UNIT = 500
_SHUFFLED_AT_ONCE = 32


class Restarts:
    """Gives each run a number of steps from Luby's sequence, and more while it advances.

    A run keeps one order for each task's methods. Every other run also shuffles their bindings.
    """

    exhausted = False

    def __init__(self, space: Space, program: Program, guides: Sequence[Guidance]) -> None:
        self._space, self._program, self._guides = space, program, guides
        self._random = random.Random(0)
        self._runs = self._steps = self.advances = 0
        self._orders: dict[str, list[CompiledMethod]] = {}
        self._search = self._restart()

    def step(self) -> Plan | None:
        if self._search.exhausted or self._steps >= _STEPS_PER_UNIT * _luby(self._runs):
            self._search.abandon()
            self._search = self._restart()
        advances = self._search.advances
        plan = self._search.step()
        self._steps = 0 if self._search.advances > advances else self._steps + 1
        self.advances = max(self.advances, self._search.advances)
        return plan

    def _restart(self) -> Progression:
        self._runs, self._steps, self._orders = self._runs + 1, 0, {}
        guide = self._random.choice(self._guides)._replace(methods=self._methods)
        return Progression(self._space, self._program, guide)

    def _methods(self, task: str) -> Sequence[CompiledMethod]:
        if task not in self._orders:
            methods = self._program.methods[task]
            order = self._random.sample(methods, len(methods))
            self._orders[task] = list(map(self._shuffled, order)) if self._runs % 2 else order
        return self._orders[task]

    def _shuffled(self, compiled: CompiledMethod) -> CompiledMethod:
        def instances(task: Fact, state: Bits, universe: Universe) -> Iterator[Sequence[Fact]]:
            source = compiled.instances(task, state, universe)
            while batch := list(islice(source, _SHUFFLED_AT_ONCE)):
                self._random.shuffle(batch)
                yield from batch

        return compiled._replace(instances=instances)


@cache
def _luby(run: int) -> int:
    """Give the term of 1, 1, 2, 1, 1, 2, 4, ... for a run, counted from 1."""
    while (run + 1).bit_count() > 1:
        run -= (1 << run.bit_length() - 1) - 1
    return (run + 1) // 2
