"""Checks a plan, from any planner, against a domain and a problem."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn.conditions import Condition, Exists, Fact, Parameter, is_variable, show
from pyplanner.htn.model import Domain, Method, Node, Plan, Problem, State
from pyplanner.htn.simulator import Simulator


def replay(domain: Domain, problem: Problem, actions: Iterable[Fact]) -> State:
    """Run `actions` from the initial state. Raises INVALID_PLAN at the first that cannot run."""
    simulator = Simulator(domain, problem.objects)
    state = problem.init
    for number, action in enumerate(actions, 1):
        state = _step(simulator, state, number, action)
    return state


def plan_cost(domain: Domain, problem: Problem, actions: Iterable[Fact]) -> float:
    """Add up ``total-cost``; in a domain without it, the durations, or else 1 for each action."""
    simulator = Simulator(domain, problem.objects)
    state, total = problem.init, 0.0
    for action in actions:
        total += simulator.cost(state, action, problem.values)
        state = simulator.apply(state, action)
    return total


def validate(domain: Domain, problem: Problem, plan: Plan) -> State:
    """Return the final state if `plan` solves `problem`, else raise INVALID_PLAN with the reason.

    The roots must be the problem's tasks, every decomposition an instance of its method with the
    precondition true where it starts, every action able to run, and the goal true at the end.
    """
    simulator = Simulator(domain, problem.objects)
    methods = {method.name: method for method in domain.methods}
    state = problem.init
    roots = [node.task for node in plan.roots]
    binding = _match(problem.tasks or (), roots)
    if binding is None or not _allows(
        simulator, state, problem.parameters, problem.constraints, binding
    ):
        raise _invalid("its top-level tasks are not the problem's")
    number = 0
    for node in plan.walk():
        if node.method is None:
            number += 1
            state = _step(simulator, state, number, node.task)
        elif node.method in methods:
            _check_decomposition(simulator, state, methods[node.method], node)
        else:
            raise _invalid(f"the domain has no method '{node.method}'")
    if unmet := simulator.explain(state, problem.goal):
        raise _invalid(f"it ends without {', '.join(map(str, unmet))}")
    return state


def _step(simulator: Simulator, state: State, number: int, action: Fact) -> State:
    if unmet := simulator.unmet(state, action):
        raise _invalid(f"step {number}, {show(action)}, needs {', '.join(map(str, unmet))}")
    return simulator.apply(state, action)


def _check_decomposition(simulator: Simulator, state: State, method: Method, node: Node) -> None:
    tasks = [node.task, *(child.task for child in node.children)]
    binding = _match((method.task, *method.subtasks), tasks)
    if binding is None:
        raise _invalid(f"{show(node.task)} and its subtasks do not match the method {method.name}")
    signature = zip(node.task[1:], simulator.domain.tasks[node.task[0]], strict=True)
    if not all(simulator.has_type(value, parameter.type) for value, parameter in signature):
        raise _invalid(f"{show(node.task)} has an argument of the wrong type")
    if not _allows(simulator, state, method.parameters, method.precondition, binding):
        raise _invalid(f"the method {method.name} does not apply where {show(node.task)} starts")


def _match(patterns: Sequence[Fact], tasks: Sequence[Fact]) -> dict[str, str] | None:
    if list(map(len, patterns)) != list(map(len, tasks)):
        return None
    binding: dict[str, str] = {}
    for pattern, task in zip(patterns, tasks, strict=True):
        for term, value in zip(pattern, task, strict=True):
            if value != (binding.setdefault(term, value) if is_variable(term) else term):
                return None
    return binding


def _allows(
    simulator: Simulator,
    state: State,
    parameters: Sequence[Parameter],
    condition: Condition,
    binding: dict[str, str],
) -> bool:
    """Tell whether `binding` is well typed and some values of the rest meet `condition`."""
    typed = all(
        simulator.has_type(binding[p.name], p.type) for p in parameters if p.name in binding
    )
    rest = tuple(parameter for parameter in parameters if parameter.name not in binding)
    return typed and simulator.holds(state, Exists(rest, condition), binding)


def _invalid(reason: str) -> PlannerError:
    return PlannerError(ErrorCode.INVALID_PLAN, f"The plan is invalid: {reason}.")
