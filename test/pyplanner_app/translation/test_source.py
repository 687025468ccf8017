import pytest

from pyplanner import htn
from pyplanner.errors import PlannerError
from pyplanner_app.translation.differences import differences
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.source import make_source
from support.greenhouse import DOMAIN, FOLDER, GOAL, HDDL, PDDL, edited, fig


def convert(*edits, target=DOMAIN):
    text = edited((FOLDER / "p02.pddl").read_text(), *edits)
    problem = htn.parse_problem(text, PDDL.content, ignore_case=True)
    return make_source(PDDL, Document("p02.pddl", text, problem), target).expected


def test_predicates_that_are_types_in_hddl_become_types():
    expected, right = convert(("(bay door)", "(BAY DOOR)")), fig()
    assert (expected.objects, expected.init, expected.goal) == (
        right.objects,
        right.init,
        right.goal,
    )


def test_names_take_the_hddl_domains_spelling():
    target = htn.parse_domain(HDDL.text.replace("cart-at", "Cart_At").replace("bay", "Bay"))
    expected = convert(target=target)
    assert ("Cart_At", "door") in expected.init
    assert expected.objects["door"] == "Bay"


def test_a_type_predicate_in_the_goal_is_decided_at_once():
    assert not differences(
        fig(), convert(("(watered fig)", "(watered fig) (plant fig)")), DOMAIN, ""
    )


def test_quantified_goals_compare_up_to_variable_names_and_order():
    ours = fig((GOAL, "(:goal (forall (?a - plant) (or (watered ?a) (repotted ?a))))"))
    same = fig((GOAL, "(:goal (forall (?b - plant) (or (repotted ?b) (watered ?b))))"))
    weaker = fig((GOAL, "(:goal (exists (?a - plant) (or (watered ?a) (repotted ?a))))"))
    assert not differences(ours, same, DOMAIN, "")
    assert differences(weaker, same, DOMAIN, "")


@pytest.mark.parametrize(
    ("edits", "rename", "words"),
    [
        ([("(plant fig)", "")], "", "needs 'fig' to be of type plant"),
        ([("(plant fig)", "(plant fig) (bay fig)")], "", "'fig' is bay and plant"),
        ([], "watered", "no predicate 'watered'"),
    ],
)
def test_a_source_that_the_hddl_domain_cannot_express_is_refused(edits, rename, words):
    target = htn.parse_domain(HDDL.text.replace(rename, "moist")) if rename else DOMAIN
    with pytest.raises(PlannerError, match=words):
        convert(*edits, target=target)
