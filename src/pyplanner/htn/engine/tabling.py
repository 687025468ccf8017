"""Depth-first decomposition with tabling.

Under a total order, what a compound task can achieve depends only on the state in which it starts.
So each pair of task and state is explored once, as a `_Call`, and its end states are handed to
everyone who waits for it. Recursion without progress meets its own call and waits rather than
loops, which makes the search both finite and complete, left recursion included.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from pyplanner.htn.conditions import Fact, top_literals
from pyplanner.htn.engine.failure import DeadEnd, Stop, explain_failure, unmet_by
from pyplanner.htn.engine.lookahead import Lookahead
from pyplanner.htn.engine.program import CompiledMethod, Program
from pyplanner.htn.engine.rewriting import is_auxiliary, original_children
from pyplanner.htn.engine.space import ROOT, Space
from pyplanner.htn.engine.universe import Bits
from pyplanner.htn.model import Node, Plan
from pyplanner.htn.simulator import Simulator

_STRAIGHT_CALLS = 100
"""So many calls with no failure or repetition count as an advance: the plan is just long."""


@dataclass(slots=True, eq=False)
class _Call:
    """A compound task started in one state."""

    task: Fact
    state: Bits
    parent: _Call | None
    stage: int
    """How many top-level tasks were done before it."""
    depth: int
    exhausted: bool = False
    results: dict[Bits, Node] = field(default_factory=dict)
    waiting: list[_Cursor] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class _Instance:
    """A ground method at work on a call."""

    call: _Call
    method: str
    subtasks: Sequence[Fact]
    visited: set[tuple[int, Bits]] = field(default_factory=set)


_Trail = tuple[Node, "_Trail"] | None
"""The finished subtasks of an instance, latest first."""
_Cursor = tuple[_Instance, int, _Trail]
"""An instance, the index of its next subtask, and the trail so far."""
_Choice = tuple[_Cursor, Bits]


class Tabling:
    """Searches with subtasks in the order listed. If it is exhausted, no such plan exists.

    Without `share`, the plan is the one that plain depth-first search finds. With it, a call that
    is still running is never started again, which bounds the work by the number of calls.
    """

    def __init__(
        self, space: Space, program: Program, network: CompiledMethod, *, share: bool
    ) -> None:
        self._space, self._program, self._share = space, program, share
        self._universe = space.universe
        self._calls: dict[tuple[Fact, Bits], _Call] = {}
        self._choices = [self._expand(_Call(ROOT, space.universe.start, None, 0, 0), [network])]
        self._furthest: tuple[tuple[int, int], _Call, Fact | None, Bits] | None = None
        self.advances = 0
        self._straight = 0
        """The calls since the last failure or repetition."""
        self._stage, self._missing = 0, space.goal.missing(space.universe.start)
        wanted = {goal.fact[0] for goal in top_literals(space.problem.goal)}
        lookahead = Lookahead(program.analysis, space.universe, predicates=wanted)
        demands = [space.goal]
        for task in reversed(network.method.subtasks):
            demands.append(lookahead.before(task, demands[-1]))
        self._demands = demands[::-1]
        """The goals that no task can bring about any more, once so many are done."""

    @property
    def exhausted(self) -> bool:
        return not self._choices

    def step(self) -> Plan | None:
        while self._choices:
            if choice := next(self._choices[-1], None):
                root = self._advance(*choice)
                return None if root is None else Plan(root.children)
            self._choices.pop()
        return None

    def _expand(self, call: _Call, methods: Iterable[CompiledMethod]) -> Iterator[_Choice]:
        for own in methods:
            for subtasks in own.instances(call.task, call.state, self._universe):
                yield (_Instance(call, own.method.name, subtasks), 0, None), call.state
        call.exhausted = True
        if call.parent is not None and not call.results:
            self._note_failure(call.parent, call.stage, call.task, call.state)

    def _advance(self, cursor: _Cursor, state: Bits) -> Node | None:
        """Run an instance up to its next compound task. Returns the root once it is solved."""
        instance, index, trail = cursor
        call, subtasks, actions = instance.call, instance.subtasks, self._space.domain.actions
        if index:
            if (index, state) in instance.visited:
                return None
            instance.visited.add((index, state))
        if call.parent is None and not self._demands[index].met(state):
            self._note_failure(call, index, None, state)
            return None
        while index < len(subtasks):
            task = subtasks[index]
            stage = index if call.parent is None else call.stage
            if task[0] not in actions:
                self._wait((instance, index + 1, trail), task, state, stage)
                return None
            if (after := self._space.run(task, state)) is None:
                self._note_failure(call, stage, task, state)
                return None
            index, trail, state = index + 1, (Node(task), trail), after
        if call.parent is None:
            if self._space.is_goal(state):
                return _node(instance, trail)
            self._note_failure(call, index, None, state)
        elif state not in call.results:
            self._space.ticker.tick(len(call.waiting))
            node = call.results[state] = _node(instance, trail)
            self._choices.append(iter([((i, n, (node, t)), state) for i, n, t in call.waiting]))
        return None

    def _wait(self, cursor: _Cursor, task: Fact, state: Bits, stage: int) -> None:
        """Resume `cursor` with each state in which `task` can end, now or later."""
        instance, index, trail = cursor
        if self._share:
            missing = min(self._missing, self._space.goal.missing(state))
            self.advances += stage > self._stage or missing < self._missing
            self._stage, self._missing = max(stage, self._stage), missing
        call = self._calls.get((task, state))
        self._straight = self._straight + 1 if call is None else 0
        self.advances += self._straight % _STRAIGHT_CALLS == _STRAIGHT_CALLS - 1
        if call is not None and not call.exhausted and not self._share:
            # Sharing an unfinished call would disturb the depth-first order; only recursion must.
            call = instance.call
            while call is not None and (call.task != task or call.state != state):
                call = call.parent
            self._space.ticker.tick(instance.call.depth // 16)
        if call is None:
            call = _Call(task, state, instance.call, stage, instance.call.depth + 1)
            self._calls[task, state] = call
            self._choices.append(self._expand(call, self._program.methods[task[0]]))
        else:
            results = call.results.items()
            self._choices.append(iter([((instance, index, (n, trail)), s) for s, n in results]))
        call.waiting.append(cursor)

    def _note_failure(self, parent: _Call, stage: int, task: Fact | None, state: Bits) -> None:
        self._straight = 0
        progress = (stage, parent.depth)
        if self._furthest is None or progress > self._furthest[0]:
            self._furthest = (progress, parent, task, state)

    def dead_end(self) -> DeadEnd | None:
        """Explain the furthest that the search has got."""
        if self._furthest is None:
            return None
        (stage, _), call, task, bits = self._furthest
        problem, state = self._space.problem, self._universe.decode(bits)
        simulator = Simulator(self._program.domain, problem.objects, tick=self._space.ticker.tick)
        if task is None:
            lost = tuple(
                goal
                for goal in top_literals(problem.goal)
                if any(map(int.__and__, self._universe.bits([goal]), self._demands[stage]))
                and not simulator.holds(state, goal)
            )
            return DeadEnd((), lost or simulator.explain(state, problem.goal))
        callers = []
        while call.parent is not None:
            if not is_auxiliary(call.task):
                callers.append(call)
            call = call.parent
        outer = self._universe.decode(callers[0].state) if callers else state
        path = (*(caller.task for caller in reversed(callers)), task)
        analyses = self._program.analysis, self._space.program.analysis
        end = explain_failure(simulator, *analyses, path, state, outer)
        start = callers[0].state if callers and end.task != task else bits
        stops = self._stops(simulator, end.task, start) if end.task else ()
        return replace(end, stops=tuple(stops))

    def _stops(self, simulator: Simulator, task: Fact, start: Bits) -> Iterator[tuple[str, Stop]]:
        """Follow the first instance of each method, as far as the search found a way."""
        for own in self._program.methods[task[0]]:
            state = start
            for subtask in next(own.instances(task, start, self._universe), ()):
                if (after := self._end_of(subtask, state)) is not None:
                    state = after
                    continue
                if is_auxiliary(subtask):
                    inner = self._stops(simulator, subtask, state)
                    yield from ((own.method.name, stop) for _, stop in inner)
                else:
                    facts, analysis = self._universe.decode(state), self._program.analysis
                    yield own.method.name, (subtask, unmet_by(simulator, analysis, facts, subtask))
                break

    def _end_of(self, task: Fact, state: Bits) -> Bits | None:
        if task[0] in self._space.domain.actions:
            return self._space.run(task, state)
        call = self._calls.get((task, state))
        return next(iter(call.results), None) if call else None


def _node(instance: _Instance, trail: _Trail) -> Node:
    children = []
    while trail is not None:
        child, trail = trail
        children.append(child)
    return Node(instance.call.task, instance.method, original_children(children[::-1]))
