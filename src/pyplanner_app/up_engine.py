"""The planner as an engine of unified-planning, for hierarchical and classical problems.

Needs the ``unified-planning`` extra. Call `register`, then ``OneshotPlanner(name="pyplanner")``.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from networkx import DiGraph, lexicographical_topological_sort
from unified_planning.engines import Engine, LogLevel, LogMessage, OptimalityGuarantee
from unified_planning.engines import PlanGenerationResult as Result
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.mixins import OneshotPlannerMixin
from unified_planning.environment import get_environment
from unified_planning.io import PDDLWriter
from unified_planning.model import ProblemKind
from unified_planning.model.problem_kind_versioning import LATEST_PROBLEM_KIND_VERSION
from unified_planning.plans import ActionInstance, HierarchicalPlan, SequentialPlan
from unified_planning.plans.hierarchical_plan import Decomposition, MethodInstance

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn.conditions import conjoin, match_terms
from pyplanner.htn.model import Action
from pyplanner.htn.quantities import Arithmetic, Quantity

NAME = "pyplanner"
_WITNESS = "witness:"
_DEFINED = "defined:"
_DEFAULT_TIMEOUT_S = 60.0
_FEATURES = """
    ACTION_BASED HIERARCHICAL FLAT_TYPING HIERARCHICAL_TYPING NEGATIVE_CONDITIONS
    DISJUNCTIVE_CONDITIONS EQUALITIES EXISTENTIAL_CONDITIONS UNIVERSAL_CONDITIONS
    CONDITIONAL_EFFECTS FORALL_EFFECTS METHOD_PRECONDITIONS TASK_NETWORK_CONSTRAINTS
    INITIAL_TASK_NETWORK_VARIABLES TASK_ORDER_TOTAL TASK_ORDER_PARTIAL ACTIONS_COST PLAN_LENGTH
    STATIC_FLUENTS_IN_ACTIONS_COST INT_NUMBERS_IN_ACTIONS_COST REAL_NUMBERS_IN_ACTIONS_COST
    UNDEFINED_INITIAL_NUMERIC
"""
_STATUSES = {ErrorCode.NO_PLAN: Status.UNSOLVABLE_PROVEN, ErrorCode.TIMEOUT: Status.TIMEOUT}


def register(environment: Any = None) -> None:
    """Add the engine to the factory of `environment`, or of the global one."""
    factory = get_environment(environment).factory
    if NAME not in factory.engines:
        factory.add_engine(NAME, __name__, PyPlannerEngine.__name__)


class PyPlannerEngine(Engine, OneshotPlannerMixin):  # type: ignore[misc]
    """A one-shot planner. With `optimize` it looks for cheaper plans until its timeout."""

    def __init__(self, *, optimize: bool = False) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        self._optimize = optimize

    @property
    def name(self) -> str:
        return NAME

    @staticmethod
    def supported_kind() -> Any:
        return ProblemKind(_FEATURES.split(), version=LATEST_PROBLEM_KIND_VERSION)

    @staticmethod
    def supports(problem_kind: Any) -> bool:
        return bool(problem_kind <= PyPlannerEngine.supported_kind())

    @staticmethod
    def satisfies(optimality_guarantee: Any) -> bool:
        return bool(optimality_guarantee == OptimalityGuarantee.SATISFICING)

    def _solve(
        self,
        problem: Any,
        heuristic: Any = None,
        timeout: float | None = None,
        output_stream: Any = None,
    ) -> Any:
        deadline = Deadline(_DEFAULT_TIMEOUT_S if timeout is None else timeout)
        try:
            plan = _Conversion(problem, deadline).solve(optimize=self._optimize)
        except PlannerError as error:
            status = _STATUSES.get(error.code, Status.UNSUPPORTED_PROBLEM)
            return Result(status, None, NAME, log_messages=[LogMessage(LogLevel.INFO, str(error))])
        return Result(Status.SOLVED_SATISFICING, plan, NAME)


class _Conversion:
    """Takes a problem through unified-planning's own HDDL writer, and brings the plan back."""

    def __init__(self, source: Any, deadline: Deadline) -> None:
        self._source, self._deadline = source, deadline
        self._writer = PDDLWriter(source)
        domain = htn.parse_domain(self._writer.get_domain(), deadline=deadline)
        problem = htn.parse_problem(self._writer.get_problem(), domain, deadline=deadline)
        domain, self._problem = _with_defined_costs(domain, problem)
        self._domain = _with_witnesses(domain)
        self._methods = {method.name: method for method in self._domain.methods}

    def solve(self, *, optimize: bool) -> Any:
        domain, problem, deadline = self._domain, self._problem, self._deadline
        environment = self._source.environment
        if problem.tasks is None:
            actions = htn.solve_classical(domain, problem, deadline=deadline, optimize=optimize)
            return SequentialPlan(list(map(self._action, actions)), environment)
        plan = htn.solve(
            domain, problem, deadline=deadline, max_nodes=sys.maxsize, optimize=optimize
        )
        # Reading the plan back gives each place in its trees a node of its own.
        plan = htn.parse_plan(htn.write_plan(plan))
        made = {n: self._action(n.task) for n in plan.steps if not n.task[0].startswith(_WITNESS)}
        flat = SequentialPlan(list(made.values()), environment)
        for node in reversed(list(plan.walk())):
            if node.method is not None:
                own, method = self._methods[node.method], self._writer.get_item_named(node.method)
                tasks = [node.task, *(child.task for child in node.children)]
                binding = match_terms((own.task, *own.subtasks), tasks) or {}
                values = self._objects([binding[parameter.name] for parameter in own.parameters])
                made[node] = MethodInstance(
                    method, values, _decomposition(method, node.children, made)
                )
        return HierarchicalPlan(flat, _decomposition(self._source.task_network, plan.roots, made))

    def _action(self, action: htn.Fact) -> Any:
        return ActionInstance(self._writer.get_item_named(action[0]), self._objects(action[1:]))

    def _objects(self, names: Sequence[str]) -> tuple[Any, ...]:
        expressions = self._source.environment.expression_manager
        return tuple(expressions.ObjectExp(self._writer.get_item_named(name)) for name in names)


def _with_defined_costs(domain: htn.Domain, problem: htn.Problem) -> tuple[htn.Domain, htn.Problem]:
    """Rule out an action whose cost has no value, as unified-planning does."""

    def defined(quantity: Quantity | None) -> Iterator[htn.Fact]:
        if isinstance(quantity, Arithmetic):
            yield from (fact for operand in quantity.operands for fact in defined(operand))
        elif isinstance(quantity, tuple):
            yield (_DEFINED + quantity[0], *quantity[1:])

    actions = {}
    for name, action in domain.actions.items():
        needs = htn.all_of(fact for effect in action.effects for fact in defined(effect.cost))
        actions[name] = replace(action, precondition=conjoin((action.precondition, needs)))
    marks = {_DEFINED + name: parameters for name, parameters in domain.functions.items()}
    return (
        replace(domain, actions=actions, predicates={**domain.predicates, **marks}),
        replace(problem, init=problem.init.union(*map(defined, problem.values))),
    )


def _with_witnesses(domain: htn.Domain) -> htn.Domain:
    """End a method with a step that does nothing but show the parameters that no subtask shows."""
    actions, methods = dict(domain.actions), []
    for method in domain.methods:
        shown = set(method.task).union(*method.subtasks)
        hidden = tuple(parameter for parameter in method.parameters if parameter.name not in shown)
        steps = method.subtasks
        if hidden:
            name = _WITNESS + method.name
            actions[name] = Action(name, hidden, duration=0.0)
            steps = (*steps, (name, *(parameter.name for parameter in hidden)))
        methods.append(replace(method, subtasks=steps))
    return replace(domain, actions=actions, methods=tuple(methods))


def _decomposition(network: Any, children: Sequence[htn.Node], made: dict[htn.Node, Any]) -> Any:
    """Label `children`, which stand as near to the order written as the ordering allows."""
    places = {subtask.identifier: place for place, subtask in enumerate(network.subtasks)}
    graph = DiGraph(list(network.partial_order()))
    graph.add_nodes_from(places)
    labels = lexicographical_topological_sort(graph, key=places.get)
    return Decomposition({label: made[node] for label, node in zip(labels, children, strict=False)})
