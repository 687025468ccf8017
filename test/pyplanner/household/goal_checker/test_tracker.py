import dataclasses

import pytest

from pyplanner.household.goal_checker.tracker import GoalTracker
from support.worlds import changed, goal, thing, world

KITCHEN = world(
    thing("Apple|1", inside="CounterTop|1"),
    thing("Apple|2", inside="CounterTop|2"),
    thing("Mug|1", inside="Bowl|1"),
    thing("Bowl|1", inside="CounterTop|1"),
    *map(thing, ("CounterTop|1", "CounterTop|2", "Fridge|1", "Faucet|1", "Sink|1")),
    thing("Sink|1|SinkBasin"),
)


def verdict(conditions, *changes):
    tracker, state = GoalTracker(goal(*conditions)), KITCHEN
    tracker.observe(state)
    for object_id, fields in changes:
        state = changed(state, object_id, **fields)
        tracker.observe(state)
    return tracker.verdict()


def moved(object_id, receptacle):
    return object_id, {"parent_receptacles": (receptacle,)}


@pytest.mark.parametrize(
    ("conditions", "met"),
    [
        (["in Mug Bowl", "in Bowl CounterTop"], True),
        (["in Mug CounterTop"], True),
        (["in Apple CounterTop count=2"], False),
        (["in Apple CounterTop|1", "in Apple#1 CounterTop|2"], True),
        (["in Apple CounterTop|1", "in Apple#1 CounterTop|1"], False),
        (["not in Apple Fridge every=true"], True),
        (["not in Apple CounterTop"], False),
        (["not open Fridge"], True),
        (["not open Safe"], False),
        (["not held Book every=true"], False),
        (["clean Mug"], True),
        (["washed Mug"], False),
        (["clean Apple"], False),
        (["posture value=crouching"], False),
        ([], False),
    ],
)
def test_what_holds_at_the_start(conditions, met):
    assert verdict(conditions).met is met


def test_conditions_on_one_name_must_hold_of_one_object():
    result = verdict(
        ["heated Apple", "in Apple Fridge"],
        ("Apple|1", {"temperature": "Hot"}),
        moved("Apple|2", "Fridge|1"),
    )
    assert not result.met
    assert [item.holds for item in result.evidence] == [True, False]
    assert result.evidence[1].detail == "Apple|1 is listed in CounterTop|1"


def test_cold_is_latched_until_the_thing_is_heated():
    chill = [("Apple|1", {"temperature": "Cold"}), ("Apple|1", {"temperature": "RoomTemp"})]
    assert verdict(["cooled Apple"], *chill).met
    assert not verdict(["cooled Apple"], *chill, ("Apple|1", {"temperature": "Hot"})).met


def test_washing_needs_the_basin_and_the_tap_at_once():
    into_basin, tap_on = moved("Apple|1", "Sink|1|SinkBasin"), ("Faucet|1", {"is_toggled": True})
    tap_off = ("Faucet|1", {"is_toggled": False})
    assert verdict(["washed Apple", "in Apple Sink"], into_basin, tap_on, tap_off).met
    assert not verdict(["washed Apple"], tap_on, tap_off, into_basin).met


def test_stages_must_be_seen_in_order():
    conditions = ["switched_on Faucet", "not switched_on Faucet stage=1"]
    assert not verdict(conditions).met
    assert not verdict(conditions, ("Faucet|1", {"is_toggled": True})).met
    on_and_off = [("Faucet|1", {"is_toggled": state}) for state in (True, False)]
    assert verdict(conditions, *on_and_off).met


def test_an_earlier_stage_must_last_unless_a_later_one_undoes_it():
    conditions = ["switched_on Faucet", "open Fridge stage=1"]
    both = [("Faucet|1", {"is_toggled": True}), ("Fridge|1", {"is_open": True})]
    assert verdict(conditions, *both).met
    assert not verdict(conditions, *both, ("Faucet|1", {"is_toggled": False})).met


def test_two_pieces_of_one_apple_are_not_two_sliced_apples():
    pieces = [thing(f"Apple|1|AppleSliced_{n}", inside="Bowl|1") for n in (1, 2)]
    state = changed(world(*KITCHEN.objects, *pieces), "Apple|1", is_sliced=True)
    for conditions, met in (
        (["sliced Apple count=2"], False),
        (["sliced Apple count=2", "in Apple Bowl"], True),
        (["in Apple CounterTop|1"], False),
    ):
        tracker = GoalTracker(goal(*conditions))
        tracker.observe(state)
        assert tracker.verdict().met is met, conditions


def test_a_new_epoch_forgets_the_latches():
    tracker = GoalTracker(goal("heated Apple"))
    tracker.observe(changed(KITCHEN, "Apple|1", temperature="Hot"))
    assert tracker.verdict().met
    tracker.observe(dataclasses.replace(KITCHEN, epoch=1))
    assert not tracker.verdict().met


DRAWERS = world(
    *(thing(f"Drawer|{n}") for n in (1, 2)),
    *(thing(f"Fork|{n}", inside="Drawer|1") for n in (1, 2)),
    thing("Mug|1", is_broken=True),
    thing("Mug|2"),
)


def met_in(conditions, *states):
    tracker = GoalTracker(goal(*conditions))
    for state in states:
        tracker.observe(state)
    return tracker.verdict().met


@pytest.mark.parametrize("amounts", ["target_every=true", "target_count=2 count=2"])
def test_each_of_several_places_needs_a_thing_of_its_own(amounts):
    conditions = [f"in Fork Drawer {amounts}"]
    assert not met_in(conditions, DRAWERS)
    assert met_in(conditions, changed(DRAWERS, "Fork|2", parent_receptacles=("Drawer|2",)))


def test_what_is_shattered_counts_against_a_goal_that_nothing_is_broken():
    assert not met_in(["not broken Mug every=true"], DRAWERS)


def test_a_later_stage_is_about_the_objects_of_an_earlier_one():
    conditions = ["held Fork", "in Fork Drawer stage=1"]
    taken = changed(DRAWERS, "Fork|1", is_picked_up=True, parent_receptacles=())
    assert not met_in(conditions, DRAWERS, taken)
    assert met_in(conditions, DRAWERS, taken, DRAWERS)


def test_pouring_beside_a_plant_that_stays_dry_does_not_water_it():
    can = thing("WateringCan|1", is_picked_up=True, is_filled_with_liquid=True, fill_liquid="water")
    before = world(can, thing("HousePlant|1", visible=True))
    spilt = changed(before, "WateringCan|1", is_filled_with_liquid=False)
    conditions = ["poured WateringCan HousePlant"]
    assert not met_in(conditions, before, spilt)
    assert met_in(conditions, before, changed(spilt, "HousePlant|1", is_filled_with_liquid=True))


def test_a_treatment_that_is_asked_for_twice_must_be_seen_twice():
    conditions = ["heated Apple", "cooled Apple stage=1", "heated Apple stage=2"]
    hot, cold = (("Apple|1", {"temperature": name}) for name in ("Hot", "Cold"))
    assert not verdict(conditions, hot, cold).met
    assert verdict(conditions, hot, cold, hot).met
