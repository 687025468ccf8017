from dataclasses import replace

import pytest

from pyplanner import htn
from pyplanner.errors import PlannerError
from support.greenhouse import DOMAIN, edited, fig

PROBLEM = replace(fig(), tasks=(("repot", "fig"),), goal=htn.all_of([("repotted", "fig")]))
PLAN = """==>
7 roll door aisle
5 roll aisle window
3 change-pot fig window
root 0
0 repot fig -> repot-in-place 1 3
1 go window -> through-a-neighbour 4 5
4 go aisle -> through-a-neighbour 6 7
6 go door -> already-there
<==
"""


def test_a_plan_is_read_from_a_log_and_is_the_one_that_the_search_finds():
    plan = htn.parse_plan(f"searching...\n{PLAN}done\n")
    assert ("repotted", "fig") in htn.validate(DOMAIN, PROBLEM, plan)
    assert htn.write_plan(plan) == htn.write_plan(htn.solve(DOMAIN, PROBLEM))


@pytest.mark.parametrize(
    ("edits", "change", "words"),
    [
        ([], {"tasks": (("water", "fig"),)}, "not the problem's"),
        ([], {"goal": htn.all_of([("watered", "fig")])}, r"ends without \(watered fig\)"),
        ([], {"init": PROBLEM.init - {("cart-at", "door")}}, "already-there does not apply"),
        ([("repot-in-place", "magic")], {}, "no method 'magic'"),
        ([("change-pot", "pour")], {}, "do not match the method"),
        ([("roll door aisle", "roll window aisle")], {}, "do not match the method"),
    ],
)
def test_a_wrong_plan_is_rejected_with_its_reason(edits, change, words):
    with pytest.raises(PlannerError, match=words):
        htn.validate(DOMAIN, replace(PROBLEM, **change), htn.parse_plan(edited(PLAN, *edits)))


def test_variables_that_only_a_precondition_names_are_not_tried_in_every_combination():
    domain = htn.parse_domain("""
      (define (domain d) (:predicates (last ?x)) (:task look)
        (:method m :parameters (?a ?b ?c ?d ?e ?f) :task (look)
          :precondition (and (last ?a) (last ?b) (last ?c) (last ?d) (last ?e) (last ?f))))""")
    objects = {f"o{number}": "object" for number in range(100)}
    problem = htn.Problem(objects=objects, init=frozenset({("last", "o99")}), tasks=(("look",),))
    assert htn.validate(domain, problem, htn.solve(domain, problem)) == problem.init


def test_replay_names_the_step_that_cannot_run():
    actions = [("roll", "door", "aisle"), ("fill", "aisle")]
    with pytest.raises(PlannerError, match=r"step 2, \(fill aisle\), needs \(tap aisle\)"):
        htn.replay(DOMAIN, PROBLEM, actions)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("==>", "", "no line reads"),
        ("root 0", "", "'root'"),
        ("already-there", "already-there 0", "used twice"),
        ("6 go door -> already-there", "", "task 6 is missing"),
        ("root 0", "9 fill door\nroot 0", "not those of the decomposition"),
        ("7 roll", "seven roll", "expected a new number"),
    ],
)
def test_a_malformed_plan_is_refused(old, new, words):
    with pytest.raises(htn.ReadError, match=words):
        htn.parse_plan(edited(PLAN, (old, new)))


def test_a_total_order_allows_no_other():
    plan = htn.parse_plan(edited(PLAN, ("neighbour 4 5", "neighbour 5 4")))
    with pytest.raises(PlannerError, match="not in the order of its decomposition"):
        htn.validate(DOMAIN, PROBLEM, plan)
