"""The task loop against the embedded simulator, with robots and methods that misbehave."""

import dataclasses

import pytest

from pyplanner.core.protocols import StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_app.local import LocalSystem
from support.methods import Scripted
from support.worlds import changed, goal, names, steps
from thor_sim_bridge import RobotSettings, SimRobot


class Faulty(SimRobot):
    """Answers with `fault(step, world)` instead of acting, wherever that gives a report."""

    def __init__(self, fault):
        super().__init__(RobotSettings())
        self.misbehave = fault

    def execute(self, step, *, task_id, deadline):
        report = self.misbehave(step, self.observe(deadline))
        return report or super().execute(step, task_id=task_id, deadline=deadline)


def failing(action, times):
    left = iter(range(times))

    def fault(step, world):
        if step.action == action and next(left, None) is not None:
            return StepReport(world, ErrorCode.STEP_FAILED, "It slipped.")
        return None

    return Faulty(fault)


def run(task="", *, robot=None, method=None, **fields):
    with LocalSystem(robot=robot) as system:
        return system.run(TaskRequest(task, **fields), method=method)


def test_a_sentence_ends_in_observed_evidence_and_reports_its_progress():
    seen = []
    result = LocalSystem().run(TaskRequest("make coffee"), on_progress=seen.append)
    assert result.outcome is Outcome.SUCCESS
    assert "fillLiquid=coffee" in result.evidence[0].detail
    assert (result.backend, result.metrics.llm_calls) == ("embedded", 0)
    indices = [p.step_index for p in seen if p.phase is Phase.EXECUTING]
    assert indices == list(range(len(result.steps)))


def test_a_robot_that_reports_success_and_changes_nothing_fails():
    result = run("make coffee", robot=Faulty(lambda step, world: StepReport(world)))
    assert result.outcome is Outcome.FAILED
    assert result.steps[0].error_code is ErrorCode.POSTCONDITION
    assert not any(item.holds for item in result.evidence)


def test_a_robot_that_fakes_its_observations_is_caught_by_the_checker():
    def pretend(step, world):
        return StepReport(changed(world, step.object_id, visible=True, is_open=True))

    result = run(goal=goal("open Fridge"), robot=Faulty(pretend))
    assert all(record.success for record in result.steps)
    assert (result.outcome, result.error_code) == (Outcome.FAILED, ErrorCode.GOAL_NOT_MET)


def test_a_failed_step_is_avoided_where_there_is_another_way():
    result = run(goal=goal("in Egg CounterTop,DiningTable"), robot=failing("Place", 1))
    first, second = (r.step for r in result.steps if r.step.action == "Place")
    assert result.success
    assert first.target_id != second.target_id


def test_a_step_that_cannot_be_avoided_is_tried_from_another_pose():
    result = run(goal=goal("open Fridge"), robot=failing("Open", 1))
    assert result.success
    assert result.metrics.replans == 1
    assert result.steps[-2].step.arguments == {"attempt": 1}


def test_a_task_that_gives_up_does_not_leave_the_tap_running():
    result = run(goal=goal("filled Cup,Mug value=water"), robot=failing("Fill", 99))
    assert result.outcome is Outcome.FAILED
    assert "It slipped" in result.message
    assert not any(tap.is_toggled for tap in result.world.of_type("Faucet"))


@pytest.mark.parametrize(
    ("fields", "outcome", "code"),
    [
        ({"task": "  "}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"task": "x" * 5000}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"task": "blorp the zibble"}, Outcome.NEEDS_CLARIFICATION, ErrorCode.NOT_UNDERSTOOD),
        ({"task": "pick up the plunger"}, Outcome.INFEASIBLE, ErrorCode.MISSING_OBJECT),
        ({"scene": "Atlantis"}, Outcome.ERROR, ErrorCode.UNKNOWN_SCENE),
        ({"method": "Magic"}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"options": {"host": "http://127.0.0.1:1"}}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"options": {"colour": "red"}}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"target_object_id": "Mug|9"}, Outcome.INFEASIBLE, ErrorCode.MISSING_OBJECT),
        ({"reply_to": "nobody", "answer": "yes"}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"steps": steps("Grab Fridge")}, Outcome.FAILED, ErrorCode.INVALID_PLAN),
    ],
)
def test_a_bad_request_moves_nothing_and_the_next_one_works(fields, outcome, code):
    system = LocalSystem()
    before = system.robot.observe(Deadline(30))
    result = system.run(dataclasses.replace(TaskRequest("make coffee"), **fields))
    assert (result.outcome, result.error_code, result.steps) == (outcome, code, ())
    assert system.robot.truth().agent == before.agent
    assert system.run(TaskRequest("make coffee")).success


def test_plan_only_returns_the_plan_and_moves_nothing():
    result = run("make coffee", plan_only=True)
    assert result.outcome is Outcome.PLANNED
    assert {record.success for record in result.steps} == {None}
    assert not any(mug.is_filled_with_liquid for mug in result.world.of_type("Mug"))


def test_an_observation_is_planned_in_without_a_robot():
    result = run("make coffee", visible_objects=("Mug", "CoffeeMachine"))
    assert result.outcome is Outcome.PLANNED
    assert "Place Mug CoffeeMachine, TurnOn CoffeeMachine" in names(result.steps)


def test_steps_without_a_goal_are_unverified_and_with_one_are_judged():
    assert run(steps=steps("Open Fridge")).outcome is Outcome.UNVERIFIED
    assert run("open the fridge", steps=steps("Open Fridge")).success
    assert run("open the fridge", steps=steps("Find Fridge")).error_code is ErrorCode.GOAL_NOT_MET


def test_sitting_is_only_approximate():
    result = run("sit on the sofa", scene="living_room")
    assert result.outcome is Outcome.APPROXIMATE_SUCCESS
    assert not result.success
    assert not result.world.agent.is_standing


def test_a_faulty_plan_goes_back_to_its_method_and_never_to_the_robot():
    method = Scripted("Grab Fridge", "Open Fridge")
    result = run("open the fridge", method=method)
    assert "cannot be picked up" in method.situations[1].faults[0].message
    assert result.success
    assert "Grab" not in names(result.steps)


def test_revisions_and_replans_are_bounded():
    raw = run("open the fridge", method=Scripted("Grab Egg"), options={"repair": "false"})
    assert (raw.error_code, raw.metrics.repair, raw.steps) == (ErrorCode.INVALID_PLAN, False, ())
    idle = run("open the fridge", method=Scripted("Wait"), options={"max_replans": "2"})
    assert (idle.error_code, len(idle.steps)) == (ErrorCode.REPLANS_USED_UP, 3)


def test_a_step_by_step_method_is_stopped_by_the_goal_or_by_the_step_limit():
    assert run("pick up a mug", method=Scripted("Grab Mug", "Drop Mug", final=False)).success
    endless = run("pick up a mug", method=Scripted("Wait", final=False), options={"max_steps": "4"})
    assert (endless.outcome, len(endless.steps)) == (Outcome.FAILED, 4)


def test_a_cancel_stops_the_task_between_steps():
    deadline = Deadline(30)

    def cancel_at_the_third_step(progress):
        if progress.step_index == 2:
            deadline.cancel()

    request = TaskRequest("make coffee")
    result = LocalSystem().run(request, deadline=deadline, on_progress=cancel_at_the_third_step)
    assert result.outcome is Outcome.CANCELED
    assert sum(record.success for record in result.steps) == 2


def test_a_second_request_answers_a_question():
    system = LocalSystem({"ask": True, "scene": "living_room"})
    asked = system.run(TaskRequest("put the book on the table"))
    assert (asked.error_code, asked.steps) == (ErrorCode.AMBIGUOUS, ())
    assert system.run(TaskRequest(reply_to=asked.task_id, answer=asked.choices[-1])).success


def test_coffee_is_made_in_all_thirty_recorded_kitchens(scene_dir):
    system = LocalSystem({"scene_dir": str(scene_dir)})
    for number in range(1, 31):
        result = system.run(TaskRequest("make a cup of coffee", scene=f"FloorPlan{number}"))
        assert result.success, (number, result.message)
        assert "coffee" in {mug.fill_liquid for mug in result.world.of_type("Mug")}
