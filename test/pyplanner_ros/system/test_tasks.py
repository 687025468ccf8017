"""Goals sent to the three real nodes, each in a process of its own."""

import time

import pytest
from action_msgs.msg import GoalStatus
from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner_app.local import LocalSystem
from pyplanner_ros.client import PlannerClient
from pyplanner_ros.states import RecentStates
from support.ros import Probe, System, until, waiting
from support.ros_action import Action

COFFEE = "make a cup of coffee"


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with System(tmp_path_factory.mktemp("nodes")) as system:
        yield system.start(connect_timeout_s=60.0)


@pytest.fixture(scope="module")
def module_probe(system):
    with Probe(system.namespace) as probe:
        assert system.run(COFFEE, plan_only=True).outcome is Outcome.PLANNED
        yield probe


@pytest.fixture(scope="module")
def action(module_probe):
    return Action(module_probe)


@pytest.fixture(scope="module")
def steps_sent(module_probe):
    return module_probe.listen(msgs.StepGoal, "step_goal")


def test_coffee_succeeds_with_feedback_for_each_step(action):
    status, result = action.run(task=COFFEE, scene="kitchen")
    assert (status, result.outcome) == (GoalStatus.STATUS_SUCCEEDED, PlanTask.Result.SUCCESS)
    assert result.success and result.backend == "embedded"
    assert result.evidence and all(item.holds for item in result.evidence)
    mine = [item.feedback for item in action.feedback if item.feedback.task_id == result.task_id]
    shown = {item.step_index: item.step.action for item in mine if item.phase == "executing"}
    assert shown and all(result.steps[index].action == name for index, name in shown.items())


def test_ros_gives_the_result_of_the_loop_in_one_process(system):
    request = TaskRequest("put a chilled apple on the counter", scene="kitchen")
    with LocalSystem() as local:
        expected = local.run(request)
    result = system.client.run(request)
    assert result.outcome is Outcome.SUCCESS
    assert (result.task_id, result.goal) == (expected.task_id, expected.goal)
    assert (result.steps, result.assumptions) == (expected.steps, expected.assumptions)
    assert result.world.agent == expected.world.agent
    for seen, true in zip(result.world.objects, expected.world.objects, strict=True):
        assert (seen.position, seen.parent_receptacles) == (true.position, true.parent_receptacles)


@pytest.mark.parametrize(
    ("fields", "outcome", "code"),
    [
        ({"task": "  "}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"task": "flurble the wug"}, Outcome.NEEDS_CLARIFICATION, ErrorCode.NOT_UNDERSTOOD),
        ({"task": "pick up the pillow"}, Outcome.INFEASIBLE, ErrorCode.MISSING_OBJECT),
        ({"task": COFFEE, "scene": "dungeon"}, Outcome.ERROR, ErrorCode.UNKNOWN_SCENE),
        ({"task": COFFEE, "method": "Psychic"}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"task": COFFEE, "timeout_s": -1.0}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        ({"goal": [msgs.Condition(predicate="in")]}, Outcome.ERROR, ErrorCode.INVALID_REQUEST),
        (
            {"task": COFFEE, "options": [msgs.KeyValue(key="host", value="http://127.0.0.1:1")]},
            Outcome.ERROR,
            ErrorCode.INVALID_REQUEST,
        ),
    ],
)
def test_a_bad_goal_is_typed_moves_nothing_and_the_next_works(
    system, action, steps_sent, fields, outcome, code
):
    before = system.client.reset_scene("kitchen")
    status, result = action.run(**fields)
    assert status == GoalStatus.STATUS_ABORTED
    assert (result.outcome, result.error_code) == (outcome, code)
    assert result.message and result.backend == "embedded" and not result.success
    assert (system.client.world.agent, system.client.world.epoch) == (before.agent, before.epoch)
    good = system.run("open the fridge")
    assert good.outcome is Outcome.SUCCESS
    until(lambda: any(step.task_id == good.task_id for step in steps_sent))
    assert not any(step.task_id == result.task_id for step in steps_sent)


def test_plan_only_succeeds_without_a_step(action, steps_sent):
    status, result = action.run(task=COFFEE, scene="kitchen", plan_only=True)
    assert (status, result.outcome) == (GoalStatus.STATUS_SUCCEEDED, Outcome.PLANNED)
    assert result.steps and not result.success
    assert not any(step.task_id == result.task_id for step in steps_sent)


def test_a_second_goal_answers_a_question(system):
    asked = system.client.run(
        TaskRequest("put the pen on the table", scene="living_room", options={"ask": "true"})
    )
    assert "the desk" in asked.choices
    result = system.client.run(TaskRequest(reply_to=asked.task_id, answer="the desk"))
    assert result.success and "a desk" in result.message
    system.client.reset_scene("kitchen")


def test_a_conversation_goes_across_goals_until_the_scene_is_reset(system):
    system.client.reset_scene("kitchen")
    assert system.run("where's the mug?").outcome is Outcome.ANSWERED
    assert system.run("put it").outcome is Outcome.NEEDS_CLARIFICATION
    assert system.run("in the sink").success
    assert system.run("did you put the mug in the sink?").message.startswith("Yes")
    system.client.reset_scene("kitchen")
    assert system.run("undo that").outcome is Outcome.INFEASIBLE


def test_explicit_conditions_skip_language(action):
    goal = [msgs.Condition(predicate="in", object="Apple", target="Fridge")]
    assert action.run(goal=goal, scene="kitchen")[1].success


def test_steps_with_no_goal_run_but_are_not_a_success(action):
    steps = [msgs.Step(action="RotateLeft", arguments='{"degrees": 90}')]
    status, result = action.run(steps=steps)
    assert (status, result.outcome) == (GoalStatus.STATUS_ABORTED, Outcome.UNVERIFIED)
    assert [(step.action, step.success) for step in result.steps] == [("RotateLeft", True)]


def test_feedback_is_periodic_and_a_cancel_stops_the_robot(system, action, module_probe):
    results = module_probe.listen(msgs.StepResult, "step_result")
    handle = action.send(steps=[msgs.Step(action="Wait", arguments='{"seconds": 30}')])
    until(lambda: any(answer.step_id == 1 for answer in results))
    until(lambda: any(item.feedback.elapsed.sec >= 1 for item in action.feedback))
    action.cancel(handle)
    status, result = action.finish(handle)
    assert (status, result.outcome) == (GoalStatus.STATUS_CANCELED, Outcome.CANCELED)
    until(lambda: any(answer.error_code == ErrorCode.CANCELED for answer in results), 10)
    assert system.run(COFFEE, scene="kitchen").success


def test_a_goal_ends_at_its_time_limit(system):
    started = time.monotonic()
    assert system.client.run(waiting(timeout_s=0.5)).error_code is ErrorCode.TIMEOUT
    assert time.monotonic() - started < 10


def test_a_second_goal_and_a_reset_get_busy_and_the_first_goes_on(system):
    first = system.send(waiting()).reach()
    second = system.run(COFFEE)
    assert second.error_code is ErrorCode.BUSY and first.task_id in second.message
    with pytest.raises(PlannerError, match=first.task_id):
        system.client.reset_scene()
    assert system.client.cancel_all() == 1
    assert first.result().error_code is ErrorCode.CANCELED


def test_a_parameter_makes_a_second_goal_preempt(system, module_probe):
    def preempt(value):
        parameters = [Parameter("preempt", value=value).to_parameter_msg()]
        response = module_probe.call(SetParameters, "planner/set_parameters", parameters=parameters)
        assert response.results[0].successful

    preempt(True)
    try:
        first = system.send(waiting()).reach()
        assert system.run(COFFEE, scene="kitchen").success
        assert first.result().error_code is ErrorCode.PREEMPTED
    finally:
        preempt(False)


def test_a_monitor_that_joins_late_sees_the_goal_of_another(system):
    running = system.send(waiting(task="take a break")).reach()
    with PlannerClient(system.namespace) as monitor:
        seen = []
        monitor.watch(seen.append)
        progress = until(seen.copy)[0].progress
        assert (progress.task, progress.phase) == ("take a break", Phase.EXECUTING)
        assert progress.steps[progress.step_index].step.action == "Wait"
        running.deadline.cancel()
        assert until(lambda: seen[-1].result).outcome is Outcome.CANCELED
        assert until(lambda: monitor.world).objects


def test_close_up_gives_a_picture_or_a_reason(system):
    mug = system.client.reset_scene("kitchen").of_type("Mug")[0]
    for image in (system.client.close_up(mug.object_id), system.client.frame()):
        assert image.data.startswith(b"\xff\xd8") and image.media_type == "image/jpeg"
    with pytest.raises(PlannerError, match="Unicorn") as caught:
        system.client.close_up("Unicorn|1")
    assert caught.value.code is ErrorCode.MISSING_OBJECT


@pytest.mark.parametrize(
    ("task", "outcome"),
    [("flibber the gronk", Outcome.NEEDS_CLARIFICATION), ("", Outcome.CANCELED)],
)
def test_a_client_that_finds_the_executor_late_still_gets_the_world(
    system, monkeypatch, task, outcome
):
    found_at = [float("inf")]
    find = RecentStates.find

    def find_late(states, cited):
        found_at[0] = min(found_at[0], time.monotonic() + 1.5)
        return find(states, cited) if time.monotonic() > found_at[0] else None

    monkeypatch.setattr(RecentStates, "find", find_late)
    running = system.send(TaskRequest(task) if task else waiting())
    if not task:
        running.reach().deadline.cancel()
    result = running.result()
    assert result.outcome is outcome and result.world.of_type("Fridge")
