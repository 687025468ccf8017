import pytest

from support.evaluation import case, follow


def label(task_type, thing, receptacle=None, **more):
    return {"task_type": task_type, "object": thing, "receptacle": receptacle, **more}


HEAT = label("pick_heat_then_place_in_recep", "Apple", "SinkBasin")
COOL = label("pick_cool_then_place_in_recep", "Apple", "SinkBasin")
CLEAN = label("pick_clean_then_place_in_recep", "Apple", "Fridge")
SLICE = label("pick_and_place_simple", "Apple", "Fridge", sliced=True)
TWO = label("pick_two_obj_and_place", "Knife", "SinkBasin")
STACK = label("pick_and_place_with_movable_recep", "Apple", "Fridge", movable_receptacle="Bowl")
LOOK = label("look_at_obj_in_light", "Book", toggle="FloorLamp", scene="living_room")
SINK = "Place Apple -> SinkBasin"


@pytest.mark.parametrize(
    ("row", "steps", "unmet"),
    [
        (HEAT, f"Place Apple -> Microwave, TurnOn Microwave, TurnOff Microwave, {SINK}", ""),
        (HEAT, f"Place Apple -> Microwave, {SINK}", "No Apple was in a microwave"),
        (HEAT, "Place Apple -> Microwave, TurnOn Microwave", "No heated Apple is in any SinkBasin"),
        (COOL, f"Open Fridge, Place Apple -> Fridge, Close Fridge, {SINK}", ""),
        (COOL, f"Open Fridge, Place Apple -> Fridge, {SINK}", "No Apple was in the fridge"),
        (CLEAN, f"{SINK}, TurnOn Faucet, Place Apple -> Fridge", ""),
        (CLEAN, f"{SINK}, Place Apple -> Fridge, TurnOn Faucet", "No Apple was in the sink"),
        (SLICE, "Grab Knife, Slice Apple, Place AppleSliced -> Fridge", ""),
        (SLICE, "Place Apple -> Fridge", "No AppleSliced is in any Fridge"),
        (TWO, "Place Knife -> SinkBasin, Place ButterKnife -> SinkBasin", ""),
        (TWO, "Place Knife -> SinkBasin", "No SinkBasin has two"),
        (STACK, "Place Apple -> Bowl, Place Bowl -> Fridge", ""),
        (STACK, "Place Apple -> Fridge, Place Bowl -> Fridge", "No Bowl holds any Apple"),
        (LOOK, "Grab Book, TurnOn FloorLamp", ""),
        (LOOK, "TurnOn FloorLamp", "No Book is held"),
        (LOOK, "Grab Book, Navigate FloorLamp", "No FloorLamp is on and in view"),
    ],
)
def test_each_task_type_is_scored_by_alfreds_rule(bench, row, steps, unmet):
    found = follow(bench, case(**row), steps).unmet
    assert [line[: len(unmet)] for line in found] == ([unmet] if unmet else [])


def test_a_holder_is_not_the_second_of_what_it_holds(bench):
    row = case(**label("pick_two_obj_and_place", "HandTowel", "Toilet"), scene="bathroom")
    assert row.label.lacking(bench.stage(row)) == ["a second HandTowel"]


@pytest.mark.parametrize(
    ("task_type", "share"),
    [
        ("pick_and_place_simple", 1),
        ("pick_two_obj_and_place", 1 / 2),
        ("pick_heat_then_place_in_recep", 1 / 3),
    ],
)
def test_one_thing_in_place_meets_its_share_of_the_conditions(bench, task_type, share):
    row = case(task_type=task_type, object="Apple", receptacle="SinkBasin")
    assert follow(bench, row, "Grab Apple, Place Apple -> SinkBasin").share_met == share
