import heapq
import random
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn.classical import planner
from pyplanner.htn.conditions import TRUE, And
from support.logistics import OPEN_FLOOR, WITH_AISLES, depot
from support.random_htn import OBJECTS, Generator


def reaches(domain, problem, actions, invariant=TRUE):
    simulator = htn.Simulator(domain, problem.objects)
    state = problem.init
    for action in actions:
        assert not simulator.unmet(state, action)
        state = simulator.apply(state, action)
        assert simulator.holds(state, invariant)
    return simulator.holds(state, problem.goal)


def ground_actions(simulator):
    return [
        (name, *binding.values())
        for name, action in simulator.domain.actions.items()
        for binding in simulator.bindings(action.parameters, {})
    ]


def after_a_walk(domain, problem, rng):
    """A goal made of what a few random actions change, whether or not they can run."""
    simulator, state = htn.Simulator(domain, problem.objects), problem.init
    for action in rng.choices(ground_actions(simulator), k=4):
        state = simulator.apply(state, action)
    return And(tuple(htn.Literal(fact, fact in state) for fact in sorted(state ^ problem.init)[:3]))


def cheapest(domain, problem, invariant):
    """Dijkstra's search with the simulator. Gives "unknown" where there are too many states."""
    simulator = htn.Simulator(domain, problem.objects)
    actions = ground_actions(simulator)
    queue, seen, ticket = [(0, 0, problem.init)], set(), count(1)
    while queue and len(seen) < 20:
        cost, _, state = heapq.heappop(queue)
        if simulator.holds(state, problem.goal):
            return cost
        if state not in seen:
            seen.add(state)
            for action in (action for action in actions if not simulator.unmet(state, action)):
                if simulator.holds(after := simulator.apply(state, action), invariant):
                    total = cost + simulator.cost(state, action, {})
                    heapq.heappush(queue, (total, next(ticket), after))
    return "unknown" if queue else None


@pytest.mark.parametrize("staged", [False, True])
def test_it_agrees_with_brute_force_on_whether_there_is_a_plan_and_on_the_least_cost(
    staged, monkeypatch
):
    if staged:
        for name, value in (("_FEW_OBJECTS", 0), ("_WIDTHS", (1,)), ("_GOALS_AT_ONCE", 1)):
            monkeypatch.setattr(planner, name, value)
    answers = Counter()
    for seed in range(90):
        generator = Generator(seed, recursive=False, costs=True)
        domain = htn.parse_domain(generator.domain())
        problem = htn.parse_problem(generator.problem(), domain, state_only=True)
        texts = (f"(and {generator.condition(list(OBJECTS))} (not (= a b)))" for _ in range(2))
        goal, invariant = (htn.parse_condition(text, domain, OBJECTS) for text in texts)
        if seed % 3:
            goal, invariant = after_a_walk(domain, problem, generator.random), TRUE
        problem = replace(problem, goal=goal)
        if (best := cheapest(domain, problem, invariant)) == "unknown":
            continue
        answers[best and True] += 1
        if best is None:
            with pytest.raises(htn.UnsolvableError):
                htn.solve_classical(domain, problem, invariant=invariant)
            continue
        for optimize in (False, True):
            plan = htn.solve_classical(domain, problem, invariant=invariant, optimize=optimize)
            assert reaches(domain, problem, plan, invariant), seed
        assert htn.plan_cost(domain, problem, plan) == best, seed
    assert min(answers[None], answers[True]) > 10


@pytest.mark.parametrize("domain", [WITH_AISLES, OPEN_FLOOR], ids=["aisles", "open"])
@pytest.mark.parametrize("goals", [2, 20])
def test_a_large_world_is_not_ground_whole(domain, goals, monkeypatch):
    monkeypatch.delattr(planner._Planner, "whole")
    problem = depot(500 if goals == 2 else 100, goals=goals)
    assert reaches(domain, problem, htn.solve_classical(domain, problem))


def test_the_quicker_way_is_taken():
    values = {("length", "bay0", "bay1"): 9.0}
    problem = replace(depot(8), goal=htn.Literal(("robot_at", "cart", "bay3")), values=values)
    plan = htn.solve_classical(WITH_AISLES, problem)
    assert plan == (("Move", "cart", "bay0", "bay2"), ("Move", "cart", "bay2", "bay3"))
    assert htn.plan_cost(WITH_AISLES, problem, plan) == 4


@pytest.mark.parametrize("objects", [8, 60])
def test_the_goal_that_a_prohibition_cuts_off_is_named(objects):
    problem = depot(objects, columns=objects)
    text = "(and (free cart) (robot_at cart bay1) (robot_at cart bay3))"
    problem = replace(problem, goal=htn.parse_condition(text, WITH_AISLES, problem.objects))
    never = "(forall (?r - robot) (not (robot_at ?r bay2)))"
    invariant = htn.parse_condition(never, WITH_AISLES, problem.objects)
    with pytest.raises(htn.UnsolvableError, match=r"nothing achieves \(robot_at cart bay3\)\.$"):
        htn.solve_classical(WITH_AISLES, problem, invariant=invariant)


def test_a_forbidden_action_is_planned_around():
    problem = replace(depot(8), goal=htn.Literal(("robot_at", "cart", "bay1")))
    plan = htn.solve_classical(WITH_AISLES, problem, forbidden={("Move", "cart", "bay0", "bay1")})
    assert [action[3] for action in plan] == ["bay2", "bay3", "bay1"]


def test_running_out_of_time_is_not_called_unsolvable():
    places = [("at", f"box{n}", bay) for n in range(9) for bay in ("bay0", "bay1")]
    problem = replace(depot(22), goal=htn.all_of(places))
    with pytest.raises(PlannerError) as raised:
        htn.solve_classical(WITH_AISLES, problem, deadline=Deadline(0.2))
    assert raised.value.code is ErrorCode.TIMEOUT


def test_the_order_of_the_facts_does_not_change_the_plan():
    problem = depot(40)
    facts = list(problem.init)
    random.Random(0).shuffle(facts)
    again = replace(problem, init=frozenset(facts))
    assert htn.solve_classical(WITH_AISLES, problem) == htn.solve_classical(WITH_AISLES, again)


def test_actions_that_can_never_run_are_listed():
    problem = depot(60)
    assert htn.dead_actions(WITH_AISLES, problem) == []
    busy = replace(problem, init=problem.init - {("free", "cart")})
    assert htn.dead_actions(WITH_AISLES, busy) == ["pick", "drop"]
