"""The executor's contract, spoken on the bare topics as another planner would."""

import pytest
from pyplanner_msgs.msg import Step, StepCancel, StepGoal, StepResult, TaskStatus, WorldState
from pyplanner_msgs.srv import ResetScene
from rclpy.node import Node

from pyplanner import world
from pyplanner.core.protocols import StepReport
from pyplanner.errors import ErrorCode
from pyplanner_ros import qos
from pyplanner_ros.executor.server import StepServer
from support.ros import Probe, until

MUG, EGG = world.WorldObject("mug", "Mug"), world.WorldObject("egg", "Egg")


class CountingRobot:
    def __init__(self):
        self.done = []

    def observe(self, deadline):
        return world.WorldState((MUG,))

    def reset(self, scene, deadline):
        self.done.append(scene)
        return self.observe(deadline)

    def execute(self, step, *, task_id, deadline):
        self.done.append(step.action)
        if step.action == "Slow":
            deadline.sleep(60)
        if step.action == "Bug":
            raise KeyError("oops")
        return StepReport(self.observe(deadline))


class Planner:
    def __init__(self, probe, robot):
        self.probe, self.robot = probe, robot
        self.results = probe.listen(StepResult, "step_result")
        self.status = probe.publisher(TaskStatus, "task_status", qos.LATCHED)
        self.steps = probe.publisher(StepGoal, "step_goal")
        self.cancels = probe.publisher(StepCancel, "step_cancel")
        self.boot_id = ""
        self.boot_id = self.answer(0).state.boot_id

    def beat(self, phase="executing"):
        self.status.publish(TaskStatus(task_id="task", boot_id=self.boot_id, phase=phase))

    def send(self, step_id, action, **fields):
        fields = {"task_id": "task", "boot_id": self.boot_id} | fields
        self.steps.publish(StepGoal(step_id=step_id, step=Step(action=action), **fields))

    def answers(self, step_id, *, running=False):
        mine = [result for result in self.results if result.step_id == step_id]
        return [result for result in mine if (result.status == StepResult.RUNNING) == running]

    def keep_beating(self, condition):
        return until(lambda: self.beat() or condition())

    def answer(self, step_id):
        return self.keep_beating(lambda: self.answers(step_id))[0]


@pytest.fixture
def planner(system, probe, request):
    robot = CountingRobot()

    def make_node(**options):
        node = Node("skill_executor", **options)
        server = StepServer(
            node,
            robot,
            truth=lambda: world.WorldState((MUG, EGG)),
            heartbeat_timeout_s=getattr(request, "param", 30),
        )
        node.close = server.close
        return node

    with Probe(system.namespace, make_node) as executor:
        yield Planner(probe, robot)
        executor.node.close()


def test_a_step_is_acknowledged_and_ended_and_a_repeat_gets_the_same_answer(planner):
    planner.send(1, "Open")
    first = planner.answer(1)
    planner.send(1, "Open")
    planner.keep_beating(lambda: len(planner.answers(1)) == 2)
    assert planner.answers(1, running=True)
    assert planner.answers(1) == [first, first]
    assert (first.status, first.error_code) == (StepResult.ENDED, ErrorCode.NONE)
    assert planner.robot.done == ["Open"]


def test_a_late_subscriber_gets_the_cited_state_and_only_monitors_get_the_truth(planner):
    planner.send(1, "Open")
    cited = planner.answer(1).state
    for topic, ids in (("observed_state", ["mug"]), ("world_state", ["mug", "egg"])):
        heard = planner.probe.listen(WorldState, topic, qos.LATCHED)
        state = until(heard.copy)[0]
        assert (state.id, [obj.object_id for obj in state.objects]) == (cited, ids)


def test_a_running_step_sends_heartbeats_until_it_is_canceled(planner):
    planner.send(1, "Slow")
    planner.keep_beating(lambda: len(planner.answers(1, running=True)) > 3)
    planner.cancels.publish(StepCancel(task_id="task", step_id=1))
    answer = planner.answer(1)
    assert (answer.status, answer.error_code) == (StepResult.ABORTED, ErrorCode.CANCELED)


def test_a_step_stops_at_its_time_limit(planner):
    planner.send(1, "Slow", timeout_s=0.1)
    assert planner.answer(1).error_code == ErrorCode.TIMEOUT


def test_a_step_stops_when_its_task_is_done(planner):
    planner.send(1, "Slow")
    planner.keep_beating(planner.robot.done.copy)
    planner.beat("done")
    assert until(lambda: planner.answers(1))[0].error_code == ErrorCode.CANCELED


@pytest.mark.parametrize("planner", [1.5], indirect=True)
def test_without_the_planners_heartbeat_the_robot_stops_and_takes_no_more_steps(planner):
    planner.send(1, "Slow")
    assert until(lambda: planner.answers(1))[0].error_code == ErrorCode.EXECUTOR_LOST
    planner.send(2, "Open")
    assert planner.answer(2).status == StepResult.ABORTED
    assert planner.robot.done == ["Slow"]


def test_a_step_for_another_boot_is_refused(planner):
    planner.send(1, "Open", boot_id="before the restart")
    assert planner.answer(1).error_code == ErrorCode.EXECUTOR_LOST
    assert planner.robot.done == []


def test_a_bug_in_the_robot_ends_the_step_and_not_the_node(planner):
    planner.send(1, "Bug")
    assert planner.answer(1).error_code == ErrorCode.INTERNAL
    planner.send(2, "Open")
    assert planner.answer(2).status == StepResult.ENDED


def test_a_reset_waits_its_turn_starts_an_epoch_and_is_safe_to_repeat(planner):
    def reset(**fields):
        return planner.probe.call(ResetScene, "reset_scene", scene="hall", **fields)

    assert reset().error_code == ErrorCode.BUSY
    first = reset(task_id="task", request_id="r")
    assert reset(task_id="task", request_id="r") == first
    assert first.state.epoch == planner.answer(0).state.epoch + 1
    assert planner.robot.done == ["hall"]
