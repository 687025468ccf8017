"""What each skill means. These cases hold on every simulator, real Unity included."""

from itertools import pairwise

import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode
from pyplanner.household.actions import unmet_effect
from support.robots import any_simulator, kitchen  # noqa: F401

# ruff: noqa: F811


def farthest(bench, *types):
    return max(bench.world.of_type(*types), key=bench.world.distance).object_id


def run_tap(bench):
    tap = bench.world.tap_of(bench["SinkBasin"]).object_id
    bench.go("TurnOn", tap)


@pytest.mark.parametrize("action", ["Navigate", "Find"])
def test_going_to_a_thing_brings_it_into_view(kitchen, action):
    goal = farthest(kitchen, "Toaster", "GarbageCan", "Microwave")
    assert not kitchen[goal].visible
    kitchen.do(action, goal)
    assert kitchen[goal].visible
    assert kitchen.robot.walked_m > 0


def test_going_to_a_shut_away_thing_ends_at_its_container_and_opens_nothing(kitchen):
    kitchen.do("Navigate", "Egg")
    assert kitchen["Fridge"].visible
    assert not kitchen["Fridge"].is_open
    assert "which is shut" in kitchen.refused("Grab", "Egg")
    kitchen.do("Open", "Fridge")
    assert kitchen.do("Grab", "Egg").held.object_type == "Egg"
    kitchen.do("Close", "Fridge")
    assert not kitchen["Fridge"].is_open


def test_each_further_attempt_stands_somewhere_else(kitchen):
    places = [kitchen.do("Navigate", "Apple", attempt=n).agent.position for n in range(4)]
    assert all(a.ground_distance(b) > 0.2 for a, b in pairwise(places))
    assert kitchen["Apple"].visible


def test_a_skill_does_not_cross_the_room_by_itself(kitchen):
    kitchen.do("Navigate", "Fridge")
    assert "Navigate to it first" in kitchen.refused(
        "TurnOn", farthest(kitchen, "Toaster", "LightSwitch")
    )


def test_a_skill_turns_round_for_what_is_behind_it(kitchen):
    kitchen.do("Navigate", "Apple")
    kitchen.do("RotateRight", degrees=180)
    assert not kitchen["Apple"].visible
    assert kitchen.do("Grab", "Apple").held.object_type == "Apple"


def test_the_hand_holds_one_thing_that_can_be_lifted(kitchen):
    assert "cannot be picked up" in kitchen.refused("Grab", "Fridge")
    assert "not holding" in kitchen.refused("Place", "Apple", "CounterTop")
    kitchen.go("Grab", "Apple")
    assert "already holds Apple" in kitchen.refused("Grab", "Bread")
    assert "not Bread" in kitchen.refused("Drop", "Bread")
    assert kitchen.do("Drop", "Apple").held is None


def test_coffee_is_there_as_soon_as_the_machine_has_been_turned_on(kitchen):
    kitchen.go("Grab", "Mug")
    kitchen.go("Serve", "Mug", "CoffeeMachine")
    kitchen.do("TurnOn", "CoffeeMachine")
    assert kitchen["Mug"].fill_liquid == "coffee"
    kitchen.do("TurnOff", "CoffeeMachine")
    assert not kitchen["CoffeeMachine"].is_toggled


def test_the_microwave_keeps_its_door_and_its_switch_apart(kitchen):
    kitchen.go("Grab", "Potato")
    kitchen.do("Navigate", "Microwave")
    assert "is shut" in kitchen.refused("PutIn", "Potato", "Microwave")
    kitchen.do("Open", "Microwave")
    kitchen.do("PutIn", "Potato", "Microwave")
    assert "Close it first" in kitchen.refused("TurnOn", "Microwave")
    kitchen.do("Close", "Microwave")
    kitchen.do("TurnOn", "Microwave")
    assert (kitchen["Potato"].temperature, kitchen["Potato"].is_cooked) == ("Hot", True)
    assert "Turn it off first" in kitchen.refused("Open", "Microwave")


def test_a_burner_is_lit_through_its_knob(kitchen):
    burner = kitchen["StoveBurner"].object_id
    world = kitchen.go("TurnOn", burner)
    assert [knob.controlled_objects for knob in world.of_type("StoveKnob") if knob.is_toggled] == [
        (burner,)
    ]


def test_what_already_holds_is_left_alone(kitchen):
    kitchen.do("Navigate", "Fridge")
    kitchen.sent.clear()
    kitchen.do("Close", "Fridge")
    kitchen.do("Stand")
    assert kitchen.sent == []


@pytest.mark.parametrize("action", ["Slice", "SliceObject"])
def test_slicing_needs_a_knife(kitchen, action):
    kitchen.do("Navigate", "Apple")
    assert "needs a knife" in kitchen.refused(action, "Apple")
    kitchen.force("PickupObject", "Knife")
    assert len(kitchen.do(action, "Apple").of_type("AppleSliced")) >= 2


def test_an_egg_cracks_without_a_knife_but_not_in_the_hand(kitchen):
    kitchen.go("Open", "Fridge")
    kitchen.do("Grab", "Egg")
    assert "Put it down first" in kitchen.refused("Slice", "Egg")
    kitchen.go("Place", "Egg", "CounterTop")
    assert kitchen.do("Slice", "Egg").of_type("EggCracked")


@pytest.mark.parametrize("action", ["Wash", "CleanObject"])
@pytest.mark.parametrize("in_basin", [True, False])
def test_washing_needs_running_water(kitchen, action, in_basin):
    kitchen.force("DirtyObject", "Mug")
    kitchen.go("Grab", "Mug")
    kitchen.do("Navigate", "SinkBasin")
    if in_basin:
        kitchen.do("Place", "Mug", "SinkBasin")
    assert "running tap" in kitchen.refused(action, "Mug")
    run_tap(kitchen)
    kitchen.do(action, "Mug")
    assert not kitchen["Mug"].is_dirty


def test_water_is_fetched_and_poured(kitchen):
    kitchen.go("Grab", "Mug")
    assert "is empty" in kitchen.refused("Pour", "Mug")
    assert "running tap" in kitchen.refused("Fill", "Mug")
    run_tap(kitchen)
    kitchen.do("Fill", "Mug")
    assert kitchen["Mug"].fill_liquid == "water"
    kitchen.go("Pour", "Mug", "Pot")
    assert (kitchen["Mug"].is_filled_with_liquid, kitchen["Pot"].fill_liquid) == (False, "water")


def test_coffee_is_not_turned_into_water(kitchen):
    kitchen.force("FillObjectWithLiquid", "Mug", fillLiquid="coffee")
    kitchen.go("Grab", "Mug")
    assert "full of coffee" in kitchen.refused("Fill", "Mug")
    kitchen.go("Pour", "Mug", "SinkBasin")
    assert not kitchen["Mug"].is_filled_with_liquid
    assert kitchen["SinkBasin"].visible


@pytest.mark.parametrize("action", ["Sit", "LieOn"])
def test_sitting_is_crouching_at_the_furniture(kitchen, action):
    seat = kitchen.world.of_type("Chair", "Stool")[0].object_id
    world = kitchen.go(action, seat)
    assert not world.agent.is_standing
    assert kitchen[seat].visible
    assert world.distance(kitchen[seat]) < 0.6


def test_the_placement_table_is_kept(kitchen):
    kitchen.go("Grab", "Apple")
    kitchen.do("Navigate", "Toaster")
    assert "allows no Apple in a Toaster" in kitchen.refused("Place", "Apple", "Toaster")


@pytest.mark.parametrize(
    ("action", "obj", "arguments", "flag", "value"),
    [
        ("OpenObject", "Fridge", {"openness": 0.5}, "openness", pytest.approx(0.5, abs=0.02)),
        ("ToggleObjectOn", "Toaster", {}, "is_toggled", True),
        ("PickupObject", "Apple", {}, "is_picked_up", True),
        ("BreakObject", "Mug", {}, "is_broken", True),
        ("CookObject", "Potato", {}, "is_cooked", True),
        ("DirtyObject", "Mug", {}, "is_dirty", True),
        ("FillObjectWithLiquid", "Mug", {"fillLiquid": "wine"}, "fill_liquid", "wine"),
    ],
)
def test_object_actions_of_the_catalogue_are_steps(kitchen, action, obj, arguments, flag, value):
    object_id = kitchen[obj].object_id
    kitchen.go(action, object_id, **arguments)
    assert getattr(kitchen[object_id], flag) == value


def test_only_what_the_scene_flags_can_be_used_up(kitchen):
    # No object in the recordings of AI2-THOR 5.0.0 has the flag. The built-in kitchen's roll does.
    kitchen.do("Navigate", "PaperTowelRoll")
    if kitchen["PaperTowelRoll"].can_be_used_up:
        kitchen.do("UseUpObject", "PaperTowelRoll")
        assert kitchen["PaperTowelRoll"].is_used_up
    else:
        assert "does not apply" in kitchen.refused("UseUpObject", "PaperTowelRoll")


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("MoveLeft", {}),
        ("MoveRight", {"moveMagnitude": 0.5}),
        ("RotateLeft", {}),
        ("RotateRight", {"degrees": 45}),
        ("LookUp", {}),
        ("LookDown", {"degrees": 12.5}),
        ("Teleport", {"rotation": 180, "standing": False}),
    ],
)
def test_moves_of_the_catalogue_meet_their_postconditions(kitchen, action, arguments):
    before, step = kitchen.world, Step(action, arguments=arguments)
    after = kitchen.do(action, **arguments)
    assert unmet_effect(step, before, after) == ""
    assert unmet_effect(step, before, before) != ""


def test_a_teleport_while_looking_up_keeps_the_horizon(kitchen):
    kitchen.do("LookUp")
    assert kitchen.do("Teleport", rotation=90).agent.camera_horizon == pytest.approx(-30, abs=0.1)


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (Step("Fly"), ErrorCode.INVALID_REQUEST),
        (Step("MoveAhead", arguments={"forceAction": True}), ErrorCode.INVALID_REQUEST),
        (Step("Grab", object_id="Mug|0|0|0"), ErrorCode.MISSING_OBJECT),
        (Step("Grab", "Unicorn"), ErrorCode.MISSING_OBJECT),
        (Step("BreakObject", "Apple"), ErrorCode.PRECONDITION),
        (Step("ThrowObject", arguments={"moveMagnitude": 50}), ErrorCode.PRECONDITION),
    ],
)
def test_a_bad_step_never_reaches_the_simulator(kitchen, step, code):
    assert kitchen.run(step).error_code is code
    assert kitchen.sent == []
