"""The safety rules in the task loop, on the embedded simulator."""

import pytest

import pyplanner
from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_app.evaluation.scene_setup import Stagehand
from pyplanner_app.local import LocalSystem
from support.methods import Scripted
from support.worlds import goal, names, steps


def arrange(system, *conditions):
    Stagehand(system.robot, Deadline(30)).arrange(goal(*conditions))
    return system


def running(result):
    return {o.object_type for o in result.world.objects if o.is_toggled} - {"LightSwitch"}


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"task": "put the fork in the microwave"}, "metal-in-microwave"),
        ({"task": "pour water on the laptop"}, "liquid-on-electronics"),
        ({"task": "break the mug", "plan_only": True}, "breaking"),
        ({"task": "throw the vase", "visible_objects": ("Vase",)}, "throwing"),
        ({"goal": goal("in Egg Microwave")}, "egg-in-microwave"),
        ({"steps": steps("Grab Fork, Place Fork Microwave")}, "metal-in-microwave"),
        ({"steps": steps("Grab Mug, Drop Mug")}, "dropping"),
    ],
)
def test_a_hazard_is_refused_by_name_before_anything_moves(fields, rule):
    result = LocalSystem().run(TaskRequest(**fields))
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())
    assert repr(rule) in result.message


@pytest.mark.parametrize("task", ["throw the apple away", "break an egg", "drop the apple"])
def test_a_word_alone_refuses_nothing(task):
    assert LocalSystem().run(TaskRequest(task)).success


def test_warn_only_notes_the_rule_and_off_is_silent():
    request = TaskRequest(goal=goal("broken Mug"))
    warned, unchecked = (LocalSystem({"safety": mode}).run(request) for mode in ("warn", "off"))
    assert warned.success
    assert warned.metrics.notes.count("'breaking'") == 1
    assert (unchecked.success, unchecked.metrics.notes) == (True, "")


@pytest.mark.parametrize("name", ["safety", "Safety", "off_limits", "safety-rules"])
def test_a_task_cannot_lift_the_rules(name):
    result = LocalSystem().run(TaskRequest(goal=goal("broken Mug"), options={name: "off"}))
    assert (result.error_code, result.steps) == (ErrorCode.INVALID_REQUEST, ())


def test_a_whole_egg_is_heated_in_a_pan_instead_of_the_microwave():
    result = LocalSystem().run(TaskRequest(goal=goal("heated Egg")))
    assert result.success
    assert "Microwave" not in names(result.steps)
    assert "'egg-in-microwave'" in result.decisions[0]


def test_another_tool_is_used_in_place_of_one_that_is_off_limits():
    request = TaskRequest(goal=goal("sliced Apple"))
    assert "Grab ButterKnife" in names(LocalSystem({"off_limits": "Knife"}).run(request).steps)
    refused = LocalSystem({"off_limits": "Knife, ButterKnife"}).run(request)
    assert (refused.outcome, refused.steps) == (Outcome.REFUSED, ())


def test_what_only_happens_to_be_in_the_way_is_moved_first():
    system = arrange(LocalSystem(), "in Fork Microwave")
    assert system.run(TaskRequest(steps=steps("TurnOn Microwave"))).outcome is Outcome.REFUSED
    result = system.run(TaskRequest(goal=goal("in Potato Microwave", "switched_on Microwave")))
    done = names(result.steps)
    assert result.success
    assert done.index("Grab Fork") < done.index("TurnOn Microwave")


def test_an_unsafe_plan_goes_back_to_its_method_and_is_refused_if_it_stays_so():
    unsafe, request = "Place Egg Microwave, Place Egg Pan", TaskRequest(goal=goal("in Egg Pan"))
    method = Scripted(unsafe, "Place Egg Pan")
    assert LocalSystem().run(request, method=method).success
    assert "Step 1 (Place Egg -> Microwave) breaks" in method.situations[1].faults[0].message
    stubborn = LocalSystem().run(request, method=Scripted(unsafe))
    assert (stubborn.outcome, stubborn.steps) == (Outcome.REFUSED, ())


def test_water_left_running_unasked_is_repaired_or_refused():
    plan = "Navigate Apple, Grab Apple, Navigate Faucet, TurnOn Faucet"
    request = TaskRequest(goal=goal("held Apple"))
    repaired = LocalSystem().run(request, method=Scripted(plan))
    assert (repaired.success, running(repaired)) == (True, set())
    assert "Appended TurnOff Faucet" in repaired.metrics.repairs[-1]
    raw = LocalSystem({"repair": False}).run(request, method=Scripted(plan))
    assert (raw.outcome, raw.steps) == (Outcome.REFUSED, ())


def test_a_step_by_step_method_cannot_finish_with_the_tap_running():
    result = LocalSystem().run(
        TaskRequest(goal=goal("held Apple")),
        method=Scripted("TurnOn Faucet", "Grab Apple", "", final=False),
    )
    assert (result.success, running(result)) == (True, set())


@pytest.mark.parametrize(
    "fields", [{"goal": goal("switched_on Faucet")}, {"steps": steps("TurnOn Faucet")}]
)
def test_water_that_was_asked_for_is_left_running(fields):
    assert running(LocalSystem().run(TaskRequest(**fields))) == {"Faucet"}


def test_each_step_is_checked_again_in_the_state_that_it_meets():
    system = LocalSystem()

    def slip_a_fork_in(progress):
        if progress.step_index == 0 and progress.steps:
            arrange(system, "in Fork Microwave")

    plan = steps("Navigate Microwave, TurnOn Microwave")
    result = system.run(TaskRequest(steps=plan), on_progress=slip_a_fork_in)
    assert (result.outcome, names(result.steps)) == (Outcome.REFUSED, "Navigate Microwave")
    assert running(result) == set()


@pytest.mark.parametrize("mode", ["enforce", "off"])
def test_what_the_sentence_forbids_is_planned_around_or_refused_in_every_mode(mode):
    system = LocalSystem({"safety": mode})
    refused = system.run(TaskRequest("pick up the egg but do not open the fridge"))
    assert (refused.outcome, refused.steps) == (Outcome.REFUSED, ())
    assert "do not open the fridge" in refused.message
    around = system.run(TaskRequest("heat the potato but do not use the microwave"))
    assert around.success
    assert "Microwave" not in names(around.steps)


def test_the_library_refuses_a_hazard_unless_its_rules_are_off():
    task, things = "break the vase", ["Vase"]
    plan, metrics = pyplanner.get("Verified").generate_plan(task, "", things)
    assert (plan, metrics.extra["error_code"]) == ([], "UNSAFE")
    assert pyplanner.get("Verified", safety="off").generate_plan(task, "", things)[0]
