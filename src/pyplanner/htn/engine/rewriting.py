"""Rewrites a domain so that it has the same plans and is quicker to search.

A variable that only later subtasks use is bound when they are reached, by a task that stands for
the rest of the method. Its value then comes from a join with the state, not from a guess.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyplanner.htn.conditions import (
    TRUE,
    Condition,
    Fact,
    bind,
    conjoin,
    disjoin,
    free_variables,
    negate,
)
from pyplanner.htn.model import Domain, Method, Node


def is_auxiliary(task: Fact) -> bool:
    """Recognise a task that the engine made. No name in a file holds a space."""
    return " " in task[0]


def rewrite(domain: Domain, network: Method, *, keep_partial_order: bool) -> Domain:
    """Add the problem's `network` as a method, bind variables late, and try base cases first."""
    tasks, methods = {**domain.tasks, network.task[0]: ()}, []
    for method in sorted((*domain.methods, network), key=_calls_itself):
        if keep_partial_order:
            pieces = list(_split(method))
        else:
            precondition = conjoin((method.precondition, _moves_on(domain, method)))
            pieces = list(_split(replace(method, precondition=precondition, ordering=None)))
        for piece in pieces[1:]:
            tasks[piece.task[0]] = tuple(p for p in piece.parameters if p.name in piece.task)
        methods += pieces
    return replace(domain, tasks=tasks, methods=tuple(methods))


def original_children(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Put the subtasks of an auxiliary task, which always comes last, in its place."""
    if nodes and is_auxiliary(nodes[-1].task):
        return (*nodes[:-1], *nodes[-1].children)
    return tuple(nodes)


def _calls_itself(method: Method) -> bool:
    return any(subtask[0] == method.task[0] for subtask in method.subtasks)


def _moves_on(domain: Domain, method: Method) -> Condition:
    """If `method` is one action and then its own task again, require that the action has an effect.

    Otherwise it leads back to where it began, as long as no other task can come in between.
    """
    action = domain.actions.get(method.subtasks[0][0]) if method.subtasks else None
    if action is None or method.subtasks[1:] != (method.task,):
        return TRUE
    if any(effect.variables for effect in action.effects):
        return TRUE
    binding = dict(zip((p.name for p in action.parameters), method.subtasks[0][1:], strict=True))
    literals = (literal for effect in action.effects for literal in effect.literals)
    return disjoin(bind(negate(literal), binding) for literal in literals)


def _split(method: Method) -> Iterator[Method]:
    name, offset = method.name, 0
    while method.ordering is None and (cut := _first_late_subtask(method)):
        head, tail = method.subtasks[:cut], method.subtasks[cut:]
        later = {term for subtask in tail for term in subtask}
        late = later - _terms(method, head)
        passed = (p.name for p in method.parameters if p.name in later and p.name not in late)
        rest = (f"{name} {(offset := offset + cut)}", *passed)
        early = tuple(p for p in method.parameters if p.name not in late)
        yield replace(method, parameters=early, subtasks=(*head, rest))
        method = Method(
            rest[0], tuple(p for p in method.parameters if p.name in later), rest, TRUE, tail
        )
    yield method


def _first_late_subtask(method: Method) -> int:
    """Find the first subtask, after the very first, that brings in a variable. 0 if none does."""
    unbound = {p.name for p in method.parameters} - _terms(method, method.subtasks[:1])
    return next((i for i, task in enumerate(method.subtasks) if not unbound.isdisjoint(task)), 0)


def _terms(method: Method, subtasks: Sequence[Fact]) -> set[str]:
    return free_variables(method.precondition).union(method.task, *subtasks)
