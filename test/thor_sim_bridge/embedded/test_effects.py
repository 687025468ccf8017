import pytest

from support.embedded import Sim


@pytest.fixture
def sim():
    return Sim(distances=False)


def _wait(sim, seconds):
    for _ in range(round(seconds * 10)):
        sim.do("Pass")


@pytest.mark.parametrize("mug_first", [True, False])
def test_coffee_comes_one_step_late_in_either_order(sim, mug_first):
    steps = [
        lambda: sim.move("Mug", "CoffeeMachine"),
        lambda: sim.force("ToggleObjectOn", "CoffeeMachine"),
    ]
    for step in steps if mug_first else reversed(steps):
        step()
    assert not sim["Mug"]["isFilledWithLiquid"]
    sim.do("Pass")
    assert (sim["Mug"]["fillLiquid"], sim["Mug"]["temperature"]) == ("coffee", "Hot")


def test_a_mug_of_water_stays_water(sim):
    sim.force("FillObjectWithLiquid", "Mug", fillLiquid="water")
    sim.move("Mug", "CoffeeMachine")
    sim.force("ToggleObjectOn", "CoffeeMachine")
    sim.do("Pass")
    assert sim["Mug"]["fillLiquid"] == "water"


@pytest.mark.parametrize(("x", "z", "wet"), [(2.2, 4.28, True), (1.97, 4.05, False)])
def test_water_touches_only_what_is_under_the_tap(sim, x, z, wet):
    sim.force("DirtyObject", "Mug")
    sim.do("PlaceObjectAtPoint", "Mug", position={"x": x, "y": 0.77, "z": z})
    sim.force("ToggleObjectOn", "Faucet")
    sim.do("Pass")
    assert sim.parents("Mug") == {"SinkBasin"}
    assert (sim["Mug"]["fillLiquid"], sim["Mug"]["isDirty"]) == ("water" if wet else None, not wet)


def test_a_lit_burner_cooks_what_is_in_the_pan_but_not_a_whole_egg(sim):
    sim.move("Pan", sim["StoveKnob"]["controlledObjects"][0])
    sim.move("Egg", "Pan")
    sim.force("ToggleObjectOn", "StoveKnob")
    sim.do("Pass")
    assert (sim["Egg"]["temperature"], sim["Egg"]["isCooked"]) == ("Hot", False)
    sim.force("SliceObject", "Egg")
    sim.do("Pass")
    assert sim["EggCracked"]["isCooked"]


@pytest.mark.parametrize(("appliance", "toasted"), [("Toaster", True), ("Microwave", False)])
def test_only_dry_heat_toasts_bread(sim, appliance, toasted):
    sim.force("SliceObject", "Bread")
    sim.force("OpenObject", "Microwave")
    sim.move("BreadSliced", appliance)
    sim.force("CloseObject", "Microwave")
    sim.force("ToggleObjectOn", appliance)
    _wait(sim, 0.3)
    sim.force("ToggleObjectOff", appliance)
    assert (sim["BreadSliced"]["temperature"], sim["BreadSliced"]["isCooked"]) == ("Hot", toasted)


def test_a_fridge_chills_at_once_and_the_cold_fades_outside_it(sim):
    sim.force("OpenObject", "Fridge")
    sim.move("Apple", "Fridge")
    assert sim["Apple"]["temperature"] == "Cold"
    sim.force("PickupObject", "Apple")
    _wait(sim, 9.5)
    assert sim["Apple"]["temperature"] == "Cold"
    _wait(sim, 1)
    assert (sim["Apple"]["temperature"], sim["Egg"]["temperature"]) == ("RoomTemp", "Cold")


def test_fading_can_be_turned_off(sim):
    sim.do("DisableTemperatureDecay")
    sim.force("PickupObject", "Egg")
    _wait(sim, 12)
    assert sim["Egg"]["temperature"] == "Cold"
