"""Domains, problems and plans."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pyplanner.htn.conditions import ROOT_TYPE, TRUE, Condition, Fact, Literal, Parameter
from pyplanner.htn.findings import Finding, Position
from pyplanner.htn.quantities import Quantity

State = frozenset[Fact]
Ordering = frozenset[tuple[int, int]] | None
"""Pairs of places in a list of tasks, the earlier first. None means the order of the list."""
_EITHER = "(either "
_NO_TYPES = frozenset[str]()


@dataclass(frozen=True, slots=True)
class Effect:
    """Literals made true for each choice of `variables` that met `condition` beforehand."""

    literals: tuple[Literal, ...]
    variables: tuple[Parameter, ...] = ()
    condition: Condition = TRUE
    cost: Quantity | None = None
    """What it adds to ``total-cost``."""


@dataclass(frozen=True, slots=True)
class Action:
    """A primitive task. Its deletions apply before its additions."""

    name: str
    parameters: tuple[Parameter, ...]
    precondition: Condition = TRUE
    effects: tuple[Effect, ...] = ()
    duration: Quantity | None = None
    """Set if it was written as a durative action."""


@dataclass(frozen=True, slots=True)
class Method:
    """One way to do `task`. The precondition includes HDDL's ``:constraints``."""

    name: str
    parameters: tuple[Parameter, ...]
    task: Fact
    precondition: Condition = TRUE
    subtasks: tuple[Fact, ...] = ()
    ordering: Ordering = None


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
    functions: Mapping[str, tuple[Parameter, ...]] = field(default_factory=dict)
    positions: Mapping[Fact, Position] = field(default_factory=dict, repr=False)
    """Where things stood in the file: ``(":action", name)``, ``(":method", name)``, and so on."""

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

    def is_a(self, own: str, wanted: str) -> bool:
        """Tell whether an object of type `own` has the type `wanted`, which may be a union."""
        supertypes = self.supertypes.get(own, _NO_TYPES)
        return wanted in supertypes or not supertypes.isdisjoint(alternatives(wanted))

    def includes(self, wanted: str, type_: str) -> bool:
        """Tell whether every value of a variable of `type_` has the type `wanted`."""
        return type_ == wanted or all(self.is_a(one, wanted) for one in alternatives(type_))

    def overlap(self, first: str, second: str) -> bool:
        """Tell whether the hierarchy has a type that is both `first` and `second`."""
        return any(self.is_a(own, first) and self.is_a(own, second) for own in self.supertypes)

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some action changes."""
        effects = (effect for action in self.actions.values() for effect in action.effects)
        return frozenset(literal.fact[0] for effect in effects for literal in effect.literals)

    @cached_property
    def has_costs(self) -> bool:
        """Whether some action increases ``total-cost``."""
        return any(e.cost is not None for action in self.actions.values() for e in action.effects)

    @cached_property
    def signatures(self) -> Mapping[str, tuple[Parameter, ...]]:
        """The parameters of every task, compound or primitive."""
        return {**self.tasks, **{name: a.parameters for name, a in self.actions.items()}}


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Objects, initial facts, the tasks to do, and a goal for the final state.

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
    ordering: Ordering = None
    values: Mapping[Fact, float] = field(default_factory=dict)
    """The value of each function, for costs and durations."""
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
    interleaved: tuple[Node, ...] | None = None
    """The actions in the order of execution, where that is not their order in the trees."""

    @classmethod
    def in_order(cls, roots: tuple[Node, ...], steps: Sequence[Node]) -> Plan:
        """Make the plan whose actions run in the order of `steps`."""
        plan = cls(roots)
        return plan if plan.steps == tuple(steps) else cls(roots, interleaved=tuple(steps))

    def walk(self) -> Iterator[Node]:
        """Yield every node, parents first and from left to right."""
        pending = list(reversed(self.roots))
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    @cached_property
    def steps(self) -> tuple[Node, ...]:
        """The nodes of the actions, in the order of execution."""
        return self.interleaved or tuple(node for node in self.walk() if node.method is None)

    @cached_property
    def actions(self) -> tuple[Fact, ...]:
        """The ground actions, in order."""
        return tuple(node.task for node in self.steps)


def is_totally_ordered(domain: Domain, problem: Problem) -> bool:
    """Tell whether every list of tasks has just one order."""
    return problem.ordering is None and all(method.ordering is None for method in domain.methods)


@lru_cache(maxsize=1024)
def predecessors(size: int, ordering: Ordering) -> tuple[int, ...]:
    """For each of `size` tasks, a bit for each task that comes before it, directly or not."""
    if ordering is None:
        return tuple((1 << place) - 1 for place in range(size))
    bits = [0] * size
    for before, after in sorted(ordering):
        bits[after] |= bits[before] | 1 << before
    return tuple(bits)


def either(types: Sequence[str]) -> str:
    """Name the union of `types`, as PDDL writes it."""
    return types[0] if len(types) == 1 else f"{_EITHER}{' '.join(types)})"


def alternatives(type_: str) -> list[str]:
    """List the types of a union, or else the one type."""
    return type_[len(_EITHER) : -1].split() if type_.startswith(_EITHER) else [type_]


def all_objects(domain: Domain, objects: Mapping[str, str]) -> dict[str, str]:
    """List a problem's objects, followed by the domain's constants."""
    merged = dict(objects)
    for name, type_ in domain.constants.items():
        merged.setdefault(name, type_)
    return merged
