"""Steps as the robot's own actions and services, and facts from its topics."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from pyplanner_msgs.srv import GetFacts
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter

from pyplanner.core.request import TaskRequest
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from support import ros_warehouse as warehouse
from support.ros import PATIENCE_S, PYPLANNER, Probe, System, until
from support.ros_action import Action

ONCE = {"max_replans": "0"}


class Rig:
    def __init__(self, system, probe):
        self.system, self.probe = system, probe
        self.file = warehouse.robot_file(
            system.folder, timeout_s=8, silence_s=3, age_s=3, settle_s=3
        )
        self.start_servers()
        self.parameters = {"domain": str(warehouse.DOMAIN), "robot_file": self.file}
        self.parameters["server_timeout_s"] = 2.0
        system.start(connect_timeout_s=PATIENCE_S, **self.parameters)

    def start_servers(self):
        self.servers = self.system.spawn("warehouse", warehouse.command(self.system))

    def set(self, **values):
        given = [Parameter(key, value=value).to_parameter_msg() for key, value in values.items()]
        self.probe.call(SetParameters, "warehouse/set_parameters", parameters=given)

    def facts(self, predicate=""):
        return self.probe.call(GetFacts, "get_facts", predicate=predicate)

    def count(self, key):
        return sum(key in record for record in warehouse.records(self.system.folder))

    def elsewhere(self):
        """A goal that needs a move."""
        zone = "aisle" if "(robot_at forklift aisle)" not in self.facts().facts else "packing"
        return f"(robot_at forklift {zone})"

    def start_moving(self, step_s=60.0):
        self.set(step_s=step_s)
        before = self.count("began")
        running = self.system.send(TaskRequest(self.elsewhere(), options=ONCE))
        until(lambda: self.count("began") > before)
        return running


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with System(tmp_path_factory.mktemp("robot")) as system, Probe(system.namespace) as probe:
        yield Rig(system.allow_kills(), probe)


@pytest.fixture
def rig(started):
    started.set(fault="", step_s=0.0, lies=0.0)
    until(lambda: not started.facts().unknown)
    return started


def test_each_step_is_one_goal_and_topics_prove_the_task(rig):
    before = rig.count("began")
    result = rig.system.run("take box 1 to the dock")
    assert (result.outcome, result.backend) == (Outcome.SUCCESS, "ros_actions"), result.message
    assert rig.count("began") - before == len(result.steps) > 3
    assert warehouse.records(rig.system.folder)[-1]["world"]["boxes"]["box1"] == "dock"


def test_an_effect_that_nothing_observes_is_taken_on_trust_then_and_later(rig):
    result = rig.system.run("(scanned box3)")
    assert result.outcome is Outcome.UNVERIFIED and "(scan " in result.message
    assert result.steps[-1].message == "Taken on trust: nothing observes (scanned box3)."
    assert {item.source for item in result.evidence} == {"taken_on_trust"}
    again = rig.system.run("(scanned box3)")
    assert (again.outcome, again.steps) == (Outcome.UNVERIFIED, ())
    assert rig.system.run("(box_at box3 packing)").success

    rig.system.client.update_facts(add=["(scanned box3)"])
    assert rig.system.run("(scanned box3)").success
    with pytest.raises(PlannerError, match="the topic boxes decides it"):
        rig.system.client.update_facts(add=["(box_at box3 lab)"])


@pytest.mark.parametrize(
    ("setting", "code", "words"),
    [
        ({"fault": "reject"}, ErrorCode.STEP_FAILED, "the action run_step rejected the goal"),
        ({"fault": "abort"}, ErrorCode.STEP_FAILED, "run_step aborted the goal (error_code: 7"),
        ({"fault": "code"}, ErrorCode.STEP_FAILED, "error_code != 0 (error_code: 7, message: The"),
        ({"lies": 1.0}, ErrorCode.POSTCONDITION, "the robot reported success, but (robot_at"),
    ],
)
def test_a_server_that_fails_or_lies_gives_no_success(rig, setting, code, words):
    rig.set(**setting)
    result = rig.system.run(rig.elsewhere(), options=ONCE)
    assert result.error_code is code and words in result.message, result.message


def test_feedback_and_a_cancel_pass_through(rig):
    rig.set(step_s=60.0)
    action, before = Action(rig.probe), rig.count("canceled")
    handle = action.send(task=rig.elsewhere())
    said = "progress: 0.5, message: on the way"
    until(lambda: any(item.feedback.step.message == said for item in action.feedback))
    action.cancel(handle)
    assert action.finish(handle)[1].outcome == Outcome.CANCELED
    until(lambda: rig.count("canceled") == before + 1)


def test_a_step_is_canceled_at_its_time_limit(rig):
    result = rig.start_moving().result()
    assert "the action run_step did not end within 8 s, and was canceled" in result.message


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("blind", "The topic pose has been silent for"),
        ("late", "The stamps on the topic pose are"),
        ("lost", "The topic pose: it is in the frame odom"),
    ],
)
def test_an_unknown_fact_proves_nothing_and_the_result_says_why_it_is(rig, fault, cause):
    (here,) = rig.facts("robot_at").facts
    rig.set(fault=fault)
    until(lambda: here in rig.facts().unknown)
    for goal in (here, f"(not {here})"):
        result = rig.system.run(goal, options=ONCE)
        assert not result.outcome.ok and cause in result.message


def test_the_next_task_waits_for_a_goal_that_its_server_would_not_cancel(rig):
    rig.set(fault="stubborn")
    running, before = rig.start_moving(step_s=5.0), rig.count("world")
    running.deadline.cancel()
    assert running.result().outcome is Outcome.CANCELED
    assert rig.system.run("(box_at box3 packing)").success
    assert rig.count("world") == before + 1
    assert "run_step has not confirmed that it stopped" in rig.system.log("skill_executor")


def test_the_goal_is_canceled_when_the_planner_falls_silent(rig):
    before = rig.count("canceled")
    running = rig.start_moving()
    planner = rig.system.processes["planner"]
    planner.send_signal(signal.SIGSTOP)
    try:
        until(lambda: rig.count("canceled") == before + 1)
    finally:
        planner.send_signal(signal.SIGCONT)
    assert not running.result().success
    until(lambda: not rig.system.client.queue.active)


def test_a_restarted_executor_cancels_the_goal_that_the_killed_one_had_sent(system, probe):
    rig = Rig(system, probe)  # Of its own: after a kill, the successor may miss a peer's topics.
    until(lambda: not rig.facts().unknown)
    running, before = rig.start_moving(), rig.count("canceled")
    rig.system.processes["skill_executor"].kill()
    rig.system.start("skill_executor", **rig.parameters)
    until(lambda: rig.count("canceled") == before + 1)
    assert running.result().error_code is ErrorCode.EXECUTOR_LOST


def test_doctor_finds_a_missing_server_a_wrong_type_and_a_wrong_frame(rig, tmp_path):
    rig.set(fault="lost")
    text = (
        Path(rig.file)
        .read_text()
        .replace("run_step", "run_stp")
        .replace("srv/Trigger", "srv/Empty")
    )
    (tmp_path / "robot.yaml").write_text(text)
    flags = ["--domain", warehouse.DOMAIN, "--robot-file", tmp_path / "robot.yaml", "--json"]
    command = [*PYPLANNER, "doctor", *flags, "--namespace", rig.system.namespace]
    done = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE_S)
    found = [c["detail"] for c in json.loads(done.stdout)["checks"] if c["subject"] == "Robot"]
    assert done.returncode == 1 and len(found) == 3, found
    assert "Nothing offers the action" in found[0] and "/run_step'?" in found[0]
    assert "is a std_srvs/srv/Trigger, not a std_srvs/srv/Empty" in found[1]
    assert "it is in the frame odom, and the poses are in map" in found[2]


def test_a_robot_that_is_away_is_named_and_its_task_not_called_infeasible(rig):
    rig.servers.terminate()
    until(lambda: "(empty forklift)" in rig.facts().unknown)
    result = rig.system.run("take box 1 to the dock")
    rig.start_servers()
    assert result.error_code is ErrorCode.NO_EXECUTOR, result.message
    assert "/run_step" in result.message and "The topic boxes has been silent" in result.message


def test_a_message_that_never_ages_does_not_hide_that_the_robot_is_away(system):
    file = Path(warehouse.robot_file(system.folder, age_s=3))
    file.write_text(file.read_text().replace("max_age_s: 3", "max_age_s: never", 1))
    servers = system.spawn("warehouse", warehouse.command(system))
    system.start(domain=str(warehouse.DOMAIN), robot_file=str(file), connect_timeout_s=PATIENCE_S)
    until(lambda: system.run("(robot_at forklift packing)").success)
    servers.terminate()
    until(lambda: ("empty", "forklift") in system.client.world.unknown)
    result = system.run("take box 1 to the dock")
    assert result.error_code is ErrorCode.NO_EXECUTOR and "/run_step" in result.message


def test_a_server_that_dies_in_a_step_is_named_and_its_successor_is_not_sent_the_step(rig):
    running = rig.start_moving()
    before = rig.count("began")
    rig.servers.kill()
    rig.start_servers()
    result = running.result()
    assert result.error_code is ErrorCode.EXECUTOR_LOST and "action run_step" in result.message
    assert rig.count("began") == before
    until(lambda: not rig.facts().unknown)
    assert rig.system.run(rig.elsewhere()).success
