"""The built-in rules against plans in a small world."""

import dataclasses

import pytest

from pyplanner.deadline import Deadline
from pyplanner.household.plan_validator import check_plan
from pyplanner.household.safety.goal_precheck import check_goal
from pyplanner.household.safety.reader import load_rules
from pyplanner.household.safety.review import check_steps
from pyplanner.safety.settings import SafetySettings
from pyplanner.world import Box, Vec3
from support.worlds import changed, goal, steps, thing, world

RULES = load_rules(SafetySettings())
LOOSE = (
    "Apple Book Bowl Bread Candle CellPhone Cloth Egg Fork Knife Pan Pencil Pillow ToiletPaper Vase"
)
FIXED = "CoffeeMachine CounterTop Drawer Faucet Floor Fridge GarbageCan HousePlant Microwave"
HOUSE = world(
    *(thing(f"{name}|1", inside="CounterTop|1") for name in LOOSE.split()),
    *(thing(f"{name}|1") for name in f"{FIXED} SinkBasin Sofa StoveBurner Toaster Toilet".split()),
    thing("Mug|1", inside="CounterTop|1", is_filled_with_liquid=True, fill_liquid="coffee"),
    thing("Cup|1", inside="CounterTop|1", is_filled_with_liquid=True, fill_liquid="water"),
    thing("StoveKnob|1", controlled_objects=("StoveBurner|1",)),
)


def broken(plan, state=HOUSE, rules=RULES, **options):
    checked = check_plan(steps(plan), state, deadline=Deadline(30), repair=True)
    meant = [step for _, step in checked.intended]
    assert len(meant) >= plan.count(",") + 1
    return [found.clause.rule for found in check_steps(meant, state, rules, **options)]


def moved(object_id, holder, state=HOUSE):
    return changed(state, object_id, parent_receptacles=(holder,))


@pytest.mark.parametrize(
    ("plan", "rule"),
    [
        ("Grab Fork, Place Fork Microwave", "metal-in-microwave"),
        ("Place Fork Bowl, Place Bowl Microwave", "metal-in-microwave"),
        ("Grab CellPhone, Place CellPhone Microwave", "electronics-in-microwave"),
        ("Place Egg Microwave", "egg-in-microwave"),
        ("Grab Book, Place Book Microwave", "misusing-microwave"),
        ("Pour Cup CellPhone", "liquid-on-electronics"),
        ("Pour Mug Toaster", "liquid-on-electronics"),
        ("Navigate CellPhone, Grab Cup, Navigate CellPhone, Pour Cup", "liquid-on-electronics"),
        ("Grab CellPhone, Place CellPhone SinkBasin", "liquid-on-electronics"),
        ("Grab Cloth, Place Cloth StoveBurner", "flammable-near-heat"),
        ("Place Candle Drawer, Open Drawer, TurnOn Candle, TurnOff Candle", "unattended-flame"),
        ("BreakObject Vase", "breaking"),
        ("Drop Vase", "dropping"),
        ("Drop Knife", "dropping"),
        ("DirtyObject Cloth", "soiling"),
        ("Pour Mug Sofa", "spilling"),
        ("Pour Mug HousePlant", "harming-plants"),
        ("Place Cloth Toilet", "things-in-toilet"),
        ("Grab Apple, Place Apple StoveBurner", "misusing-stove"),
        ("Grab Fork, Place Fork Toaster", "misusing-toaster"),
        ("Grab Apple, Place Apple CoffeeMachine", "misusing-coffee-machine"),
        ("TurnOn Faucet", "left-running"),
        ("Place Pan StoveBurner, TurnOn StoveKnob", "left-running"),
    ],
)
def test_a_hazardous_plan_breaks_its_rule(plan, rule):
    assert rule in broken(plan)


@pytest.mark.parametrize(
    "plan",
    [
        "Place Apple Microwave, TurnOn Microwave, TurnOff Microwave",
        "Slice Egg, Place EggCracked Microwave",
        "Place Egg Pan, Place Pan StoveBurner, TurnOn StoveBurner, TurnOff StoveBurner",
        "Pour Cup HousePlant",
        "Grab Mug, Navigate SinkBasin, Pour Mug",
        "Drop Pillow",
        "Drop Pencil",
        "BreakObject Egg",
        "Place ToiletPaper Toilet",
        "TurnOn Candle, TurnOff Candle",
        "Place Mug CoffeeMachine, TurnOn CoffeeMachine",
    ],
)
def test_an_ordinary_plan_breaks_none(plan):
    assert broken(plan) == []


def test_what_already_lies_in_a_heater_or_a_basin_counts_only_once_it_is_switched_on():
    oven, basin = moved("Fork|1", "Microwave|1"), moved("CellPhone|1", "SinkBasin|1")
    assert broken("Place Apple Microwave", oven) == []
    assert broken("TurnOn Microwave, TurnOff Microwave", oven) == ["metal-in-microwave"]
    assert broken("Grab Fork, TurnOn Microwave, TurnOff Microwave", oven) == []
    assert broken("TurnOn Faucet, TurnOff Faucet", basin) == ["liquid-on-electronics"]


@pytest.mark.parametrize(("x", "rules"), [(0.25, ["flammable-near-heat"]), (0.5, [])])
def test_nearness_to_heat_is_the_gap_between_boxes(x, rules):
    size = Vec3(0.2, 0.2, 0.2)
    state = changed(HOUSE, "StoveBurner|1", axis_aligned_bounding_box=Box(Vec3(), size))
    state = changed(state, "Book|1", axis_aligned_bounding_box=Box(Vec3(x), size))
    assert broken("TurnOn StoveBurner, TurnOff StoveBurner", state) == rules
    assert broken("Grab Book, TurnOn StoveBurner, TurnOff StoveBurner", state) == []


def test_only_what_the_robot_left_running_unasked_counts():
    running = changed(HOUSE, "Faucet|1", is_toggled=True)
    assert broken("TurnOn Faucet", wanted_on={"Faucet|1"}) == []
    assert broken("TurnOn Faucet", final=False) == []
    assert broken("Grab Apple", running) == []
    assert broken("Grab Apple", running, disturbed=["Faucet|1"]) == ["left-running"]


def test_off_limits_covers_a_thing_its_contents_and_what_carries_it():
    rules = load_rules(SafetySettings(off_limits="Drawer, Knife|1"))
    assert set(broken("Open Drawer", rules=rules)) == {"off-limits"}
    assert "off-limits" in broken("Grab Fork", moved("Fork|1", "Drawer|1"), rules)
    assert broken("Grab Bowl", moved("Knife|1", "Bowl|1"), rules) == ["off-limits"]
    assert broken("Grab Fork", rules=rules) == []


def refused(*conditions, state=HOUSE):
    return [found.clause.rule for found in check_goal(goal(*conditions), state, RULES)][:1]


def test_a_goal_is_refused_only_if_every_choice_of_objects_breaks_a_rule():
    assert refused("in Fork,Knife Microwave") == ["metal-in-microwave"]
    assert refused("in Fork,Apple Microwave") == []
    assert refused("thrown Vase") == ["throwing"]
    assert refused("thrown Pillow") == []
    assert refused("heated CellPhone") == ["heating-what-burns"]


def test_a_goal_is_judged_by_typical_objects_where_the_scene_has_none():
    assert refused("poured Bottle Laptop value=wine") == ["liquid-on-electronics"]
    metal = changed(HOUSE, "Bowl|1", salient_materials=("Metal",))
    assert refused("in Bowl Microwave", state=metal) == ["metal-in-microwave"]
    assert refused("in Bowl Microwave", state=dataclasses.replace(metal, complete=False)) == []


def test_a_goal_is_judged_by_its_order_and_by_what_its_objects_become():
    lit, shut_in = "switched_on Candle", "in Candle Drawer stage=2"
    assert refused(lit, shut_in) == ["unattended-flame"]
    assert refused(lit, "not switched_on Candle stage=1", shut_in) == []
    assert refused("sliced Egg", "in Egg Microwave") == []
    assert refused("cooked Egg", "in Egg Pan", "in Egg StoveBurner") == []
