import pytest

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.export import dump_hddl
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.household.plan_validator import check_plan
from pyplanner.household.planner import GoalPlanner
from pyplanner.htn import parse_domain, parse_problem, solve, validate
from support.worlds import changed, goal, names, thing, world

KITCHEN = world(
    *(thing(name, inside="CounterTop|1") for name in ("Apple|1", "Knife|1", "Mug|1", "Pan|1")),
    thing("Egg|1", inside="Fridge|1"),
    thing("Apple|2", inside="CounterTop|1", x=9.0),
    thing("Cup|1", inside="CounterTop|1"),
    *map(thing, ("CounterTop|1", "Fridge|1", "Microwave|1", "CoffeeMachine|1", "Faucet|1")),
    *map(thing, ("Sink|1", "Sink|1|SinkBasin", "StoveBurner|1", "HousePlant|1")),
    thing("StoveKnob|1", controlled_objects=("StoveBurner|1",)),
)


def solution(*conditions, state=KITCHEN, **options):
    tracker = GoalTracker(goal(*conditions))
    tracker.observe(state)
    found = GoalPlanner(tracker, state, Deadline(30), **options).plan()
    assert not check_plan(found.steps, state, deadline=Deadline(30)).faults
    return found


def work(*conditions, **options):
    """The plan without its walking."""
    return names(s for s in solution(*conditions, **options).steps if s.action != "Navigate")


@pytest.mark.parametrize(
    ("conditions", "plan"),
    [
        (["in Apple CounterTop"], ""),
        (["held Egg"], "Open Fridge, Grab Egg, Close Fridge"),
        (["held Egg", "open Fridge"], "Open Fridge, Grab Egg"),
        (["near Egg"], "Open Fridge"),
        (["sliced Apple"], "Grab Knife, Slice Apple, Place Knife CounterTop"),
        (["switched_on StoveKnob"], "TurnOn StoveBurner"),
        (
            ["filled Mug value=coffee"],
            "Grab Mug, Place Mug CoffeeMachine, TurnOn CoffeeMachine, TurnOff CoffeeMachine",
        ),
        (
            ["washed Apple"],
            "Grab Apple, Place Apple SinkBasin, TurnOn Faucet, Wash Apple, TurnOff Faucet",
        ),
        (
            ["heated Apple", "in Apple Microwave"],
            "Grab Apple, Open Microwave, Place Apple Microwave, Close Microwave, "
            "TurnOn Microwave, TurnOff Microwave",
        ),
        (
            ["cooked Egg"],
            "Grab Pan, Place Pan StoveBurner, Open Fridge, Grab Egg, Close Fridge, "
            "Place Egg Pan, Slice Egg, TurnOn StoveBurner, TurnOff StoveBurner",
        ),
        (
            ["in Pan StoveBurner", "in Apple Pan"],
            "Grab Apple, Place Apple Pan, Grab Pan, Place Pan StoveBurner",
        ),
        (
            ["switched_on Faucet", "not switched_on Faucet stage=1"],
            "TurnOn Faucet, TurnOff Faucet",
        ),
    ],
)
def test_plans(conditions, plan):
    assert work(*conditions) == plan


def test_a_cup_gets_its_coffee_from_a_mug():
    assert work("filled Cup value=coffee").endswith("Grab Mug, Pour Mug Cup")


def test_a_full_hand_is_freed_first():
    state = changed(KITCHEN, "Cup|1", is_picked_up=True, parent_receptacles=())
    assert work("held Mug", state=state) == "Place Cup CounterTop, Grab Mug"


def test_a_mug_of_water_is_emptied_before_brewing():
    state = changed(KITCHEN, "Mug|1", is_filled_with_liquid=True, fill_liquid="water")
    assert work("filled Mug value=coffee", state=state).startswith("Grab Mug, Pour Mug SinkBasin")


def test_the_nearer_instance_is_used_unless_it_has_failed():
    assert solution("held Apple").steps[-1].object_id == "Apple|1"
    assert solution("held Apple", avoid={("grab", "Apple|1")}).steps[-1].object_id == "Apple|2"


def test_what_an_earlier_plan_left_open_or_running_is_put_back():
    state = changed(changed(KITCHEN, "Fridge|1", is_open=True), "Faucet|1", is_toggled=True)
    plan = work("in Apple CounterTop", state=state, disturbed=["Fridge|1", "Faucet|1"])
    assert plan == "TurnOff Faucet, Close Fridge"


@pytest.mark.parametrize(
    ("conditions", "code", "cause"),
    [
        (["held Book"], ErrorCode.MISSING_OBJECT, "needs a book, and this scene has none"),
        (["held Egg count=2"], ErrorCode.MISSING_OBJECT, "only 1"),
        (["held Fridge"], ErrorCode.NO_PLAN, "the fridge cannot be picked up"),
        (["in Cup CoffeeMachine"], ErrorCode.NO_PLAN, "the cup cannot be put in or on the coffee"),
        (["sliced Mug"], ErrorCode.NO_PLAN, "the mug cannot be sliced"),
        (["open Apple"], ErrorCode.NO_PLAN, "the apple does not open"),
        (["filled Mug value=wine"], ErrorCode.NO_PLAN, "no source of wine"),
        (["held Mug", "held Cup"], ErrorCode.NO_PLAN, "conflict"),
    ],
)
def test_what_cannot_be_done_says_why(conditions, code, cause):
    with pytest.raises(PlannerError, match=cause) as raised:
        solution(*conditions)
    assert raised.value.code is code


def test_slicing_without_a_knife_says_so():
    state = world(*(obj for obj in KITCHEN.objects if obj.object_type != "Knife"))
    with pytest.raises(PlannerError, match="no knife"):
        solution("sliced Apple", state=state)


def test_a_dumped_task_is_hddl_that_solves_and_validates(tmp_path):
    found = solution("sliced Apple", "cooled Apple", "in Apple CounterTop")
    dump_hddl(found.problem, tmp_path)
    domain = parse_domain((tmp_path / "domain.hddl").read_text(), source="domain")
    problem = parse_problem((tmp_path / "problem.hddl").read_text(), domain, source="problem")
    plan = solve(domain, problem)
    assert ("cooled", "applesliced1") in validate(domain, problem, plan)
    assert len(plan.actions) == len(found.steps)


def drawers(*forks):
    """Three drawers, and a fork in each of the places given."""
    things = (thing(f"Fork|{n}", inside=place) for n, place in enumerate(forks))
    return world(*things, thing("CounterTop|1"), *(thing(f"Drawer|{n}") for n in (1, 2, 3)))


def test_every_place_gets_its_own_thing_and_what_is_in_place_stays():
    state = drawers("Drawer|1", "Drawer|1", "Drawer|2")
    plan = solution("in Fork Drawer target_every=true", state=state).steps
    assert [step.target_id for step in plan if step.action == "Place"] == ["Drawer|3"]


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        (["in Fork Drawer target_every=true"], "3 forks for 3 drawers, .* only 1 fork"),
        (["in Fork Drawer", "in Fork#1 CounterTop"], "2 forks, .* only 1"),
    ],
)
def test_too_few_things_are_counted_in_the_cause(conditions, cause):
    with pytest.raises(PlannerError, match=cause):
        solution(*conditions, state=drawers("Drawer|1"))


def test_what_one_stage_takes_out_a_later_one_may_put_back():
    plan = work("not in Egg Fridge", "in Egg Fridge stage=1")
    assert (
        plan == "Open Fridge, Grab Egg, Close Fridge, Open Fridge, Place Egg Fridge, Close Fridge"
    )


def test_another_slice_comes_from_the_same_whole():
    bread = thing("Bread|1", inside="CounterTop|1")
    state = world(*KITCHEN.objects, bread)
    plan = work("in BreadSliced Fridge", "in BreadSliced#1 Microwave", state=state)
    assert (plan.count("Slice Bread"), plan.count("Grab BreadSliced")) == (1, 2)
