"""Starts a depth-first search again and again, each time with its choices in another order."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.program import CompiledMethod, Program, Subtasks
from pyplanner.htn.engine.progression import Guidance, Progression
from pyplanner.htn.engine.space import Space
from pyplanner.htn.model import Method, Plan


class Restarts:
    """Gives each run an amount of work from Luby's sequence, and twice what its last advance took.

    A run keeps one order for each task's methods, with left recursion last, and shuffles their
    bindings a `batch` at a time. `unit` is the work of the shortest run, in ticks.
    """

    exhausted = False

    def __init__(
        self, space: Space, program: Program, guides: Sequence[Guidance], *, unit: int, batch: int
    ) -> None:
        self._unit, self._batch = unit, batch
        self._space, self._program, self._guides = space, program, guides
        self._random = random.Random(0)
        self._runs = self._spent = self._earned = self.advances = 0
        self._orders: dict[str, list[CompiledMethod]] = {}
        self._search = self._restart()

    def step(self) -> Plan | None:
        if self._search.exhausted or self._spent >= self._earned + self._unit * _luby(self._runs):
            self._search.abandon()
            self._search = self._restart()
        advances, ticks = self._search.advances, self._space.ticker.ticks
        plan = self._search.step()
        self._spent += 1 + self._space.ticker.ticks - ticks
        if self._search.advances > advances:
            self._earned = 2 * self._spent
        self.advances = max(self.advances, self._search.advances)
        return plan

    def _restart(self) -> Progression:
        self._runs, self._spent, self._earned, self._orders = self._runs + 1, 0, 0, {}
        guide = self._random.choice(self._guides)._replace(methods=self._methods)
        return Progression(self._space, self._program, guide)

    def _methods(self, task: str) -> Sequence[CompiledMethod]:
        if task not in self._orders:
            methods = self._program.methods[task]
            order = self._random.sample(methods, len(methods))
            order.sort(key=lambda own: _starts_with(own.method, task))
            self._orders[task] = [own.through(self._shuffled) for own in order]
        return self._orders[task]

    def _shuffled(self, _task: Fact, instances: Iterator[Subtasks]) -> Iterator[Subtasks]:
        while batch := list(islice(instances, self._batch)):
            self._random.shuffle(batch)
            yield from batch


def _starts_with(method: Method, task: str) -> bool:
    return bool(method.subtasks) and method.subtasks[0][0] == task


@cache
def _luby(run: int) -> int:
    """Give the term of 1, 1, 2, 1, 1, 2, 4, ... for a run, counted from 1."""
    while (run + 1).bit_count() > 1:
        run -= (1 << run.bit_length() - 1) - 1
    return (run + 1) // 2
