"""The problem in which nothing is ever undone, ground from the top down."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact
from pyplanner.htn.engine.analysis import Analysis
from pyplanner.htn.engine.program import Program
from pyplanner.htn.engine.space import ROOT, Space
from pyplanner.htn.model import Action, Domain


class Instance(NamedTuple):
    """A ground method. Its first subtask stands for its precondition."""

    task: Fact
    method: str
    subtasks: Sequence[Fact]


_Cursor = tuple[Instance, int]
"""An instance, and the place of its next subtask."""


class Relaxation:
    """Decomposes each task that is called for, in one state that only grows."""

    def __init__(self, space: Space, domain: Domain) -> None:
        self._goal, self._universe, self._state = space.goal, space.universe, space.universe.start
        self._program = Program(Analysis(_relaxed(domain), space.ticker.check), reorder=True)
        self.instances: dict[Instance, None] = {}
        self._unexplored, self._ready = deque([ROOT]), deque[_Cursor]()
        self._callers: dict[Fact, list[_Cursor]] = {ROOT: []}
        self._done: dict[Fact, Instance | None] = {}
        """The first way in which each task ended. None for an action."""
        self._achievers: dict[Fact, Fact] = {}

    @property
    def solved(self) -> bool:
        return ROOT in self._done and not self._goal.true & ~self._state

    def explore(self) -> Iterator[None]:
        """Find all that can be reached, yielding after each small piece of work."""
        reads_state = cache(self._reads_state)
        while self._unexplored:
            before = self._state
            while self._unexplored:
                yield from self._expand(self._unexplored.popleft())
                while self._ready:
                    self._advance(*self._ready.popleft())
                    yield
            if self._state != before:
                self._unexplored += (task for task in self._callers if reads_state(task[0]))

    def plan(self) -> set[Instance]:
        """Once it is `solved`, collect what ends each task and what leads to each needed fact."""
        chosen: set[Instance] = set()
        facts, tasks = list(self._universe.facts_in(self._goal.true)), [ROOT]
        met: set[Fact] = set()
        while facts or tasks:
            found = []
            if facts:
                task = self._achievers.get(facts.pop(), ROOT)
                while task != ROOT:
                    found.append(caller := self._callers[task][0][0])
                    task = caller.task
            elif (task := tasks.pop()) in self._done and task not in met:
                met.add(task)
                if instance := self._done[task]:
                    found.append(instance)
                else:
                    facts += (need.fact for need in self._program.analysis.needs_of(task))
            self._universe.ticker.tick(1 + len(found))
            tasks += (task for own in found if own not in chosen for task in own.subtasks)
            chosen.update(found)
        return chosen

    def sizes(self) -> dict[Fact, float]:
        """Once all is explored, give the fewest steps of each ground task that can be done."""
        tick, sizes = self._universe.ticker.tick, dict[Fact, float]()
        users: dict[Fact, list[Instance]] = {}
        for instance in self.instances:
            tick()
            for task in set(instance.subtasks):
                users.setdefault(task, []).append(instance)
        queue = sorted((1.0, task) for task, instance in self._done.items() if instance is None)
        while queue:
            size, task = heapq.heappop(queue)
            if task not in sizes:
                sizes[task] = size
                for caller, _, subtasks in users.get(task, ()):
                    tick()
                    if caller not in sizes and all(map(sizes.__contains__, subtasks)):
                        heapq.heappush(queue, (sum(map(sizes.__getitem__, subtasks)), caller))
        return sizes

    def _reads_state(self, name: str) -> bool:
        analysis, fluents = self._program.analysis, self._program.domain.fluents
        return name not in analysis.methods or any(
            self._program.reads_state(method)
            or any(need.fact[0] in fluents for need in analysis.needs(method))
            for method in analysis.methods[name]
        )

    def _expand(self, task: Fact) -> Iterator[None]:
        """Find the instances of a compound task, or run an action."""
        program, universe = self._program, self._universe
        if task[0] in program.domain.tasks:
            for own in program.methods[task[0]]:
                for subtasks in own.instances(task, self._state, universe):
                    instance = Instance(task, own.method.name, subtasks)
                    if instance not in self.instances:
                        self.instances[instance] = None
                        self._ready.append((instance, 0))
                    yield
        elif (after := program.actions[task[0]](task, self._state, universe)) is not None:
            if added := after & ~self._state:
                self._achievers |= dict.fromkeys(universe.facts_in(added), task)
                self._state |= added
            self._end(task, None)
        yield

    def _advance(self, instance: Instance, start: int) -> None:
        for place in range(start, len(instance.subtasks)):
            if (task := instance.subtasks[place]) not in self._done:
                if task not in self._callers:
                    self._unexplored.append(task)
                self._callers.setdefault(task, []).append((instance, place + 1))
                return
        self._end(instance.task, instance)

    def _end(self, task: Fact, instance: Instance | None) -> None:
        if task not in self._done:
            self._done[task] = instance
            self._ready += self._callers[task]


def _relaxed(domain: Domain) -> Domain:
    """Drop what must be false, and start each method with an action that needs its facts."""

    def stays_true(part: Condition) -> bool:
        return all(own.positive or own.fact[0] not in domain.fluents for own in c.literals_in(part))

    def relax(condition: Condition) -> Condition:
        return c.conjoin(filter(stays_true, c.conjuncts(condition)))

    actions = {n: replace(a, precondition=relax(a.precondition)) for n, a in domain.actions.items()}
    methods = []
    for method in domain.methods:
        precondition = relax(method.precondition)
        facts = c.conjoin(x for x in c.top_literals(precondition) if x.fact[0] in domain.fluents)
        variables = c.free_variables(facts)
        parameters = tuple(own for own in method.parameters if own.name in variables)
        check = (f"{method.name} applies", *(own.name for own in parameters))
        actions[check[0]] = Action(check[0], parameters, facts)
        subtasks = (check, *method.subtasks)
        methods.append(replace(method, precondition=precondition, subtasks=subtasks))
    return replace(domain, actions=actions, methods=tuple(methods))
