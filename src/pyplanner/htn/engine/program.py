"""A domain's actions and methods, each compiled when the search first needs it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal
from pyplanner.htn.engine.analysis import Analysis
from pyplanner.htn.engine.limits import Check
from pyplanner.htn.engine.queries import ONCE, QueryCompiler
from pyplanner.htn.engine.universe import Bits, Universe
from pyplanner.htn.model import Domain, Method

Transition = Callable[[Fact, Bits, Universe], Bits | None]
"""Gives the state after a ground action, or None if its precondition fails."""
Subtasks = Sequence[Fact]
Instances = Callable[[Fact, Bits, Universe], Iterator[Subtasks]]
"""Yields a method's ground subtasks, for each binding with which it applies to a ground task."""
_T = TypeVar("_T")


class CompiledMethod:
    """A method and its `instances`, which are compiled only if the search gets to it."""

    def __init__(self, method: Method, compile_: Callable[[], Instances]) -> None:
        self.method, self._compile = method, compile_

    @cached_property
    def instances(self) -> Instances:
        return self._compile()

    def through(
        self, change: Callable[[Fact, Iterator[Subtasks]], Iterator[Subtasks]]
    ) -> CompiledMethod:
        """Make a method whose instances for a task first pass through `change`."""

        def instances(task: Fact, state: Bits, universe: Universe) -> Iterator[Subtasks]:
            return change(task, self.instances(task, state, universe))

        return CompiledMethod(self.method, lambda: instances)


class _OnDemand(dict[str, _T]):
    def __init__(self, make: Callable[[str], _T]) -> None:
        self._make = make

    def __missing__(self, name: str) -> _T:
        self[name] = self._make(name)
        return self[name]


class Program:
    """Everything about a domain that does not depend on the problem.

    With `reorder`, bindings come in whatever order is quickest to join. With `interleaved`, other
    tasks' actions may run between a method's subtasks, so less can be inferred of what they need.
    """

    def __init__(
        self, analysis: Analysis, *, reorder: bool = False, interleaved: bool = False
    ) -> None:
        self.analysis, self.domain = analysis, analysis.domain
        self._reorder, self._interleaved = reorder, interleaved
        self.actions = _OnDemand(self._action)
        self.methods = _OnDemand(lambda task: [self.compile(m) for m in analysis.methods[task]])

    def compile(self, method: Method, *, infer_needs: bool = True) -> CompiledMethod:
        """Compile `method`, adding the types and the needs of its subtasks to its precondition."""
        return CompiledMethod(method, lambda: self._instances(method, infer_needs=infer_needs))

    def _instances(self, method: Method, *, infer_needs: bool) -> Instances:
        domain = self.domain
        if not method.parameters and method.precondition == c.TRUE and len(method.task) == 1:
            return lambda *_: iter((method.subtasks,))
        # A loop such as "move, then get to X" often ends at once if it tries X first.
        loop = self._reorder and method.subtasks[-1:] == (method.task,)
        given = domain.tasks.get(method.task[0], ())
        compiler = QueryCompiler(
            domain.fluents, len(given), reorder=self._reorder, named_first=loop
        )
        names: dict[str, int] = {}
        types = {parameter.name: parameter.type for parameter in method.parameters}
        parts: list[Condition] = []
        for argument, (term, parameter) in enumerate(zip(method.task[1:], given, strict=True), 1):
            if term in types and term not in names:
                names[term] = argument
                if not domain.includes(types[term], parameter.type):
                    parts.append(c.OfType(term, types[term]))
            else:
                names[f"? {argument}"] = argument
                parts.append(Literal((c.EQUALS, f"? {argument}", term)))
        for subtask in method.subtasks:
            for term, wanted in zip(subtask[1:], domain.signatures[subtask[0]], strict=True):
                if term in types and not domain.includes(wanted.type, types[term]):
                    parts.append(c.OfType(term, wanted.type))
        parts += (method.precondition, *(self._needs(method) if infer_needs else ()))
        free = [parameter for parameter in method.parameters if parameter.name not in names]
        join, inner = compiler.join(free, c.And(tuple(parts)), names)
        subtasks = [compiler.fact(subtask, inner) for subtask in method.subtasks]
        spare = compiler.spare

        def instances(task: Fact, state: Bits, universe: Universe) -> Iterator[Subtasks]:
            slots = [*task, *spare]
            for _ in join(slots, state, universe):
                yield tuple([get(slots) for get in subtasks])

        return instances

    def reads_state(self, method: Method) -> bool:
        """Tell whether it matters in which state `method` is chosen."""
        literals = c.literals_in(method.precondition)
        return any(literal.fact[0] in self.domain.fluents for literal in literals)

    def _needs(self, method: Method) -> Sequence[Literal]:
        if method.task[0] not in self.domain.tasks:
            return ()
        needs = self.analysis.needs(method)
        if not self._interleaved:
            return needs
        needs = [need for need in needs if need.fact[0] not in self.domain.fluents]
        if method.ordering is None and not self.reads_state(method):
            # The search then runs the first action straight after it has chosen the method.
            for first in method.subtasks[:1]:
                if first[0] in self.domain.actions:
                    needs += self.analysis.needs_of(first)
        return needs

    def _action(self, name: str) -> Transition:
        """Compile an action. Its arguments' types were checked by the method that chose them."""
        action = self.domain.actions[name]
        compiler = QueryCompiler(self.domain.fluents, len(action.parameters), reorder=True)
        names = {parameter.name: slot for slot, parameter in enumerate(action.parameters, 1)}
        test = compiler.test(c.conjuncts(action.precondition), names)
        effects, spare = [], compiler.spare
        for effect in (effect for effect in action.effects if effect.literals):
            join, inner = compiler.join(effect.variables, effect.condition, names)
            changes = [(compiler.fact(own.fact, inner), own.positive) for own in effect.literals]
            always = not effect.variables and effect.condition == c.TRUE
            effects.append((None if always else join, changes))

        def transition(task: Fact, state: Bits, universe: Universe) -> Bits | None:
            slots = [*task, *spare]
            if test is not None and not test(slots, state, universe):
                return None
            added = deleted = 0
            for join, changes in effects:
                for _ in join(slots, state, universe) if join else ONCE:
                    for get, positive in changes:
                        if positive:
                            added |= universe.bit(get(slots))
                        else:
                            deleted |= 1 << universe.numbers.get(get(slots), 0)
            return state ^ (state & deleted) | added if added or deleted else state

        return transition


def compile_domain(domain: Domain, check: Check = lambda: None) -> Program:
    """Compile `domain`, or return the program made earlier. Threads may share it."""
    made = _programs(domain)
    if not made:
        made.append(Program(Analysis(domain, check)))
    return made[0]


@lru_cache(maxsize=8)
def _programs(_domain: Domain) -> list[Program]:
    return []
