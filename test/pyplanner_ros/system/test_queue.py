"""Many goals at once, the queue, and the services that hold or end it."""

import time
from collections import Counter

import pytest
from action_msgs.msg import GoalStatus
from pyplanner_msgs import msg as msgs
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter

from pyplanner.core.request import TaskRequest
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, Outcome
from support.ros import Probe, System, until, waiting
from support.ros_action import Action

TURN = {"steps": [msgs.Step(action="RotateLeft")]}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with System(tmp_path_factory.mktemp("queue")) as system, Probe(system.namespace) as probe:
        system.start(connect_timeout_s=60.0, heartbeat_timeout_s=30.0, result_timeout_s=1)
        assert system.run("open the fridge").success
        yield system, probe


@pytest.fixture
def system(running):
    system, probe = running
    configure(probe, when_busy="queue", queue_limit=1000)
    yield system
    system.client.stop()
    system.client.resume()
    until(lambda: not system.client.queue.active)


@pytest.fixture
def probe(running):
    return running[1]


def configure(probe, **values):
    parameters = [Parameter(key, value=value).to_parameter_msg() for key, value in values.items()]
    answer = probe.call(SetParameters, "planner/set_parameters", parameters=parameters)
    assert all(result.successful for result in answer.results), answer


def queued(system, request):
    sent = system.send(request)
    until(lambda: sent.task_id in [task.task_id for task in system.client.queue.waiting])
    return sent


def test_each_of_500_goals_at_once_gets_a_result_even_if_it_asks_late(system, probe):
    configure(probe, when_busy="reject")
    busy = system.send(waiting(300)).reach()
    action = Action(probe, feedback=False)
    handles = action.burst(500, **TURN)
    time.sleep(1.5)
    codes = Counter(result.error_code for _, result in action.finish_all(handles))
    assert codes == {ErrorCode.BUSY: 500} and not busy.future.done()


def test_each_of_50_queued_goals_runs_once_and_in_order(system, probe):
    action = Action(probe, feedback=False)
    results = [result for _, result in action.finish_all(action.burst(50, **TURN))]
    assert {(r.outcome, len(r.steps)) for r in results} == {(Outcome.UNVERIFIED, 1)}
    sequences = [result.state.sequence for result in results]
    assert sequences == sorted(set(sequences))


def test_a_goal_is_planned_from_the_state_at_its_turn(system):
    assert system.run("open the fridge").success
    system.client.pause()
    closing = queued(system, TaskRequest("close the fridge"))
    opening = queued(system, TaskRequest("open the fridge"))
    system.client.resume()
    assert closing.result().success and opening.result().success
    assert "Open" in [record.step.action for record in opening.result().steps]


def test_the_queue_is_visible_limited_and_a_waiting_goal_can_be_canceled(system, probe):
    configure(probe, queue_limit=2)
    seen = []
    stop_watching = system.client.watch_queue(seen.append)
    first = system.send(waiting(task="wait")).reach()
    second = queued(system, TaskRequest("make coffee"))
    action = Action(probe)
    third = action.send(task="open the fridge")
    until(lambda: len(system.client.queue.waiting) == 2 and action.feedback)
    queue = system.client.queue
    assert (queue.active.steps, queue.limit) == (waiting().steps, 2)
    assert [task.task for task in queue.waiting] == ["make coffee", "open the fridge"]
    assert action.feedback[0].feedback.phase == "queued"
    until(lambda: seen[-1] == queue)
    stop_watching()
    full = system.run("close the fridge")
    assert full.error_code is ErrorCode.BUSY and "queue_limit is 2" in full.message

    action.cancel(third)
    status, result = action.finish(third)
    assert (status, result.outcome) == (GoalStatus.STATUS_CANCELED, Outcome.CANCELED)
    assert system.client.cancel(second.task_id) and not system.client.cancel("absent")
    assert second.result().outcome is Outcome.CANCELED and not first.future.done()


def test_a_pause_lets_the_step_end_and_holds_the_next(system, probe):
    action = Action(probe)
    wait = msgs.Step(action="Wait", arguments='{"seconds": 0.5}')
    handle = action.send(steps=[wait] * 100)
    until(lambda: any(item.feedback.phase == "executing" for item in action.feedback))
    system.client.pause()

    def paused():
        return [item.feedback for item in action.feedback if item.feedback.phase == "paused"]

    until(lambda: len(paused()) >= 3)
    (held_at,) = {feedback.step_index for feedback in paused()}
    assert system.client.queue.paused
    system.client.resume()
    until(lambda: action.feedback[-1].feedback.step_index > held_at)
    action.cancel(handle)
    assert all(step.success for step in action.finish(handle)[1].steps[: held_at + 1])


def test_stop_ends_the_task_and_the_queue_and_the_next_goal_works(system):
    sent = [system.send(waiting()).reach()]
    sent += [queued(system, TaskRequest(steps=(Step("RotateLeft"),))) for _ in range(2)]
    assert system.client.stop() == "Stopped 3 tasks."
    results = [goal.result() for goal in sent]
    assert {result.outcome for result in results} == {Outcome.CANCELED}
    assert [len(result.steps) for result in results] == [1, 0, 0]
    assert system.run("open the fridge").success


def test_the_log_tells_a_task_in_a_few_lines(system):
    result = system.run("make coffee", scene="kitchen")
    mine = f"Task {result.task_id}: "
    lines = [line.partition(mine)[2] for line in system.log("planner").splitlines() if mine in line]
    count = len(result.steps)
    assert lines[0] == "'make coffee'" and lines[1].startswith("goal: ")
    steps = [f"step {n} of {count}: {r.step}" for n, r in enumerate(result.steps, start=1)]
    assert lines[2:] == [*steps, f"success: {result.message!r}"]
