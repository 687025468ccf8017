"""Depth-first decomposition with tabling.

Under a total order, what a compound task can achieve depends only on the state in which it starts.
So each pair of task and state is explored once, as a `_Call`, and its end states are handed to
everyone who waits for it. Recursion without progress meets its own call and waits rather than
loops, which makes the search both finite and complete, left recursion included.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field

from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner.htn.conditions import TRUE, Condition, Fact, Literal, show, top_literals
from pyplanner.htn.engine.failure import DeadEnd, SearchLimitError, UnsolvableError, lacking
from pyplanner.htn.engine.program import CompiledMethod, compile_domain
from pyplanner.htn.engine.queries import QueryCompiler
from pyplanner.htn.engine.universe import Tables, Universe
from pyplanner.htn.model import Domain, Method, Node, Plan, Problem
from pyplanner.htn.simulator import Simulator

DEFAULT_MAX_NODES = 1_000_000
_TICKS_PER_CHECK = 256
_ROOT: Fact = ("",)


@dataclass(slots=True, eq=False)
class _Call:
    """A compound task started in one state."""

    task: Fact
    state: Tables
    parent: _Call | None
    stage: int
    """How many top-level tasks were done before it."""
    depth: int
    exhausted: bool = False
    results: dict[Tables, Node] = field(default_factory=dict)
    waiting: list[_Cursor] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class _Instance:
    """A ground method at work on a call."""

    call: _Call
    method: str
    subtasks: Sequence[Fact]
    visited: set[tuple[int, Tables]] = field(default_factory=set)


_Trail = tuple[Node, "_Trail"] | None
"""The finished subtasks of an instance, latest first."""
_Cursor = tuple[_Instance, int, _Trail]
"""An instance, the index of its next subtask, and the trail so far."""
_Choice = tuple[_Cursor, Tables]


def solve(
    domain: Domain,
    problem: Problem,
    *,
    deadline: Deadline | None = None,
    forbidden: AbstractSet[Fact] = frozenset(),
    invariant: Condition = TRUE,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> Plan:
    """Find the first plan that uses no `forbidden` ground action, and keeps `invariant` after each.

    Methods are tried in the order written. A method's free variables take objects in the order of
    ``problem.objects``, then the domain's constants, with the earliest parameter changing slowest.

    Raises `UnsolvableError` if no plan exists, `SearchLimitError` after `max_nodes` choices, the
    deadline's own error when it passes, and INVALID_REQUEST if the problem does not fit the domain.
    """
    return _Search(domain, problem, deadline, forbidden, invariant, max_nodes).run()


class _Search:
    def __init__(
        self,
        domain: Domain,
        problem: Problem,
        deadline: Deadline | None,
        forbidden: AbstractSet[Fact],
        invariant: Condition,
        max_nodes: int,
    ) -> None:
        self._program = compile_domain(domain)
        self._problem = problem
        self._deadline = deadline
        self._forbidden = forbidden
        self._max_nodes = max_nodes
        self._ticks = 0
        self._universe = Universe(domain, problem, self._program.fluents, self._tick)
        self._calls: dict[tuple[Fact, Tables], _Call] = {}
        self._choices: list[Iterator[_Choice]] = []
        self._furthest: tuple[tuple[int, int], _Call, Fact | None, Tables] | None = None
        goal = QueryCompiler(self._program.fluents)
        self._goal = goal.test(problem.goal, {})
        self._invariant = None if invariant == TRUE else goal.test(invariant, {})
        self._goal_frame = goal.frame
        self._root = self._network()
        fluents = self._program.fluents
        literals = [goal for goal in top_literals(problem.goal) if goal.fact[0] in fluents]
        self._last_chances = self._program.analysis.last_chances(problem.tasks or (), literals)

    def run(self) -> Plan:
        root = _Call(_ROOT, self._universe.start, None, 0, 0)
        self._choices.append(self._expand(root, [self._root]))
        nodes = 0
        while self._choices:
            self._tick()
            choice = next(self._choices[-1], None)
            if choice is None:
                self._choices.pop()
                continue
            nodes += 1
            if nodes > self._max_nodes:
                raise SearchLimitError(self._max_nodes)
            if (solution := self._advance(*choice)) is not None:
                return Plan(solution.children, nodes)
        raise UnsolvableError(self._dead_end())

    def _tick(self) -> None:
        if self._deadline is not None and self._ticks % _TICKS_PER_CHECK == 0:
            self._deadline.check()
        self._ticks += 1

    def _network(self) -> CompiledMethod:
        """Treat the problem's task network as the one method of a root task."""
        problem, signatures = self._problem, self._program.domain.signatures
        if problem.tasks is None:
            raise invalid("The problem has no task network (:htn).")
        variables = {parameter.name for parameter in problem.parameters}
        for task in problem.tasks:
            signature = signatures.get(task[0])
            if signature is None or len(signature) != len(task) - 1:
                raise invalid(f"{show(task)} matches no task of the domain.")
            for term, parameter in zip(task[1:], signature, strict=True):
                if term not in variables and term not in self._universe.members[parameter.type]:
                    raise invalid(
                        f"In {show(task)}, '{term}' is not an object of type {parameter.type}."
                    )
        network = Method("", problem.parameters, _ROOT, problem.constraints, problem.tasks)
        return CompiledMethod(network, self._program)

    def _expand(self, call: _Call, methods: Iterable[CompiledMethod]) -> Iterator[_Choice]:
        for method in methods:
            for subtasks in method.instances(call.task, call.state, self._universe):
                yield (_Instance(call, method.name, subtasks), 0, None), call.state
        call.exhausted = True
        if call.parent is not None and not call.results:
            self._note_failure(call.parent, call.stage, call.task, call.state)

    def _advance(self, cursor: _Cursor, state: Tables) -> Node | None:
        """Run an instance up to its next compound task. Returns the root once it is solved."""
        instance, index, trail = cursor
        call, subtasks, actions = instance.call, instance.subtasks, self._program.actions
        if index:
            if (index, state) in instance.visited:
                return None
            instance.visited.add((index, state))
        if call.parent is None and self._lost_goals(index, state):
            self._note_failure(call, index, None, state)
            return None
        while index < len(subtasks):
            task = subtasks[index]
            stage = index if call.parent is None else call.stage
            action = actions.get(task[0])
            if action is None:
                self._wait((instance, index + 1, trail), task, state, stage)
                return None
            after = None if task in self._forbidden else action.run(task, state, self._universe)
            if after is None or (
                self._invariant and not self._invariant(self._goal_frame, after, self._universe)
            ):
                self._note_failure(call, stage, task, state)
                return None
            index, trail, state = index + 1, (Node(task), trail), after
        if call.parent is None:
            if self._goal(self._goal_frame, state, self._universe):
                return _node(instance, trail)
            self._note_failure(call, index, None, state)
        elif state not in call.results:
            node = call.results[state] = _node(instance, trail)
            self._choices.append(iter([((i, n, (node, t)), state) for i, n, t in call.waiting]))
        return None

    def _wait(self, cursor: _Cursor, task: Fact, state: Tables, stage: int) -> None:
        """Resume `cursor` with each state in which `task` can end, now or later."""
        instance, index, trail = cursor
        call = self._calls.get((task, state))
        if call is not None and not call.exhausted:
            # Sharing an unfinished call would disturb the depth-first order; only recursion must.
            call = instance.call
            while call is not None and (call.task != task or call.state != state):
                call = call.parent
        if call is None:
            call = _Call(task, state, instance.call, stage, instance.call.depth + 1)
            self._calls[task, state] = call
            self._choices.append(self._expand(call, self._program.methods[task[0]]))
        else:
            results = call.results.items()
            self._choices.append(iter([((instance, index, (n, trail)), s) for s, n in results]))
        call.waiting.append(cursor)

    def _lost_goals(self, done: int, state: Tables) -> tuple[Literal, ...]:
        """List the goals that are false after `done` top-level tasks and that no later one sets."""
        fluents = self._program.fluents
        return tuple(
            goal
            for goal, chance in self._last_chances.items()
            if chance <= done and (goal.fact in state[fluents[goal.fact[0]]]) != goal.positive
        )

    def _note_failure(self, parent: _Call, stage: int, task: Fact | None, state: Tables) -> None:
        progress = (stage, parent.depth)
        if self._furthest is None or progress > self._furthest[0]:
            self._furthest = (progress, parent, task, state)

    def _dead_end(self) -> DeadEnd | None:
        if self._furthest is None:
            return None
        (stage, _), call, task, tables = self._furthest
        fluents = self._program.fluents
        state = frozenset(f for f in self._problem.init if f[0] not in fluents).union(*tables)
        simulator = Simulator(self._program.domain, self._problem.objects)
        if task is None:
            lost = self._lost_goals(stage, tables)
            return DeadEnd((), lost or simulator.explain(state, self._problem.goal))
        path = [task]
        while call.parent is not None:
            path.append(call.task)
            call = call.parent
        return DeadEnd(tuple(path[::-1]), lacking(simulator, self._program.analysis, state, task))


def _node(instance: _Instance, trail: _Trail) -> Node:
    children = []
    while trail is not None:
        child, trail = trail
        children.append(child)
    return Node(instance.call.task, instance.method, tuple(children[::-1]))
