import pytest

from pyplanner.core.steps import Step
from pyplanner.household.actions import catalogue, unmet_effect
from pyplanner.world import Agent, Vec3, WorldObject, WorldState


def state(at=(0, 0), yaw=90, horizon=0, standing=True, **mug):
    """By default the robot faces +x and holds a mug."""
    agent = Agent(Vec3(at[0], 0.9, at[1]), Vec3(y=yaw), horizon, standing)
    fields = {"is_picked_up": True, "rotation": Vec3(y=90)} | mug
    return WorldState((WorldObject("mug", "Mug", **fields),), agent)


FORCE = {"moveMagnitude": 50}
INCH = {"moveMagnitude": 0.1}
MOVED, TOO_FAR = state(position=Vec3(x=0.1)), state(position=Vec3(x=0.3))
POSE = {"x": 1, "y": 0.9, "z": 2, "rotation": {"y": 0}, "horizon": -30, "standing": False}

# An action, its arguments, a state that meets its postcondition, and one that misses it.
CASES = [
    ("MoveAhead", {}, state(at=(0.25, 0)), state(at=(0, 0.25))),
    ("MoveBack", {"moveMagnitude": 0.6}, state(at=(-0.5, 0)), state(at=(-0.25, 0))),
    ("MoveLeft", {}, state(at=(0, 0.25)), state(at=(0, -0.25))),
    ("MoveRight", {}, state(at=(0, -0.25)), state(at=(0, 0.25))),
    ("RotateLeft", {}, state(yaw=359.99), state(yaw=180)),
    ("RotateRight", {"degrees": 10}, state(yaw=100), state(yaw=80)),
    ("LookUp", {}, state(horizon=-30), state(horizon=30)),
    ("LookDown", {}, state(horizon=30.00001), state(horizon=60)),
    ("Teleport", {"rotation": 180}, state(yaw=180), state(yaw=180, at=(1, 0))),
    ("TeleportFull", POSE, state((1, 2), 0, -30, False), state((1, 2), 0, -30, True)),
    ("TeleportFull", POSE, state((1, 2), 0, -30, False), state((1, 2), 0, 0, False)),
    *(
        (f"MoveHeldObject{way}", INCH, MOVED, TOO_FAR)
        for way in ("Ahead", "Back", "Left", "Right", "Up", "Down")
    ),
    ("MoveHeldObject", {"ahead": 0.06, "up": 0.08}, MOVED, state(is_picked_up=False)),
    ("RotateHeldObject", {"roll": 45}, state(rotation=Vec3(0, 90, 45)), state(is_picked_up=False)),
    (
        "RotateHeldObject",
        {"rotation": {"x": 180, "y": 0, "z": 0}},
        state(rotation=Vec3(0, 270, 180)),
        state(rotation=Vec3(90, 90, 0)),
    ),
    ("PushObject", FORCE, MOVED, state(at=(1, 1))),
    ("PullObject", FORCE, state(is_moving=True), state(at=(1, 1))),
    ("DirectionalPush", FORCE | {"pushAngle": 90}, MOVED, state(at=(1, 1))),
    ("TouchThenApplyForce", {}, MOVED, state(at=(1, 1))),
    ("OpenObject", {"openness": 0.5}, state(openness=0.5), state(openness=1.0)),
]


@pytest.mark.parametrize(("action", "arguments", "met", "missed"), CASES, ids=lambda v: str(v)[:20])
def test_a_postcondition_tells_its_effect_from_any_other(action, arguments, met, missed):
    step = Step(action, object_id="" if "Touch" in action else "mug", arguments=arguments)
    assert unmet_effect(step, state(), met) == ""
    assert unmet_effect(step, state(), missed) != ""
    assert unmet_effect(step, state(), state()) != ""


def test_every_action_outside_the_domain_has_a_case():
    assert {action.name for action in catalogue() if action.check} <= {case[0] for case in CASES}


def test_a_move_that_the_grid_snapped_back_is_no_move():
    assert unmet_effect(Step("MoveAhead", arguments=INCH), state(), state()) == (
        "The robot did not move."
    )
