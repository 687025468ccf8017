"""Why a search ended without a plan."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Fact, Literal, show
from pyplanner.htn.engine.analysis import Analysis
from pyplanner.htn.engine.rewriting import is_auxiliary
from pyplanner.htn.model import Method, State
from pyplanner.htn.simulator import Binding, Simulator

_BEAM_WIDTH = 3
_MAX_SHOWN = 5

MethodFault = tuple[str, tuple[Literal, ...] | None]
"""A method and what it lacks: nothing if it can start, None if it is for other arguments."""


@dataclass(frozen=True, slots=True)
class DeadEnd:
    """The furthest that a failed search got: most top-level tasks done, then deepest."""

    path: tuple[Fact, ...]
    """From a top-level task down to the one that failed. Empty if it is the goal that fails."""
    unmet: tuple[Literal, ...]
    """What the action, the task's nearest method or the goal lacked. Empty for a forbidden one."""
    task: Fact = ()
    """The last compound task of `path`."""
    methods: tuple[MethodFault, ...] = ()
    """Each method of that task, where the task starts."""

    def describe_methods(self) -> str:
        """Say why each method fails, or nothing if no compound task is at fault."""
        if not self.task:
            return ""
        reasons = (
            f"{name} needs {', '.join(map(str, unmet[:_MAX_SHOWN]))}"
            if unmet
            else name + (" is for other arguments" if unmet is None else " fails further on")
            for name, unmet in self.methods
        )
        return f" Methods of {show(self.task)}: {'; '.join(reasons) or 'there is none'}."

    def __str__(self) -> str:
        lacking = ", ".join(map(str, self.unmet[:_MAX_SHOWN]))
        if not self.path:
            return f"the tasks leave the goal {lacking} unmet"
        within = f" within {show(self.path[0])}" if len(self.path) > 1 else ""
        return f"{show(self.path[-1])} fails{within}" + (f", lacking {lacking}" if lacking else "")


class UnsolvableError(PlannerError):
    """The search was exhaustive: no plan exists."""

    def __init__(self, dead_end: DeadEnd | None, unreachable: tuple[Literal, ...] = ()) -> None:
        reason = f": {dead_end}" if dead_end else ""
        if unreachable:
            reason = f": nothing achieves {', '.join(map(str, unreachable[:_MAX_SHOWN]))}"
        methods = dead_end.describe_methods() if dead_end else ""
        super().__init__(ErrorCode.NO_PLAN, f"No plan exists{reason}.{methods}")
        self.dead_end = dead_end
        self.unreachable = unreachable
        """Goals that could not be reached even if no action ever undid anything."""


class SearchLimitError(PlannerError):
    """The search used up its nodes. A plan may still exist."""

    def __init__(self, max_nodes: int) -> None:
        super().__init__(ErrorCode.TIMEOUT, f"No plan was found within {max_nodes:,} nodes.")


def explain_failure(
    simulator: Simulator,
    searched: Analysis,
    written: Analysis,
    path: tuple[Fact, ...],
    state: State,
    outer: State,
) -> DeadEnd:
    """Say why the last of `path` fails in `state`. The task that it is part of began in `outer`.

    `searched` is about the domain as the engine rewrote it, and `written` as the user knows it.
    """
    task = path[-1]
    if task[0] in written.methods:
        methods = _methods(simulator, written, state, task)
        return DeadEnd(path, _nearest(methods), task, methods)
    if is_auxiliary(task):
        path, unmet = path[:-1] or path, _nearest(_methods(simulator, searched, state, task))
    else:
        unmet = simulator.unmet(state, task)
    owner = next((step for step in reversed(path) if step[0] in written.methods), None)
    if owner is None:
        return DeadEnd(() if is_auxiliary(task) else path, unmet)
    return DeadEnd(path, unmet, owner, _methods(simulator, written, outer, owner))


def _methods(
    simulator: Simulator, analysis: Analysis, state: State, task: Fact
) -> tuple[MethodFault, ...]:
    return tuple(
        (method.name, next(_method_faults(simulator, analysis, state, method, task), None))
        for method in analysis.methods[task[0]]
    )


def _nearest(methods: Sequence[MethodFault]) -> tuple[Literal, ...]:
    # Among equals the last method wins: the first is usually "it is already so".
    cases = (unmet for _, unmet in reversed(methods) if unmet is not None)
    return min(cases, key=len, default=())


def _method_faults(
    simulator: Simulator, analysis: Analysis, state: State, method: Method, task: Fact
) -> Iterator[tuple[Literal, ...]]:
    """Yield the unmet literals of the method's most promising binding, if it has any binding."""
    given = {t: value for t, value in zip(method.task, task, strict=True) if c.is_variable(t)}
    if c.substitute(method.task, given) != task:
        return
    if not all(
        simulator.has_type(given[p.name], p.type) for p in method.parameters if p.name in given
    ):
        return
    condition = c.And((method.precondition, *analysis.needs(method)))
    free = [parameter for parameter in method.parameters if parameter.name not in given]
    beam: list[tuple[tuple[Literal, ...], Binding]] = [((), given)]
    for variables, ready in c.stages(free, condition):
        grown = (
            (unmet + simulator.explain(state, ready, binding), binding)
            for unmet, outer in beam
            for binding in simulator.bindings(variables, outer)
        )
        beam = heapq.nsmallest(_BEAM_WIDTH, grown, key=lambda entry: len(entry[0]))
    if beam:
        yield tuple(dict.fromkeys(beam[0][0]))
