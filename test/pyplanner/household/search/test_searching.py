"""Tasks with `knowledge=seen`, on the embedded simulator."""

import re

import pytest

from pyplanner.core.reading import Reading
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.household.language.interpreter import Interpreter
from pyplanner_app.local import LocalSystem
from support.methods import Scripted
from support.model_server import ScriptedServer
from support.worlds import goal, names, steps


def seeing(**values):
    return LocalSystem({"knowledge": "seen", **values})


def watch_camera(system):
    """The ids of all that is visible in any of the simulator's events, from now on."""
    seen = set()

    def note():
        seen.update(o["objectId"] for o in system.robot.event.metadata["objects"] if o["visible"])

    system.robot.add_listener(note)
    return seen


def left_open(result):
    return {obj.object_type for obj in result.world.objects if obj.is_open and obj.receptacle}


@pytest.mark.parametrize(
    "task",
    [
        "make coffee",
        "cook an egg",
        "put a chilled apple on the counter",
        "put a washed slice of tomato in the fridge",
        "if there is an egg in the fridge, put it on the counter",
    ],
)
def test_a_task_is_done_after_a_search_that_leaves_no_door_open(task):
    phases = []
    result = seeing().run(TaskRequest(task), on_progress=lambda p: phases.append(p.phase))
    assert result.success, result.message
    assert Phase.SEARCHING in phases
    assert left_open(result) == set()


def test_nothing_unseen_reaches_a_method():
    system = seeing()
    seen = watch_camera(system)
    method = Scripted("Grab Mug", "Open Fridge", "Grab Egg", "", final=False)
    shown = []

    def propose(situation, ask=method.propose):
        unseen = system.robot.truth().by_id.keys() - seen
        known = repr((situation.world, situation.history, situation.faults, situation.tracker.goal))
        shown.append((unseen, known))
        return ask(situation)

    method.propose = propose
    assert system.run(TaskRequest(goal=goal("held Egg,Plunger")), method=method).success
    assert all(unseen for unseen, _ in shown)
    # A sink and its basin are one thing to the eye.
    assert not [
        key for unseen, known in shown for key in unseen if key in known and "Sink" not in key
    ]


@pytest.mark.parametrize("knowledge", ["full", "seen"])
def test_nothing_unseen_reaches_a_prompt(knowledge):
    with ScriptedServer({"steps": [{"action": "Grab", "object": "Mug"}]}) as server:
        system = LocalSystem({"knowledge": knowledge, "provider": "ollama", "host": server.url})
        seen = watch_camera(system)
        assert system.run(TaskRequest("pick up a mug", method="Direct")).success
        prompt = server.requests[0].prompt
    by_type = system.robot.truth().by_type
    unseen = [
        name for name, objects in by_type.items() if not {o.object_id for o in objects} & seen
    ]
    assert unseen
    # The instructions name a few types, whatever the scene.
    told = set(re.findall(r"\w+", prompt[prompt.index("Scene:") :]))
    assert bool(told & set(unseen)) == (knowledge == "full")


def test_infeasible_comes_after_a_search_that_is_shown_and_remembered():
    system = seeing(scene="bathroom")
    request = TaskRequest("pick up the laptop")
    first = system.run(request)
    doors = {o.object_id for o in system.robot.truth().of_type("Cabinet", "Drawer")}
    assert (first.outcome, first.error_code) == (Outcome.INFEASIBLE, ErrorCode.MISSING_OBJECT)
    assert {r.step.object_id for r in first.steps if r.step.action == "Open"} >= doors > set()
    assert first.world.by_id.keys() == system.robot.truth().by_id.keys()
    assert left_open(first) == set()
    assert "searched the whole floor and" in first.message
    again = system.run(request)
    assert (again.message, again.steps) == (first.message, ())
    assert system.run(TaskRequest(request.task, scene="bathroom")).steps


def test_what_was_seen_in_one_task_is_not_searched_for_in_the_next():
    system = seeing()
    assert "Find" in names(system.run(TaskRequest("put the egg in the fridge")).steps)
    assert "Find" not in names(system.run(TaskRequest("pick up the egg")).steps)


def test_a_thing_that_was_moved_out_of_sight_is_missed_and_then_found_again():
    system, deadline = seeing(), Deadline(60)
    assert system.run(TaskRequest("go to the apple")).success
    assert system.run(TaskRequest("go to the fridge")).success
    truth = system.robot.truth()
    (apple,), (table,) = truth.of_type("Apple"), truth.of_type("DiningTable")
    system.robot.command("PickupObject", deadline, objectId=apple.object_id, forceAction=True)
    system.robot.command("PutObject", deadline, objectId=table.object_id, forceAction=True)
    result = system.run(TaskRequest("pick up the apple"))
    assert result.success, result.message
    assert result.steps[0].message == "It is no longer where it was seen."


@pytest.mark.parametrize(
    ("values", "task"),
    [({"off_limits": "fridge"}, "pick up the egg"), ({}, "get the egg but do not open the fridge")],
)
def test_a_search_opens_nothing_that_is_forbidden_and_says_so(values, task):
    result = seeing(**values).run(TaskRequest(task))
    assert result.outcome is Outcome.INFEASIBLE
    assert "Open Fridge" not in names(result.steps)
    assert "Not searched, because a rule forbids it: fridge." in result.message


def test_a_hazard_is_refused_without_a_search():
    result = seeing().run(TaskRequest("put the fork in the microwave"))
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


def test_a_direct_command_searches_for_what_it_names():
    result = seeing().run(TaskRequest(steps=steps("Grab Egg")))
    assert (result.outcome, result.world.held.object_type) == (Outcome.UNVERIFIED, "Egg")


def test_plan_only_gives_the_first_look_and_moves_nothing():
    system = seeing()
    result = system.run(TaskRequest("cook an egg", plan_only=True))
    assert (result.outcome, names(result.steps)) == (Outcome.PLANNED, "Find Egg")
    assert system.robot.walked_m == 0


def test_the_robot_acts_on_no_unseen_object_even_if_given_its_id():
    robot, deadline = seeing().robot, Deadline(30)
    (egg,) = robot.truth().of_type("Egg")
    for step in (Step("Navigate", object_id=egg.object_id), Step("Navigate", "Egg")):
        report = robot.execute(step, task_id="t", deadline=deadline)
        assert (report.error_code, robot.walked_m) == (ErrorCode.MISSING_OBJECT, 0)


def test_all_of_something_comes_with_the_places_that_could_not_be_searched():
    system = LocalSystem({"knowledge": "seen", "off_limits": "Fridge"})
    result = system.run(TaskRequest(goal=goal("in Apple Sink every=true")))
    assert result.success
    assert result.message.endswith("Not searched, because a rule forbids it: fridge.")


@pytest.fixture
def asks_about_the_fridge(monkeypatch):
    """A reader for which the goal depends on what the fridge holds."""

    def read(_, sentence, world, **__):
        fridges = world.of_type("Fridge")
        if not (world.complete or (fridges and fridges[0].object_id in world.searched)):
            missing = (fridges[0].object_id if fridges else "Fridge",)
            raise PlannerError(ErrorCode.MISSING_OBJECT, "It depends.", missing=missing)
        return Reading(goal("held Apple" if world.contents(fridges[0]) else "held Mug"))

    monkeypatch.setattr(Interpreter, "read", read)


def test_a_condition_on_a_place_has_that_place_opened_first(asks_about_the_fridge):
    result = LocalSystem({"knowledge": "seen"}).run(TaskRequest("look"))
    assert (result.success, result.world.held.object_type) == (True, "Apple")
    assert [r.step.object for r in result.steps if r.step.action == "Open"][:1] == ["Fridge"]


def test_a_place_that_cannot_be_searched_is_not_taken_to_be_empty(asks_about_the_fridge):
    result = LocalSystem({"knowledge": "seen", "off_limits": "Fridge"}).run(TaskRequest("look"))
    assert (result.outcome, result.world.held) == (Outcome.INFEASIBLE, None)
    assert "Not searched, because a rule forbids it: fridge." in result.message
