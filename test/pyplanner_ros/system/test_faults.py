"""Nodes that are missing, lie, die or freeze, and messages that go astray."""

import contextlib
import signal
import time

import pytest
from pyplanner_msgs import msg as msgs

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_ros.client import PlannerClient
from support.model_server import Hang, ScriptedServer
from support.ros import ROOT, System, until, waiting
from support.ros_lossy_link import REMAPS, LossyLink

COFFEE = "make a cup of coffee"
PATIENT = {"connect_timeout_s": 60.0}
QUICK = PATIENT | {"heartbeat_timeout_s": 4.0}  # Fast DDS takes up to 3 s to resend a message.


def test_each_missing_node_is_named_and_nodes_may_start_in_any_order(system):
    with PlannerClient(system.namespace, connect_timeout_s=0.2) as early:
        result = early.run(TaskRequest(COFFEE))
    assert result.error_code is ErrorCode.NO_PLANNER and system.namespace in result.message

    system.start("planner", connect_timeout_s=2.0)
    result = system.run(COFFEE)
    assert result.error_code is ErrorCode.NO_EXECUTOR and "skill_executor" in result.message
    imagined = system.run("open the fridge", visible_objects=("Fridge",))
    assert imagined.outcome is Outcome.PLANNED

    system.start("skill_executor")
    until(lambda: system.run(COFFEE, plan_only=True).outcome is Outcome.PLANNED)
    result = system.run(COFFEE)
    assert result.error_code is ErrorCode.NO_CHECKER and "goal_checker" in result.message
    assert result.steps == ()

    system.start("goal_checker")
    until(lambda: system.run(COFFEE).success)


def test_an_executor_that_only_says_success_never_yields_it(system):
    system.start("planner", "goal_checker", **PATIENT)
    system.start_script(ROOT / "test" / "support" / "ros_lying_executor.py")
    for task in (COFFEE, "open the fridge", "pick up the apple"):
        result = system.run(task)
        assert result.steps and result.outcome is Outcome.FAILED, result.message


def test_a_lost_executor_ends_the_goal_and_its_step_never_runs_again(system, probe):
    system.allow_kills().start(**QUICK)
    results = probe.listen(msgs.StepResult, "step_result")
    assert system.run(COFFEE).success  # A new executor is given longer for its first answers.

    frozen = system.send(waiting()).reach()
    system.processes["skill_executor"].send_signal(signal.SIGSTOP)
    assert frozen.result().error_code is ErrorCode.EXECUTOR_LOST
    system.processes["skill_executor"].send_signal(signal.SIGCONT)
    assert system.run(COFFEE, scene="kitchen").success

    killed = system.send(waiting()).reach()
    system.processes["skill_executor"].kill()
    system.start("skill_executor")
    assert killed.result().error_code is ErrorCode.EXECUTOR_LOST
    assert system.run(COFFEE).success
    mine = [r for r in results if (r.task_id, r.step_id) == (killed.task_id, 1)]
    assert len({r.state.boot_id for r in mine if r.status == msgs.StepResult.RUNNING}) == 1


def test_a_checker_that_restarts_mid_task_gives_no_verdict(system):
    system.allow_kills().start(**PATIENT, heartbeat_timeout_s=30.0)
    goal = system.run("open the fridge").goal
    running = system.send(waiting(1, goal=goal)).reach()
    system.processes["skill_executor"].send_signal(signal.SIGSTOP)
    system.processes["goal_checker"].kill()
    system.start("goal_checker")
    system.processes["skill_executor"].send_signal(signal.SIGCONT)
    assert running.result().error_code is ErrorCode.NO_CHECKER
    assert system.run(COFFEE).success


def test_if_the_planner_dies_the_executor_stops_and_the_client_is_told(system, probe):
    system.allow_kills().start(**QUICK)
    results = probe.listen(msgs.StepResult, "step_result")
    with PlannerClient(system.namespace, **QUICK) as client:
        running = system.send(waiting(), client).reach()
        system.processes["planner"].kill()
        assert running.result().error_code is ErrorCode.NO_PLANNER
        until(lambda: any(r.status == msgs.StepResult.ABORTED for r in results), 15)
        system.start("planner", **QUICK)
        until(lambda: client.run(TaskRequest(COFFEE)).success)


def test_a_cancel_does_not_wait_for_the_model(system):
    with ScriptedServer(Hang()) as server:
        system.start("planner", provider="ollama", host=server.url)
        running = system.send(TaskRequest(COFFEE, "Direct", visible_objects=("Mug",)))
        running.reach(Phase.PLANNING)
        until(lambda: server.requests)
        running.deadline.cancel()
        assert running.future.result(5).outcome is Outcome.CANCELED


def test_a_new_executor_may_greet_long_before_it_hears_a_step(system, probe):
    system.start("planner", "goal_checker", **QUICK)
    deaf = [*system.command("skill_executor"), "-r", "step_goal:=far_step_goal"]
    system.spawn("skill_executor", deaf)
    running = system.send(TaskRequest(COFFEE)).reach()
    time.sleep(1.5 * QUICK["heartbeat_timeout_s"])
    late = probe.publisher(msgs.StepGoal, "far_step_goal")
    probe.node.create_subscription(msgs.StepGoal, "step_goal", late.publish, 10)
    assert running.result().success


def test_steps_that_are_dropped_repeated_and_delayed_each_run_once(system, probe):
    system.spawn("skill_executor", [*system.command("skill_executor"), *REMAPS])
    # Simulated time never starts here, so this also shows that heartbeats do not depend on it.
    system.start("planner", "goal_checker", use_sim_time=True, **PATIENT)
    link = LossyLink(probe.node, share=0.25, longest_delay_s=0.2, seed=1)
    before = system.client.reset_scene()
    result = system.run(steps=(Step("RotateRight", arguments={"degrees": 10}),) * 12)
    assert [record.success for record in result.steps] == [True] * 12
    assert result.world.agent.rotation.y == pytest.approx((before.agent.rotation.y + 120) % 360)
    assert system.run(COFFEE, scene="kitchen").success
    assert len(link.fates) == 4


def test_four_robots_in_four_namespaces_never_cross(tmp_path_factory):
    chores = {
        "kitchen": COFFEE,
        "living_room": "turn on the television",
        "bedroom": "pick up the pillow",
        "bathroom": "pick up the towel",
    }
    with contextlib.ExitStack() as stack:
        robots = {s: stack.enter_context(System(tmp_path_factory.mktemp(s))) for s in chores}
        seen = {scene: [] for scene in chores}
        for scene, robot in robots.items():
            robot.start(**PATIENT, scene=scene).client.watch(seen[scene].append)
        waits = {scene: robot.send(waiting(120)) for scene, robot in robots.items()}
        for wait in waits.values():
            wait.reach()
        for scene, robot in robots.items():  # The robots that come later are still waiting.
            assert robot.client.cancel_all() == 1
            assert waits[scene].result().outcome is Outcome.CANCELED
        goals = {scene: robot.send(TaskRequest(chores[scene])) for scene, robot in robots.items()}
        for scene, goal in goals.items():
            assert goal.result().success and goal.result().world.scene == scene
            heard = {status.progress.task_id for status in seen[scene]}
            assert heard == {waits[scene].task_id, goal.task_id}


def test_a_simulator_that_cannot_start_is_each_goals_result(system):
    system.start("planner", "skill_executor", scene="dungeon", **PATIENT)
    for _ in range(2):
        result = system.run(COFFEE)
        assert result.error_code is ErrorCode.UNKNOWN_SCENE and "dungeon" in result.message
