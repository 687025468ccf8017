import time
from unittest.mock import Mock

import pytest

from pyplanner import htn
from pyplanner.htn import Flaw
from pyplanner.htn.reader.syntax import MAX_CHARACTERS, MAX_NESTING
from support.greenhouse import DOMAIN, FIG, GOAL, NETWORK, TASKS, edited, fig


def findings(*edits):
    with pytest.raises(htn.ReadError) as raised:
        fig(*edits)
    return raised.value.findings


@pytest.mark.parametrize(
    ("old", "new", "flaw", "position", "advice"),
    [
        ("(tap door)", "(tap dor)", Flaw.UNDECLARED, (6, 10), "Did you mean 'door'?"),
        ("(tap door)", "(tap DOOR)", Flaw.WRONG_CASE, (6, 10), "Write 'door'."),
        ("(tap door)", "(Tap door)", Flaw.WRONG_CASE, (6, 6), "Write 'tap'."),
        ("(tap door)", "(taps door)", Flaw.UNDECLARED, (6, 6), "Did you mean 'tap'?"),
        ("(tap door)", "(tap)", Flaw.ARITY, (6, 5), "Write (tap ?b - bay)."),
        ("(tap door)", "(tap fig)", Flaw.TYPE, (6, 10), "Write (tap ?b - bay)."),
        ("(tap door)", "(tap ?b)", Flaw.UNDECLARED, (6, 10), "Declare the variable"),
        ("- plant", "- Plant", Flaw.WRONG_CASE, (3, 43), "Write 'plant'."),
        ("- plant", "- tree", Flaw.UNDECLARED, (3, 43), "Use one of: object, bay, plant."),
        ("- plant", "- plant door - plant", Flaw.TYPE, (3, 49), "Keep one"),
        ("(repot fig)", "(repot fig door)", Flaw.ARITY, (4, 54), "Write (repot ?p - plant)."),
        ("(repot fig)", "(REPOT fig)", Flaw.WRONG_CASE, (4, 55), "Write 'repot'."),
        ("task2", "task1", Flaw.SYNTAX, (4, 68), "its own label"),
        ("(:init", "(:inti", Flaw.SYNTAX, (5, 3), "Did you mean ':init'?"),
        ("fig window))", "fig window)", Flaw.SYNTAX, (5, 3), "Add the missing ')'."),
        ("fig window))", "fig window)))", Flaw.SYNTAX, (7, 3), "ends at line 6, column 53"),
        ("(define", "```hddl\n(define", Flaw.SYNTAX, (1, 1), "start with '(define'"),
        ("(problem", "(domain", Flaw.SYNTAX, (1, 9), "which file is which"),
        ("(:domain greenhouse)", "", Flaw.SYNTAX, (1, 1), "Add (:domain greenhouse)."),
        ("(tap door)", "(tap door) (not (tap door))", Flaw.SYNTAX, (6, 16), "Keep one"),
        (GOAL, GOAL + GOAL, Flaw.SYNTAX, (7, 45), "Merge"),
    ],
)
def test_a_fault_has_a_kind_a_place_and_a_suggestion(old, new, flaw, position, advice):
    (finding,) = findings((old, new))
    assert (finding.flaw, finding.position) == (flaw, position)
    assert advice in finding.suggestion
    assert str(finding).startswith("problem:{}:{}: ".format(*position))


def test_all_wrong_names_are_reported_at_once_in_file_order():
    found = findings(("(watered fig)", "(wet fig)"), ("(repot fig)", "(repot Fig)"))
    assert [finding.position.line for finding in found] == [4, 7]


@pytest.mark.parametrize(
    ("old", "new", "feature"),
    [
        ("- plant", "- (either plant bay)", "an object of 'either' type"),
        ("(tap door)", "(at 5 (tap door))", "timed initial literals"),
        ("(watered fig)", "(= (height fig) 3)", "numeric fluents"),
        (GOAL, GOAL + "(:constraints (always (tap door)))", "trajectory constraints"),
    ],
)
def test_a_feature_outside_the_language_is_named(old, new, feature):
    (finding,) = findings((old, new))
    assert finding.flaw is Flaw.UNSUPPORTED
    assert feature in finding.message


@pytest.mark.parametrize("ordering", ["(< task2 task1)", "(and (task2 < task1))"])
def test_an_ordering_that_leaves_one_order_is_followed(ordering):
    problem = fig((NETWORK, f"(:htn :tasks (and {TASKS}) :ordering {ordering} :constraints ())"))
    assert problem.tasks == (("water", "fig"), ("repot", "fig"))


def test_an_ordering_cycle_is_refused():
    (finding,) = findings((f"{TASKS})", f"{TASKS}) :ordering (< task2 task1)"))
    assert "cycle" in finding.message


def test_sections_may_come_in_any_order_and_labels_may_be_left_out():
    assert fig((NETWORK, ""), (GOAL, GOAL + NETWORK), (TASKS, "(repot fig) (water fig)")) == fig()


def test_pddl_names_take_their_declared_spelling():
    shouted = edited(FIG, ("(tap door)", "(TAP Door)"), ("- plant", "- PLANT"))
    assert htn.parse_problem(shouted, DOMAIN, ignore_case=True) == fig()


def test_another_domain_name_is_only_a_warning():
    (warning,) = fig(("greenhouse", "orchard")).warnings
    assert (warning.position, warning.suggestion) == ((2, 12), "Write 'greenhouse'.")


@pytest.mark.parametrize("text", ["(" * 1_000_000, FIG + " " * MAX_CHARACTERS], ids=["deep", "big"])
def test_size_and_nesting_past_the_limit_are_refused_quickly(text):
    started = time.process_time()
    with pytest.raises(htn.ReadError, match="limit") as raised:
        htn.parse_problem(text, DOMAIN)
    assert raised.value.findings[0].flaw is Flaw.TOO_LARGE
    assert time.process_time() - started < 0.5


def test_nesting_up_to_the_limit_is_solved():
    depth = MAX_NESTING - 4
    problem = fig(("(watered fig)", "(or " * depth + "(watered fig)" + ")" * depth))
    assert ("watered", "fig") in htn.validate(DOMAIN, problem, htn.solve(DOMAIN, problem))


def test_the_goal_and_the_tasks_can_be_skipped_unread():
    text = edited(FIG, ("(watered fig)", "(> (height fig) 3)"), ("(repot fig)", "(uproot fig)"))
    problem = htn.parse_problem(text, DOMAIN, state_only=True)
    assert (problem.init, problem.tasks, problem.goal) == (fig().init, None, htn.all_of([]))


def test_a_metric_that_is_not_followed_is_a_warning():
    assert not fig((GOAL, GOAL + "(:metric minimize (total-time))")).warnings
    (warning,) = fig((GOAL, GOAL + "(:metric maximize (total-cost))")).warnings
    assert "ignored" in warning.message


def test_a_formula_is_read_in_any_case_and_a_misspelt_name_gets_a_suggestion():
    objects = fig().objects
    goal = htn.parse_condition("(AND (Watered FIG) (not (tap door)))", DOMAIN, objects)
    assert htn.write_condition(goal) == "(and (watered fig) (not (tap door)))"
    with pytest.raises(htn.ReadError, match=r"goal:1:10: .*Did you mean 'fig'"):
        htn.parse_condition("(watered FIGG)", DOMAIN, objects)


@pytest.mark.parametrize(
    ("cost", "value", "source"), [("-2", "2", "domain"), ("2", "-.5", "problem")]
)
def test_a_negative_cost_is_refused_as_that(cost, value, source):
    domain = f"""(define (domain d) (:functions (toll))
        (:action pay :effect (increase (total-cost) {cost})))"""
    problem = f"(define (problem p) (:domain d) (:init (= (toll) {value})))"
    with pytest.raises(htn.ReadError, match=f"^{source}:.*expected .* that is not negative"):
        htn.parse_problem(problem, htn.parse_domain(domain))


@pytest.mark.parametrize("filler", ["word ", "\n", "()"])
def test_the_deadline_is_checked_within_one_long_list(filler):
    deadline = Mock(**{"check.side_effect": [None, None, TimeoutError]})
    with pytest.raises(TimeoutError):
        htn.parse_problem(f"({filler * 5000})", DOMAIN, deadline=deadline)
