import pytest

from pyplanner import htn
from pyplanner.htn import Flaw
from pyplanner.htn.reader.domain import MAX_TYPES
from support.greenhouse import HDDL, edited


@pytest.mark.parametrize(
    ("old", "new", "flaw", "words"),
    [
        ("(t1 (go ?b))", "(t1 (go ?c))", Flaw.UNDECLARED, "variable '?c'"),
        ("(t1 (go ?b))", "(t1 (go ?p))", Flaw.TYPE, "needs bay"),
        (":task (go ?to)", ":task (fill ?to)", Flaw.TYPE, "is an action"),
        (":task (go ?to)", "", Flaw.SYNTAX, "has no task"),
        ("(:action fill", "(:action water", Flaw.SYNTAX, "declared twice"),
        ("(?p - plant ?b - bay)", "(?p - plant ?p - bay)", Flaw.SYNTAX, "declared twice"),
        (":effect (can-full)", ":effects (can-full)", Flaw.SYNTAX, "Did you mean ':effect'?"),
        (":effect (can-full)", ":effect", Flaw.SYNTAX, "has no value"),
        (":effect (can-full)", ":effect (increase (cost) 1)", Flaw.UNSUPPORTED, "numeric fluents"),
        ("(:action fill", "(:process fill", Flaw.UNSUPPORTED, "processes"),
        ("(:task water", "(:functions (f) - bay) (:task water", Flaw.UNSUPPORTED, "object fluents"),
        ("(:task go", "(:task go :effect (can-full)", Flaw.UNSUPPORTED, "on a compound task"),
        (
            "(:types",
            f"(:types {' '.join(f't{n}' for n in range(MAX_TYPES))}",
            Flaw.TOO_LARGE,
            "types",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_named(old, new, flaw, words):
    with pytest.raises(htn.ReadError) as raised:
        htn.parse_domain(edited(HDDL.text, (old, new)))
    assert raised.value.findings[0].flaw is flaw
    assert words in str(raised.value)


def test_a_type_may_have_several_parents_that_are_declared_by_use():
    domain = htn.parse_domain("(define (domain d) (:types mug - cup mug - gift cup - vessel))")
    assert domain.supertypes["mug"] == {"mug", "cup", "gift", "vessel", "object"}


def test_a_hyphen_or_a_variable_may_hug_its_neighbour():
    spaced = htn.parse_domain(HDDL.text)
    tight = htn.parse_domain(HDDL.text.replace("- bay", "-bay").replace("(tap ?", "(tap?"))
    assert htn.write_domain(tight) == htn.write_domain(spaced)


def test_either_takes_the_objects_of_each_type():
    domain = htn.parse_domain(
        """(define (domain d) (:types cup bowl fork) (:predicates (full ?x - (either cup bowl)))
        (:task pour) (:method m :parameters (?x) :task (pour) :ordered-subtasks (fill ?x))
        (:action fill :parameters (?x - (either cup bowl)) :effect (full ?x)))"""
    )
    text = "(define (problem p) (:domain d) (:objects f - fork b - bowl) (:htn :tasks (pour)) {})"
    assert htn.solve(domain, htn.parse_problem(text.format(""), domain)).actions == (("fill", "b"),)
    with pytest.raises(htn.ReadError, match=r"needs \(either cup bowl\)"):
        htn.parse_problem(text.format("(:init (full f))"), domain)
