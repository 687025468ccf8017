import pytest

from pyplanner.errors import PlannerError
from pyplanner.goals import condition_from_dict, condition_to_dict, describe_goal, goal_from_data
from support.worlds import goal

SENTENCES = {
    "2 apples are cooled and the 2 apples are in a bowl": (
        "cooled Apple count=2",
        "in apple Bowl",
    ),
    "a mug is filled with coffee; then the mug is on a dining table or side table": (
        "filled Mug value=coffee",
        "in Mug DiningTable,SideTable stage=1",
    ),
    "every light switch is off": ("not switched_on LightSwitch every=true",),
    "an egg is cracked and another egg is held": ("sliced Egg", "held Egg#1"),
    "the fridge is closed and the robot is crouching": (
        "not open Fridge|1",
        "posture value=crouching approximates=sit",
    ),
}


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_goal_prints_as_english_and_survives_its_record(sentence):
    conditions = goal(*SENTENCES[sentence])
    assert describe_goal(conditions) == sentence
    assert tuple(condition_from_dict(condition_to_dict(c)) for c in conditions) == conditions


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"predicate": "opn", "object": "Fridge"}, "Did you mean 'open'"),
        ({"predicate": "in", "object": "Mug"}, "needs a target"),
        ({"predicate": "held"}, "needs an object"),
        ({"predicate": "filled", "object": "Mug", "value": "tea"}, "water, coffee, wine"),
        ({"predicate": "held", "object": "Mug", "count": "many"}, "whole number"),
        ({"predicate": "held", "objct": "Mug"}, "Did you mean 'object'"),
        ("held", "expected a mapping"),
    ],
)
def test_a_bad_condition_says_what_is_wrong(record, message):
    with pytest.raises(PlannerError, match=message):
        goal_from_data([record])
