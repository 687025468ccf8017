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
        (":effect (can-full)", ":effect (increase (cost) 1)", Flaw.UNSUPPORTED, "action costs"),
        ("(:action fill", "(:durative-action fill", Flaw.UNSUPPORTED, "durative actions"),
        ("(:task water", "(:functions (cost)) (:task water", Flaw.UNSUPPORTED, "numeric fluents"),
        ("(:task go", "(:task go :effect (can-full)", Flaw.UNSUPPORTED, "on a compound task"),
        (":ordered-subtasks", ":subtasks", Flaw.UNSUPPORTED, "partially ordered"),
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
