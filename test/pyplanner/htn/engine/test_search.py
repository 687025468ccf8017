import time
from dataclasses import replace

import pytest

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Literal, Problem
from support.greenhouse import DOMAIN, NETWORK, TASKS, fig

COUNTER = htn.parse_domain("""
(define (domain counter) (:types odd - digit)
  (:predicates (at ?d - digit) (next ?a ?b - digit))
  (:task count) (:task spin) (:task pick-odd) (:task guess)
  (:method more :parameters (?a ?b - digit) :task (count)
    :ordered-subtasks (and (count) (step ?a ?b)))
  (:method enough :task (count))
  (:method again :task (spin) :ordered-subtasks (and (spin) (spin)))
  (:method sorted :parameters (?a ?b - digit) :task (pick-odd) :subtasks (step ?a ?b)
    :constraints (and (sortof ?b - odd) (not (= ?a ?b))))
  (:method hopeless :parameters (?a ?b ?c ?d ?e ?f - digit) :task (guess)
    :precondition (not (= ?f ?f)))
  (:action step :parameters (?a ?b - digit) :precondition (and (at ?a) (next ?a ?b))
    :effect (and (not (at ?a)) (at ?b))))
""")


def counting(size, task, goal=()):
    return Problem(
        objects={f"d{n}": "odd" if n % 2 else "digit" for n in range(size)},
        init=frozenset({("at", "d0"), *(("next", f"d{n}", f"d{n + 1}") for n in range(size - 1))}),
        tasks=((task,),),
        goal=htn.all_of(goal),
    )


def two_taps(*order):
    roads = {("path", a, b) for a in order for b in order if a != b}
    facts = {("tap", "east"), ("tap", "west"), ("cart-at", "bed"), ("grows-in", "fig", "bed")}
    objects = {**dict.fromkeys(order, "bay"), "fig": "plant"}
    return Problem(objects=objects, init=frozenset(roads | facts), tasks=(("water", "fig"),))


def dead_end(problem, **options):
    with pytest.raises(htn.UnsolvableError) as raised:
        htn.solve(DOMAIN, problem, **options)
    assert raised.value.code is ErrorCode.NO_PLAN
    return raised.value.dead_end


def test_free_variables_follow_the_order_of_the_objects():
    assert ("fill", "east") in htn.solve(DOMAIN, two_taps("bed", "east", "west")).actions
    assert ("fill", "west") in htn.solve(DOMAIN, two_taps("bed", "west", "east")).actions


def test_forbidden_actions_are_planned_around():
    problem = two_taps("bed", "east", "west")
    assert ("fill", "west") in htn.solve(DOMAIN, problem, forbidden={("fill", "east")}).actions
    with pytest.raises(htn.UnsolvableError):
        htn.solve(DOMAIN, problem, forbidden={("fill", "east"), ("fill", "west")})


def test_left_recursion_goes_as_deep_as_the_goal_needs():
    problem = counting(2000, "count", [("at", "d1999")])
    domain = htn.parse_domain("""
      (define (domain counter) (:types odd - digit)
        (:predicates (at ?d - digit) (next ?a ?b - digit)) (:task count) (:task once)
        (:method more :task (count) :ordered-subtasks (and (count) (once)))
        (:method enough :task (count))
        (:method by-one :parameters (?a ?b - digit) :task (once) :subtasks (step ?a ?b))
        (:action step :parameters (?a ?b - digit) :precondition (and (at ?a) (next ?a ?b))
          :effect (and (not (at ?a)) (at ?b))))""")
    plan = htn.parse_plan(htn.write_plan(htn.solve(domain, problem)))
    assert len(plan.actions) == 1999
    assert ("at", "d1999") in htn.validate(domain, problem, plan)


def test_recursion_without_progress_is_unsolvable_not_a_limit():
    with pytest.raises(htn.UnsolvableError):
        htn.solve(COUNTER, counting(2, "spin"), max_nodes=10)


def test_running_out_of_nodes_is_not_called_unsolvable():
    with pytest.raises(htn.SearchLimitError, match="within 5 nodes"):
        htn.solve(COUNTER, counting(9, "count", [("at", "d8")]), max_nodes=5)


def test_the_deadline_ends_even_a_join_that_never_yields():
    started = time.process_time()
    with pytest.raises(PlannerError) as raised:
        htn.solve(COUNTER, counting(100, "guess"), deadline=Deadline(0.05))
    assert raised.value.code is ErrorCode.TIMEOUT
    assert time.process_time() - started < 1


def test_a_canceled_deadline_stops_the_search():
    deadline = Deadline(60)
    deadline.cancel()
    with pytest.raises(PlannerError) as raised:
        htn.solve(DOMAIN, fig(), deadline=deadline)
    assert raised.value.code is ErrorCode.CANCELED


def test_method_constraints_restrict_the_binding():
    problem = counting(4, "pick-odd")
    problem = replace(
        problem, init=frozenset({("at", "d0"), *(("next", "d0", d) for d in ("d2", "d3"))})
    )
    for domain in (COUNTER, htn.parse_domain(htn.write_domain(COUNTER))):
        assert htn.solve(domain, problem).actions == (("step", "d0", "d3"),)


def test_the_task_network_may_have_variables_and_constraints():
    network = "(:htn :parameters (?b - bay) :subtasks (go ?b) :constraints (not (= ?b door)))"
    problem = replace(fig((NETWORK, network)), goal=htn.all_of([]))
    assert htn.parse_problem(htn.write_problem(problem, DOMAIN), DOMAIN) == problem
    plan = htn.solve(DOMAIN, problem)
    assert plan.actions == (("roll", "door", "aisle"),)
    htn.validate(DOMAIN, problem, plan)


def test_a_dead_end_names_the_task_and_what_it_lacked():
    end = dead_end(fig(("(path door aisle)", "")))
    assert end.path == (("repot", "fig"), ("go", "window"), ("go", "aisle"))
    end = dead_end(fig(("(tap door)", "")))
    assert end.path == (("water", "fig"),)
    assert "(water fig) fails, lacking (tap door)" in str(end)


def test_a_dead_end_names_the_goal_that_the_tasks_undo():
    end = dead_end(fig((TASKS, "(water fig) (repot fig)")))
    assert (end.path, end.unmet) == ((), (Literal(("watered", "fig")),))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tasks": None}, "no task network"),
        ({"tasks": (("prune", "fig"),)}, "matches no task"),
        ({"tasks": (("water", "door"),)}, "not an object of type plant"),
        ({"objects": {"fig": "tree"}}, "does not declare"),
        ({"init": frozenset({("tap",)})}, "match no predicate"),
    ],
)
def test_a_problem_built_in_code_is_checked_against_the_domain(change, words):
    with pytest.raises(PlannerError, match=words):
        htn.solve(DOMAIN, replace(fig(), **change))


def test_every_reference_problem_is_solved_within_ten_seconds(shared_data):
    files = sorted((shared_data / "htn" / "ipc").glob("*/[pe]*.hddl"))
    assert len(files) == 25
    for file in files:
        domain = htn.parse_domain(file.with_name("domain.hddl").read_text())
        problem = htn.parse_problem(file.read_text(), domain)
        started = time.process_time()
        plan = htn.solve(domain, problem)
        assert time.process_time() - started < 10, file
        htn.validate(domain, problem, plan)


TEA = htn.parse_domain("""
(define (domain tea) (:predicates (clean) (water) (power))
  (:task tea) (:task boil)
  (:method by-bag :task (tea) :ordered-subtasks (and (rinse) (spill) (pour)))
  (:method by-pot :task (tea) :ordered-subtasks (and (plug) (unplug) (boil)))
  (:method by-kettle :task (boil) :precondition (power))
  (:action rinse :effect (water)) (:action spill :effect (not (water)))
  (:action plug :effect (power)) (:action unplug :effect (not (power)))
  (:action pour :precondition (water)))
""")


def test_each_method_that_can_start_is_followed_to_the_precondition_that_stops_it():
    with pytest.raises(htn.UnsolvableError) as raised:
        htn.solve(TEA, Problem(objects={}, init=frozenset(), tasks=(("tea",),)))
    assert str(raised.value).endswith(
        "Methods of (tea): by-bag stops at (pour), lacking (water); "
        "by-pot stops at (boil), lacking (power)."
    )


def test_the_reason_for_a_partial_order_says_which_order_it_is_about():
    tasks = (("boil",), ("spill",))
    with pytest.raises(htn.UnsolvableError, match=r"any order\. In the order written, \(boil\)"):
        htn.solve(TEA, Problem(objects={}, init=frozenset(), tasks=tasks, ordering=frozenset()))
