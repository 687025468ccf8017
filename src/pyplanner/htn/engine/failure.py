"""Why a search ended without a plan."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Fact, Literal, show
from pyplanner.htn.engine.analysis import Analysis
from pyplanner.htn.model import Method, State
from pyplanner.htn.simulator import Binding, Simulator

_BEAM_WIDTH = 3
_MAX_SHOWN = 5


@dataclass(frozen=True, slots=True)
class DeadEnd:
    """The furthest that a failed search got: most top-level tasks done, then deepest."""

    path: tuple[Fact, ...]
    """From a top-level task down to the one that failed. Empty if it is the goal that fails."""
    unmet: tuple[Literal, ...]
    """What the action, the task's nearest method or the goal lacked. Empty for a forbidden one."""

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
        super().__init__(ErrorCode.NO_PLAN, f"No plan exists{reason}.")
        self.dead_end = dead_end
        self.unreachable = unreachable
        """Goals that could not be reached even if no action ever undid anything."""


class SearchLimitError(PlannerError):
    """The search used up its nodes. A plan may still exist."""

    def __init__(self, max_nodes: int) -> None:
        super().__init__(ErrorCode.TIMEOUT, f"No plan was found within {max_nodes:,} nodes.")


def lacking(
    simulator: Simulator, analysis: Analysis, state: State, task: Fact
) -> tuple[Literal, ...]:
    """Say what stops an action, or the method of a compound task that comes nearest to applying."""
    if task[0] in simulator.domain.actions:
        return simulator.unmet(state, task)
    cases = (
        unmet
        for method in analysis.methods[task[0]]
        for unmet in _method_faults(simulator, analysis, state, method, task)
    )
    # Among equals the last method wins: the first is usually "it is already so".
    return min(reversed(list(cases)), key=len, default=())


def _method_faults(
    simulator: Simulator, analysis: Analysis, state: State, method: Method, task: Fact
) -> Iterator[tuple[Literal, ...]]:
    """Yield the unmet literals of the method's most promising binding, if it has any binding."""
    given = {t: value for t, value in zip(method.task, task, strict=True) if c.is_variable(t)}
    if c.substitute(method.task, given) != task:
        return
    condition = c.And((method.precondition, *analysis.needs(method.subtasks)))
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
