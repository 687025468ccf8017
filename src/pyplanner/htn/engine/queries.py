"""Compiles conditions into Python, which tests a state or joins over its facts.

No text of a domain becomes code: variables are renamed, and names are written as string literals.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter
from pyplanner.htn.engine.universe import Bits, Universe, lookup

Names = Mapping[str, str]
"""The Python name of each variable that is bound."""
Test = Callable[[Fact, Bits, Universe], object]


class QueryCompiler:
    """Writes one function of a ground ``task``, a ``state`` and a ``universe``.

    With `reorder`, a join binds the most constrained variable first, not the one written first.
    With `named_first`, it tries the task's own arguments before other values.
    """

    def __init__(
        self, fluents: Collection[str], *, reorder: bool = False, named_first: bool = False
    ) -> None:
        self._fluents, self._reorder, self._named_first = fluents, reorder, named_first
        self._globals: dict[str, Any] = {"__builtins__": {"any": any}, "named_first": _named_first}
        self._serial = count()

    def function(self, arguments: Iterable[str], body: Iterable[str]) -> Any:
        """Define the function, which knows the task's arguments as `arguments`."""
        lines = [f"_, {', '.join(arguments)} = task", "number = universe.numbers.get", *body]
        source = "\n ".join(("def query(task, state, universe):", *lines))
        exec(source, self._globals)
        return self._globals.pop("query")

    def fresh(self) -> str:
        """Make a Python name that is not in use."""
        return f"v{next(self._serial)}"

    def fact(self, fact: Fact, names: Names) -> str:
        """Write the grounding of a fact or task."""
        return f"({''.join(f'{_term(term, names)},' for term in fact)})"

    def test(self, condition: Condition, names: Names) -> str:
        """Write a condition whose free variables are all bound."""
        match condition:
            case Literal(fact, positive):
                if fact[0] == c.EQUALS:
                    true = f"{_term(fact[1], names)} == {_term(fact[2], names)}"
                elif fact[0] in self._fluents:
                    true = f"state >> number({self.fact(fact, names)}, 0) & 1"
                else:
                    true = f"{self.fact(fact, names)} in universe.initial"
            case c.OfType(term, type_, positive):
                true = f"{_term(term, names)} in universe.members[{type_!r}]"
            case c.And():
                tests = [self.test(part, names) for part in c.conjuncts(condition)]
                return " and ".join(tests) or "True"
            case c.Or(parts):
                return f"({' or '.join(self.test(part, names) for part in parts) or 'False'})"
            case c.Imply(premise, conclusion):
                return self.test(c.Or((c.negate(premise), conclusion)), names)
            case c.Exists(variables, body) | c.Forall(variables, body):
                positive = isinstance(condition, c.Exists)
                loops, _ = self.join(variables, body if positive else c.negate(body), names)
                true = f"any(True {loops})"
        return true if positive else f"not {true}"

    def join(
        self, variables: Sequence[Parameter], condition: Condition, outer: Names
    ) -> tuple[str, Names]:
        """Write the clauses of a comprehension over the values that meet `condition`.

        Values come in the order of the problem's objects. Each part of the condition is tested as
        soon as its variables are bound.
        """
        parts = {part: c.free_variables(part) for part in c.conjuncts(condition)}
        unbound = {variable.name: variable for variable in variables}
        names = {name: own for name, own in outer.items() if name not in unbound}

        def take_ready() -> str:
            ready = tuple(part for part, free in parts.items() if free.isdisjoint(unbound))
            for part in ready:
                del parts[part]
            return f" if {self.test(c.And(ready), names)}" if ready else ""

        clauses = f"for _ in (0,){take_ready()}"
        while unbound:
            options = list(unbound)[: None if self._reorder else 1]
            sources = {name: self._source(name, parts, unbound) for name in options}
            name = max(options, key=lambda name: sources[name][0])
            source = sources[name][1]
            values = self._values(unbound[name], source, unbound, names)
            if self._named_first:
                values = f"named_first({values}, task)"
            del unbound[name]
            if source and source.fact.count(name) == 1 and parts[source].isdisjoint(unbound):
                del parts[source]
            names[name] = self.fresh()
            clauses += f" for {names[name]} in {values}{take_ready()}"
        return clauses, names

    def _source(
        self, name: str, parts: Iterable[Condition], unbound: Collection[str]
    ) -> tuple[tuple[int, ...], Literal | None]:
        """Choose the literal that is likely to leave `name` the fewest values, with its rank."""
        best: tuple[tuple[int, ...], Literal | None] = ((), None)
        for part in parts:
            if isinstance(part, Literal) and part.positive and name in part.fact:
                known = sum(term not in unbound for term in part.fact[1:])
                equality = part.fact[0] == c.EQUALS
                rank = (equality, known, part.fact[0] in self._fluents, -len(part.fact))
                if rank > best[0] and (known or not equality):
                    best = rank, part
        return best

    def _values(
        self, variable: Parameter, source: Literal | None, unbound: Collection[str], names: Names
    ) -> str:
        if source is None:
            return f"universe.objects({variable.type!r})"
        fact, own = source.fact, source.fact.index(variable.name)
        columns = tuple(i for i, term in enumerate(fact) if i and term not in unbound)
        key = f"({','.join(_term(fact[column], names) for column in columns)})"
        if fact[0] == c.EQUALS:
            return f"(({key},) if {key} in universe.members[{variable.type!r}] else ())"
        self._globals[by := self.fresh()] = lookup(fact[0], columns, ((own, variable.type),))
        if fact[0] in self._fluents:
            return f"universe.select({by}, {key}, state)"
        return f"universe.select_fixed({by}, {key})"


def compile_test(condition: Condition, fluents: Collection[str]) -> Test:
    """Compile a condition with no free variables. Its task is any name with no arguments."""
    compiler = QueryCompiler(fluents, reorder=True)
    test: Test = compiler.function((), [f"return {compiler.test(condition, {})}"])
    return test


def _named_first(values: Collection[str], task: Fact) -> Collection[str]:
    named = [term for term in task[1:] if term in values] if len(values) > 1 else ()
    return dict.fromkeys((*named, *values)) if named else values


def _term(term: str, names: Names) -> str:
    return names.get(term) or repr(term)
