import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.io import PDDLReader
from unified_planning.model.htn import HierarchicalProblem, Method
from unified_planning.shortcuts import OneshotPlanner, SequentialSimulator

from pyplanner_app import up_engine
from support.greenhouse import FIG, FOLDER, HDDL, edited


def solve(domain, problem, **options):
    up_engine.register()
    parsed = PDDLReader().parse_problem_string(domain, problem)
    with OneshotPlanner(name="pyplanner") as planner:
        assert planner.supports(parsed.kind)
        return parsed, planner.solve(parsed, **options)


def test_a_classical_plan_reaches_the_goal_in_their_simulator():
    problem, result = solve(*((FOLDER / name).read_text() for name in ("domain.pddl", "p02.pddl")))
    with SequentialSimulator(problem) as simulator:
        state = simulator.get_initial_state()
        for action in result.plan.actions:
            state = simulator.apply(state, action)
        assert simulator.is_goal(state)


@pytest.mark.parametrize("listing", [":ordered-subtasks", ":subtasks"])
def test_a_hierarchical_plan_gives_each_subtask_its_own_method_or_action(listing):
    problem, result = solve(HDDL.text, edited(FIG, (":ordered-subtasks", listing)))
    pending, actions = [(problem.task_network, result.plan.decomposition)], []
    while pending:
        network, decomposition = pending.pop()
        for subtask in network.subtasks:
            instance = decomposition.subtasks[subtask.identifier]
            if hasattr(instance, "method"):
                assert instance.method.achieved_task.task == subtask.task
                assert len(instance.parameters) == len(instance.method.parameters)
                pending.append((instance.method, instance.decomposition))
            else:
                assert instance.action == subtask.task
                actions.append(instance)
    assert len(actions) > 4
    assert set(map(id, actions)) == set(map(id, result.plan.action_plan.actions))


def test_a_parameter_that_only_a_precondition_names_gets_its_value():
    domain = """(define (domain d) (:requirements :hierarchy :typing) (:types door)
        (:predicates (open ?d - door)) (:task leave :parameters ())
        (:method out :parameters (?d - door) :task (leave) :precondition (open ?d)
          :ordered-subtasks (and (t1 (walk))))
        (:action walk :parameters ()))"""
    problem = """(define (problem p) (:domain d) (:objects front back - door)
        (:htn :ordered-subtasks (and (t1 (leave)))) (:init (open back)))"""
    plan = solve(domain, problem)[1].plan
    assert [str(instance.parameters) for _, instance in plan.methods()] == ["(back,)"]
    assert len(plan.action_plan.actions) == 1


def test_a_problem_built_in_python_keeps_its_names_and_is_optimized_for_its_costs():
    place, problem = up.UserType("Place"), HierarchicalProblem("My problem")
    start, between, end = (problem.add_object(name, place) for name in ("Hall A", "and", "3rd"))
    at = problem.add_fluent("At", up.BoolType(), place=place, default_initial_value=False)
    length = problem.add_fluent("length", up.IntType(), a=place, b=place, default_initial_value=1)
    move = up.InstantaneousAction("Move", a=place, b=place)
    move.add_precondition(at(move.a))
    move.add_effect(at(move.a), False)
    move.add_effect(at(move.b), True)
    problem.add_action(move)
    go = problem.add_task("Go To", to=place)
    there, step = Method("there", to=place), Method("step", a=place, b=place, to=place)
    there.add_precondition(at(there.to))
    step.set_ordered(step.add_subtask(move, step.a, step.b), step.add_subtask(go, step.to))
    for method in (there, step):
        method.set_task(go, method.to)
        problem.add_method(method)
    problem.set_initial_value(at(start), True)
    problem.set_initial_value(length(start, end), 9)
    problem.task_network.add_subtask(go, end)
    problem.add_quality_metric(up.MinimizeActionCosts({move: length(move.a, move.b)}))
    up_engine.register()
    with OneshotPlanner(name="pyplanner", params={"optimize": True}) as planner:
        actions = planner.solve(problem).plan.action_plan.actions
    assert [action.actual_parameters[1].object() for action in actions] == [between, end]


def test_no_plan_and_no_time_are_told_apart():
    assert solve(HDDL.text, edited(FIG, ("(tap door)", "")))[1].status is Status.UNSOLVABLE_PROVEN
    assert solve(HDDL.text, FIG, timeout=0)[1].status is Status.TIMEOUT


def test_an_action_whose_cost_has_no_value_is_not_used():
    domain = """(define (domain d) (:requirements :typing :action-costs) (:types town)
        (:predicates (at ?t - town)) (:functions (total-cost) (length ?a ?b - town))
        (:action drive :parameters (?a ?b - town) :precondition (at ?a)
          :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b)))))"""
    problem = """(define (problem p) (:domain d) (:objects a b c - town)
        (:init (at a) (= (length a b) 4) (= (length b c) 4) (= (total-cost) 0))
        (:goal (at c)) (:metric minimize (total-cost)))"""
    plan = solve(domain, problem)[1].plan
    assert list(map(str, plan.actions)) == ["drive(a, b)", "drive(b, c)"]
