import pytest

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.household.names import match_name
from pyplanner.household.plan_validator import check_plan
from pyplanner.household.world_from_text import world_from_text
from support.worlds import names, steps, thing, world

KITCHEN = world(
    *(thing(name, inside="CounterTop|1") for name in ("Apple|1", "Apple|2", "Potato|1", "Knife|1")),
    thing("Mug|1", inside="Cabinet|2"),
    thing("Cabinet|1"),
    thing("Cabinet|2", x=5.0),
    *map(thing, ("CounterTop|1", "Fridge|1", "Microwave|1", "Faucet|1", "Sink|1|SinkBasin")),
    *map(thing, ("Sink|1", "DiningTable|1", "SideTable|1", "DeskLamp|1")),
)


def check(plan, **options):
    plan = steps(plan) if isinstance(plan, str) else plan
    return check_plan(plan, KITCHEN, deadline=Deadline(30), **options)


@pytest.mark.parametrize(
    ("name", "types", "tie"),
    [
        ("Apple", ("Apple",), False),
        ("counter_top", ("CounterTop",), False),
        ("Apple_1", ("Apple",), False),
        ("icebox", ("Fridge",), False),
        ("counter", ("CounterTop",), False),
        ("the big red apple", ("Apple",), False),
        ("table", ("DiningTable", "SideTable"), True),
        ("Pot", (), False),
        ("Desk", (), False),
        ("", (), False),
    ],
)
def test_names(name, types, tie):
    match = match_name(name, KITCHEN.by_type, lambda word: ["Fridge"] * (word == "icebox"))
    assert (match.types, match.tie) == (types, tie)


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        ("Grab Apple", "Step 1 (Grab Apple): The robot is not at the apple."),
        ("Find Mug, Grab Mug", "Step 2 (Grab Mug): The cabinet is closed."),
        ("Find Apple, Grab Apple, Find Knife, Grab Knife", "Step 4 (Grab Knife): The hand is not"),
        ("Find Fridge, Grab Fridge", "Step 2 (Grab Fridge): The fridge cannot be picked up."),
        ("Find Apple, Slice Apple", "Step 2 (Slice Apple): The robot is not holding the knife."),
        ("Find Pot", "Step 1 (Find Pot): The scene has no 'Pot'."),
        ("Find table", "Step 1 (Find table): 'table' could be DiningTable or SideTable"),
        ("Juggle Apple", "Step 1 (Juggle Apple): Unknown action 'Juggle'."),
        ("Grab", "Step 1 (Grab): It names no object."),
        ("Find Apple|9", "Step 1 (Find Apple|9): The scene has no object with the id"),
    ],
)
def test_a_fault_names_the_step_and_what_it_lacks(plan, fault):
    assert check(plan).faults[0].message.startswith(fault)


@pytest.mark.parametrize(
    ("plan", "repaired"),
    [
        ("grab mug", "Navigate Cabinet, Open Cabinet, Grab Mug"),
        (
            "Grab Apple, PutIn Apple Fridge",
            "Navigate Apple, Grab Apple, Navigate Fridge, Open Fridge, Place Apple Fridge",
        ),
        (
            "Grab Apple, Grab Knife",
            "Navigate Apple, Grab Apple, Place Apple CounterTop, Navigate Knife, Grab Knife",
        ),
        (
            "Grab Apple, Grab Apple|1, Place Sink",
            "Navigate Apple, Grab Apple, Navigate SinkBasin, Place Apple SinkBasin",
        ),
        ("TurnOn Sink, TurnOn Faucet", "Navigate Faucet, TurnOn Faucet"),
    ],
)
def test_repair_mends_what_is_mechanical_and_records_it(plan, repaired):
    checked = check(plan, repair=True)
    assert not checked.faults
    assert names(checked.steps) == repaired
    assert checked.edits
    assert not check(checked.steps).faults


def test_repair_does_not_make_the_impossible_pass():
    assert "cannot be put" in check("Place Knife Fridge", repair=True).faults[0].message


def test_the_cabinet_that_is_opened_is_the_one_that_hides_the_mug():
    checked = check("Navigate Cabinet, Open Cabinet, Grab Mug")
    assert not checked.faults
    assert checked.steps[1].object_id == "Cabinet|2"


def test_after_one_apple_is_delivered_the_name_means_the_other():
    checked = check("Grab Apple, Place Apple DiningTable, Find Apple, Grab Apple", repair=True)
    assert [s.object_id for s in checked.steps if s.action == "Grab"] == ["Apple|1", "Apple|2"]


def test_after_slicing_the_name_means_a_slice():
    checked = check("Slice Potato, Grab Potato", repair=True)
    assert checked.steps[-1].object == "PotatoSliced"


def test_a_forced_action_never_passes():
    forced = Step("OpenObject", "Fridge", arguments={"forceAction": True})
    assert "never forced" in check([forced], repair=True).faults[0].message


def test_an_observation_gives_places_and_states():
    text = "The fridge is open. An egg is in the fridge. You are holding a mug. There is no pan."
    state = world_from_text(text, ["coffee_machine", "Sink", "Toothbrush"])
    assert set(state.by_type) == {
        *("CoffeeMachine", "Sink", "Faucet", "Toothbrush", "Fridge", "Egg", "Mug")
    }
    (egg,), (fridge,) = state.of_type("Egg"), state.of_type("Fridge")
    assert fridge.is_open
    assert state.is_in(egg, fridge)
    assert state.held.object_type == "Mug"
