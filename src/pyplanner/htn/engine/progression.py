"""Best-first searches over pairs of a state and the tasks that are left.

Unlike tabling, these know what comes after a task. So they can drop a state in which a later task
or the goal is already lost, and prefer one that looks nearer to the end.
"""

from __future__ import annotations

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.detours import Detours, Steps
from pyplanner.htn.engine.lookahead import Demand, Lookahead
from pyplanner.htn.engine.program import CompiledMethod, Program
from pyplanner.htn.engine.rewriting import original_children
from pyplanner.htn.engine.space import ROOT, Space
from pyplanner.htn.engine.universe import Bits
from pyplanner.htn.model import Node, Plan

Trail = tuple[int, Fact, str | None, int, "Trail"] | None
"""What was done, latest first: a task's place among those left, the task, its method, and the
number of its subtasks."""
Rank = Callable[[Bits, float, float], object]
"""The priority of a state, given the cost so far and an estimate of the rest. Least goes first."""
_Network = TypeVar("_Network", bound=Hashable)
_ROUNDING = 1e-9


class Guidance(NamedTuple):
    """How a search chooses, and what it counts."""

    rank: Rank
    estimates: Mapping[str, float]
    """A lower bound for each task."""
    cost: Callable[[Fact, Bits], float] | None = None
    methods: Callable[[str], Sequence[CompiledMethod]] | None = None
    """Each task's methods, if they are not to be tried in the program's order."""
    ground_estimate: Callable[[Fact], float] | None = None
    """Takes the place of `estimates`. Infinity rules a task out before it is reached."""
    detours: Detours | None = None
    """For `Progression`: adds to the estimate what it takes to reach the landmarks."""
    novelty: bool = False
    """Whether to put off a state if each of its facts has been seen with the same tasks left."""
    strict: bool = False
    """See `Lookahead`."""
    left_recursion: bool = True
    """Whether a task may be decomposed inside itself in one state. Refusing that keeps a deep
    search from descending for ever, and may lose plans."""


@dataclass(slots=True)
class Point(Generic[_Network]):
    """A place in the search."""

    state: Bits
    network: _Network
    cost: float
    estimate: float
    trail: Trail


class BestFirst(ABC, Generic[_Network]):
    """Takes one successor at a time from the best point, and from the latest among equals."""

    def __init__(self, space: Space, program: Program, guidance: Guidance) -> None:
        self.bound = math.inf
        """Only plans that cost less are wanted."""
        self._space, self._program, self._guidance = space, program, guidance
        self._lookahead = Lookahead(program.analysis, space.universe, strict=guidance.strict)
        self.advances, self._has_goal = 0, any(space.goal)
        self._missing = space.goal.missing(space.universe.start)
        self._least = guidance.estimates[ROOT[0]]
        self._costs: dict[tuple[Bits, _Network], float] = {}
        self._seen: dict[_Network, Bits] = {}
        self._tickets = count(0, -1)
        self._queue: list[tuple[object, int, Iterator[Point[_Network] | None]]] = []
        self._push(start := self._start())
        self._costs[start.state, start.network] = 0.0

    @property
    def exhausted(self) -> bool:
        return not self._queue

    def step(self) -> Plan | None:
        for point in self._queue[0][2]:
            if point is None or point.cost + point.estimate >= self.bound - _ROUNDING:
                return None
            key = point.state, point.network
            if self._costs.get(key, math.inf) <= point.cost:
                return None
            self._costs[key] = point.cost
            if self._finished(point.network):
                return _plan(point.trail) if self._space.is_goal(point.state) else None
            if self._has_goal:
                if (missing := self._space.goal.missing(point.state)) < self._missing:
                    self.advances, self._missing = self.advances + 1, missing
            elif point.estimate < self._least:
                self.advances, self._least = self.advances + 1, point.estimate
            self._push(point)
            return None
        heapq.heappop(self._queue)
        return None

    def abandon(self) -> None:
        """Give up, and free the memory without waiting for the garbage collector."""
        self._queue.clear()

    def _push(self, point: Point[_Network]) -> None:
        rank = self._guidance.rank(point.state, point.cost, point.estimate)
        if self._guidance.novelty:
            seen = self._seen.get(point.network, 0)
            grown = self._seen[point.network] = seen | point.state
            rank = (grown == seen, rank)
        heapq.heappush(self._queue, (rank, next(self._tickets), self._successors(point)))

    @abstractmethod
    def _start(self) -> Point[_Network]: ...

    @abstractmethod
    def _finished(self, network: _Network) -> bool: ...

    @abstractmethod
    def _successors(self, point: Point[_Network]) -> Iterator[Point[_Network] | None]:
        """Yield each successor, and None for each choice that leads nowhere."""


@dataclass(slots=True, eq=False)
class _Stack:
    """Tasks in order. Equal stacks are one object."""

    task: Fact
    rest: _Stack | None
    demand: Demand
    estimate: float
    detours: Steps = ()


class Progression(BestFirst[_Stack]):
    """Decomposes the first task that is left, with subtasks in the order listed."""

    def __init__(self, space: Space, program: Program, guidance: Guidance) -> None:
        self._stacks: dict[tuple[Fact, _Stack], _Stack] = {}
        self._begun: dict[tuple[Fact, Bits], _Stack] = {}
        super().__init__(space, program, guidance)

    def _start(self) -> Point[_Stack]:
        detours = self._guidance.detours
        end = _Stack((), None, self._space.goal, 0.0, detours.nothing if detours else ())
        stack = _Stack(ROOT, end, Demand(), 0.0)
        return Point(self._space.universe.start, stack, 0.0, 0.0, None)

    def _finished(self, network: _Stack) -> bool:
        return network.rest is None

    def _successors(self, point: Point[_Stack]) -> Iterator[Point[_Stack] | None]:
        task, rest = point.network.task, point.network.rest
        assert rest is not None
        if not self._guidance.left_recursion and self._inside_itself(point):
            return
        methods = self._guidance.methods or self._program.methods.__getitem__
        for own in methods(task[0]):
            for subtasks in own.instances(task, point.state, self._space.universe):
                yield self._advance(
                    point, (0, task, own.method.name, len(subtasks), point.trail), subtasks, rest
                )

    def _inside_itself(self, point: Point[_Stack]) -> bool:
        """Tell whether the task was begun in this state before, with fewer tasks after it."""
        key, below = (point.network.task, point.state), point.network.rest
        assert below is not None
        earlier = self._begun.get(key)
        inner: _Stack | None = below
        while earlier is not None and inner is not None and inner.estimate > earlier.estimate:
            inner = inner.rest
        if earlier is not None and inner is earlier and below is not earlier:
            return True
        self._begun[key] = below
        return False

    def _advance(
        self, point: Point[_Stack], trail: Trail, subtasks: Sequence[Fact], stack: _Stack
    ) -> Point[_Stack] | None:
        """Put `subtasks` on `stack`, and run the actions on top."""
        space, price = self._space, self._guidance.cost
        state, cost, actions = point.state, point.cost, space.domain.actions
        first = 0
        while first < len(subtasks) and subtasks[first][0] in actions:
            first += 1
        ready = list(subtasks[:first])
        for task in reversed(subtasks[first:]):
            stack = self._stacks.get((task, stack)) or self._stack(task, stack)
        while stack.rest is not None and stack.task[0] in actions:
            ready.append(stack.task)
            stack = stack.rest
        space.ticker.tick(len(subtasks))
        for action in ready:
            if (after := space.run(action, state)) is None:
                return None
            cost += price(action, state) if price else 0.0
            state, trail = after, (0, action, None, 0, trail)
        if not stack.demand.met(state):
            return None
        detours = self._guidance.detours
        estimate = stack.estimate + (detours.total(state, stack.detours) if detours else 0.0)
        return Point(state, stack, cost, estimate, trail)

    def _stack(self, task: Fact, rest: _Stack) -> _Stack:
        demand = self._lookahead.starting(task, rest.demand)
        ground, detours = self._guidance.ground_estimate, self._guidance.detours
        estimate = ground(task) if ground else self._guidance.estimates[task[0]]
        steps = detours.including(task, rest.detours) if detours else ()
        stack = _Stack(task, rest, demand, rest.estimate + estimate, steps)
        self._stacks[task, rest] = stack
        self._space.ticker.tick()
        return stack


def _plan(trail: Trail) -> Plan:
    """Build the trees backwards from the end, where no task is left."""
    left: list[Node] = []  # The first task that is left stands last.
    actions = []
    while trail is not None:
        place, task, method, size, trail = trail
        end = len(left) - place
        node = Node(task, method, original_children(left[end - size : end][::-1]))
        left[end - size : end] = [node]
        if method is None:
            actions.append(node)
    return Plan.in_order(left[0].children, actions[::-1])
