"""Domains, problems and plans."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pyplanner.htn.conditions import ROOT_TYPE, TRUE, Condition, Fact, Literal, Parameter
from pyplanner.htn.findings import Finding, Position

State = frozenset[Fact]


@dataclass(frozen=True, slots=True)
class Effect:
    """Literals made true for each choice of `variables` that met `condition` beforehand."""

    literals: tuple[Literal, ...]
    variables: tuple[Parameter, ...] = ()
    condition: Condition = TRUE


@dataclass(frozen=True, slots=True)
class Action:
    """A primitive task. Its deletions apply before its additions."""

    name: str
    parameters: tuple[Parameter, ...]
    precondition: Condition = TRUE
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Method:
    """One way to do `task`. The precondition includes HDDL's ``:constraints``."""

    name: str
    parameters: tuple[Parameter, ...]
    task: Fact
    precondition: Condition = TRUE
    subtasks: tuple[Fact, ...] = ()


@dataclass(frozen=True, eq=False)
class Domain:
    """An HDDL domain, or a PDDL one if it has no tasks.

    Domains compare by identity, which is what lets the engine compile each one once.
    """

    name: str
    types: Mapping[str, tuple[str, ...]]
    """Each type's direct parents."""
    constants: Mapping[str, str]
    predicates: Mapping[str, tuple[Parameter, ...]]
    actions: Mapping[str, Action]
    tasks: Mapping[str, tuple[Parameter, ...]]
    methods: tuple[Method, ...]

    @cached_property
    def supertypes(self) -> Mapping[str, frozenset[str]]:
        """For each type, all the types that its objects have, itself included."""
        closure = {}
        for name in (ROOT_TYPE, *self.types):
            found, pending = {ROOT_TYPE, name}, [name]
            while pending:
                fresh = set(self.types.get(pending.pop(), ())) - found
                found |= fresh
                pending += fresh
            closure[name] = frozenset(found)
        return closure

    @cached_property
    def signatures(self) -> Mapping[str, tuple[Parameter, ...]]:
        """The parameters of every task, compound or primitive."""
        return {**self.tasks, **{name: a.parameters for name, a in self.actions.items()}}


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Objects, initial facts, the tasks to do in order, and a goal for the final state.

    The order of `objects` (name to type) is the order in which the search tries them.
    `tasks` is None if there is no task network, as in PDDL.
    """

    objects: Mapping[str, str]
    init: State
    tasks: tuple[Fact, ...] | None = None
    goal: Condition = TRUE
    name: str = "problem"
    parameters: tuple[Parameter, ...] = ()
    """Variables that `tasks` may use, subject to `constraints`."""
    constraints: Condition = TRUE
    positions: Mapping[Fact, Position] = field(default_factory=dict, compare=False, repr=False)
    """Where things stood in the file: ``(":init",)``, ``(":init", *fact)``, and so on."""
    warnings: tuple[Finding, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A task in a plan: an action if `method` is None, else a decomposed compound task."""

    task: Fact
    method: str | None = None
    children: tuple[Node, ...] = field(default=(), repr=False)


@dataclass(frozen=True, eq=False)
class Plan:
    """A solution: one decomposition tree for each of the problem's tasks."""

    roots: tuple[Node, ...]
    nodes_expanded: int = 0

    def walk(self) -> Iterator[Node]:
        """Yield every node, parents first and in the order of execution."""
        pending = list(reversed(self.roots))
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    @cached_property
    def actions(self) -> tuple[Fact, ...]:
        """The ground actions, in order."""
        return tuple(node.task for node in self.walk() if node.method is None)


def all_objects(domain: Domain, objects: Mapping[str, str]) -> dict[str, str]:
    """List a problem's objects, followed by the domain's constants."""
    merged = dict(objects)
    for name, type_ in domain.constants.items():
        merged.setdefault(name, type_)
    return merged
