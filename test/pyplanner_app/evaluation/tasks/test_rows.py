import functools

import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import PlannerError
from pyplanner_app.evaluation.tasks import Failure
from support.evaluation import case

SIMPLE = {"task_type": "pick_and_place_simple", "object": "Apple", "receptacle": "Fridge"}


def test_short_forms_and_a_users_own_columns():
    row = case(
        failure="turn_on",
        expected_objects="coffee machine; mug",
        reference="Grab Mug; Place Mug -> CoffeeMachine",
        room="Living Room",
        owner="lab",
    )
    assert row.failure == Failure("TurnOn")
    assert row.expected_objects == ("CoffeeMachine", "Mug")
    assert row.reference == (Step("Grab", "Mug"), Step("Place", "Mug", "CoffeeMachine"))
    assert (row.id, row.built_in_room, row.tags) == ("1", "living_room", {"owner": "lab"})


def test_only_alfreds_rows_bring_rules():
    assert case(**SIMPLE).rules == {"placement": "free", "safety": "warn", "substitute": "allow"}
    assert case().rules == {}


def test_after_slicing_an_outline_means_the_pieces():
    plan = [["SliceObject", "apple"], ["PickupObject", "apple"], ["PutObject", "apple", "fridge"]]
    assert case(**SIMPLE, reference_plan=plan).reference == (
        Step("Slice", "Apple"),
        Step("Grab", "AppleSliced"),
        Step("Place", "AppleSliced", "Fridge"),
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"gaol": []}, "unknown key 'gaol'. Did you mean 'goal'"),
        ({"goal": [{"predicate": "held", "object": "Aple"}]}, "Did you mean 'Apple'"),
        ({"instruction": "x" * 2001}, "2001 characters; the limit is 2000"),
        ({"instruction": ["Sit"]}, "instruction must be text"),
        ({"reference": "Wait;" * 5000}, "5000 steps; the limit is"),
        ({"extra": functools.reduce(lambda x, _: [x], range(70), [])}, "nested deeper than 64"),
        ({**SIMPLE, "receptacle": None}, "needs its 'receptacle'"),
        ({**SIMPLE, "task_type": "pick_and_place"}, "Did you mean 'pick_and_place_simple'"),
        ({**SIMPLE, "final_state": [{"objectType": "Mug"}]}, "a row has one label"),
        ({"final_state": [{"isOpen": True}]}, "needs an objectType"),
        ({"failure": {"action": "Garb"}}, "'Garb' is none. Did you mean 'Grab'"),
        ({"setup": [{"predicate": "cooked", "object": "Egg"}]}, "a set-up can bring about"),
        ({"setup": {"object_poses": [["Mug", 1, 2]]}}, "each of object_poses is"),
        ({"setup": {"agent": {"x": "left"}}}, "the agent's pose needs numbers"),
        ({"reference_plan": [["Fly", "mug"]]}, "reference_plan cannot hold"),
    ],
)
def test_a_bad_row_is_refused_with_its_place_and_cause(row, message):
    with pytest.raises(PlannerError, match=f"^rows, line 1: .*{message}"):
        case(**row)
