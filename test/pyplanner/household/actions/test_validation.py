import dataclasses
import json
import math
from pathlib import Path

import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.actions import catalogue, lookup, validate
from pyplanner.household.skills import Skill
from pyplanner.world import WorldObject, WorldState

MUG = "Mug|+01.00|+00.90|-00.50"
WORLD = WorldState((WorldObject(MUG, "Mug"),))
POINT = {"x": 1, "y": 0.9, "z": 0.25}
POSE = {"rotation": 90, "horizon": 0, "standing": True}


def test_every_action_has_one_postcondition_and_names_real_flags():
    flags = {field.name for field in dataclasses.fields(WorldObject)}
    for action in catalogue():
        assert bool(action.model) != bool(action.check), action.name
        assert set(action.needs) <= flags
        assert bool(action.needs) == (action.subject in ("object", "target"))
        assert all(not a.unmet(a.default) for a in action.arguments if a.default is not None)
        assert json.loads(json.dumps(action.to_dict()))["name"] == action.name


def test_names_match_whatever_their_case_and_skills_are_not_actions():
    assert lookup("move_ahead").name == "MoveAhead"
    assert lookup("DropHeldObject").name == "DropHandObject"
    assert [skill for skill in Skill if lookup(skill.value)] == []


@pytest.mark.parametrize(
    "step",
    [
        Step("put in", "Mug", "Sink"),
        Step("Navigate", object_id=MUG, arguments={"attempt": 2}),
        Step("Drop"),
        Step("LookDown", arguments={"degrees": 12.3}),
        Step("Teleport"),
        Step("TeleportFull", arguments=POINT | POSE),
        Step("TeleportFull", arguments=POSE | {"position": POINT, "rotation": {"x": 0, "y": 90}}),
        Step("RotateHeldObject", arguments={"pitch": 90}),
        Step("PutObject", target_id=MUG, arguments={"placeStationary": False}),
    ],
    ids=str,
)
def test_good_steps_pass(step):
    assert validate(step, WORLD) is None


@pytest.mark.parametrize(
    ("action", "arguments", "said"),
    [
        ("MoveAhed", {}, "Did you mean 'MoveAhead'?"),
        ("Grabb", {}, "Did you mean 'Grab'?"),
        ("", {}, "Unknown action"),
        ("SetObjectPoses", {}, "Unknown action"),
        ("MoveAhead", {"forceAction": True}, "never forced"),
        ("Grab", {"forceAction": True}, "never forced"),
        ("OpenObject", {"objectId": MUG}, "as the step's object_id"),
        ("MoveAhead", {"movemagnitud": 1}, "Did you mean 'moveMagnitude'?"),
        ("Crouch", {"depth": 1}, "It takes none."),
        ("MoveAhead", {"moveMagnitude": 0}, "more than 0"),
        ("MoveAhead", {"moveMagnitude": "1"}, "must be a number"),
        ("MoveAhead", {"moveMagnitude": True}, "must be a number"),
        ("MoveAhead", {"moveMagnitude": math.nan}, "must be a number"),
        ("MoveAhead", {"moveMagnitude": 10**400}, "must be a number"),
        ("LookUp", {"degrees": 0.25}, "a multiple of 0.1"),
        ("Navigate", {"attempt": 1.5}, "a whole number"),
        ("Navigate", {"attempt": -1}, "at least 0"),
        ("Teleport", {"horizon": 61}, "at most 60"),
        ("Teleport", {"standing": 1}, "true or false"),
        ("Teleport", {"position": {"x": 1, "z": 2}}, "x, y and z"),
        ("Teleport", {"rotation": {"x": 5, "y": 0}}, "0 for x and z"),
        ("Teleport", {"x": 1}, "also needs y and z"),
        ("Teleport", {"x": 1, "position": POINT}, "not both"),
        ("TeleportFull", POSE, "either position or x, y, z"),
        ("TeleportFull", POINT, "needs rotation and horizon and standing"),
        ("FillObjectWithLiquid", {"fillLiquid": ["tea"]}, "one of water, coffee, wine"),
        ("BreakObject", {}, "needs an object"),
        ("Place", {}, "needs a target"),
    ],
)
def test_bad_steps_are_rejected_with_the_cause(action, arguments, said):
    with pytest.raises(PlannerError) as raised:
        validate(Step(action, arguments=arguments), WORLD)
    assert raised.value.code is ErrorCode.INVALID_REQUEST
    assert said in raised.value.message
    assert len(raised.value.message) < 200


@pytest.mark.parametrize("field", ["object_id", "target_id"])
def test_an_id_that_is_not_in_the_scene_is_rejected_with_the_nearest(field):
    with pytest.raises(PlannerError) as raised:
        validate(Step("Place", "Mug", "Sink", **{field: "Mug|+01.00|+00.90|+00.50"}), WORLD)
    assert raised.value.code is ErrorCode.MISSING_OBJECT
    assert f"Did you mean {MUG!r}" in raised.value.message


def test_the_manual_lists_every_skill_action_and_argument():
    manual = (Path(__file__).parents[4] / "docs" / "actions.md").read_text(encoding="utf-8")
    names = [skill.value for skill in Skill] + [action.name for action in catalogue()]
    assert [name for name in names if f"`{name}`" not in manual] == []
    assert [
        a.name for action in catalogue() for a in action.arguments if a.name not in manual
    ] == []
