"""Problems that the first try cannot finish, each made to need one of the later searches."""

import pytest

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError

LAMPS = htn.parse_domain(
    """(define (domain lamps) (:types lamp) (:predicates (on ?l - lamp) (fused))
    (:task visit :parameters (?l - lamp)) (:task fiddle) (:task inspect :parameters (?l - lamp))
    (:method pass :parameters (?l - lamp) :task (visit ?l) :subtasks ())
    (:method switch :parameters (?l - lamp) :task (visit ?l) :subtasks (light ?l))
    (:method stop :task (fiddle) :subtasks ())
    (:method more :parameters (?l - lamp) :task (fiddle) :ordered-subtasks
      (and (light ?l) (fiddle)))
    (:method look :parameters (?l - lamp) :task (inspect ?l) :precondition (on ?l) :subtasks ())
    (:action light :parameters (?l - lamp) :effect (on ?l)))"""
)
NAMES = [f"lamp{n}" for n in range(40)]
OBJECTS = dict.fromkeys(NAMES, "lamp")


def solved(**parts):
    problem = htn.Problem(objects=OBJECTS, init=frozenset(), **parts)
    plan = htn.solve(LAMPS, problem, max_nodes=100_000)
    htn.validate(LAMPS, problem, plan)
    return plan


def test_what_a_later_task_needs_prunes_an_earlier_choice():
    tasks = tuple((task, name) for task in ("visit", "inspect") for name in NAMES)
    assert len(solved(tasks=tasks).actions) == len(NAMES)


def test_a_variable_of_the_network_is_bound_when_its_task_is_reached():
    parameters = tuple(htn.conditions.Parameter(f"?l{n}", "lamp") for n in range(9))
    tasks = (("light", NAMES[-1]), *(("inspect", p.name) for p in parameters))
    plan = solved(tasks=tasks, parameters=parameters)
    assert [root.task[1] for root in plan.roots] == [NAMES[-1]] * 10


def test_the_same_problem_gives_the_same_plan():
    tasks = (("fiddle",), *(("inspect", name) for name in NAMES[:30]), ("fiddle",))
    assert solved(tasks=tasks).actions == solved(tasks=tasks).actions


def test_a_deadline_that_has_passed_ends_the_preparation():
    domain = htn.parse_domain(htn.write_domain(LAMPS))
    problem = htn.Problem(objects=OBJECTS, init=frozenset(), tasks=())
    with pytest.raises(PlannerError) as raised:
        htn.solve(domain, problem, deadline=Deadline(0))
    assert raised.value.code is ErrorCode.TIMEOUT
