"""Checks a plan, from any planner, against a domain and a problem."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn.conditions import Exists, Fact, match_terms, show
from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.model import Domain, Method, Node, Plan, Problem, State, is_totally_ordered
from pyplanner.htn.partial_order import OrderChecker
from pyplanner.htn.plan_format import parse_plan, write_plan
from pyplanner.htn.simulator import Simulator

_NETWORK = "the task network"
_TOP = ("problem",)


def replay(domain: Domain, problem: Problem, actions: Iterable[Fact]) -> State:
    """Run `actions` from the initial state. Raises INVALID_PLAN at the first that cannot run."""
    simulator, state = Simulator(domain, problem.objects), set(problem.init)
    for number, action in enumerate(actions, 1):
        _step(simulator, state, number, action)
    return frozenset(state)


def plan_cost(domain: Domain, problem: Problem, actions: Iterable[Fact]) -> float:
    """Add up ``total-cost``; in a domain without it, the durations, or else 1 for each action."""
    simulator, state, total = Simulator(domain, problem.objects), set(problem.init), 0.0
    for action in actions:
        total += simulator.cost(state, action, problem.values)
        simulator.change(state, action).update(state)
    return total


def validate(
    domain: Domain, problem: Problem, plan: Plan, *, deadline: Deadline | None = None
) -> State:
    """Return the final state if `plan` solves `problem`, else raise INVALID_PLAN with the reason.

    The roots must be the problem's tasks, every decomposition an instance of its method with the
    precondition true where it starts, every ordering kept, every action able to run, and the goal
    true at the end.
    """
    validator = _Validator(domain, problem, deadline)
    try:
        state = validator.from_left_to_right(plan)
    except PlannerError as error:
        if error.code is not ErrorCode.INVALID_PLAN or is_totally_ordered(domain, problem):
            raise
        state = validator.in_any_order(plan)
    if unmet := validator.simulator.explain(state, problem.goal):
        raise _invalid(f"it ends without {', '.join(map(str, unmet))}")
    return state


class _Validator:
    def __init__(self, domain: Domain, problem: Problem, deadline: Deadline | None) -> None:
        self._init, self._ticker = problem.init, Ticker(deadline)
        self.simulator = Simulator(domain, problem.objects, tick=self._ticker.tick)
        self._methods = {method.name: method for method in domain.methods}
        tasks = problem.tasks or ()
        self._network = Method(
            _NETWORK, problem.parameters, _TOP, problem.constraints, tasks, problem.ordering
        )

    def from_left_to_right(self, plan: Plan) -> State:
        """Check, in one pass, a plan that keeps every list of tasks in the order listed."""
        if plan.interleaved is not None:
            raise _invalid("its actions are not in the order of its decomposition")
        state, number = set(self._init), 0
        binding = match_terms(self._network.subtasks, [node.task for node in plan.roots])
        if binding is None or not self._applies(self._network, binding, state):
            raise _invalid("its top-level tasks are not the problem's")
        for node in plan.walk():
            self._ticker.tick()
            if node.method is None:
                number += 1
                _step(self.simulator, state, number, node.task)
                continue
            method, task = self._method(node), node.task
            tasks = [task, *[child.task for child in node.children]]
            binding = match_terms((method.task, *method.subtasks), tasks)
            if binding is None:
                raise _invalid(
                    f"{show(task)} and its subtasks do not match the method {method.name}"
                )
            if not self._applies(method, binding, state):
                raise _invalid(f"the method {method.name} does not apply where {show(task)} starts")
        return frozenset(state)

    def in_any_order(self, plan: Plan) -> State:
        if len(set(plan.walk())) < sum(1 for _ in plan.walk()):
            plan = parse_plan(write_plan(plan))  # Each place in the trees needs a node of its own.
        if set(plan.steps) != {node for node in plan.walk() if node.method is None}:
            raise _invalid("its actions are not those of its decomposition")
        state, states = set(self._init), [self._init]
        for number, action in enumerate(plan.actions, 1):
            self._ticker.tick()
            _step(self.simulator, state, number, action)
            states.append(frozenset(state))
        methods = {node.method: self._method(node) for node in plan.walk() if node.method}

        def applies(method: Method, binding: Mapping[str, str], step: int) -> bool:
            self._ticker.tick()
            in_time = step == 0 or method is not self._network
            return in_time and self._applies(method, binding, states[step])

        checker = OrderChecker(
            plan, {**methods, _NETWORK: self._network}, applies, self._ticker.tick
        )
        if fault := checker.fault(Node(_TOP, _NETWORK, plan.roots)):
            raise _invalid(fault)
        return states[-1]

    def _method(self, node: Node) -> Method:
        method = self._methods.get(node.method or "")
        if method is None:
            raise _invalid(f"the domain has no method '{node.method}'")
        signature = self.simulator.domain.tasks[method.task[0]]
        if node.task[0] == method.task[0] and not self.simulator.fit(node.task[1:], signature):
            raise _invalid(f"{show(node.task)} has an argument of the wrong type")
        return method

    def _applies(
        self, method: Method, binding: Mapping[str, str], state: AbstractSet[Fact]
    ) -> bool:
        """Tell whether `binding` is well typed and can be extended to meet the precondition."""
        rest = []
        for parameter in method.parameters:
            if parameter.name not in binding:
                rest.append(parameter)
            elif not self.simulator.has_type(binding[parameter.name], parameter.type):
                return False
        condition = Exists(tuple(rest), method.precondition) if rest else method.precondition
        return self.simulator.holds(state, condition, binding)


def _step(simulator: Simulator, state: set[Fact], number: int, action: Fact) -> None:
    if not simulator.advance(state, action):
        unmet = simulator.unmet(state, action)
        raise _invalid(f"step {number}, {show(action)}, needs {', '.join(map(str, unmet))}")


def _invalid(reason: str) -> PlannerError:
    return PlannerError(ErrorCode.INVALID_PLAN, f"The plan is invalid: {reason}.")
