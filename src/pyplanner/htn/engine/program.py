"""A domain's actions and methods, compiled for the search."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal
from pyplanner.htn.engine.analysis import Analysis
from pyplanner.htn.engine.queries import Frame, QueryCompiler
from pyplanner.htn.engine.universe import Tables, Universe
from pyplanner.htn.model import Action, Domain, Method


class CompiledAction:
    """An action. Its arguments' types were checked by the method that chose them."""

    def __init__(self, action: Action, fluents: Mapping[str, int]) -> None:
        compiler = QueryCompiler(fluents)
        slots = compiler.declare(action.parameters, {})
        self._applicable = compiler.test(action.precondition, slots)
        self._effects = []
        for effect in action.effects:
            inner = compiler.declare(effect.variables, slots)
            join = compiler.join(effect.variables, effect.condition, inner)
            literals = [
                (literal.positive, fluents[literal.fact[0]], compiler.maker(literal.fact, inner))
                for literal in effect.literals
            ]
            self._effects.append((join, literals))
        self._rest = compiler.frame[len(action.parameters) :]

    def run(self, task: Fact, state: Tables, universe: Universe) -> Tables | None:
        """Return the next state, or None if the precondition fails."""
        frame = [*task[1:], *self._rest]
        if not self._applicable(frame, state, universe):
            return None
        tables = list(state)
        additions = []
        for join, literals in self._effects:
            for _ in join(frame, state, universe):
                for positive, table, make in literals:
                    fact = make(frame)
                    if positive:
                        additions.append((table, fact))
                    elif fact in tables[table]:
                        tables[table] -= {fact}
        for table, fact in additions:
            if fact not in tables[table]:
                tables[table] |= {fact}
        return tuple(tables)


class CompiledMethod:
    """A method, with the types and inferred needs of its subtasks added to its precondition."""

    def __init__(self, method: Method, program: Program) -> None:
        self.name = method.name
        domain = program.domain
        compiler = QueryCompiler(program.fluents)
        # The task's arguments fill the first slots. A constant or repeated one becomes a test.
        given = domain.tasks.get(method.task[0], ())
        arguments = [c.Parameter(f"? {index}", p.type) for index, p in enumerate(given)]
        slots = dict(compiler.declare(arguments, {}))
        types = {parameter.name: parameter.type for parameter in method.parameters}
        parts: list[Condition] = []
        for term, argument in zip(method.task[1:], arguments, strict=True):
            if term in types and term not in slots:
                slots[term] = slots[argument.name]
                if not domain.includes(types[term], argument.type):
                    parts.append(c.OfType(term, types[term]))
            else:
                parts.append(Literal((c.EQUALS, argument.name, term)))
        for subtask in method.subtasks:
            for term, wanted in zip(subtask[1:], domain.signatures[subtask[0]], strict=True):
                if term in types and not domain.includes(wanted.type, types[term]):
                    parts.append(c.OfType(term, wanted.type))
        parts.append(method.precondition)
        if method.task[0] in domain.tasks:
            parts += program.analysis.needs(method.subtasks)
        free = [parameter for parameter in method.parameters if parameter.name not in slots]
        inner = compiler.declare(free, slots)
        self._join = compiler.join(free, c.And(tuple(parts)), inner)
        self._subtasks = [compiler.maker(subtask, inner) for subtask in method.subtasks]
        self._rest = compiler.frame[len(arguments) :]

    def instances(self, task: Fact, state: Tables, universe: Universe) -> Iterator[list[Fact]]:
        """Yield the ground subtasks for each binding that applies."""
        frame: Frame = [*task[1:], *self._rest]
        for _ in self._join(frame, state, universe):
            yield [make(frame) for make in self._subtasks]


class Program:
    """Everything about a domain that does not depend on the problem."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.analysis = Analysis(domain)
        self.fluents = {name: table for table, name in enumerate(sorted(self.analysis.fluents))}
        self.actions = {n: CompiledAction(a, self.fluents) for n, a in domain.actions.items()}
        self.methods = {
            task: [CompiledMethod(method, self) for method in methods]
            for task, methods in self.analysis.methods.items()
        }


@lru_cache(maxsize=8)
def compile_domain(domain: Domain) -> Program:
    """Compile `domain`, or return the program made earlier. Threads may share it."""
    return Program(domain)
