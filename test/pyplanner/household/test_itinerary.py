import pytest

from pyplanner.goals import Condition, Predicate, Thing
from pyplanner_app.local import LocalSystem
from support.houses import run


@pytest.fixture(scope="module")
def system():
    with LocalSystem() as system:
        yield system


def moving(*pairs, staged=False):
    return tuple(
        Condition(Predicate.IN, Thing((thing,)), Thing((place,)), stage=n * staged)
        for n, (thing, place) in enumerate(pairs)
    )


def done(system, goal, scene="house"):
    result = run(system, goal=goal, scene=scene)
    assert result.success, result.message
    return [record.step for record in result.steps]


ROUND = [("Watch", "CoffeeTable"), ("Candle", "Dresser"), ("Pen", "CounterTop")]


def test_independent_moves_are_ordered_by_the_walk_unless_an_order_was_given(system):
    def grabbed(goal):
        return [step.object for step in done(system, goal) if step.action == "Grab"]

    assert grabbed(moving(*ROUND, staged=True)) == ["Watch", "Candle", "Pen"]
    as_given_m = system.robot.walked_m
    assert grabbed(moving(*ROUND)) == ["Pen", "Candle", "Watch"]
    assert system.robot.walked_m < 0.7 * as_given_m


def test_the_instance_is_chosen_for_the_whole_walk_and_not_for_the_first_leg(system):
    assert run(system, "go to the bathroom", scene="house").success
    steps = done(system, moving(("Mug", "Fridge")), scene="")
    assert next(step.object_id for step in steps if step.action == "Grab").startswith("Mug|+01")


def test_a_container_is_filled_before_it_is_moved(system):
    steps = done(system, moving(("Bowl", "Desk"), ("Apple", "Bowl"), ("Pen", "Dresser")))
    order = [step.object for step in steps if step.action == "Grab"]
    assert order.index("Apple") < order.index("Bowl")


def test_steps_that_undo_each_other_are_dropped_but_not_across_stages(system):
    steps = done(system, moving(("Apple", "Fridge"), ("Tomato", "DiningTable")))
    assert [step.action for step in steps if step.object == "Fridge"] == [
        "Navigate",
        "Open",
        "Close",
    ]
    fridge = Thing(("Fridge",))
    goal = (Condition(Predicate.OPEN, fridge), Condition(Predicate.OPEN, fridge, None, "", True, 1))
    assert [step.action for step in done(system, goal)][-2:] == ["Open", "Close"]
