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
Stop = tuple[Fact, tuple[Literal, ...]]
"""The subtask at which a method that can start comes to a halt, and what that lacks."""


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
    stops: tuple[tuple[str, Stop], ...] = ()
    """For the methods that can start, where each stops with its first choice of objects."""

    def describe_methods(self) -> str:
        """Say why each method fails, or nothing if no compound task is at fault."""
        if not self.task:
            return ""
        reasons = (f"{name} {self._reason(name, unmet)}" for name, unmet in self.methods)
        return f" Methods of {show(self.task)}: {'; '.join(reasons) or 'there is none'}."

    def _reason(self, method: str, unmet: tuple[Literal, ...] | None) -> str:
        if unmet is None:
            return "is for other arguments"
        if unmet:
            return f"needs {_listed(unmet)}"
        if stop := dict(self.stops).get(method):
            return f"stops at {show(stop[0])}{_lacking(stop[1])}"
        return "fails further on"

    def __str__(self) -> str:
        if not self.path:
            return f"the tasks leave the goal {_listed(self.unmet)} unmet"
        within = f" within {show(self.path[0])}" if len(self.path) > 1 else ""
        return f"{show(self.path[-1])} fails{within}{_lacking(self.unmet)}"


def _listed(literals: Sequence[Literal]) -> str:
    return ", ".join(map(str, literals[:_MAX_SHOWN]))


def _lacking(literals: Sequence[Literal]) -> str:
    return f", lacking {_listed(literals)}" if literals else ""


class UnsolvableError(PlannerError):
    """The search was exhaustive: no plan exists."""

    def __init__(
        self,
        dead_end: DeadEnd | None,
        unreachable: tuple[Literal, ...] = (),
        *,
        partial_order: bool = False,
    ) -> None:
        lead = " in any order. In the order written," if partial_order else ":"
        reason = f"{lead} {dead_end}" if dead_end else ""
        if unreachable:
            reason = f": nothing achieves {_listed(unreachable)}"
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
    unmet = unmet_by(simulator, searched, state, task)
    if is_auxiliary(task):
        path = path[:-1] or path
    owner = next((step for step in reversed(path) if step[0] in written.methods), None)
    if owner is None:
        return DeadEnd(() if is_auxiliary(task) else path, unmet)
    return DeadEnd(path, unmet, owner, _methods(simulator, written, outer, owner))


def unmet_by(
    simulator: Simulator, analysis: Analysis, state: State, task: Fact
) -> tuple[Literal, ...]:
    """List what an action lacks in `state`, or what the nearest method of a compound task does."""
    if task[0] in analysis.methods:
        return _nearest(_methods(simulator, analysis, state, task))
    return simulator.unmet(state, task)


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
