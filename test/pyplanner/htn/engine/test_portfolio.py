"""Problems that the first try cannot finish, each made to need one of the later searches."""

import math
import random
import time
from itertools import pairwise, product

import pytest

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn.conditions import TRUE
from pyplanner.htn.engine.detours import Detours
from pyplanner.htn.engine.landmarks import Landmarks
from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.engine.lookahead import Demand, Lookahead
from pyplanner.htn.engine.space import Space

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


def test_a_relaxed_plan_picks_the_steps_that_only_a_later_task_tells_apart():
    domain = htn.parse_domain(
        """(define (domain pipes) (:types tank) (:predicates (fits ?a ?b) (joined ?a ?b) (used ?a))
        (:task plumb) (:task flow :parameters (?a ?b - tank))
        (:method stop :task (plumb) :subtasks ())
        (:method more :parameters (?a ?b - tank) :task (plumb) :ordered-subtasks
          (and (join ?a ?b) (plumb)))
        (:method there :parameters (?a - tank) :task (flow ?a ?a) :subtasks ())
        (:method on :parameters (?a ?b ?c - tank) :task (flow ?a ?c) :precondition (joined ?a ?b)
          :subtasks (flow ?b ?c))
        (:action join :parameters (?a ?b - tank) :precondition (and (fits ?a ?b) (not (used ?a)))
          :effect (and (joined ?a ?b) (used ?a))))"""
    )
    rng, line, sumps = random.Random(0), NAMES[:30], NAMES[30:]
    fits = {("fits", *pair) for pair in (*pairwise(line), *product(line, sumps))}
    problem = htn.Problem(
        objects=dict.fromkeys(rng.sample(NAMES, len(NAMES)), "tank"),
        init=frozenset(fits),
        tasks=(("plumb",), ("flow", line[0], line[-1])),
    )
    plan = htn.solve(domain, problem, max_nodes=100_000)
    assert sorted(plan.actions) == sorted(("join", *pair) for pair in pairwise(line))


def test_a_goal_picks_the_arguments_of_a_task_long_before_it_is_reached():
    domain = htn.parse_domain(
        """(define (domain safe) (:types lamp) (:constants lamp7 lamp31 lamp19 - lamp)
        (:predicates (on ?l - lamp) (first) (second) (third))
        (:task guess) (:task enter :parameters (?a ?b ?c - lamp)) (:task fiddle)
        (:task dial :parameters (?l - lamp))
        (:method any :parameters (?a ?b ?c - lamp) :task (guess) :subtasks (enter ?a ?b ?c))
        (:method all :parameters (?a ?b ?c - lamp) :task (enter ?a ?b ?c) :ordered-subtasks
          (and (fiddle) (dial ?a) (dial ?b) (dial ?c)))
        (:method stop :task (fiddle) :subtasks ())
        (:method more :parameters (?l - lamp) :task (fiddle) :ordered-subtasks
          (and (light ?l) (fiddle)))
        (:method miss :parameters (?l - lamp) :task (dial ?l) :subtasks ())
        (:method m1 :parameters (?l - lamp) :task (dial ?l) :precondition (= ?l lamp7)
          :subtasks (a))
        (:method m2 :task (dial lamp31) :subtasks (b))
        (:method m3 :task (dial lamp19) :subtasks (c))
        (:action light :parameters (?l - lamp) :effect (on ?l))
        (:action a :effect (first))
        (:action b :precondition (first) :effect (second))
        (:action c :precondition (second) :effect (third)))"""
    )
    objects = dict.fromkeys(NAMES[:12], "lamp")
    goal = htn.Literal(("third",))
    problem = htn.Problem(objects=objects, init=frozenset(), tasks=(("guess",),), goal=goal)
    space = Space(domain, problem, Ticker(None), frozenset(), TRUE)
    sizes = space.program.analysis.least(dict.fromkeys(domain.actions, 1.0), 1.0, lambda: None)
    detours = Detours(space.program, space.universe, Landmarks(space), sizes)

    def steps(*task):
        return detours.total(space.universe.start, detours.including(task, detours.nothing))

    assert steps("enter", "lamp7", "lamp31", "lamp19") == steps("guess") == 3
    assert steps("enter", "lamp7", "lamp31", "lamp1") == steps("fiddle") == math.inf
    htn.validate(domain, problem, htn.solve(domain, problem, max_nodes=200_000))


def test_an_action_that_undoes_what_a_later_task_needs_is_dropped_before_it_is_reached():
    domain = htn.parse_domain(
        """(define (domain lots) (:predicates (free ?lot) (raining))
        (:action build :parameters (?lot) :precondition (free ?lot) :effect (not (free ?lot)))
        (:action flood :parameters (?lot) :effect (when (raining) (not (free ?lot))))
        (:action sweep :parameters (?lot) :effect (and (not (free ?lot)) (free ?lot))))"""
    )
    init = frozenset({("free", "a"), ("free", "b")})
    problem = htn.Problem(objects={"a": "object", "b": "object"}, init=init, tasks=())
    space = Space(domain, problem, Ticker(None), frozenset(), TRUE)
    lookahead = Lookahead(space.program.analysis, space.universe)
    later = lookahead.starting(("build", "a"), Demand())
    tasks = ("build", "a"), ("build", "b"), ("flood", "a"), ("sweep", "a")
    possible = [lookahead.starting(task, later).met(space.universe.start) for task in tasks]
    assert possible == [False, True, True, True]


WIDE = "(forall (?a ?b ?c ?d) {})"


@pytest.mark.parametrize(
    "action",
    [
        f":precondition {WIDE.format('(not (p ?a ?b ?c ?d))')}",
        f":precondition {WIDE.format('(or (= ?a ?d) (not (= ?a ?d)))')}",
        f":effect {WIDE.format('(p ?a ?b ?c ?d)')}",
    ],
)
def test_the_deadline_ends_a_wide_quantifier_in_the_search_or_in_the_validator(action):
    domain = htn.parse_domain(
        f"(define (domain d) (:predicates (p ?a ?b ?c ?d)) (:action a {action}))"
    )
    objects = {f"o{n}": "object" for n in range(300)}
    problem, deadline = (
        htn.Problem(objects=objects, init=frozenset(), tasks=(("a",),)),
        Deadline(0.1),
    )
    started = time.process_time()
    with pytest.raises(PlannerError) as raised:
        htn.validate(
            domain, problem, htn.solve(domain, problem, deadline=deadline), deadline=deadline
        )
    assert raised.value.code is ErrorCode.TIMEOUT
    assert time.process_time() - started < 1


def test_a_proof_stands_when_there_is_no_time_to_explain_it():
    domain = htn.parse_domain(
        """(define (domain d) (:predicates (p ?a ?b ?c ?d))
        (:action a :precondition (exists (?a ?b ?c ?d) (p ?a ?b ?c ?d))))"""
    )
    objects = {f"o{n}": "object" for n in range(300)}
    problem = htn.Problem(objects=objects, init=frozenset(), tasks=(("a",),))
    with pytest.raises(htn.UnsolvableError):
        htn.solve(domain, problem, deadline=Deadline(1))


def test_a_deadline_that_has_passed_ends_the_preparation():
    domain = htn.parse_domain(htn.write_domain(LAMPS))
    problem = htn.Problem(objects=OBJECTS, init=frozenset(), tasks=())
    with pytest.raises(PlannerError) as raised:
        htn.solve(domain, problem, deadline=Deadline(0))
    assert raised.value.code is ErrorCode.TIMEOUT
