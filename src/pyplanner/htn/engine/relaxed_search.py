"""Two searches that the relaxed problem guides, if that is small enough to ground.

The first makes only the choices of a relaxed plan. That finds the few useful steps where a method
may do anything, and only a much later task tells whether it helped. The second takes the smallest
network first, and knows the size of each ground task.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.program import CompiledMethod, Program, Subtasks
from pyplanner.htn.engine.progression import Guidance, Progression
from pyplanner.htn.engine.relaxation import Instance, Relaxation
from pyplanner.htn.engine.space import Space
from pyplanner.htn.model import Plan

_MAX_INSTANCES = 30_000
_FOLLOWING_STEPS = 10_000


class RelaxedSearch:
    """Grounds a little at a time, and then searches. It may miss plans."""

    def __init__(self, space: Space, program: Program, guidance: Guidance) -> None:
        self._space, self._program, self._guidance = space, program, guidance
        self.exhausted, self.advances = False, 0
        self._steps = self._run()

    def step(self) -> Plan | None:
        for plan in self._steps:
            return plan
        self.exhausted = True
        return None

    def _run(self) -> Iterator[Plan | None]:
        relaxation, followed = Relaxation(self._space, self._program.domain), False
        for _ in relaxation.explore():
            if len(relaxation.instances) > _MAX_INSTANCES:
                return
            if not followed and (followed := relaxation.solved):
                methods = _only(self._program, relaxation.plan())
                guidance = self._guidance._replace(methods=methods, rank=lambda *_: 0)
                yield from self._search(guidance, _FOLLOWING_STEPS)
            yield None
        sizes = relaxation.sizes()
        guidance = self._guidance._replace(ground_estimate=lambda task: sizes.get(task, math.inf))
        yield from self._search(guidance, math.inf)

    def _search(self, guidance: Guidance, steps: float) -> Iterator[Plan | None]:
        search = Progression(self._space, self._program, guidance)
        while not search.exhausted and (steps := steps - 1):
            yield search.step()
            self.advances = max(self.advances, search.advances)


def _only(program: Program, plan: Iterable[Instance]) -> Callable[[str], list[CompiledMethod]]:
    """Give each task's methods, less the instances that `plan` does not hold."""
    chosen: dict[tuple[Fact, str], set[Subtasks]] = {}
    for task, method, subtasks in plan:
        chosen.setdefault((task, method), set()).add(subtasks[1:])

    def among_chosen(method: str, task: Fact, instances: Iterator[Subtasks]) -> Iterator[Subtasks]:
        if wanted := chosen.get((task, method)):
            yield from filter(wanted.__contains__, instances)

    @cache
    def methods(task: str) -> list[CompiledMethod]:
        return [m.through(partial(among_chosen, m.method.name)) for m in program.methods[task]]

    return methods
