"""Habits of Unity, known from its source: each is emulated, and tasks succeed despite it."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from support.embedded import Sim
from support.robots import Bench


def test_a_carried_container_lists_nothing_until_it_is_put_down():
    sim = Sim("kitchen")
    sim.move("Potato", "Pan")
    sim.force("PickupObject", "Pan")
    assert (sim["Pan"]["receptacleObjectIds"], sim.parents("Potato")) == ([], set())
    sim.force("PutObject", "DiningTable")
    assert sim.parents("Potato") == {"Pan", "DiningTable"}


def test_what_arrives_on_a_burner_in_a_pan_is_neither_listed_nor_cooked():
    sim = Sim("kitchen")
    sim.move("Potato", "Pan")
    burner = sim["StoveKnob"]["controlledObjects"][0]
    for occupant in sim[burner]["receptacleObjectIds"]:
        sim.move(occupant, "DiningTable")
    sim.move("Pan", burner)
    sim.force("ToggleObjectOn", "StoveKnob")
    sim.do("Pass")
    assert sim["Pan"]["temperature"] == "Hot"
    assert (sim.parents("Potato"), sim["Potato"]["isCooked"]) == (set(), False)


def test_the_robot_knows_what_it_carries_and_a_loaded_pan_still_cooks():
    bench = Bench.embedded()
    bench.go("Grab", "Pan")
    bench.go("Place", "Pan", "DiningTable")
    bench.force("PickupObject", "Potato")
    bench.force("PutObject", "Pan")
    world = bench.go("Grab", "Pan")
    assert world.is_in(bench["Potato"], bench["Pan"])
    burner = next(b for b in world.of_type("StoveBurner") if not world.contents(b)).object_id
    bench.go("Place", "Pan", burner)
    bench.go("TurnOn", burner)
    assert bench["Potato"].is_cooked


def test_a_full_wine_bottle_names_no_liquid_but_is_read_as_wine():
    assert (Sim("kitchen")["WineBottle"]["fillLiquid"]) is None
    assert Bench.embedded()["WineBottle"].fill_liquid == "wine"


@pytest.mark.parametrize(("levelled", "full"), [(False, False), (True, True)])
def test_a_teleport_tilts_the_hand_and_a_second_one_levels_it(levelled, full):
    sim = Sim("kitchen")
    sim.force("FillObjectWithLiquid", "Mug", fillLiquid="water")
    for _ in range(1 + levelled):
        sim.do("Teleport", horizon=60)
    sim.force("PickupObject", "Mug")
    sim.do("Teleport", horizon=-30)
    assert sim["Mug"]["isFilledWithLiquid"] is full


def test_a_mug_that_starts_in_the_coffee_machine_is_not_filled(scene_dir):
    sim = Sim("FloorPlan4", scene_dir=scene_dir)
    sim.force("ToggleObjectOn", "CoffeeMachine")
    sim.do("Pass")
    assert not sim["Mug"]["isFilledWithLiquid"]
    sim.move("Mug", "CoffeeMachine")
    sim.do("Pass")
    assert sim["Mug"]["fillLiquid"] == "coffee"


def test_one_pass_does_not_toast():
    sim = Sim("kitchen")
    sim.force("SliceObject", "Bread")
    sim.move("BreadSliced", "Toaster")
    sim.force("ToggleObjectOn", "Toaster")
    sim.do("Pass")
    sim.force("ToggleObjectOff", "Toaster")
    assert not sim["BreadSliced"]["isCooked"]


@pytest.mark.parametrize(
    ("scene", "tasks"),
    [
        ("FloorPlan1", ["fry an egg"]),
        ("FloorPlan1", ["boil a potato"]),
        ("FloorPlan1", ["put the potato in the pan", "put the pan on the stove", "fry the potato"]),
        ("FloorPlan1", ["put the apple on the plate", "pick up the plate with the apple on it"]),
        ("FloorPlan1", ["fill the mug with wine"]),
        ("FloorPlan1", ["make toast"]),
        *((f"FloorPlan{n}", ["make coffee"]) for n in (4, 9, 15, 19)),
        *((f"FloorPlan{n}", ["put a cup of water in the microwave"]) for n in (12, 15)),
    ],
)
def test_tasks_succeed_without_a_failed_step(scene_dir, scene, tasks):
    with LocalSystem({"scene_dir": str(scene_dir), "scene": scene}) as system:
        for task in tasks:
            result = system.run(TaskRequest(task=task))
            assert result.outcome is Outcome.SUCCESS, result.message
            assert all(record.success for record in result.steps)
